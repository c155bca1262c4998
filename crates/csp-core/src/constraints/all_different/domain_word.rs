//! The algorithm of [`domain`](super::domain) on machine words: sets of variables and sets of
//! values are each one mask.
//!
//! Fixed variables are left out. The `value` level keeps their values out of the others.

use std::hint::select_unpredictable;

use super::surplus::{Greedy, in_greedy_order};
use crate::store::{Window, ones};
use crate::{Cell, Conflict, Context, Domains, Event, IntVar, Priority, Propagator, Reason, Setup};

#[derive(Clone)]
pub(super) struct WordMatching {
    vars: Vec<IntVar>,
    window: Window,
    /// The domains as this run found them.
    domains: [u64; 64],
    /// The bit of each variable's value in the latest matching. It may since have been removed.
    matched: [u64; 64],
    /// The variables that were not fixed at the last run.
    open: Cell,
    /// Whether the last run found more values than variables.
    had_spare_values: bool,
}

/// What a first pass over the variables finds. The sets are of their places.
struct Reading {
    open: u64,
    unmatched: u64,
    greedy: Greedy,
}

/// Some variables, and some values that go with them.
#[derive(Clone, Copy)]
struct Group {
    vars: u64,
    values: u64,
}

impl WordMatching {
    pub(super) fn new(vars: &[IntVar], window: Window, root: &Domains) -> Self {
        let (vars, window) = in_greedy_order(vars, window, root);
        Self {
            vars,
            window,
            domains: [0; 64],
            matched: [0; 64],
            open: Cell::default(),
            had_spare_values: false,
        }
    }

    /// Reads the domains, and matches as many variables as is easy.
    #[inline(always)]
    fn match_greedily(&mut self, cx: &mut impl Context) -> Reading {
        let before = cx.get(self.open);
        let mut reading = Reading { open: 0, unmatched: 0, greedy: Greedy::default() };
        // With values to spare, taking the least leaves most choice to the rest.
        let remembered = if self.had_spare_values { 0 } else { u64::MAX };
        for place in ones(before) {
            let domain = cx.bits(self.window.words[place]);
            let value = reading.greedy.take(domain, self.matched[place] & remembered);
            self.domains[place] = domain;
            self.matched[place] = value;
            reading.open |= u64::from(domain & domain.wrapping_sub(1) != 0) << place;
            reading.unmatched |= u64::from(value == 0) << place;
        }
        if reading.open != before {
            cx.set(self.open, reading.open);
        }
        reading
    }

    /// Matches every open variable, and returns the values used.
    #[inline(always)]
    fn complete_matching(
        &mut self,
        reading: &Reading,
        cx: &mut impl Context,
    ) -> Result<u64, Conflict> {
        let (open, mut used) = (reading.open, reading.greedy.used);
        for place in ones(reading.unmatched & open) {
            let mut unvisited = open & !(1 << place);
            match self.augment(place, used, &mut unvisited) {
                Some(value) => used |= value,
                None => return Err(cx.fail(|why| self.explain_domains(why, open & !unvisited))),
            }
        }
        Ok(used)
    }

    /// Finds `place` another value by displacing others. Returns the free value that ends the chain.
    fn augment(&mut self, place: usize, used: u64, unvisited: &mut u64) -> Option<u64> {
        let domain = self.domains[place];
        let free = domain & !used;
        if free != 0 {
            self.matched[place] = free & free.wrapping_neg();
            return Some(self.matched[place]);
        }
        let rivals = ones(*unvisited).fold(0, |rivals, other| {
            rivals | u64::from(self.matched[other] & domain != 0) << other
        });
        *unvisited &= !rivals;
        ones(rivals).find_map(|rival| {
            let wanted = self.matched[rival];
            self.augment(rival, used, unvisited).inspect(|_| self.matched[place] = wanted)
        })
    }

    /// The variables among `within` that could move to one of `values`, if others made way too.
    /// Their matched values are added to `values`.
    #[inline(always)]
    fn leading_to(&self, mut values: u64, within: u64) -> Group {
        let mut rest = within;
        loop {
            let before = rest;
            for place in ones(before) {
                let joins = u64::from(self.domains[place] & values != 0);
                values |= self.matched[place] * joins;
                rest ^= joins << place;
            }
            if rest == before || rest == 0 {
                return Group { vars: within & !rest, values };
            }
        }
    }

    /// The variables among `within` that would be displaced, one by another, if `values` were taken.
    /// Their domains are added to `values`.
    #[inline(always)]
    fn led_to_from(&self, mut values: u64, within: u64) -> Group {
        let mut rest = within;
        loop {
            let before = rest;
            for place in ones(before) {
                let joins = u64::from(self.matched[place] & values != 0);
                values |= self.domains[place] * joins;
                rest ^= joins << place;
            }
            if rest == before || rest == 0 {
                return Group { vars: within & !rest, values };
            }
        }
    }

    /// The strongly connected component of the first variable of `within`: what both
    /// [`led_to_from`](Self::led_to_from) and [`leading_to`](Self::leading_to) reach.
    #[inline(always)]
    fn first_component(&self, within: u64) -> Group {
        let pivot = self.matched[within.trailing_zeros() as usize % 64];
        let (mut ahead, mut behind) = (pivot, pivot);
        loop {
            let before = (ahead, behind);
            let mut vars = 0;
            for place in ones(within) {
                let (domain, value) = (self.domains[place], self.matched[place]);
                ahead |= select_unpredictable(value & ahead != 0, domain, 0);
                behind |= select_unpredictable(domain & behind != 0, value, 0);
                vars |= u64::from(value & ahead & behind != 0) << place;
            }
            if vars == within || before == (ahead, behind) {
                return Group { vars, values: ahead & behind };
            }
        }
    }

    /// Confines each variable of a strongly connected component to that component's values.
    #[inline(always)]
    fn confine(&self, component: Group, open: u64, cx: &mut impl Context) -> Result<(), Conflict> {
        for place in ones(component.vars) {
            cx.keep_bits(self.window.words[place], component.values, |why, value| {
                self.explain_domains(why, self.led_to_from(1 << value, open).vars);
            })?;
        }
        Ok(())
    }

    fn explain_domains(&self, why: &mut Reason, hall_set: u64) {
        ones(hall_set).for_each(|place| why.domain_of(self.vars[place]));
    }
}

impl Propagator for WordMatching {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars, Event::Domain);
        setup.priority(Priority::Expensive);
        setup.idempotent();
        self.open = setup.cell((0..self.vars.len()).map(|place| 1 << place).sum());
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let reading = self.match_greedily(cx);
        let open = reading.open;
        // Two variables with two values each can always differ.
        if !reading.greedy.is_short || ones(open).nth(2).is_none() {
            return Ok(());
        }
        let used = self.complete_matching(&reading, cx)?;
        let spare = reading.greedy.offered & !used;
        self.had_spare_values = spare != 0;
        let mut tight = open;
        if self.had_spare_values {
            let flexible = self.leading_to(spare, open);
            tight &= !flexible.vars;
            if tight != 0 {
                self.confine(flexible, open, cx)?;
            }
        }
        while tight != 0 {
            let component = self.first_component(tight);
            if component.vars == open {
                break;
            }
            self.confine(component, open, cx)?;
            tight &= !component.vars;
        }
        Ok(())
    }
}
