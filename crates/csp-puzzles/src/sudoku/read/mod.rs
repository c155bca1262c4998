//! Reads Sudoku files: each line is classified, rows are gathered into grids, and then each
//! grid's symbols get their values.

mod dashes;
mod headings;
mod line;
mod mark;
mod padding;
pub(super) mod sizes;
mod spaces;
mod spelling;
mod symbols;
mod titles;

use line::{Kind, Row};
use mark::Mark;
use sizes::{box_height, has_square_boxes, is_size, nearest_size, size_with_cells};

use super::Sudoku;
use crate::text::{self, Entry, ReadError, counted, lists, most_common};

const LONGEST_LINE: usize = 10_000;

pub(super) fn read_all(text: &str) -> Vec<Entry<Sudoku>> {
    let mut entries = Vec::new();
    let mut rows: Vec<Row> = Vec::new();
    let mut sections = Sections::default();
    let (mut follows_gap, mut lines_used) = (false, 0);
    for edited in spaces::filled_in(lists::joined(text::lines(text))) {
        let line = edited.line();
        let kind = match sections.enter(line.text) {
            Some(kind) => kind,
            None if line.text.len() <= LONGEST_LINE || line.is_comment() => line::classify(line),
            None => {
                gather(&mut rows, &mut entries);
                let cause = format!("this line is longer than the limit of {LONGEST_LINE} bytes");
                entries.push(Entry::refused(line.number, cause));
                continue;
            }
        };
        lines_used += usize::from(matches!(kind, Kind::Row(_) | Kind::Puzzles(_)));
        if lines_used > Sudoku::MAX_LINES {
            gather(&mut rows, &mut entries);
            let most = Sudoku::MAX_LINES;
            let cause = format!("a file may have {most} lines of cells; split it here");
            entries.push(Entry::refused(line.number, cause));
            break;
        }
        match kind {
            Kind::Comment | Kind::Gap => follows_gap = true,
            Kind::Title => gather(&mut rows, &mut entries),
            Kind::Row(row) => {
                rows.push(Row { follows_gap: std::mem::take(&mut follows_gap), ..row })
            }
            Kind::Puzzles(puzzles) => {
                gather(&mut rows, &mut entries);
                entries.extend(puzzles.iter().map(from_one_line));
            }
        }
    }
    gather(&mut rows, &mut entries);
    refuse_cut_lines(&mut entries);
    Entry::at_least_one(entries, "rows of digits and dots, or 81 of them on a line")
}

/// In a list of 9×9 puzzles, a line of 16, 36 or 64 cells has been cut short.
fn refuse_cut_lines(entries: &mut [Entry<Sudoku>]) {
    let size = |entry: &Entry<Sudoku>| entry.puzzle.as_ref().ok().map(Sudoku::size);
    let usual = entries.iter().filter(|entry| size(entry) == Some(9)).count();
    let is_list = entries.windows(2).any(|pair| pair[0].line + 1 == pair[1].line);
    if !is_list || 4 * usual <= 3 * entries.len() {
        return;
    }
    for entry in entries {
        if let Some(size @ ..9) = size(entry) {
            let cause = format!("this puzzle has {} cells, but the others have 81", size * size);
            *entry = Entry::refused(entry.line, cause);
        }
    }
}

/// The sections of a `.sdk` file, of which only `[Puzzle]` holds a puzzle.
#[derive(Default)]
struct Sections {
    has_begun: bool,
    is_skipping: bool,
}

impl Sections {
    /// What a line is, if the sections alone decide that.
    fn enter(&mut self, text: &str) -> Option<Kind> {
        let text = text.trim_matches(|sign: char| sign.is_whitespace() || ",;\"".contains(sign));
        let name = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let Some(name) = name.filter(|name| name.chars().all(char::is_alphabetic)) else {
            return self.is_skipping.then_some(Kind::Comment);
        };
        let is_puzzle = name.eq_ignore_ascii_case("puzzle");
        self.has_begun |= is_puzzle;
        self.is_skipping = self.has_begun && !is_puzzle;
        Some(Kind::Title)
    }
}

