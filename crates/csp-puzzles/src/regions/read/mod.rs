//! Reads square grids of letters, packed or separated, with titles and grid lines between them.

mod row;

use row::{Row, is_one_list, row, unfolded};

use super::Regions;
use crate::text::labels::{counting_up, ordinal};
use crate::text::lists::{self, Edited};
use crate::text::{self, Entry, ReadError, counted, is_rule, most_common};

const LONGEST_LINE: usize = 2000;
const FEWEST_LABELS: usize = 4;

pub(super) fn read_all(text: &str) -> Vec<Entry<Regions>> {
    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    let mut follows_gap = true;
    let mut lines = lists::joined(text::lines(text));
    let taken: Vec<Edited> = lines.by_ref().take(Regions::MAX_LINES).collect();
    for line in taken.iter().map(|edited| edited.line().without_comment()) {
        if line.fields().next().is_none() || is_rule(line.text) {
            follows_gap = true;
        } else if line.text.len() > LONGEST_LINE && !is_one_list(line) {
            gather(std::mem::take(&mut rows), &mut entries);
            entries.push(Entry { line: line.number, puzzle: Err(too_large(line.number)) });
        } else if let Some(row) = row(line, follows_gap) {
            follows_gap = false;
            rows.extend(unfolded(row, line));
        } else {
            follows_gap = true;
            gather(std::mem::take(&mut rows), &mut entries);
        }
    }
    gather(rows, &mut entries);
    if let Some(line) = lines.next() {
        let cause = format!("a file may have {} lines; split it here", Regions::MAX_LINES);
        entries.push(Entry::refused(line.number, cause));
    }
    Entry::at_least_one(entries, "N lines of N letters")
}

/// Cuts rows with no title between them into grids.
fn gather(mut rows: Vec<Row>, entries: &mut Vec<Entry<Regions>>) {
    remove_row_labels(&mut rows);
    let mut rows = &rows[..];
    while let [first, rest @ ..] = rows {
        let used = if is_heading(rows) {
            1
        } else if let Some(used) = whole_grids(rows) {
            let grids = rows[..used].chunks(first.cells.len());
            entries.extend(grids.map(|grid| Entry { line: grid[0].line, puzzle: regions(grid) }));
            used
        } else {
            let used = 1 + rest.iter().take_while(|row| !row.follows_gap).count();
            entries.push(Entry { line: first.line, puzzle: Err(not_square(&rows[..used])) });
            used
        };
        rows = &rows[used..];
    }
}

/// A grid with a label before each row is one cell wider than it is high.
fn remove_row_labels(rows: &mut [Row]) {
    let mut start: usize = 0;
    while let Some(first) = rows.get(start) {
        let size = first.cells.len() - 1;
        let labels = rows[start..].iter().take_while(|row| row.cells.len() == size + 1);
        let is_labelled = size >= FEWEST_LABELS
            && counting_up(labels.take(size + 1).map(|row| ordinal(row.cells[0]))) == size;
        // As wide as the rows, the one above is a heading only if its corner is no label.
        let above = start
            .checked_sub(1)
            .map(|above| &rows[above].cells)
            .filter(|above| above.len() == size + 1);
        let has_corner = above.is_some_and(|above| counts_up(&above[1..]) && !counts_up(above));
        let ends = |row: &Row| row.follows_gap || row.cells.len() != size + 1;
        if is_labelled
            && (has_corner || above.is_none() || first.follows_gap)
            && rows.get(start + size).is_none_or(ends)
        {
            let first = start - usize::from(has_corner);
            rows[first..start + size].iter_mut().for_each(|row| _ = row.cells.remove(0));
            start += size;
        } else {
            start += 1;
        }
    }
}

fn counts_up(cells: &[&str]) -> bool {
    cells.len() >= FEWEST_LABELS
        && counting_up(cells.iter().map(|cell| ordinal(cell))) == cells.len()
}

/// Whether the first row is a title of one word, such as `Queens` or `LEVEL4`, or heads the columns.
fn is_heading(rows: &[Row]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    if whole_grids(rows).is_some() && (first.cells.len() > 1 || rest.is_empty()) {
        return false;
    }
    let Some(used) = whole_grids(rest) else {
        let is_apart = |next: &Row| next.follows_gap || next.cells.len() != first.cells.len();
        return first.is_wordlike && rest.first().is_none_or(is_apart);
    };
    // A row that is merely too long or too many has only the letters of its grid.
    let is_foreign = |cell| !rest[..used].iter().any(|row| row.cells.contains(cell));
    first.is_wordlike || counts_up(&first.cells) || first.cells.iter().any(is_foreign)
}

/// How many of the first rows make up square grids that end at a gap, if any do.
fn whole_grids(rows: &[Row]) -> Option<usize> {
    let size = rows.first()?.cells.len();
    let is_end = |at: usize| {
        rows.get(at).is_none_or(|row| row.follows_gap || row.is_wordlike && at.is_multiple_of(size))
    };
    let same_width = rows.iter().take_while(|row| row.cells.len() == size).zip(1..);
    same_width
        .map(|(_, end)| end)
        .find(|&end| end >= size && is_end(end))
        .filter(|end| end.is_multiple_of(size))
}

fn not_square(rows: &[Row]) -> ReadError {
    let width = most_common(rows.iter().map(|row| row.cells.len()));
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let cells = counted(row.cells.len(), "cell");
        return ReadError::at(
            row.line,
            format!("this row has {cells}, but its neighbours have {width}"),
        );
    }
    let shape = format!("{} of {}", counted(rows.len(), "row"), counted(width, "cell"));
    ReadError::at(rows[0].line, format!("this grid has {shape}, but must be square"))
}

fn too_large(line: usize) -> ReadError {
    ReadError::at(line, format!("a grid may be {0}×{0} at most", Regions::MAX_SIZE))
}

fn regions(rows: &[Row]) -> Result<Regions, ReadError> {
    let size = rows.len();
    if size > Regions::MAX_SIZE {
        return Err(too_large(rows[0].line));
    }
    // A variation selector only chooses how an emoji looks, and keyboards differ in adding one.
    let plain = |label: &&str| label.replace(['\u{fe0e}', '\u{fe0f}'], "");
    let written = || rows.iter().flat_map(|row| &row.cells).map(plain);
    let folded = number_labels(written().map(|label| label.to_uppercase()));
    // Beyond 26 regions the alphabet runs out, and then `a` is not `A`.
    let (labels, cells) =
        if size > 26 && folded.0.len() < size { number_labels(written()) } else { folded };
    if labels.len() != size {
        let found = counted(labels.len(), "region");
        let cause = format!(
            "this grid has {found}, but {size} rows need {size}; look for a mistyped letter"
        );
        return Err(ReadError::at(rows[0].line, cause));
    }
    Ok(Regions { labels, cells })
}

/// The distinct labels, and each cell's place among them.
fn number_labels(cells: impl Iterator<Item = String>) -> (Vec<String>, Vec<usize>) {
    let cells: Vec<String> = cells.collect();
    let mut labels = cells.clone();
    labels.sort_unstable();
    labels.dedup();
    let places = cells.iter().map(|cell| labels.partition_point(|label| label < cell)).collect();
    (labels, places)
}
