use csp_puzzles::{Graph, JobShop, Nonogram, ReadError, Regions};

use crate::resaved;

const NONOGRAM: &str = "width 3\nheight 3\n\nrows\n1,1\n0\n2\n\ncolumns\n1,1\n1\n1\n";
const REGIONS: &str = "BABB\nBBBB\nCCDD\nCCDD\n";
const GRAPH: &str = "c a path, and a vertex apart\np edge 4 2\ne 1 2\ne 2 3\n";
const SHOP: &str = "# two jobs\n2 2\n0 3 1 2\n1 4 0 1\n";

type Reader<P> = fn(&str) -> Result<P, ReadError>;

fn assert_same<P: PartialEq + std::fmt::Debug>(read: Reader<P>, original: &str, forms: &[String]) {
    let expected = read(original);
    assert!(expected.is_ok());
    for form in forms.iter().chain(&resaved(original)) {
        assert_eq!(read(form), expected, "{form}");
    }
}

fn assert_refused<P: std::fmt::Debug>(read: Reader<P>, cases: &[(String, &str)]) {
    for (text, beginning) in cases {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(beginning), "{error}, for\n{text}");
    }
}

/// As a spreadsheet saves it: a delimiter for each space, and each line padded.
fn from_spreadsheet(text: &str, delimiter: &str) -> String {
    text.replace([' ', ','], delimiter).replace('\n', &format!("{delimiter}{delimiter}\n"))
}

#[test]
fn a_nonogram_reads_the_same_in_every_form() {
    let forms = [
        NONOGRAM.replace("\n0\n", "\n\n"),
        NONOGRAM.replace('\n', "\n\n"),
        NONOGRAM.replace(',', " "),
        NONOGRAM.replace("1,1", "\"1,1\""),
        NONOGRAM.replace("rows\n", "rows:\nan unknown line\n"),
        NONOGRAM
            .replace("1,1", "1b,1b")
            .replace("\n1\n1\n", "\n1b\n1b\n")
            .replace("\n2\n", "\n2b\n"),
        format!("by \"Zoë\"\n{NONOGRAM}\ngoal \"111111111\"\n"),
        "height 3\nwidth 3\ncolumns\n1,1\n1\n1\nrows\n1,1\n0\n2".into(),
        from_spreadsheet(NONOGRAM, ";"),
        from_spreadsheet(NONOGRAM, "\t"),
    ];
    assert_same(Nonogram::read, NONOGRAM, &forms);
}

#[test]
fn a_damaged_nonogram_is_refused_with_its_line() {
    assert_refused(
        Nonogram::read,
        &[
            (
                NONOGRAM.replace("\n2\n", "\n"),
                "line 4: this list has 2 lines of clues, but the height is 3",
            ),
            (NONOGRAM.replace("\n2\n", "\n2\n1\n"), "line 4: this list has 4 lines"),
            (NONOGRAM.replace("\n2\n", "\n2b\n"), "line 7: \"2b\" is in a second colour"),
            (NONOGRAM.replace("\n2\n", "\n-2\n"), "line 7: a run must be"),
            (
                NONOGRAM.replace("width 3", "width 4000000000"),
                "line 1: the width must be a whole number from 1 to 250",
            ),
            (NONOGRAM.replace("width 3", ""), "there is no `width` line"),
            (NONOGRAM.repeat(2), "line 13: this is a second `width`"),
        ],
    );
}

#[test]
fn regions_read_the_same_in_every_form() {
    let separated = |by: &str| -> String {
        REGIONS
            .lines()
            .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(by) + "\n")
            .collect()
    };
    let forms = [
        separated(" "),
        separated("|").replace('\n', "\n-+-+-+-\n"),
        from_spreadsheet(&separated(" "), ";"),
        REGIONS.replace('\n', "\n\n"),
        REGIONS.replacen('B', "b", 3),
        format!("Easy\n{REGIONS}"),
        format!("LEVEL12\n{REGIONS}"),
        format!("4\n{REGIONS}"),
    ];
    assert_same(Regions::read, REGIONS, &forms);
}

