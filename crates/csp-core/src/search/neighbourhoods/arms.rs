//! Which kind of neighbourhood comes next, on which scheme, and how large it is.

use std::ops::Index;
use std::ops::Range;

use super::selection::Kind;
use crate::search::{Bandit, Structure};
use crate::store::Domains;

/// What the schemes that gain share, where each has a prior of 1. The same for a scheme's kinds.
const SCHEME_BONUS: f64 = 8.0;
const KIND_BONUS: f64 = 10.0;

pub(super) struct Arm {
    pub(super) scheme: usize,
    pub(super) kind: Kind,
    pub(super) size: f64,
    rounds: u32,
}

pub(super) struct Arms {
    arms: Vec<Arm>,
    schemes: Bandit,
    /// By scheme: its arms, the choice among those, and the number of its variables.
    kinds: Vec<(Range<usize>, Bandit, usize)>,
}

impl Arms {
    pub(super) fn new(structure: &Structure, root: &Domains) -> Self {
        use Kind::{Block, Connected, Lines, Random, Relaxed, Rivals, Window};
        let (mut arms, mut kinds) = (Vec::new(), Vec::new());
        for (number, scheme) in structure.schemes.iter().enumerate() {
            let built_in: &[Kind] =
                match (scheme.keeps_order, scheme.vars.iter().all(|&x| root.size(x) == 2)) {
                    (true, _) => &[Window, Random, Connected],
                    (false, true) => &[Connected, Random, Lines, Block, Relaxed],
                    (false, false) => &[Rivals, Connected, Random, Lines, Block, Window, Relaxed],
                };
            let (first, size) = (arms.len(), (scheme.vars.len() as f64 / 5.0).clamp(2.0, 20.0));
            let all = (0..structure.groups.len()).map(Kind::Own).chain(built_in.iter().copied());
            arms.extend(all.map(|kind| Arm { scheme: number, kind, size, rounds: 0 }));
            kinds.push((
                first..arms.len(),
                Bandit::new(arms.len() - first, KIND_BONUS),
                scheme.vars.len(),
            ));
        }
        Self { arms, schemes: Bandit::new(kinds.len(), SCHEME_BONUS), kinds }
    }

    pub(super) fn choose(&mut self, has_relaxation: bool) -> usize {
        let (own, kinds, _) = &mut self.kinds[self.schemes.choose(|_| true).unwrap_or(0)];
        let is_ready =
            |place: usize| has_relaxation || self.arms[own.start + place].kind != Kind::Relaxed;
        own.start + kinds.choose(is_ready).unwrap_or(0)
    }

    /// A neighbourhood that was searched to the end could have been larger.
    pub(super) fn note(&mut self, number: usize, work: u64, gain: f64, is_exhausted: bool) {
        let arm = &mut self.arms[number];
        let (own, kinds, vars) = &mut self.kinds[arm.scheme];
        self.schemes.note(arm.scheme, 1.0, work, gain);
        kinds.note(number - own.start, 1.0, work, gain);
        arm.rounds += 1;
        let factor = 1.0 + (0.5 / f64::from(arm.rounds).sqrt()).max(0.05);
        arm.size = (if is_exhausted { arm.size * factor } else { arm.size / factor })
            .clamp(1.0, *vars as f64);
        let size = arm.size;
        self.arms[own.clone()]
            .iter_mut()
            .filter(|other| other.rounds == 0)
            .for_each(|other| other.size = size);
    }
}

impl Index<usize> for Arms {
    type Output = Arm;

    fn index(&self, number: usize) -> &Arm {
        &self.arms[number]
    }
}
