use std::io::BufReader;

use super::*;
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

#[test]
fn a_board_may_be_typed_or_saved_in_other_ways() {
    for text in [
        "# four\r\n\r\n 1, 3, 0, 2  # a solution\r\n,,,\r\n",
        "\"1\";\"3\";\"0\";\"2\"",
        ". q . .\r. . . q\r\rq . . .\r. . q .",
        "[\n  [\n    \".Q..\",\n    \"...Q\",\n    \"Q...\",\n    \"..Q.\"\n  ]\n]\n",
    ] {
        assert_eq!(read(text.as_bytes()).unwrap(), [Ok(vec![1, 3, 0, 2])], "{text:?}");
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
                text[place] = *rng.choice(b".Q09-,[]\"#\n\r \xff").unwrap();
            }
            for solution in read(&text).into_iter().flatten().flatten() {
                assert_eq!(crate::check(&solution), Ok(()));
            }
        }
    }
}
