//! Shards add up to the count, and a merge refuses whatever would not.

use std::num::NonZeroUsize;

use nqueens::count::{Counter, Counting, Defect, Kernel, Merge, MergeError, Shard};

/// The three shards of N=12. Never regenerate them: old files must stay readable.
const VERSION_1: &str = include_str!("samples/version-1-shards.jsonl");
const VERSION_1_UNIQUE: &str = include_str!("samples/version-1-unique-shards.jsonl");

fn lines(counter: &Counter, shards: u32) -> Vec<String> {
    let part = |index| counter.count_shard(Shard::new(index, shards).unwrap()).unwrap();
    (0..shards).map(|index| part(index).complete().unwrap().to_string()).collect()
}

fn merged(text: &str) -> Result<u128, MergeError> {
    let mut merge = Merge::new();
    merge.read("parts", text.as_bytes())?;
    merge.total()
}

/// The first line of [`VERSION_1`], edited, with the checksum that the manual defines.
fn resealed(from: &str, to: &str) -> String {
    let (fields, _) = VERSION_1.split_once(r#","crc32""#).unwrap();
    let fields = fields.replace(from, to);
    let checksum = crc32fast::hash(format!("{fields}}}").as_bytes());
    format!("{fields},\"crc32\":\"{checksum:08x}\"}}\n")
}

#[test]
fn version_1_lines_merge() {
    assert_eq!(merged(VERSION_1).unwrap(), 14_200);
    assert_eq!(merged(VERSION_1_UNIQUE).unwrap(), 1787);
}

#[test]
fn every_kernel_and_number_of_threads_writes_the_same_lines() {
    for (kernel, threads) in Kernel::available().flat_map(|kernel| [(kernel, 1), (kernel, 3)]) {
        let counter =
            Counter::new(12).unwrap().kernel(kernel).threads(NonZeroUsize::new(threads).unwrap());
        assert!(VERSION_1.lines().eq(lines(&counter, 3)));
        assert!(VERSION_1_UNIQUE.lines().eq(lines(&counter.counting(Counting::Unique), 3)));
    }
}

#[test]
fn shards_add_up_even_when_they_outnumber_the_pieces() {
    for (n, counting) in (0..=9).flat_map(|n| [(n, Counting::All), (n, Counting::Unique)]) {
        let counter = Counter::new(n).unwrap().counting(counting);
        let whole = counter.count().unwrap().complete();
        for shards in [1, 2, 7, 40] {
            assert_eq!(
                merged(&lines(&counter, shards).join("\n")).ok(),
                whole,
                "N={n}, K={shards}"
            );
        }
    }
}

#[test]
fn order_repeats_and_layout_do_not_matter() {
    let [a, b, c] = VERSION_1.lines().collect::<Vec<_>>()[..] else { panic!() };
    let rewritten =
        serde_json::from_str::<serde_json::Value>(b).unwrap().to_string().replace(',', ", ");
    let text = format!("\u{feff}{c}\r\n\r\n  {a} \n\u{feff}{c}\n\n{rewritten}");
    assert_eq!(merged(&text).unwrap(), 14_200);
}

#[test]
fn missing_shards_are_named() {
    let all = lines(&Counter::new(8).unwrap(), 10);
    let error = merged(&[1, 2, 6].map(|index| &*all[index]).join("\n")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "missing 7 of 10 shards: 0, 3-5, 7-9; count the rest and merge again"
    );
    let error = merged(&resealed(r#""shards":3"#, r#""shards":4294967295"#)).unwrap_err();
    assert!(error.to_string().contains(": 1-4294967294;"), "{error}");
    assert!(matches!(merged("\n"), Err(MergeError::Empty)));
}

#[test]
fn conflicting_results_are_named() {
    let error = merged(&(VERSION_1.to_owned() + &resealed("4648", "4656"))).unwrap_err();
    let start = "parts, line 4: this result for shard 0/3 conflicts with the one at parts, line 1;";
    assert!(error.to_string().starts_with(start), "{error}");
}

#[test]
fn shards_of_another_count_are_named() {
    let other_n = resealed(r#""n":12"#, r#""n":13"#);
    let other_k = resealed(r#""shards":3"#, r#""shards":4"#);
    for foreign in [&other_n, &other_k, VERSION_1_UNIQUE] {
        let error = merged(&(VERSION_1.to_owned() + foreign)).unwrap_err();
        assert!(matches!(&error, MergeError::Foreign { place, .. } if place == "parts, line 4"));
    }
}

#[test]
fn unusable_lines_are_refused_with_the_reason() {
    let defect = |text: &str| match merged(text) {
        Err(MergeError::BadLine { defect, .. }) => defect,
        other => panic!("{other:?}"),
    };
    assert_eq!(defect("14200"), Defect::Unrecognised);
    assert_eq!(defect(&"[".repeat(100_000)), Defect::Unrecognised);
    assert!(matches!(
        defect(include_str!("samples/version-1-checkpoint.json")),
        Defect::OtherFormat { .. }
    ));
    let other_split = resealed(r#""split_version":1"#, r#""split_version":2"#);
    assert!(matches!(defect(&other_split), Defect::UnknownSplit { version: 2, .. }));
    for damaged in [
        VERSION_1.replace("4648", "4649"),
        resealed(r#""shard":0"#, r#""shard":3"#),
        resealed("4648", &u128::MAX.to_string()),
    ] {
        assert!(matches!(defect(&damaged), Defect::Damaged(_)), "{damaged}");
    }
}

#[test]
fn only_i_of_k_with_i_below_k_is_a_shard() {
    assert_eq!("3/4".parse::<Shard>().unwrap().to_string(), "3/4");
    for text in ["", "3", "/", "4/4", "0/0", "-1/4", "1/2/3", "a/b", "0/4294967296"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}
