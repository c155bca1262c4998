//! The propositions in the order of their part in recent conflicts (VSIDS: Moskewicz, Madigan,
//! Zhao, Zhang and Malik, 2001, in the form of Eén and Sörensson, 2003).

const ABSENT: u32 = u32::MAX;
/// Beyond this all activities are scaled down, long before a float would overflow.
const LARGEST_INCREMENT: f64 = 1e100;

#[derive(Clone)]
pub(super) struct ActivityHeap {
    /// By proposition. One that has been in no conflict has none, and stays out of the heap.
    activity: Vec<f64>,
    /// Grows with each conflict, which is the same as decaying every activity.
    increment: f64,
    /// A binary heap, the most active first.
    heap: Vec<(f64, u32)>,
    /// By proposition, its place in the heap.
    places: Vec<u32>,
}

impl ActivityHeap {
    pub(super) fn new() -> Self {
        Self { activity: Vec::new(), increment: 1.0, heap: Vec::new(), places: Vec::new() }
    }

    pub(super) fn make_room_for(&mut self, propositions: usize) {
        self.activity.resize(propositions, 0.0);
        self.places.resize(propositions, ABSENT);
    }

    pub(super) fn activity(&self, proposition: usize) -> f64 {
        self.activity[proposition]
    }

    #[inline]
    pub(super) fn bump(&mut self, proposition: usize) {
        self.activity[proposition] += self.increment;
        if self.places[proposition] != ABSENT {
            self.sift_up(self.places[proposition] as usize, proposition);
        }
    }

    /// Leaves this part of each activity.
    pub(super) fn decay(&mut self, left: f64) {
        self.increment /= left;
        if self.increment > LARGEST_INCREMENT {
            let keys = self.heap.iter_mut().map(|entry| &mut entry.0);
            self.activity.iter_mut().chain(keys).for_each(|it| *it /= self.increment);
            self.increment = 1.0;
        }
    }

    #[inline]
    pub(super) fn offer(&mut self, proposition: usize) {
        if self.places[proposition] == ABSENT && self.activity[proposition] > 0.0 {
            self.heap.push((0.0, 0));
            self.sift_up(self.heap.len() - 1, proposition);
        }
    }

    /// The most active of the open propositions. Those before it leave the heap.
    #[inline]
    pub(super) fn first(&mut self, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        loop {
            let first = self.heap.first()?.1 as usize;
            if is_open(first) {
                return Some(first);
            }
            self.places[first] = ABSENT;
            self.heap.swap_remove(0);
            self.sift_down(0);
        }
    }

    pub(super) fn clear(&mut self) {
        self.heap.drain(..).for_each(|(_, proposition)| self.places[proposition as usize] = ABSENT);
        self.activity.fill(0.0);
    }

    /// Forgets the propositions that are not wanted.
    pub(super) fn retain(&mut self, is_wanted: &[bool]) {
        let entries = std::mem::take(&mut self.heap);
        self.places.fill(ABSENT);
        self.activity.iter_mut().zip(is_wanted).filter(|it| !it.1).for_each(|it| *it.0 = 0.0);
        entries.into_iter().for_each(|(_, proposition)| self.offer(proposition as usize));
    }

    fn sift_up(&mut self, mut place: usize, proposition: usize) {
        let entry = (self.activity[proposition], proposition as u32);
        while place > 0 && self.heap[(place - 1) / 2].0 < entry.0 {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, entry);
    }

    fn sift_down(&mut self, mut place: usize) {
        let Some(&entry) = self.heap.get(place) else { return };
        while let Some(left) = self.heap.get(2 * place + 1) {
            let is_right = self.heap.get(2 * place + 2).is_some_and(|right| right.0 > left.0);
            let child = 2 * place + 1 + usize::from(is_right);
            if self.heap[child].0 <= entry.0 {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, entry);
    }

    #[inline(always)]
    fn put(&mut self, place: usize, entry: (f64, u32)) {
        self.heap[place] = entry;
        self.places[entry.1 as usize] = place as u32;
    }
}
