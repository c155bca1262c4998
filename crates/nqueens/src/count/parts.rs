//! The results of a count's shards as they come in, whatever a result is.

use std::collections::BTreeMap;

use super::{MergeError, Shard};

const MOST_GAPS_NAMED: usize = 50;

/// One result for each shard, with the place where it was read. `csp-puzzles` merges its own
/// format with this too, so it is public, but it is no part of the stable interface.
#[derive(Debug)]
pub struct Parts<T> {
    by_index: BTreeMap<u32, (T, String)>,
    shards: u32,
}

impl<T> Default for Parts<T> {
    fn default() -> Self {
        Self { by_index: BTreeMap::new(), shards: 0 }
    }
}

impl<T: PartialEq> Parts<T> {
    /// A result and its place, to tell whether another belongs to the same count.
    pub fn first(&self) -> Option<&(T, String)> {
        self.by_index.values().next()
    }

    /// Adds a result of the same count. It may come twice, but must not change.
    pub fn insert(&mut self, shard: Shard, part: T, place: String) -> Result<(), MergeError> {
        self.shards = shard.count();
        match self.by_index.get(&shard.index()) {
            None => _ = self.by_index.insert(shard.index(), (part, place)),
            Some((known, _)) if *known == part => {}
            Some((_, other)) => {
                return Err(MergeError::Conflict { place, shard, other_place: other.clone() });
            }
        }
        Ok(())
    }

    /// The results in order, of which there is at least one. It fails if a shard has none.
    pub fn complete(&self) -> Result<Vec<&T>, MergeError> {
        match (self.shards, self.shards - self.by_index.len() as u32) {
            (0, _) => Err(MergeError::Empty),
            (_, 0) => Ok(self.by_index.values().map(|(part, _)| part).collect()),
            (shards, missing) => Err(MergeError::Missing { missing, shards, list: self.gaps() }),
        }
    }

    /// The missing indices as ranges, cut short where they would flood a terminal.
    fn gaps(&self) -> String {
        let starts = std::iter::once(0).chain(self.by_index.keys().map(|index| index + 1));
        let ends = self.by_index.keys().copied().chain([self.shards]);
        let mut gaps: Vec<String> = (starts.zip(ends))
            .filter(|(start, end)| start < end)
            .map(|(start, end)| match end - start {
                1 => start.to_string(),
                _ => format!("{start}-{}", end - 1),
            })
            .take(MOST_GAPS_NAMED + 1)
            .collect();
        if let Some(beyond) = gaps.get_mut(MOST_GAPS_NAMED) {
            *beyond = "and more".to_owned();
        }
        gaps.join(", ")
    }
}
