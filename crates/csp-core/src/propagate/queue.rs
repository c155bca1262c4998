//! The propagators that wait to run: cheapest first, and first in, first out among equals.

/// What a propagator costs to run. A costlier one runs only when no cheaper one is waiting.
///
/// ```
/// # fn attach(setup: &mut csp_core::Setup) {
/// setup.priority(csp_core::Priority::Cheap);
/// # }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Priority {
    /// A few steps for each value removed.
    Cheap,
    /// About one pass over the variables.
    #[default]
    Normal,
    /// Sorting, matching, or more.
    Expensive,
}

#[derive(Clone)]
pub(super) struct Queue {
    rings: [Ring; 3],
    /// True while a propagator waits, so that it waits only once.
    waiting: Vec<bool>,
}

#[derive(Clone)]
struct Ring {
    /// A power of two long, with room for every propagator.
    entries: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Queue {
    pub(super) fn new(propagators: usize) -> Self {
        let ring = Ring { entries: vec![0; propagators.next_power_of_two()], head: 0, tail: 0 };
        Self { rings: [ring.clone(), ring.clone(), ring], waiting: vec![false; propagators] }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, propagator: u32, priority: Priority) {
        let waiting = &mut self.waiting[propagator as usize];
        if !std::mem::replace(waiting, true) {
            let ring = &mut self.rings[priority as usize];
            let place = ring.tail & (ring.entries.len() - 1);
            ring.entries[place] = propagator;
            ring.tail = ring.tail.wrapping_add(1);
        }
    }

    /// The next to run. It still counts as waiting until it is [released](Self::release).
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<usize> {
        let ring = self.rings.iter_mut().find(|ring| ring.head != ring.tail)?;
        let propagator = ring.entries[ring.head & (ring.entries.len() - 1)];
        ring.head = ring.head.wrapping_add(1);
        Some(propagator as usize)
    }

    #[inline(always)]
    pub(super) fn release(&mut self, propagator: usize) {
        self.waiting[propagator] = false;
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        while let Some(propagator) = self.pop() {
            self.release(propagator);
        }
    }
}
