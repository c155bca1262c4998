//! The bitboard counter, with its checkpoints and shards.

use std::fs;
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use insta::assert_snapshot;
use nqueens::count::Kernel;

use super::*;

fn start_in(folder: &Path, arguments: &str) -> Child {
    program(arguments).current_dir(folder).spawn().unwrap()
}

fn run_in(folder: &Path, arguments: &str) -> Run {
    start_in(folder, arguments).wait_with_output().unwrap().into()
}

/// Waits until the run has ended or saved something other than `before`, and returns the file.
fn next_save(child: &mut Child, checkpoint: &Path, before: &str) -> String {
    loop {
        let has_ended = child.try_wait().unwrap().is_some();
        let saved = fs::read_to_string(checkpoint).unwrap_or_default();
        if saved != before || has_ended {
            return saved;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn every_kernel_gives_the_known_counts() {
    for kernel in Kernel::available() {
        for n in 0..=14 {
            let count = |flags| answer(&format!("{n} --count --simd {kernel} {flags}"));
            assert_eq!(count("--threads 1"), format!("{}\n", ALL[n]));
            assert_eq!(count("--unique --threads 3"), format!("{}\n", UNIQUE[n]));
        }
    }
}

#[test]
fn a_count_that_is_killed_resumes_to_the_right_total() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, count) = (folder.path(), "16 --count --checkpoint saved.json");
    let mut saved = String::new();
    // The first kill follows the save at the start. The second follows one with work in it.
    for _ in 0..2 {
        let mut child = start_in(folder, &format!("{count} --simd scalar --threads 1"));
        saved = next_save(&mut child, &folder.join("saved.json"), &saved);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let resumed = run_in(folder, &format!("{count} --stats"));
    assert_eq!(resumed.stdout, "14772512\n");
    assert_ne!(resumed.stat("resumed"), "0");
    assert_eq!(run_in(folder, &format!("{count} --time-limit 0")).stdout, "14772512\n");
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_a_lower_bound_and_says_how_to_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = start_in(folder.path(), "27 --count --checkpoint saved.json");
    next_save(&mut child, &folder.path().join("saved.json"), "");
    press_ctrl_c(&child);
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!(run.code, Some(130));
    assert!(run.stdout.ends_with(" (incomplete)\n") && run.stderr.contains("the same command"));
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("saved.json"));
    assert_eq!(run_in(folder, "8 --count --checkpoint saved.json").stdout, "92\n");
    let sound = fs::read_to_string(&path).unwrap();
    let mut messages = String::new();
    for (job, text) in [
        ("9", sound.as_str()),
        ("8 --unique", &sound),
        ("8 --shard 0/2", &sound),
        ("8", &sound.replace("\"92\"", "\"93\"")),
        ("8", "my notes\n"),
    ] {
        fs::write(&path, text).unwrap();
        let run = run_in(folder, &format!("{job} --count --checkpoint saved.json"));
        assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
        messages += &run.stderr;
    }
    assert_snapshot!(messages);
}

#[test]
fn shards_in_several_files_merge_to_the_engines_count() {
    for job in ["10 --count", "10 --count --unique"] {
        let folder = tempfile::tempdir().unwrap();
        for (file, shards) in [("a", [4, 0, 2]), ("b", [1, 3, 0])] {
            let lines = shards.map(|shard| answer(&format!("{job} --shard {shard}/5")));
            fs::write(folder.path().join(file), lines.concat()).unwrap();
        }
        let merged = run_in(folder.path(), "merge a b");
        assert_eq!(merged.stdout, answer(&format!("{job} --method engine")));
    }
}

#[test]
fn merge_names_what_is_missing_or_foreign() {
    let [first, second, foreign] = ["8 --shard 0/4", "8 --shard 2/4", "9 --shard 1/4"]
        .map(|job| answer(&format!("{job} --count")));
    let inputs = [first.clone() + &second, first.clone() + &foreign, first + "92\n", String::new()];
    assert_snapshot!(transcript(inputs.iter().map(|input| ("merge -", input.as_str()))));
}

#[test]
fn a_stopped_shard_prints_no_line_to_merge() {
    let run = run("27 --count --shard 1/8 --time-limit 0.05");
    assert_eq!((run.code, run.stdout.as_str()), (Some(3), ""));
}

#[test]
fn with_no_gpu_to_be_had_the_gpu_method_names_the_cause() {
    let output = program("8 --count --method gpu").env("CUDA_VISIBLE_DEVICES", "-1").output();
    let run = Run::from(output.unwrap());
    assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
    assert!(run.stderr.starts_with("error: ") && run.stderr.contains("NVIDIA driver"));
}

#[test]
fn flags_that_do_not_fit_the_gpu_are_refused() {
    for (flags, cause) in [("", "add --count"), ("--count --simd scalar", "--simd picks")] {
        let run = run(&format!("8 --method gpu {flags}"));
        assert!(run.code == Some(2) && run.stderr.contains(cause), "{}", run.stderr);
    }
}
