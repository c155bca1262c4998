//! Snapshots of the formats, the help and the messages.

use insta::assert_snapshot;

use super::*;

fn without_input<const N: usize>(commands: [&str; N]) -> String {
    transcript(commands.map(|arguments| (arguments, "")))
}

#[test]
fn text_formats() {
    for format in ["grid", "json", "columns"] {
        let commands = [0, 1, 2, 3, 4].map(|n| format!("{n} --format {format}"));
        assert_snapshot!(format, transcript(commands.iter().map(|command| (command.as_str(), ""))));
    }
}

#[test]
fn picture() {
    assert_snapshot!(answer("4 --format svg"));
}

#[test]
fn help() {
    assert_snapshot!(without_input(["--help", "verify --help"]));
}

#[test]
fn statistics() {
    let stderr = run("6 --stats").stderr;
    let (counters, seconds) = stderr.split_once("seconds: ").unwrap();
    assert!(seconds.trim().parse::<f64>().is_ok());
    assert_snapshot!(counters);
}

#[test]
fn refusals() {
    assert_snapshot!(without_input([
        "-3",
        "eight",
        "8.5",
        "99999999999999999999",
        "20 --method brute-force",
        "100 --first --method backtrack",
        "6000 --first --method engine --format columns",
        "100",
        "100 --count",
        "2000 --first --format svg",
        "12 --format svg",
        "8 --first --count",
        "8 --limit 0",
        "8 --time-limit -1",
        "8 --propagation strong",
        "8 --method board --var-order input",
    ]));
}

#[test]
fn verify() {
    let inputs = [
        "1 3 0 2\n",
        "[]\n",
        "1 3 0 2\n0 2 0 3\n\n1 3 2 0\n",
        "2 4 1 3\n",
        "QQ\n..\n",
        "Q.\n..\n",
        ".Q..\n...Q\nQ..\n..Q.\n",
        ".Q..\n...Q\n",
        ".Q..\n.♛..\n",
        "1 3 -1 2\n",
        "1 3 0 99999999999\n",
        "[[\".Q..\",\"...Q\"",
        "<svg>",
        "",
    ];
    assert_snapshot!(transcript(inputs.map(|input| ("verify -", input))));
}

#[test]
fn a_missing_file_is_named() {
    let run = run("verify no-such-file.txt");
    assert_eq!(run.code, Some(2));
    assert!(run.stderr.starts_with("error: no-such-file.txt: "), "{}", run.stderr);
}
