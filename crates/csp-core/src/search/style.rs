//! How much a search decides for itself, and how it shares its runs with the user's phases.

use super::branching::Cursor;
use super::{Learning, Strategy, VarOrder};
use crate::learn::knob;

#[derive(Clone, Default)]
pub(super) struct Style {
    /// Whether the variable order is left to the engine, at least in some runs.
    pub(super) is_free: bool,
    pub(super) learns: bool,
    /// Whether the atoms of recent conflicts come before the engine's own phases.
    pub(super) follows_conflicts: bool,
    /// How many of the phases the user gave. They come first.
    pub(super) given_phases: u32,
    alternation: Option<Alternation>,
}

/// Runs that follow the given phases take turns with runs that skip them.
#[derive(Clone, Default)]
struct Alternation {
    is_skipping: bool,
    /// For each kind of run, the one that follows first: the failures so far, and the recent
    /// mean glue of its nogoods.
    failures: [f64; 2],
    glue: [f64; 2],
}

impl Style {
    pub(super) fn of(strategy: &Strategy, wants_all: bool) -> Self {
        let alternates = strategy.is_free && !strategy.phases.is_empty() && !wants_all;
        let is_free = strategy.var_order.is_none()
            && (alternates || strategy.phases.is_empty() && !wants_all);
        let chooses_values = strategy.value_order.is_none();
        let learns = strategy.learning.map_or(is_free && chooses_values, |it| it == Learning::On);
        let is_adaptive = matches!(strategy.var_order, None | Some(VarOrder::Activity));
        Self {
            is_free,
            learns,
            follows_conflicts: learns && is_adaptive && chooses_values && !wants_all,
            given_phases: strategy.phases.len() as u32,
            alternation: alternates.then(Alternation::default),
        }
    }

    pub(super) fn give_up_learning(&mut self) {
        (self.learns, self.follows_conflicts) = (false, false);
    }

    /// Where the current run begins.
    pub(super) fn first_cursor(&self) -> Cursor {
        let skips = self.alternation.as_ref().is_some_and(|it| it.is_skipping);
        Cursor::at(if skips { self.given_phases } else { 0 })
    }

    /// The phases whose ties must stay as they are, because the other runs bring the variety.
    pub(super) fn steady_phases(&self) -> u32 {
        if self.alternation.is_some() && knob!("SHUF", 0.0) == 0.0 { self.given_phases } else { 0 }
    }

    pub(super) fn heeds_conflict(&self) -> bool {
        knob!("QUIET", 0.0) == 0.0 || self.alternation.as_ref().is_none_or(|it| it.is_skipping)
    }

    pub(super) fn note_nogood(&mut self, glue: u32) {
        if let Some(Alternation { is_skipping, failures, glue: means }) = &mut self.alternation {
            let kind = usize::from(*is_skipping);
            failures[kind] += 1.0;
            means[kind] += (f64::from(glue) - means[kind]) / failures[kind].min(1000.0);
        }
    }

    pub(super) fn next_run(&mut self) {
        let Some(Alternation { is_skipping, failures, glue }) = &mut self.alternation else {
            return;
        };
        *is_skipping = if failures.contains(&0.0) {
            !*is_skipping
        } else {
            let share = (knob!("SHARE", 0.5) * (glue[1] / glue[0]).powf(knob!("POW", 0.0)))
                .clamp(knob!("MINSHARE", 0.02), 2.0);
            failures[0] >= share * failures[1]
        };
        if knob!("SHOW", 0.0) > 0.0 {
            eprintln!("{failures:?} {glue:?}");
        }
    }
}
