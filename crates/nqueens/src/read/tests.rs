use std::io::BufReader;

use super::*;
use crate::Square;
use crate::complete::PartialBoard;
use crate::format::{Format, Writer};

fn read(text: &[u8]) -> Result<Vec<Result<Vec<u32>, Fault>>, ReadError> {
    // A tiny buffer puts a boundary inside every token.
    boards(BufReader::with_capacity(3, text)).map(|board| Ok(board?.solution)).collect()
}

fn written(format: Format, placements: &[Vec<u32>]) -> Vec<u8> {
    let mut text = Vec::new();
    let mut writer = Writer::new(&mut text, format, placements[0].len()).unwrap();
    placements.iter().for_each(|placement| writer.write(placement.iter().copied()).unwrap());
    writer.finish().unwrap();
    text
}

#[test]
fn every_text_format_reads_back_as_it_was_written() {
    let eleven = |step: u32| (0..11).map(|row| row * step % 11).collect();
    for placements in [vec![vec![]], vec![vec![0]], vec![eleven(2), eleven(3), eleven(4)]] {
        for format in [Format::Grid, Format::Json, Format::Columns] {
            let expected: Vec<_> = placements.iter().cloned().map(Ok).collect();
            assert_eq!(read(&written(format, &placements)).unwrap(), expected, "{format:?}");
        }
    }
}

/// Ways to draw a 4×4 board, given the column of each row's queen if it has one.
fn drawings(queens: [Option<usize>; 4]) -> Vec<String> {
    let rows = |queen: &str, empty: &str, between: &str| -> Vec<String> {
        let square = |at: Option<usize>, column| if at == Some(column) { queen } else { empty };
        queens.map(|at| [0, 1, 2, 3].map(|column| square(at, column)).join(between)).into()
    };
    let lines = |rows: Vec<String>, pattern: &str| -> String {
        let line = |(row, text): (usize, &String)| {
            let labelled = pattern.replace("{index}", &row.to_string());
            labelled.replace("{rank}", &(4 - row).to_string()).replace("{}", text) + "\n"
        };
        rows.iter().enumerate().map(line).collect()
    };
    let plain = |queen, empty, between| lines(rows(queen, empty, between), "{}");
    let rule = "+---+---+---+---+";
    vec![
        plain("q", ".", " ").replace('\n', "\r"),
        format!("```text\n{}```\n", plain("♛", ".", "")),
        plain("♕\u{fe0e}", "·", " "),
        plain("👑", "⬜\u{fe0f}", ""),
        plain("Q", "_", "|"),
        plain("Q", "-", " "),
        plain("Q", "0", " "),
        plain("Q", ".", "").replace("...", "…"),
        plain("Q", "", ","),
        plain("Q", "", "\t"),
        plain("\"Q\"", "\"\"", ";"),
        plain("1", "0", " "),
        plain("1", "0", ""),
        plain("1", "0", ","),
        plain("1", "", ","),
        plain("1.0", "0.0", ";"),
        plain("1.000e+00", "0.000e+00", " "),
        plain("TRUE", "FALSE", ","),
        format!("sep=,\nSolution 1 of 2:\n{}", plain("Q", ".", ",")),
        format!("4\n{}", plain("1", "0", " ")),
        format!("0,1,2,3\n{}", plain("1", "0", ",")),
        format!(",0,1,2,3\n{}", lines(rows("1", "0", ","), "{index},{}")),
        format!(",A,B,C,D\n{}", lines(rows("Q", "", ","), "{index},{}")),
        format!("  a b c d\n{}  a b c d\n", lines(rows("Q", ".", " "), "{rank} {} {rank}")),
        format!("{rule}\n{}", lines(rows("Q", " ", " | "), &format!("| {{}} |\n{rule}"))),
        format!("┌─┬─┬─┬─┐\n{}└─┴─┴─┴─┘\n", lines(rows("♛", " ", "│"), "│{}│")),
        format!("|a|b|c|d|\n|-|-|-|-|\n{}", lines(rows("Q", " ", "|"), "|{}|")),
        format!("=======\n{}-------\n", plain("Q", "-", "")),
        lines(rows("Q", " ", " | "), "{rank} | {} |"),
        lines(rows("1", "0", ", "), "[{}]"),
        lines(rows("1", "0", ", "), "{{}},"),
        format!("[[{}]]", rows("1", "0", ",").join("],[")),
        format!("[[[\n{}\n]]]", rows("true", "false", ",\n").join("\n],[\n")),
        format!("[[{}]]", rows("1.", "0.", " ").join("]\n [")),
        format!("array([[{}]])", rows("1", "0", ", ").join("],\n       [")),
        format!("[[{}]]", rows("'Q'", "' '", ", ").join("]\n,[")),
        format!("['{}']", rows("Q", ".", "").join("', '")),
        format!("[\n  [\n    \"{}\"\n  ]\n]\n", rows("Q", ".", "").join("\",\n    \"")),
    ]
}

