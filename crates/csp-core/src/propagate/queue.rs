//! The propagators that wait to run.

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

/// The order in which waiting propagators run. It changes the work to reach a fixpoint, not the
/// solutions.
///
/// ```
/// let strategy = csp_core::Strategy::new().queue_order(csp_core::QueueOrder::Lifo);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum QueueOrder {
    /// By [`Priority`], and first in, first out among equals.
    #[default]
    ByCost,
    /// First in, first out.
    Fifo,
    /// Last in, first out.
    Lifo,
}

impl QueueOrder {
    /// The orders that ignore cost put all propagators in one class.
    fn class(self, priority: Priority) -> Priority {
        if self == QueueOrder::ByCost { priority } else { Priority::Expensive }
    }
}

#[derive(Clone)]
pub(super) struct Queue {
    order: QueueOrder,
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

impl Ring {
    #[inline(always)]
    fn at(&self, position: usize) -> usize {
        self.entries[position & (self.entries.len() - 1)] as usize
    }

    #[inline(always)]
    fn take_oldest(&mut self) -> Option<usize> {
        let oldest = (self.head != self.tail).then(|| self.at(self.head))?;
        self.head = self.head.wrapping_add(1);
        Some(oldest)
    }
}

impl Queue {
    pub(super) fn new(order: QueueOrder) -> Self {
        let ring = Ring { entries: vec![0], head: 0, tail: 0 };
        Self { order, rings: [ring.clone(), ring.clone(), ring], waiting: Vec::new() }
    }

    /// Makes room for the next propagator. Returns its class.
    pub(super) fn add(&mut self, priority: Priority) -> Priority {
        let class = self.order.class(priority);
        self.waiting.push(false);
        for ring in self.rings.iter_mut().filter(|ring| ring.entries.len() < self.waiting.len()) {
            let mut entries: Vec<u32> =
                std::iter::from_fn(|| ring.take_oldest()).map(|id| id as u32).collect();
            let tail = entries.len();
            entries.resize(self.waiting.len().next_power_of_two(), 0);
            *ring = Ring { entries, head: 0, tail };
        }
        class
    }

    #[inline(always)]
    pub(super) fn is_waiting(&self, propagator: u32) -> bool {
        self.waiting[propagator as usize]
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
        let [cheap, normal, expensive] = &mut self.rings;
        cheap.take_oldest().or_else(|| normal.take_oldest()).or_else(|| {
            if expensive.head != expensive.tail && self.order == QueueOrder::Lifo {
                expensive.tail = expensive.tail.wrapping_sub(1);
                return Some(expensive.at(expensive.tail));
            }
            expensive.take_oldest()
        })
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