#[test]
fn a_damaged_grid_of_regions_is_refused_and_does_not_lose_the_others() {
    let cases = [
        (REGIONS.replace("BBBB", "BBB"), "line 2: this row has 3 cells"),
        (REGIONS.replace("BBBB\n", ""), "line 1: this grid has 3 rows of 4 cells"),
        (format!("BBBB\n{REGIONS}"), "line 1: this grid has 5 rows of 4 cells"),
        (format!("BBBBB\n{REGIONS}"), "line 1: this row has 5 cells"),
        (REGIONS.replace("BBBB", "BBBE"), "line 1: this grid has 5 regions"),
        (("A".repeat(65) + "\n").repeat(65), "line 1: a grid may be 64×64 at most"),
    ];
    assert_refused(Regions::read, &cases);
    for (damaged, _) in &cases {
        let entries = Regions::read_all(&[REGIONS, damaged, REGIONS].join("\n"));
        let read: Vec<bool> = entries.iter().map(|entry| entry.puzzle.is_ok()).collect();
        assert_eq!(read, [true, false, true], "{damaged}");
    }
}

#[test]
fn a_graph_reads_the_same_in_every_form() {
    let twice = format!("{GRAPH}e 2 1\ne 3 2\n");
    let forms = [
        twice.replace("edge 4 2", "edge 4 4"),
        twice,
        GRAPH.replace("edge 4 2", "col 4 4"),
        format!("{GRAPH}n 1 7\nc the end\n"),
        from_spreadsheet(GRAPH, ","),
    ];
    assert_same(Graph::read, GRAPH, &forms);
}

#[test]
fn a_damaged_graph_is_refused_with_its_line() {
    assert_refused(
        Graph::read,
        &[
            (
                GRAPH.replace("4 2", "4 3"),
                "line 2: this line promises 3 edges, but the file lists 2",
            ),
            (GRAPH.replace("e 2 3", "e 2"), "line 4: an edge needs exactly two vertices"),
            (GRAPH.replace("e 2 3", "e 0 3"), "line 4: a vertex must be"),
            (GRAPH.replace("e 2 3", "2 3"), "line 4: a line begins with \"2\""),
            (GRAPH.replace("4 2", "99999999999 2"), "line 2: the number of vertices must be"),
            ("e 1 2\n".into(), "line 1: an edge comes before"),
        ],
    );
}

#[test]
fn a_job_shop_reads_the_same_in_every_form() {
    let forms = [
        format!(
            " +++++\n instance tiny\n +++++\n A 2x2 instance (Table 3, instance 1)\n{SHOP} +++++\n"
        ),
        SHOP.replace('\n', "\n\n"),
        SHOP.replace("1 2\n", "1 2.0 # the first job\n"),
        from_spreadsheet(SHOP, ","),
    ];
    assert_same(JobShop::read, SHOP, &forms);
}

#[test]
fn a_damaged_job_shop_is_refused_and_does_not_lose_the_others() {
    let cases = [
        (
            SHOP.replace("1 4 0 1\n", ""),
            "line 2: this line promises 2 jobs, but the list ends after 1",
        ),
        (format!("{SHOP}0 1 1 1\n"), "line 5: this is one job more"),
        (SHOP.replace("0 3 1 2", "0 3 1"), "line 3: this job has 3 numbers"),
        (
            SHOP.replace("0 3 1 2", "1 3 2 2"),
            "line 3: a machine must be a whole number from 0 to 1",
        ),
        (SHOP.replace("0 3 1 2", "0 3.5 1 2"), "line 3: a duration must be"),
        (SHOP.replace("0 3 1 2", "0 -3 1 2"), "line 3: a duration must be"),
        (
            SHOP.replace("2 2\n", "200 200\n"),
            "line 2: 200 jobs on 200 machines are more than the limit",
        ),
    ];
    assert_refused(JobShop::read, &cases);
    for (damaged, _) in &cases {
        let entries = JobShop::read_all(&[SHOP, damaged, SHOP].concat());
        let read: Vec<bool> = entries.iter().map(|entry| entry.puzzle.is_ok()).collect();
        assert_eq!(read, [true, false, true], "{damaged}");
    }
}
