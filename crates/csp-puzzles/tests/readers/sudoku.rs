use csp_puzzles::Sudoku;

use crate::resaved;

const LINE: &str =
    "..3.5.7.94.6......7..1..45..3..6.8.1.6.8.1..48.1...5....5.7.9.2.7.9..3..9.2.4....";

fn rows() -> impl Iterator<Item = &'static str> {
    (0..9).map(|row| &LINE[9 * row..][..9])
}

fn grid(row: impl Fn(&str) -> String) -> String {
    rows().map(|cells| row(cells) + "\n").collect()
}

fn fields(cells: &str, delimiter: &str, blank: &str) -> String {
    let cells = cells.chars().map(|cell| cell.to_string().replace('.', blank));
    cells.collect::<Vec<_>>().join(delimiter)
}

fn boxed(cells: &str, between: &str) -> String {
    [&cells[..3], &cells[3..6], &cells[6..]].join(between)
}

fn banded(grid: &str, between: &str) -> String {
    let lines: Vec<&str> = grid.split_inclusive('\n').collect();
    lines.chunks(3).map(<[&str]>::concat).collect::<Vec<_>>().join(between)
}

fn values(text: &str) -> Vec<i64> {
    let sudoku = Sudoku::read(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    let mut cells = vec![0; sudoku.size().pow(2)];
    sudoku.clues().for_each(|(row, column, value)| cells[row * sudoku.size() + column] = value);
    cells
}

/// For each entry, its size or its error.
fn outline(text: &str) -> Vec<String> {
    let entries = Sudoku::read_all(text).into_iter();
    entries
        .map(|entry| {
            entry.puzzle.map_or_else(|error| error.to_string(), |sudoku| sudoku.size().to_string())
        })
        .collect()
}

#[test]
fn every_way_to_write_a_grid_gives_the_same_clues() {
    let expected: Vec<i64> =
        LINE.chars().map(|cell| cell.to_digit(10).unwrap_or(0).into()).collect();
    let (plain, commas) = (grid(str::to_owned), grid(|cells| fields(cells, ",", "")));
    let frame = "*-----------*\n";
    let mut forms = vec![
        format!("{LINE}\n"),
        format!("{LINE}:1:{}\n", "123456789".repeat(9)),
        format!("id,quiz,solution\n7,{},{}\n", LINE.replace('.', "0"), "123456789".repeat(9)),
        format!("Puzzle 1: {LINE}  # easy\n"),
        fields(LINE, ",", "0") + "\n",
        rows().collect::<Vec<_>>().join(" ") + "\n",
        format!("Grid 01\n{}", plain.replace('.', "0")),
        format!("12.\n2024-05-31\n9x9\n{plain}"),
        format!("#B 27/08/2009\n[Puzzle]\n{plain}[State]\n{plain}[PencilMarks]\n{commas}"),
        format!(
            "{frame}{}{frame}\nI075\nE47004\n",
            banded(&grid(|cells| format!("|{}|", boxed(cells, "|"))), "|---+---+---|\n")
        ),
        banded(&grid(|cells| boxed(cells, " \t")), "\n"),
        banded(&grid(|cells| boxed(cells, "│")), "───┼───┼───\n"),
        plain.replace('\n', "\n\n"),
        plain.replace("...", "…"),
        format!("sep=,\nWeekly puzzle,,,,,,,,\n,,,,,,,,\n{commas},,,,,,,,\n"),
        format!("A,B,C,D,E,F,G,H,I\n{commas}"),
        banded(&commas, ",,,,,,,,\n"),
        commas.replace('\n', ",\n"),
        grid(|cells| format!(",{}", fields(&boxed(cells, "."), ",", ""))),
        grid(|cells| format!("\"{}\"", fields(cells, "\";\"", ""))),
        grid(|cells| fields(cells, ".0,", "0") + ".0"),
        grid(|cells| format!("[{}],", fields(cells, ", ", "0"))),
        grid(|cells| format!("| {} |", fields(cells, " | ", " "))),
        grid(|cells| fields(cells, "\t", "")),
        grid(|cells| fields(cells, " ", "_")),
        commas,
    ];
    forms.extend([".", "0", "_", "X", "*", "-"].map(|blank| plain.replace('.', blank)));
    for form in &forms {
        assert_eq!(values(form), expected, "{form}");
        // Where a blank is nothing at all, the tabs at the end of the text are cells.
        for again in
            resaved(form).iter().filter(|again| !form.ends_with("\t\n") || again.ends_with('\n'))
        {
            assert_eq!(values(again), expected, "{again}");
        }
    }
}

#[test]
fn rows_of_nothing_but_commas_are_blank_rows_where_the_grid_needs_them() {
    let text = format!("1,1,,,,,,,\n{}", ",,,,,,,,\n".repeat(8));
    assert_eq!(values(&text)[..3], [1, 1, 0]);
    assert_eq!(values(&(text.clone() + ",,,,,,,,\n")), values(&text));
    assert!(outline(&format!(",,,,,,,,\n{text}"))[0].contains("delete the empty rows"));
    let nine = (grid(|cells| fields(cells, ",", "")) + ",,,,,,,,\n").repeat(9);
    assert_eq!(outline(&nine), ["9"; 9]);
}

#[test]
fn each_alphabet_of_a_large_grid_counts_from_one() {
    let with_first_row = |row: &str, blank: &str, size: usize| {
        values(&format!("{row}\n{}", (blank.repeat(size) + "\n").repeat(size - 1)))[..size].to_vec()
    };
    let sixteen: Vec<i64> = (1..=16).collect();
    assert_eq!(with_first_row("0123456789ABCDEF", "*", 16), sixteen);
    assert_eq!(with_first_row("0123 4567 89ab cdef", ".", 16), sixteen);
    assert_eq!(with_first_row("123456789ABCDEFG", "0", 16), sixteen);
    assert_eq!(with_first_row("ABCDEFGHIJKLMNOP", ".", 16), sixteen);
    assert_eq!(with_first_row("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16", "0 ", 16), sixteen);
    assert_eq!(with_first_row("ABCDEFGHIJKLMNOPQRSTUVWXY", ".", 25), (1..=25).collect::<Vec<_>>());
    let checksummed =
        format!("0123456789ABCDEF\n{}\n{}", "................\n".repeat(15), "a1".repeat(16));
    assert_eq!(outline(&checksummed), ["16"]);
}

#[test]
fn lines_of_sixteen_cells_are_small_puzzles_or_rows_by_their_clues() {
    assert_eq!(outline(&"1.....2..3.....4\n".repeat(16)), ["4"; 16]);
    assert_eq!(outline(&"1.....2..3.....4:1:1243342143122134\n".repeat(3)), ["4"; 3]);
    assert_eq!(outline(&format!("1...............\n{}", "................\n".repeat(15))), ["16"]);
}

#[test]
fn one_damaged_puzzle_is_named_and_does_not_lose_the_others() {
    let between = |good: &str, bad: &str, gap: &str| {
        let outline = outline(&[good, bad, good].join(gap));
        assert_eq!((outline.len(), &*outline[0], &*outline[2]), (3, "9", "9"), "{outline:?}");
        outline[1].clone()
    };
    let in_lines = |bad: &str| between(LINE, bad, "\n");
    assert_eq!(in_lines(&LINE[1..]), "line 2: this puzzle has 80 cells, but a 9×9 Sudoku needs 81");
    assert!(in_lines(&LINE[..20]).starts_with("line 2: this puzzle has 20 cells"));
    assert!(in_lines(&LINE.replacen("5.7", "abc", 1)).starts_with("line 2: 'A' is no cell"));
    assert!(in_lines(&".".repeat(20_000)).contains("limit"));

    let plain = grid(str::to_owned);
    let in_grids = |bad: &str| between(&plain, bad, "\n");
    assert!(
        in_grids(&plain[10..]).starts_with("line 11: the grid from here to line 18 has 8 rows")
    );
    assert!(
        in_grids(&plain.replacen("4.6.", "4.6", 1)).starts_with("line 12: this row has 8 cells")
    );
    assert!(in_grids(&plain.replacen("4.6.", "4.6$", 1)).starts_with("line 12: '$' is no cell"));
    assert!(in_grids(&plain.replace('.', "0").replace("\n0", "\n")).contains("leading zeros"));
    let commas = grid(|cells| fields(cells, ",", ""));
    assert!(in_grids(&commas.replacen('4', "n/a", 1)).starts_with("line 12: \"n/a\" is no cell"));
}

#[test]
fn a_line_cut_to_the_length_of_a_smaller_puzzle_is_not_taken_for_one() {
    let small = format!("1{}", ".".repeat(35));
    assert_eq!(outline(&[LINE, &small].join("\n")), ["9", "6"]);
    let outline = outline(&[LINE, LINE, &small, LINE, LINE].join("\n"));
    assert_eq!(outline[2], "line 3: this puzzle has 36 cells, but the others have 81");
}

#[test]
fn sizes_without_boxes_or_beyond_the_limit_are_refused() {
    for size in [5, 7, 26, 30] {
        let outline = outline(&(".".repeat(size) + "\n").repeat(size));
        assert!(outline[0].contains("4×4 to 25×25"), "{outline:?}");
    }
}
