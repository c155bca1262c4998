//! How much work a plain search still needs, going by its recent pace.
//!
//! The first branches of a tree are often the easy ones, so its pace since the start would flatter it.

/// A search's work, and the part of its tree that it had searched by then.
#[derive(Clone, Copy, Default)]
struct Mark {
    work: u64,
    done: f64,
}

#[derive(Default)]
pub(super) struct Pace {
    /// `earlier` has at most half the work of `latest`, and `next` will take its place.
    earlier: Mark,
    next: Mark,
    latest: Mark,
}

impl Pace {
    pub(super) fn note(&mut self, work: u64, done: f64) {
        self.latest = Mark { work, done };
        if work >= 2 * self.next.work {
            self.earlier = std::mem::replace(&mut self.next, self.latest);
        }
    }

    /// It is infinite for a search that has made no headway.
    pub(super) fn work_left(&self) -> f64 {
        let Self { earlier, latest, .. } = self;
        let headway = latest.done - earlier.done;
        let work = (latest.work - earlier.work) as f64;
        if headway > 0.0 { (1.0 - latest.done) * work / headway } else { f64::INFINITY }
    }
}

#[test]
fn a_search_that_slows_down_needs_what_its_late_pace_says() {
    let mut pace = Pace::default();
    pace.note(100, 0.5);
    assert_eq!(pace.work_left(), 100.0);
    pace.note(200, 0.5);
    assert_eq!(pace.work_left(), f64::INFINITY);
    pace.note(400, 0.625);
    assert_eq!(pace.work_left(), 600.0);
}
