//! Checkpoints resume to the right count, and files that are not the job's are left alone.

use std::cell::Cell;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use nqueens::count::{CountError, Counter, Counting, Defect, Kernel, Outcome, Shard};
use tempfile::TempDir;

/// 437 of the 730 pieces of [`unique_twelve`]. Never regenerate it: old files must stay readable.
const VERSION_1: &str = include_str!("samples/version-1-checkpoint.json");

fn unique_twelve(path: &Path) -> Counter<'static> {
    Counter::new(12).unwrap().counting(Counting::Unique).checkpoint(path)
}

fn fresh_path() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    (folder, path)
}

fn refusal(contents: &[u8], run: impl Fn(&Path) -> Option<CountError>) -> CountError {
    let (_folder, path) = fresh_path();
    fs::write(&path, contents).unwrap();
    let error = run(&path).unwrap_or_else(|| panic!("accepted {}", contents.escape_ascii()));
    assert_eq!(fs::read(&path).unwrap(), contents);
    assert!(error.to_string().contains(path.to_str().unwrap()));
    error
}

fn defect(contents: &[u8]) -> Defect {
    match refusal(contents, |path| unique_twelve(path).count().err()) {
        CountError::BadCheckpoint { defect, .. } => defect,
        other => panic!("{other}"),
    }
}

#[test]
fn a_version_1_checkpoint_resumes() {
    for text in [VERSION_1.to_owned(), format!("\u{feff}{}\r\n", VERSION_1.trim())] {
        let (_folder, path) = fresh_path();
        fs::write(&path, text).unwrap();
        let resumed = Cell::new(0);
        let outcome =
            unique_twelve(&path).on_progress(&|progress| resumed.set(progress.resumed)).count();
        assert_eq!((outcome.unwrap(), resumed.get()), (Outcome::Complete(1787), 437));
    }
}

#[test]
fn a_count_stopped_again_and_again_resumes_on_other_kernels_and_threads() {
    let (folder, path) = fresh_path();
    let kernels: Vec<_> = Kernel::available().collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut stops, mut done) = (0, 0);
    let total = loop {
        let (polls, limit) = (AtomicU32::new(0), rng.u32(..100));
        let outcome = unique_twelve(&path)
            .kernel(*rng.choice(&kernels).unwrap())
            .threads(NonZeroUsize::new(rng.usize(1..5)).unwrap())
            .stop_when(&|| polls.fetch_add(1, Relaxed) >= limit)
            .count();
        match outcome.unwrap() {
            Outcome::Complete(total) => break total,
            Outcome::Incomplete(partial) => {
                assert!(partial.at_least <= 1787 && partial.progress.resumed == done);
                (stops, done) = (stops + 1, partial.progress.done);
            }
        }
    };
    assert!(stops > 5);
    assert_eq!(total, 1787);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_checkpoint_exists_before_any_piece_is_counted() {
    let (_folder, path) = fresh_path();
    let missing = AtomicBool::new(false);
    let stop = || missing.fetch_or(!path.exists(), Relaxed);
    assert_eq!(unique_twelve(&path).stop_when(&stop).count().unwrap(), Outcome::Complete(1787));
}

#[test]
fn a_finished_checkpoint_answers_without_counting() {
    for n in [0, 1, 2, 12] {
        let (_folder, path) = fresh_path();
        let counter = Counter::new(n).unwrap().checkpoint(&path);
        let first = counter.count().unwrap();
        assert_eq!(counter.stop_when(&|| true).count().unwrap(), first);
    }
}

#[test]
fn a_shard_resumes_from_its_checkpoint() {
    let (_folder, path) = fresh_path();
    let shard = Shard::new(1, 3).unwrap();
    let polls = AtomicU32::new(0);
    let stopped =
        unique_twelve(&path).stop_when(&|| polls.fetch_add(1, Relaxed) > 100).count_shard(shard);
    assert_eq!(stopped.unwrap().complete(), None);
    let straight = Counter::new(12).unwrap().counting(Counting::Unique).count_shard(shard);
    assert_eq!(unique_twelve(&path).count_shard(shard).unwrap(), straight.unwrap());
}

#[test]
fn a_checkpoint_for_another_job_is_refused() {
    let other_jobs: [fn(&Path) -> Option<CountError>; 3] = [
        |path| unique_twelve(path).counting(Counting::All).count().err(),
        |path| unique_twelve(path).count_shard(Shard::new(0, 2).unwrap()).err(),
        |path| Counter::new(13).unwrap().counting(Counting::Unique).checkpoint(path).count().err(),
    ];
    for run in other_jobs {
        let error = refusal(VERSION_1.as_bytes(), run);
        assert!(matches!(error, CountError::ForeignCheckpoint { .. }), "{error}");
    }
}

#[test]
fn a_checkpoint_with_any_byte_changed_or_its_end_cut_off_is_refused() {
    let sound = VERSION_1.trim().as_bytes();
    for at in 0..sound.len() {
        assert_eq!(defect(&sound[..at]), Defect::Unrecognised);
        let mut changed = sound.to_vec();
        changed[at] ^= 1;
        defect(&changed);
    }
}

#[test]
fn other_files_are_refused_with_the_reason() {
    assert_eq!(defect(&[0xff; 100_000]), Defect::Unrecognised);
    let shards = include_str!("samples/version-1-unique-shards.jsonl");
    let shard = shards.lines().next().unwrap();
    assert!(matches!(defect(shard.as_bytes()), Defect::OtherFormat { .. }));
    let newer = VERSION_1.replace(r#""version":1"#, r#""version":2"#);
    assert_eq!(defect(newer.as_bytes()), Defect::UnknownVersion(2));
}

#[test]
fn a_path_that_cannot_hold_a_checkpoint_fails_before_the_count() {
    let (folder, path) = fresh_path();
    let endless = |path: &Path| Counter::new(26).unwrap().checkpoint(path).count().unwrap_err();
    assert!(matches!(endless(folder.path()), CountError::ReadCheckpoint { .. }));
    assert!(matches!(endless(&path.join("inside")), CountError::WriteCheckpoint { .. }));
}
