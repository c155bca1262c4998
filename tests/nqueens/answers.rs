//! The answers are right, by every method.

use super::*;

#[test]
fn the_work_that_the_beginners_page_gives_is_that_of_its_commands() {
    let rows = include_str!("../../docs/how-it-works.md")
        .lines()
        .map(|line| line.split('|').map(|cell| cell.trim().trim_matches('`')).collect::<Vec<_>>());
    let mut checked = 0;
    for row in rows {
        let ["", _, flags, nodes, failures, ""] = row[..] else { continue };
        if flags.starts_with("--") && !nodes.starts_with('-') {
            let flags = flags.replace("$ORDER", "--var-order input --value-order min");
            let run = run(&format!("8 --count --stats {flags}"));
            assert_eq!(run.stdout, "92\n");
            let stated = [nodes, failures].map(|number| number.replace(',', ""));
            assert_eq!([run.stat("nodes"), run.stat("failures")], stated, "{flags}");
            checked += 1;
        }
    }
    assert_eq!(checked, 7);
}

#[test]
fn the_engine_gives_the_known_counts() {
    for n in 0..=13 {
        let count = |flags| answer(&format!("{n} --count --method engine {flags}"));
        assert_eq!(count(""), format!("{}\n", ALL[n]));
        assert_eq!(count("--unique"), format!("{}\n", UNIQUE[n]));
    }
}

#[test]
fn the_search_tree_is_the_textbook_one() {
    for (n, level, input, first_fail) in [
        (8, "value", "831/324", "767/292"),
        (8, "bounds", "791/304", "723/270"),
        (8, "domain", "761/289", "691/254"),
        (10, "value", "13331/5942", "11431/4992"),
        (10, "bounds", "12157/5355", "10223/4388"),
        (10, "domain", "11221/4887", "9327/3940"),
    ] {
        for (order, expected) in [("input", input), ("first-fail", first_fail)] {
            let flags = format!("--propagation {level} --var-order {order} --value-order min");
            let run = run(&format!("{n} --count --stats {flags}"));
            assert_eq!(format!("{}/{}", run.stat("nodes"), run.stat("failures")), expected);
        }
    }
}

#[test]
fn all_methods_list_the_same_solutions() {
    for (n, &count) in ALL[..=7].iter().enumerate() {
        let expected = placements(&format!("{n} --method brute-force"));
        assert!(expected.is_sorted() && expected.len() as u64 == count);
        for flags in ["", "--method backtrack", "--propagation check", "--propagation singleton"] {
            assert_eq!(placements(&format!("{n} {flags}")), expected, "N={n} {flags}");
        }
        for flags in [
            "--method board",
            "--any-order",
            "--var-order dom-wdeg --value-order split --restarts luby",
            "--var-order activity --value-order middle --restarts geometric",
            "--var-order random --value-order random --seed 5",
        ] {
            let mut found = placements(&format!("{n} {flags}"));
            found.sort();
            assert_eq!(found, expected, "N={n} {flags}");
        }
    }
}

#[test]
fn brute_force_tries_every_placement() {
    let run = run("8 --count --method brute-force --stats");
    assert_eq!((run.stdout.as_str(), run.stat("nodes")), ("92\n", "16777216"));
}

#[test]
fn unique_lists_the_least_of_each_class() {
    let rotate = |placement: &Vec<u32>| {
        let mut turned = vec![0; 8];
        placement.iter().zip(0..).for_each(|(&column, row)| turned[column as usize] = 7 - row);
        Some(turned)
    };
    let least = |placement: Vec<u32>| {
        let turns = std::iter::successors(Some(placement), rotate).take(4);
        turns.flat_map(|turned| [turned.iter().rev().copied().collect(), turned]).min().unwrap()
    };
    let classes: std::collections::BTreeSet<_> = placements("8").into_iter().map(least).collect();
    assert_eq!(placements("8 --unique"), Vec::from_iter(classes.clone()));
    assert!(classes.contains(&placements("8 --unique --first")[0]));
    assert_eq!(placements("8 --unique --limit 5").len(), 5);
}

#[test]
fn first_finds_a_solution_for_small_and_large_boards() {
    for n in (4..=70).chain([128, 129, 300]) {
        let found = placements(&format!("{n} --first --method engine"));
        assert_eq!((found.len(), found[0].len(), nqueens::check(&found[0])), (1, n, Ok(())));
    }
    for level in ["bounds", "domain"] {
        assert_eq!(
            nqueens::check(&placements(&format!("70 --first --propagation {level}"))[0]),
            Ok(())
        );
    }
    assert_eq!(placements("100 --first"), placements("100 --first"));
    assert_eq!(placements("100 --any-order --limit 3").len(), 3);
}

#[test]
fn verify_reads_what_the_program_writes_also_as_windows_saves_it() {
    for format in ["grid", "json", "columns"] {
        let text = answer(&format!("8 --format {format}"));
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into_bytes(), marked.into_bytes(), utf16] {
            let run = run_with_input("verify -", bytes);
            assert_eq!((run.code, run.stdout.as_str()), (Some(0), "valid: 92 boards\n"));
        }
    }
}
