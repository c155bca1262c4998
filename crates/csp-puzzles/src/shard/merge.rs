//! Adds up the parts of one count.

use nqueens::count::Parts;

use super::{Part, Shard};
use crate::text;

/// Collects the lines that [`Part`]s display as. They may come in any order and from any number
/// of files, and a part may come twice. The [module](super) has an example.
#[derive(Debug, Default)]
pub struct Merge {
    parts: Parts<Received>,
}

#[derive(Debug, PartialEq)]
struct Received {
    part: Part,
    counts: Vec<u64>,
}

/// Why some lines do not add up to a count. The message names the lines or the shards.
///
/// ```
/// let error = csp_puzzles::shard::Merge::new().read("parts.jsonl", "92").unwrap_err();
/// assert!(error.to_string().starts_with("parts.jsonl, line 1: "));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MergeError(String);

impl Merge {
    /// A merge that has no parts yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in the lines of a file that messages call `name`. It fails at the first that is
    /// damaged, belongs to another count, or contradicts an earlier one.
    pub fn read(&mut self, name: &str, text: &str) -> Result<(), MergeError> {
        for line in text::lines(text).filter(|line| !line.text.trim().is_empty()) {
            let place = format!("{name}, line {}", line.number);
            let (part, counts) = Part::parse(line.text).map_err(|cause| {
                MergeError(format!("{place}: this is no usable shard, because {cause}; remove the line, or count that shard again"))
            })?;
            self.add(Received { part, counts }, place)?;
        }
        Ok(())
    }

    /// The count of each puzzle. It fails if a part is missing.
    pub fn totals(&self) -> Result<Vec<u128>, MergeError> {
        let parts = self.parts.complete().map_err(|error| MergeError(error.to_string()))?;
        let total = |puzzle: usize| parts.iter().map(|part| u128::from(part.counts[puzzle])).sum();
        Ok((0..parts[0].counts.len()).map(total).collect())
    }

    fn add(&mut self, new: Received, place: String) -> Result<(), MergeError> {
        if let Some((first, other)) = self.parts.first()
            && let Some(difference) = new.difference_from(first)
        {
            return Err(MergeError(format!(
                "{place}: this shard {difference} than the one at {other}; merge only the shards of one count"
            )));
        }
        let shard = Shard::new(new.part.shard, new.part.shards).expect("parsing checked the shard");
        self.parts.insert(shard, new, place).map_err(|error| MergeError(error.to_string()))
    }
}

impl Received {
    fn difference_from(&self, other: &Received) -> Option<&'static str> {
        let (this, that) = (&self.part, &other.part);
        let differences = [
            (this.job.problem != that.job.problem, "is of another problem"),
            (
                this.job.input != that.job.input || self.counts.len() != other.counts.len(),
                "is of another input",
            ),
            (this.job.at_most != that.job.at_most, "has another --at-most"),
            (this.shards != that.shards, "is one of another number of shards"),
            (this.split != that.split, "was cut by other search flags or another version"),
        ];
        differences.into_iter().find_map(|(differs, how)| differs.then_some(how))
    }
}