/// Turns the rows read since the last title into grids.
fn gather(rows: &mut Vec<Row>, entries: &mut Vec<Entry<Sudoku>>) {
    if rows.is_empty() {
        return;
    }
    let mut rows = std::mem::take(rows);
    dashes::remove_rules(&mut rows);
    headings::remove(&mut rows);
    let damaged = |grids: &Vec<Entry<Sudoku>>| grids.iter().filter(|it| it.puzzle.is_err()).count();
    entries.extend(
        dashes::readings(rows).into_iter().map(grids).min_by_key(damaged).unwrap_or_default(),
    );
}

/// A grid may span gaps, but must end at one or be followed by whole grids: so a lost row spoils
/// its own grid, and does not shift the rest.
fn grids(mut rows: Vec<Row>) -> Vec<Entry<Sudoku>> {
    padding::remove(&mut rows);
    if are_small_puzzles(&rows) {
        return rows.iter().map(from_one_line).collect();
    }
    let mut entries = Vec::new();
    let mut bands = rows.chunk_by(|_, next| !next.follows_gap).peekable();
    let mut start = 0;
    while let Some(first) = bands.next() {
        let size = width(first);
        let mut height = first.len();
        while let Some(band) =
            bands.next_if(|band| height + band.len() <= size && width(band) == size)
        {
            height += band.len();
        }
        let block = &rows[start..start + height];
        start += height;
        if are_small_puzzles(block) {
            entries.extend(block.iter().map(from_one_line));
        } else if height.is_multiple_of(size) {
            entries.extend(block.chunks(size).map(from_rows));
        } else if height == 1 {
            entries.push(from_one_line(&block[0]));
        } else {
            entries.push(Entry { line: block[0].line, puzzle: Err(not_square(block, size)) });
        }
    }
    entries
}

/// The width that the rows of a band were meant to have.
fn width(rows: &[Row]) -> usize {
    let widths = || rows.iter().map(|row| row.marks.len());
    let is_whole_grid = is_size(rows.len()) && widths().max() == Some(rows.len());
    if is_whole_grid { rows.len() } else { most_common(widths()) }
}

/// Whether lines of 16 cells are 4×4 puzzles, and not the rows of a 16×16 one.
fn are_small_puzzles(rows: &[Row]) -> bool {
    let clues = |row: &Row| -> Vec<Mark> {
        let is_blank = |mark: &Mark| {
            matches!(mark, Mark::Blank | Mark::Empty | Mark::Digit(0) | Mark::Letter(b'X'))
        };
        row.marks.iter().copied().filter(|mark| !is_blank(mark)).collect()
    };
    let is_small = |row: &&Row| {
        row.marks.len() == 16 && clues(row).iter().all(|mark| matches!(mark, Mark::Digit(1..=4)))
    };
    if 2 * rows.iter().filter(is_small).count() <= rows.len() {
        return false;
    }
    // A large grid may be nearly empty, but a small puzzle is not.
    !rows.len().is_multiple_of(16) || rows.iter().filter(is_small).all(|row| clues(row).len() >= 3)
}

fn not_square(rows: &[Row], width: usize) -> ReadError {
    if let Some(row) = rows.iter().find(|row| row.marks.len() != width) {
        return wrong_width(row, width, rows);
    }
    let shape = format!("{} of {}", counted(rows.len(), "row"), counted(width, "cell"));
    let (first, last) = (rows[0].line, rows[rows.len() - 1].line);
    let has_empty_row = rows.iter().any(padding::is_empty);
    let advice = if has_empty_row { "; delete the empty rows that are not part of it" } else { "" };
    ReadError::at(
        first,
        format!("the grid from here to line {last} has {shape}, but a Sudoku is square{advice}"),
    )
}

