//! Adding up the shards of one count.

use std::io::{self, BufRead, Read};

use super::Parts;
use super::job::{Counting, Job, Tally};
use super::record::{self, Defect, Format, Record};

/// Collects the lines that [`Part`](super::Part)s display as, and adds them up.
///
/// The lines may come in any order and from any number of inputs, and a part may come twice.
/// Blank lines, CRLF and UTF-8 byte-order marks are ignored.
///
/// ```
/// use nqueens::count::{Counter, Merge, Shard};
///
/// let mut merge = Merge::new();
/// for index in 0..3 {
///     assert!(merge.total().is_err());
///     let part = Counter::new(8)?.count_shard(Shard::new(index, 3)?)?.complete().unwrap();
///     merge.read("parts.jsonl", part.to_string().as_bytes())?;
/// }
/// assert_eq!(merge.total()?, 92);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Merge {
    parts: Parts<Record>,
}

/// Why some lines do not add up to a count. A `place` is an input's name and a line number.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// An input could not be read.
    #[error("{name}: {cause}")]
    Read {
        /// The input's name.
        name: String,
        /// What the system reported.
        cause: io::Error,
    },
    /// A line is not a shard's result.
    #[error(
        "{place}: this is not a usable result of a shard: {defect}; remove the line, or count that shard again"
    )]
    BadLine {
        /// Where the line is.
        place: String,
        /// What is wrong with it.
        defect: Defect,
    },
    /// Two parts belong to different counts.
    #[error(
        "{place}: this is {job}, but {other_place} is {other_job}; merge only the shards of one count"
    )]
    Foreign {
        /// Where the later part is.
        place: String,
        /// What it counted, in words.
        job: String,
        /// Where the earlier part is.
        other_place: String,
        /// What that counted, in words.
        other_job: String,
    },
    /// Two results for the same shard differ.
    #[error(
        "{place}: this result for shard {shard} conflicts with the one at {other_place}; count that shard again to see which is right"
    )]
    Conflict {
        /// Where the later result is.
        place: String,
        /// The shard that both claim to be.
        shard: super::Shard,
        /// Where the earlier result is.
        other_place: String,
    },
    /// Some parts were never read.
    #[error("missing {missing} of {shards} shards: {list}; count the rest and merge again")]
    Missing {
        /// How many are missing.
        missing: u32,
        /// How many there are in all.
        shards: u32,
        /// The first of the missing indices, as in `2, 5-9`.
        list: String,
    },
    /// No part was read.
    #[error("there are no shards to merge; each shard's result is one line of JSON")]
    Empty,
    /// The parts are all there, but no count has their sum.
    #[error("the shards add up to an impossible total, so one of them is wrong; count them again")]
    Impossible,
}

impl Merge {
    /// A merge that has no parts yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in every line of `input`, which error messages call `name`.
    ///
    /// # Errors
    /// At the first line that is damaged, belongs to another count, or contradicts an earlier one.
    pub fn read(&mut self, name: &str, mut input: impl BufRead) -> Result<(), MergeError> {
        let mut line = Vec::new();
        for number in 1u64.. {
            line.clear();
            let length = (input.by_ref().take(record::MAX_BYTES).read_until(b'\n', &mut line))
                .map_err(|cause| MergeError::Read { name: name.to_owned(), cause })?;
            if length == 0 {
                break;
            }
            if record::trim(&line).is_empty() {
                continue;
            }
            let place = format!("{name}, line {number}");
            match Record::from_json(&line, Format::Shard) {
                Ok(part) => self.add(part, place)?,
                Err(defect) => return Err(MergeError::BadLine { place, defect }),
            }
        }
        Ok(())
    }

    /// The count that the shards were cut from: of all solutions, or of the unique ones.
    ///
    /// # Errors
    /// If a part is missing.
    pub fn total(&self) -> Result<u128, MergeError> {
        let parts = self.parts.complete()?;
        let counting = parts[0].job.counting;
        sum(&parts, counting).map(|sum| sum.count(counting)).ok_or(MergeError::Impossible)
    }

    fn add(&mut self, part: Record, place: String) -> Result<(), MergeError> {
        let whole = |job: Job| (job.n, job.counting, job.shard.count());
        if let Some((other, other_place)) = self.parts.first()
            && whole(other.job) != whole(part.job)
        {
            return Err(MergeError::Foreign {
                place,
                job: part.job.to_string(),
                other_place: other_place.clone(),
                other_job: other.job.to_string(),
            });
        }
        self.parts.insert(part.job.shard, part, place)
    }
}

/// `None` if the sum overflows, or is not a whole number of classes.
fn sum(parts: &[&Record], counting: Counting) -> Option<Tally> {
    let mut sum = Tally::default();
    for part in parts {
        sum.solutions = sum.solutions.checked_add(part.counted.tally.solutions)?;
        sum.symmetries = sum.symmetries.checked_add(part.counted.tally.symmetries)?;
    }
    let fixed = sum.solutions.checked_add(sum.symmetries)?;
    (counting == Counting::All || fixed.is_multiple_of(8)).then_some(sum)
}
