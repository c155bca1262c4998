//! Adds up the parts of one count.

use std::collections::BTreeMap;

use super::Part;
use crate::text;

const MOST_GAPS_NAMED: usize = 50;

/// Collects the lines that [`Part`]s display as. They may come in any order and from any number
/// of files, and a part may come twice. The [module](super) has an example.
#[derive(Debug, Default)]
pub struct Merge {
    by_shard: BTreeMap<u32, Received>,
}

#[derive(Debug)]
struct Received {
    part: Part,
    counts: Vec<u64>,
    place: String,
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
            self.add(Received { part, counts, place })?;
        }
        Ok(())
    }

    /// The count of each puzzle. It fails if a part is missing.
    pub fn totals(&self) -> Result<Vec<u128>, MergeError> {
        let Some(first) = self.by_shard.values().next() else {
            return Err(MergeError(
                "there are no shards to merge; each is one line of JSON".into(),
            ));
        };
        let shards = first.part.shards;
        let missing = shards - self.by_shard.len() as u32;
        if missing > 0 {
            let list = self.gaps(shards);
            return Err(MergeError(format!(
                "missing {missing} of {shards} shards: {list}; count the rest and merge again"
            )));
        }
        let total = |puzzle: usize| {
            self.by_shard.values().map(|known| u128::from(known.counts[puzzle])).sum()
        };
        Ok((0..first.counts.len()).map(total).collect())
    }

    fn add(&mut self, new: Received) -> Result<(), MergeError> {
        let place = &new.place;
        if let Some(first) = self.by_shard.values().next()
            && let Some(difference) = new.difference_from(first)
        {
            let other = &first.place;
            return Err(MergeError(format!(
                "{place}: this shard {difference} than the one at {other}; merge only the shards of one count"
            )));
        }
        match self.by_shard.get(&new.part.shard) {
            None => _ = self.by_shard.insert(new.part.shard, new),
            Some(known) if known.counts == new.counts => {}
            Some(Received { part: Part { shard, shards, .. }, place: other, .. }) => {
                return Err(MergeError(format!(
                    "{place}: this result for shard {shard}/{shards} conflicts with the one at {other}; count that shard again to see which is right"
                )));
            }
        }
        Ok(())
    }

    /// The missing shards as ranges, such as `2, 5-9`.
    fn gaps(&self, shards: u32) -> String {
        let after_each = [0].into_iter().chain(self.by_shard.keys().map(|shard| shard + 1));
        let gaps = after_each
            .zip(self.by_shard.keys().copied().chain([shards]))
            .filter(|(from, to)| from < to);
        let mut named =
            gaps.map(
                |(from, to)| {
                    if to - from == 1 { from.to_string() } else { format!("{from}-{}", to - 1) }
                },
            );
        let list = named.by_ref().take(MOST_GAPS_NAMED).collect::<Vec<_>>().join(", ");
        if named.next().is_some() { list + " and more" } else { list }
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
