//! The search of [`connectivity`](super::connectivity) on sets of up to 128 nodes, in a step for
//! each node and not for each arc. It only tells whether that search would find anything to do,
//! which it seldom does.

use crate::{Domains, IntVar};

pub(super) struct Survey<'a> {
    successors: &'a [IntVar],
    domains: &'a Domains,
    seen: u128,
    /// The nodes of the subtree before the current one.
    previous: u128,
    /// The arcs into those. Any two, or one that is fixed, count as two or more.
    exits: u32,
}

impl<'a> Survey<'a> {
    pub(super) fn finds_nothing(
        successors: &'a [IntVar],
        root: usize,
        domains: &'a Domains,
    ) -> bool {
        let mut survey =
            Self { successors, domains, seen: 1 << root, previous: 1 << root, exits: 0 };
        let tops = survey.arcs(root);
        while tops & !survey.seen != 0 {
            let earlier = survey.seen;
            let Some(reach) = survey.explore((tops & !earlier).trailing_zeros() as usize) else {
                return false;
            };
            if std::mem::take(&mut survey.exits) < 2 || reach & earlier & !survey.previous != 0 {
                return false;
            }
            survey.previous = survey.seen & !earlier;
        }
        survey.seen.trailing_ones() as usize == successors.len() && tops & !survey.previous == 0
    }

    #[inline(always)]
    fn arcs(&self, node: usize) -> u128 {
        let word = |first| u128::from(self.domains.word_from(self.successors[node], first));
        word(0) | if self.successors.len() > 64 { word(64) << 64 } else { 0 }
    }

    /// Where the arcs from `node` and from below it lead, unless some subtree has no way out.
    fn explore(&mut self, node: usize) -> Option<u128> {
        let (earlier, arcs) = (self.seen, self.arcs(node));
        let (exits, mut reach) = (arcs & self.previous, arcs);
        self.exits +=
            u32::from(exits != 0) + u32::from(exits & exits.wrapping_sub(1) != 0 || exits == arcs);
        self.seen |= 1 << node;
        while arcs & !self.seen != 0 {
            reach |= self.explore((arcs & !self.seen).trailing_zeros() as usize)?;
        }
        (reach & earlier != 0).then_some(reach)
    }
}