#[test]
fn every_drawing_of_a_board_gets_the_same_verdict() {
    let square = |at| Square { row: at, column: at };
    for (queens, verdict) in [
        ([1, 3, 0, 2].map(Some), Ok(vec![1, 3, 0, 2])),
        ([0, 1, 2, 3].map(Some), Err(Fault::Attack(square(0), square(1)))),
        ([Some(1), Some(3), None, Some(2)], Err(Fault::EmptyRow(2))),
    ] {
        for text in drawings(queens) {
            let boards = read(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"));
            assert_eq!(boards, std::slice::from_ref(&verdict), "{text}");
        }
    }
}

#[test]
fn completion_reads_every_drawing_too() {
    let mut expected = PartialBoard::new(4).unwrap();
    expected.place(Square { row: 1, column: 3 }).unwrap();
    expected.place(Square { row: 2, column: 0 }).unwrap();
    for text in drawings([None, Some(3), Some(0), None]) {
        let board = PartialBoard::read(text.as_bytes());
        assert_eq!(board.unwrap_or_else(|error| panic!("{error} in\n{text}")), expected, "{text}");
    }
}

#[test]
fn drawings_that_follow_each_other_are_boards_of_their_own() {
    for (one, other) in
        drawings([1, 3, 0, 2].map(Some)).iter().zip(drawings([2, 0, 3, 1].map(Some)))
    {
        let text = format!("{one}\n{}", other.trim_start_matches("4\n"));
        let boards = read(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"));
        assert_eq!(boards, [Ok(vec![1, 3, 0, 2]), Ok(vec![2, 0, 3, 1])], "{text}");
    }
}

#[test]
fn columns_may_be_typed_or_saved_in_other_ways() {
    for text in [
        "# four\r\n\r\n 1, 3, 0, 2  # a solution\r\n,,,\r\n",
        "\"1\";\"3\";\"0\";\"2\"",
        "4\n1 3 0 2",
        "1.0,3.0,0.0,2.0",
        "(1, 3, 0, 2)",
        "Solution 1: [1, 3, 0, 2]",
        "[[1,3,0,2]]",
        "[1 3\n 0 2]",
        ",0,1,2,3\n0,1,3,0,2\n",
        "{\"status\":\"solved\",\"solution\":[1,3,0,2]}\n",
    ] {
        assert_eq!(read(text.as_bytes()).unwrap(), [Ok(vec![1, 3, 0, 2])], "{text:?}");
    }
}

#[test]
fn column_lists_are_not_taken_for_labels_headings_or_a_matrix() {
    let verdicts = |text: &str| -> Vec<bool> {
        read(text.as_bytes()).unwrap().iter().map(Result::is_ok).collect()
    };
    assert_eq!(verdicts("1 3 5 0 2 4\n2 5 1 4 0 3\n3 0 4 1 5 2\n4 2 0 5 3 1\n"), [true; 4]);
    assert_eq!(verdicts("0 1 2 3\n1 3 0 2\n"), [false, true]);
    assert_eq!(verdicts("0 0 0\n0 0 1\n0 0 2\n0 1 0\n"), [false; 4]);
    assert_eq!(verdicts("0 1 0 1\n0 0 0 0\n"), [false; 2]);
    assert_eq!(verdicts("0\n1 3 0 2\n"), [true; 2]);
}

#[test]
fn a_line_too_long_to_hold_is_read_to_its_end() {
    let columns = crate::construct::solution(300_000).unwrap();
    let placement: Vec<u32> = columns.map(|column| column as u32).collect();
    let text = written(Format::Columns, &[placement.clone(), placement.clone()]);
    assert!(read(&text).unwrap() == [Ok(placement.clone()), Ok(placement)]);
}

#[test]
fn a_text_with_two_readings_is_refused_with_the_cause() {
    for (text, cause) in [
        ("Q\n Q\n  Q\n   Q\n", "line 2: a square is blank"),
        ("Q\nQ\nQ\nQ\n", "line 1: each row has only one square"),
        ("|Q   |\n| Q  |\n|  Q |\n|   Q|\n", "line 1: each row has only one square"),
        ("[Q][ ]\n[ ][Q]\n", "line 1: each row has only one square"),
        (".Q..\n...Q\nQ...\n..Q.\nQ,,\n,Q,\n,,Q\n", "line 5: a square is blank"),
        ("1\n3\n0\n2\n", "line 1: these rows are too short"),
        ("[(0, 1), (1, 3), (2, 0), (3, 2)]", "line 1: these rows are too short"),
        ("0 1 0 0\n0 0 0 1\n1 0 0 0\n", "line 1: this board is 4 wide but 3 high"),
        ("[[\".Q..\",\"...Q\"],[\"Q...\",\"..Q.\"]]", "line 1: this board is 4 wide but 2 high"),
        ("1 3 0 2\nSolution 2: 0 1 2 3\n", "line 2: expected a column number"),
        ("1 3 0 2\n(incomplete: 4 of 9 rows)\n", "line 2: expected a column number"),
    ] {
        let error = read(text.as_bytes()).expect_err(text).to_string();
        assert!(error.starts_with(cause), "{error}, for\n{text}");
    }
    for text in [" Q  \n    \n    \n    \n", "[ ][Q]\n[ ][ ]\n", ",,\n,Q,\n,,\n,,\n", "□■\n■□\n"]
    {
        assert!(PartialBoard::read(text.as_bytes()).is_err(), "{text}");
    }
}

#[test]
fn a_spreadsheets_error_is_not_taken_for_a_comment() {
    let error = read(b"1,3,0,2\n#REF!,0,3,1\n").unwrap_err();
    assert_eq!(error.to_string(), "line 2: a cell holds the error #REF!; mend it");
}

#[test]
fn a_text_that_is_cut_short_never_passes() {
    for format in [Format::Grid, Format::Json, Format::Columns] {
        let text = written(format, &[vec![1, 3, 0, 2]]);
        for end in 0..text.len() - 1 {
            let passes = read(&text[..end]).is_ok_and(|boards| boards.iter().all(Result::is_ok));
            assert!(!passes, "{format:?} cut at {end}");
        }
    }
}

#[test]
fn damaged_text_ends_in_boards_or_an_error() {
    let mut rng = fastrand::Rng::with_seed(1);
    for format in [Format::Grid, Format::Json, Format::Columns] {
        for _ in 0..3000 {
            let mut text = written(format, &[vec![1, 3, 0, 2], vec![2, 0, 3, 1]]);
            for _ in 0..rng.usize(1..4) {
                let place = rng.usize(..text.len());
                text[place] = *rng.choice(b".Q019a-,|([])\"#$\n\r \xff").unwrap();
            }
            for solution in read(&text).into_iter().flatten().flatten() {
                assert_eq!(crate::check(&solution), Ok(()));
            }
        }
    }
}