fn wrong_width(row: &Row, width: usize, grid: &[Row]) -> ReadError {
    let cells = counted(row.marks.len(), "cell");
    // A spreadsheet takes a row such as 003020600 for a number.
    let is_number = row.marks.len() < width
        && matches!(row.marks[..], [Mark::Digit(1..), ..])
        && row.marks.iter().all(|mark| matches!(mark, Mark::Digit(_)));
    let is_clue = |mark: &Mark| matches!(mark, Mark::Digit(1..));
    let is_ragged = 3 * grid.iter().filter(|row| row.marks.len() != width).count() >= grid.len();
    let advice = if is_ragged && grid.iter().flat_map(|row| &row.marks).all(is_clue) {
        "; if spaces stand for blanks, write . for each"
    } else if is_number {
        "; were its leading zeros dropped?"
    } else {
        ""
    };
    ReadError::at(row.line, format!("this row has {cells}, but the grid is {width} wide{advice}"))
}

fn spoilt_field(rows: &[Row]) -> Option<ReadError> {
    let (line, field) = rows.iter().find_map(|row| Some((row.line, row.spoilt.as_ref()?)))?;
    Some(ReadError::at(line, format!("{field} is no cell; write a value, or nothing for a blank")))
}

fn from_one_line(row: &Row) -> Entry<Sudoku> {
    if let Some(error) = spoilt_field(std::slice::from_ref(row)) {
        return Entry { line: row.line, puzzle: Err(error) };
    }
    let Some(size) = size_with_cells(row.marks.len()) else {
        let (cells, size) = (counted(row.marks.len(), "cell"), nearest_size(row.marks.len()));
        let needed = size * size;
        let cause = format!("this puzzle has {cells}, but a {size}×{size} Sudoku needs {needed}");
        return Entry::refused(row.line, cause);
    };
    Entry { line: row.line, puzzle: decode(&row.marks, size, None, |_| row.line) }
}

fn from_rows(rows: &[Row]) -> Entry<Sudoku> {
    let (line, size) = (rows[0].line, rows.len());
    let misfit =
        || rows.iter().find(|row| row.marks.len() != size).map(|row| wrong_width(row, size, rows));
    if let Some(error) = spoilt_field(rows).or_else(misfit) {
        return Entry { line, puzzle: Err(error) };
    }
    let marks: Vec<Mark> = rows.iter().flat_map(|row| row.marks.iter().copied()).collect();
    Entry {
        line,
        puzzle: decode(&marks, size, drawn_box_height(rows), |place| rows[place / size].line),
    }
}

/// Where boxes cannot be square, the grid lines say which way they lie.
fn drawn_box_height(rows: &[Row]) -> Option<usize> {
    let size = rows.len();
    let bands: Vec<usize> = rows.chunk_by(|_, next| !next.follows_gap).map(<[Row]>::len).collect();
    let by_rules = Some(bands[0]).filter(|&height| bands.iter().all(|&band| band == height));
    let height = rows[0].box_width.map(|width| size / width).or(by_rules)?;
    let usual = box_height(size)?;
    (!has_square_boxes(size) && height * usual == size).then_some(height)
}

fn decode(
    marks: &[Mark],
    size: usize,
    drawn_height: Option<usize>,
    line_of: impl Fn(usize) -> usize,
) -> Result<Sudoku, ReadError> {
    let Some(usual_height) = box_height(size).filter(|_| is_size(size)) else {
        let most = Sudoku::MAX_SIZE;
        let cause = format!(
            "a Sudoku is 4×4 to {most}×{most} and divides into boxes, but this grid is {size}×{size}"
        );
        return Err(ReadError::at(line_of(0), cause));
    };
    let (alphabet, cells) = symbols::decode(marks, size)
        .map_err(|(place, cause)| ReadError::at(line_of(place), cause))?;
    Ok(Sudoku { size, box_height: drawn_height.unwrap_or(usual_height), alphabet, cells })
}
