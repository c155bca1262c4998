//! A small random model, and what brute force says about it.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::propagate::Engine;
use crate::{IntVar, MAX_VALUE, Model, Status, Strategy, Strength};

/// A domain for each of some variables.
pub(crate) type Sets = Vec<BTreeSet<i64>>;

pub(crate) struct Case {
    pub(crate) seed: u64,
    pub(crate) rng: Rng,
    pub(crate) model: Model,
    pub(crate) vars: Vec<IntVar>,
}

impl Case {
    /// Up to `most` variables of a few nearby values each, with holes. In some cases a far value
    /// makes a domain large, or all lie at the edge of the range.
    pub(crate) fn new(seed: u64, most: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut model = Model::new();
        let origin = [-3, -3, 60, MAX_VALUE - 2_000_000, 2_000_000 - MAX_VALUE][rng.usize(..5)];
        let far = [0, 0, 0, 58, -100, 1_000_000][rng.usize(..6)];
        let count = rng.usize(1..=most);
        let span = count as i64 + rng.i64(0..3);
        let mut declare = |_| {
            let first = rng.i64(0..span);
            let run = first - rng.i64(0..3)..=first + rng.i64(0..2);
            let mut values: Vec<i64> = run.filter(|_| rng.u8(..5) > 0).chain([first]).collect();
            values.extend((rng.u8(..3) == 0).then_some(far));
            model.int_var(values.iter().map(|value| origin + value).collect::<Vec<_>>())
        };
        let vars = (0..count).map(&mut declare).collect();
        Self { seed, rng, model, vars }
    }

    /// Any of the variables, often as a view.
    pub(crate) fn view(&mut self) -> IntVar {
        self.vars[self.rng.usize(..self.vars.len())] + self.rng.i64(-1..=1)
    }

    /// Every solution by the constraints' definitions alone, as values by variable index, sorted.
    pub(crate) fn brute_force(&self) -> Vec<Vec<i64>> {
        let store = self.model.store();
        let mut assignments = vec![Vec::new()];
        for x in self.model.variables() {
            let extend = |prefix: &Vec<i64>| {
                store.values(x).map(|value| [prefix, &[value][..]].concat()).collect::<Vec<_>>()
            };
            assignments = assignments.iter().flat_map(extend).collect();
        }
        assignments.retain(|values| {
            self.model.constraints.iter().all(|constraint| {
                let scope = constraint.definition.scope();
                constraint
                    .definition
                    .holds(&scope.iter().map(|x| values[x.index()] + x.offset).collect::<Vec<_>>())
            })
        });
        assignments
    }

    /// Asserts that a search finds each of `expected` once, nothing else, and says it is complete.
    pub(crate) fn assert_solutions(&self, strategy: &Strategy, expected: &[Vec<i64>]) {
        let mut search = self.model.solver_with(strategy).unwrap().solutions();
        let mut found: Vec<_> =
            search.by_ref().map(|solution| solution.values(self.model.variables())).collect();
        found.sort();
        assert_eq!(found, expected, "seed {}, {strategy:?}", self.seed);
        assert_eq!(search.status(), Status::Complete);
    }

    /// Narrows and backtracks at random, with every reason audited. At each step, `filter` gets
    /// the domains of `scope` before propagation, and says what must be left: `None` for a failure.
    pub(crate) fn assert_filtering(
        &mut self,
        strength: Strength,
        scope: &[IntVar],
        filter: impl Fn(Sets) -> Option<Sets>,
    ) {
        self.walk(strength, scope, |before, after, seed| {
            assert_eq!(after, filter(before), "seed {seed}, {strength:?}")
        });
    }

    /// The same walk, for a constraint that promises no exact amount of filtering.
    pub(crate) fn audit_reasons(&mut self, strength: Strength) {
        self.walk(strength, &[], |_, _, _| ());
    }

    fn walk(
        &mut self,
        strength: Strength,
        scope: &[IntVar],
        judge: impl Fn(Sets, Option<Sets>, u64),
    ) {
        let solutions = self.brute_force();
        let sets = |domains: &crate::Domains| {
            scope.iter().map(|&x| domains.values(x).collect()).collect::<Sets>()
        };
        let mut engine = Engine::new(&self.model, Some(strength)).unwrap();
        let mut before = sets(&self.model.store());
        for _ in 0..12 {
            let consistent = engine.audit(&solutions).is_ok();
            judge(before, consistent.then(|| sets(&engine.store)), self.seed);
            if !consistent && engine.store.level == 0 {
                return;
            }
            if engine.store.level > 0 && (!consistent || self.rng.u8(..4) == 0) {
                engine.store.pop_level();
            }
            engine.store.push_level();
            for _ in 0..self.rng.usize(1..=2) {
                let x = self.view();
                let values: Vec<i64> = engine.store.values(x).collect();
                let value = values[self.rng.usize(..values.len())];
                let atom =
                    [x.is(value), x.is_not(value), x.ge(value), x.le(value)][self.rng.usize(..4)];
                // Removing the last value fails and changes nothing, which makes an idle step.
                _ = engine.store.domains.enforce(atom);
            }
            before = sets(&engine.store);
        }
    }
}
