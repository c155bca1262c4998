//! The algorithm of [`domain`](super::domain) on machine words: sets of variables and sets of
//! values are each one mask.
//!
//! Fixed variables are left out. The `value` level keeps their values out of the others.

use crate::store::{Window, ones};
use crate::{Cell, Conflict, Context, Event, IntVar, Priority, Propagator, Reason, Setup};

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
}

/// Some variables, and some values that go with them.
#[derive(Clone, Copy)]
struct Group {
    vars: u64,
    values: u64,
}

impl WordMatching {
    pub(super) fn new(vars: &[IntVar], window: Window) -> Self {
        Self {
            vars: vars.to_vec(),
            window,
            domains: [0; 64],
            matched: [0; 64],
            open: Cell::default(),
        }
    }

    /// Returns the variables that are not fixed.
    #[inline(always)]
    fn read_domains(&mut self, cx: &mut impl Context) -> u64 {
        let (before, mut open) = (cx.get(self.open), 0);
        for place in ones(before) {
            let domain = cx.bits(self.window.words[place]);
            self.domains[place] = domain;
            open |= u64::from(domain & domain.wrapping_sub(1) != 0) << place;
        }
        if open != before {
            cx.set(self.open, open);
        }
        open
    }

    /// Matches every open variable, and returns the values used.
    #[inline(always)]
    fn repair_matching(&mut self, open: u64, cx: &mut impl Context) -> Result<u64, Conflict> {
        let (mut used, mut unmatched) = (0u64, 0u64);
        for place in ones(open) {
            let available = self.domains[place] & !used;
            let kept = self.matched[place] & available;
            let value = if kept != 0 { kept } else { available & available.wrapping_neg() };
            self.matched[place] = value;
            used |= value;
            unmatched |= u64::from(value == 0) << place;
        }
        for place in ones(unmatched) {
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
        let open = self.read_domains(cx);
        // Two variables with two values each can always differ.
        if ones(open).nth(2).is_none() {
            return Ok(());
        }
        let used = self.repair_matching(open, cx)?;
        let flexible = self.leading_to(!used, open);
        let mut tight = open & !flexible.vars;
        if tight == 0 {
            return Ok(());
        }
        self.confine(flexible, open, cx)?;
        while tight != 0 {
            let pivot = self.matched[tight.trailing_zeros() as usize];
            let ahead = self.led_to_from(pivot, tight);
            let component = self.leading_to(pivot, ahead.vars);
            if component.vars == open {
                break;
            }
            self.confine(component, open, cx)?;
            tight &= !component.vars;
        }
        Ok(())
    }
}
