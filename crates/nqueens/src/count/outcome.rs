//! What a run reports, on its way and at its end.

/// How far a run has come, in pieces.
///
/// The pieces are shuffled, so they take about equal time on average. The time left is the time
/// so far multiplied by `(total - done) / (done - resumed)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The pieces that are counted, including those from a checkpoint.
    pub done: u64,
    /// The pieces of the whole job. A small board or shard may have none.
    pub total: u64,
    /// The pieces that a checkpoint held when this run began.
    pub resumed: u64,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T> {
    /// The answer.
    Complete(T),
    /// The stop predicate ended the run before the answer was known.
    Incomplete(Partial),
}

/// What a stopped run knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Partial {
    /// A lower bound on the count: what the finished pieces add up to.
    pub at_least: u128,
    /// How many pieces those are.
    pub progress: Progress,
}

impl<T> Outcome<T> {
    /// The answer, unless the run was stopped.
    pub fn complete(self) -> Option<T> {
        match self {
            Self::Complete(answer) => Some(answer),
            Self::Incomplete(_) => None,
        }
    }

    /// Converts the answer, if there is one.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Complete(answer) => Outcome::Complete(convert(answer)),
            Self::Incomplete(partial) => Outcome::Incomplete(partial),
        }
    }
}
