//! The result of one shard, as a line of JSON.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::Shard;
use crate::{Tally, text};

const FORMAT: &str = "csp-shard";
const VERSION: u64 = 1;

/// What is counted. Only the parts of equal jobs add up. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    pub(super) problem: String,
    pub(super) input: String,
    pub(super) at_most: Option<i64>,
}

impl Job {
    /// The count of the puzzles in `input`. Copies of it that differ only in their line ends, or
    /// in empty lines at the end, make the same job.
    pub fn new(problem: &str, input: &str, at_most: Option<i64>) -> Self {
        let lines = text::lines(input.trim_end_matches(['\r', '\n']));
        let input = digest(lines.flat_map(|line| [line.text, "\n"]));
        Self { problem: problem.to_owned(), input, at_most }
    }
}

/// A finished shard. It displays as the line that [`Merge`](super::Merge) reads, without a line
/// end. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    format: String,
    version: u64,
    #[serde(flatten)]
    pub(super) job: Job,
    pub(super) split: String,
    pub(super) shard: u32,
    pub(super) shards: u32,
    /// For each puzzle. In quotes, since many readers of JSON round large numbers.
    solutions: Vec<String>,
    /// A digest of all the above, so that a damaged digit cannot pass for a count.
    check: String,
}

impl Part {
    /// The part with these tallies, one for each puzzle. `None` if any is incomplete.
    pub fn new(job: &Job, shard: Shard, tallies: &[Tally]) -> Option<Self> {
        let counts = tallies.iter().map(|tally| Some(tally.exact()?.to_string()));
        let mut part = Self {
            format: FORMAT.into(),
            version: VERSION,
            job: job.clone(),
            split: digest(tallies.iter().map(|tally| tally.split.unwrap_or(0).to_le_bytes())),
            shard: shard.index(),
            shards: shard.count(),
            solutions: counts.collect::<Option<_>>()?,
            check: String::new(),
        };
        part.check = part.expected_check();
        Some(part)
    }

    /// The part that a line holds with its counts, or why it holds none.
    pub(super) fn parse(line: &str) -> Result<(Self, Vec<u64>), String> {
        #[derive(Deserialize)]
        struct Label {
            format: String,
            version: u64,
        }
        let Ok(Label { format, version }) = serde_json::from_str(line) else {
            return Err("it is not the whole line that `csp count --shard` prints".into());
        };
        if format != FORMAT {
            return Err(format!("its format is {}, not \"{FORMAT}\"", text::quoted(&format)));
        }
        if version != VERSION {
            return Err(format!(
                "it has version {version}, and this program reads version {VERSION}"
            ));
        }
        let read = |part: Part| {
            let counts =
                part.solutions.iter().map(|count| count.parse().ok()).collect::<Option<_>>()?;
            (part.check == part.expected_check() && part.shard < part.shards)
                .then_some((part, counts))
        };
        serde_json::from_str(line)
            .ok()
            .and_then(read)
            .ok_or("it was changed after it was written".into())
    }

    fn expected_check(&self) -> String {
        digest([Self { check: String::new(), ..self.clone() }.to_string()])
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

fn digest(pieces: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut hash = Xxh64::new(0);
    pieces.into_iter().for_each(|piece| hash.update(piece.as_ref()));
    format!("{:016x}", hash.digest())
}
