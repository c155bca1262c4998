//! Chooses the decision at each node, and keeps the scores that adaptive orders need.

use fastrand::Rng;

use super::{ValueOrder, VarOrder};
use crate::model::IntVar;
use crate::propagate::Engine;
use crate::store::{Atom, Domains};

/// How much of a variable's activity is left after each node.
const ACTIVITY_DECAY: f64 = 0.999;

/// Variables to fix, and the orders to do it in.
#[derive(Clone, Debug)]
pub(super) struct Phase {
    pub(super) vars: Vec<IntVar>,
    pub(super) var_order: VarOrder,
    pub(super) value_order: ValueOrder,
}

/// A place in the phases before which every variable is fixed, at a node and all below it.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    phase: u32,
    var: u32,
}

#[derive(Clone)]
pub(super) struct Brancher {
    phases: Vec<Phase>,
    rng: Rng,
    /// By variable, if an order needs it: its constraints, plus the failures it had a part in.
    weights: Option<Vec<f64>>,
    activity: Option<Activity>,
}

#[derive(Clone)]
struct Activity {
    scores: Vec<f64>,
    /// Grows at each node, which is the same as decaying every score.
    increment: f64,
}

impl Brancher {
    pub(super) fn new(phases: Vec<Phase>, degrees: &[u32], seed: u64) -> Self {
        let scores = || degrees.iter().map(|&degree| f64::from(degree.max(1))).collect();
        let uses =
            |order: fn(&VarOrder) -> bool| phases.iter().any(|phase| order(&phase.var_order));
        Self {
            weights: uses(|order| matches!(order, VarOrder::DomWdeg)).then(scores),
            activity: uses(|order| matches!(order, VarOrder::Activity))
                .then(|| Activity { scores: scores(), increment: 1.0 }),
            rng: Rng::with_seed(seed),
            phases,
        }
    }

    /// The next decision, or `None` if every variable is fixed.
    #[inline]
    pub(super) fn decide(&mut self, cursor: &mut Cursor, domains: &Domains) -> Option<Atom> {
        loop {
            let phase = self.phases.get(cursor.phase as usize)?;
            let rest = &phase.vars[cursor.var as usize..];
            let Some(skipped) = rest.iter().position(|&x| !domains.is_fixed(x)) else {
                *cursor = Cursor { phase: cursor.phase + 1, var: 0 };
                continue;
            };
            cursor.var += skipped as u32;
            let vars = &rest[skipped..];
            let by_ratio = |scores: &[f64]| {
                least(vars, domains, |x| domains.size(x) as f64 / scores[x.index()])
            };
            let x = match &phase.var_order {
                VarOrder::Input => vars[0],
                VarOrder::FirstFail => domains.smallest_open(vars),
                VarOrder::DomWdeg => by_ratio(self.weights.as_deref().unwrap_or_default()),
                VarOrder::Activity => {
                    by_ratio(self.activity.as_ref().map_or(&[], |activity| &activity.scores))
                }
                VarOrder::Random => least(vars, domains, |_| self.rng.u64(..)),
                VarOrder::Least(score) => least(vars, domains, |x| score.0(domains, x)),
            };
            return Some(phase.value_order.decide(x, domains, &mut self.rng));
        }
    }

    /// Learns from a node that propagation has just left at a fixpoint.
    #[inline]
    pub(super) fn note_success(&mut self, engine: &Engine) {
        if let Some(activity) = &mut self.activity {
            activity.bump(engine.store.changed_at_this_level());
        }
    }

    /// Learns from a node that has just failed.
    #[inline]
    pub(super) fn note_failure(&mut self, engine: &Engine) {
        self.note_success(engine);
        if let Some(weights) = &mut self.weights {
            engine.conflicting_vars().for_each(|var| weights[var] += 1.0);
        }
    }

    /// Changes which variable wins a tie. Cursors made before this mean nothing after it.
    pub(super) fn shuffle_ties(&mut self) {
        for phase in
            self.phases.iter_mut().filter(|phase| !matches!(phase.var_order, VarOrder::Input))
        {
            self.rng.shuffle(&mut phase.vars);
        }
    }
}

impl Activity {
    fn bump(&mut self, vars: impl Iterator<Item = usize>) {
        vars.for_each(|var| self.scores[var] += self.increment);
        self.increment /= ACTIVITY_DECAY;
        if self.increment > 1e100 {
            self.scores.iter_mut().for_each(|score| *score /= self.increment);
            self.increment = 1.0;
        }
    }
}

/// The first unfixed variable with the least score. `vars[0]` is not fixed.
#[inline]
fn least<S: PartialOrd>(
    vars: &[IntVar],
    domains: &Domains,
    mut score: impl FnMut(IntVar) -> S,
) -> IntVar {
    let mut best = (score(vars[0]), vars[0]);
    for &x in vars[1..].iter().filter(|&&x| !domains.is_fixed(x)) {
        let score = score(x);
        if score < best.0 {
            best = (score, x);
        }
    }
    best.1
}
