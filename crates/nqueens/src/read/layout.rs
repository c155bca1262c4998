//! What the first rows of a text show about all of them: which cells are squares, and which are
//! labels, frame or padding.

use super::cell::{Cell, Mark};
use super::rows::{Row, Spacing};
use super::{ReadError, malformed};

/// Fewer cells than this count up by chance.
const FEWEST_LABELS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Drawn,
    Columns,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Margin {
    #[default]
    None,
    /// A grid line, with nothing beyond it.
    Frame,
    /// The row's number or letter.
    Label,
}

pub(super) struct Layout {
    pub(super) form: Form,
    /// On the left and on the right.
    margins: [Margin; 2],
    /// Whether empty squares have a sign of their own, so that a blank cell is only padding.
    writes_empty_squares: bool,
    /// The width of a row of dashes that is not a grid line, if empty squares are dashes.
    dashed_width: Option<usize>,
}

impl Layout {
    /// The layout of a text of drawn boards that begins with these rows.
    pub(super) fn drawn(sample: &[&Row]) -> Self {
        let data = || sample.iter().copied().filter(|row| is_data(row));
        let margins = margins(sample);
        let inner = || data().map(|row| within(margins, row));
        let is_written_empty =
            |cell: &Cell| *cell != Cell::Blank && cell.mark() == Some(Mark::Empty);
        let writes_empty_squares = inner().flatten().any(is_written_empty);
        let dashed = inner().find(|cells| cells.contains(&Cell::Sign('-')));
        let dashed_width =
            dashed.map(|cells| cells.iter().filter(|&&it| it != Cell::Blank).count());
        Self { form: Form::Drawn, margins, writes_empty_squares, dashed_width }
    }

    /// The same for a text that may also be column lists. `is_whole` says that no row follows.
    pub(super) fn of_either_form(sample: &[&Row], is_whole: bool) -> Self {
        let drawn = Self::drawn(sample);
        let data = sample.iter().filter(|row| is_data(row));
        let rows: Vec<&[Cell]> = data.map(|row| within(drawn.margins, row)).collect();
        let count =
            |row: &[Cell], is_it: fn(&Cell) -> bool| row.iter().copied().filter(is_it).count();
        let numbers = |row| count(row, |cell| matches!(cell, Cell::Number(_)));
        let signs = |row| count(row, |cell| matches!(cell, Cell::Sign(_)));

        // No list of zeros and ones is a solution, so taking them for a matrix hides none.
        let is_matrix = rows.len() >= 2
            && !rows.iter().copied().flatten().any(|cell| matches!(cell, Cell::Number(2..)))
            && (!is_whole
                || rows.len() >= numbers(rows[0])
                || rows.iter().all(|row| count(row, |&cell| cell == Cell::Number(1)) == 1));
        if is_matrix || rows.first().is_some_and(|row| signs(row) > numbers(row)) {
            return drawn;
        }
        // The solutions for N=6 begin with 1, 2, 3 and 4, so only a heading vouches for labels.
        let has_index = matches!(sample, [heading, row, ..]
            if is_heading(heading)
                && heading.cells[0] == Cell::Blank
                && row.written().count() == heading.written().count() + 1);
        let margins = [if has_index { Margin::Label } else { Margin::None }, Margin::None];
        Self { form: Form::Columns, margins, writes_empty_squares: true, dashed_width: None }
    }

    /// The row's squares or columns alone, or `None` if it is no part of a board.
    pub(super) fn trim(&self, mut row: Row) -> Result<Option<Row>, ReadError> {
        let has_headings = self.form == Form::Drawn || self.margins[0] == Margin::Label;
        if has_headings && is_heading(&row)
            || is_dashes(&row) && self.dashed_width != Some(row.written().count())
        {
            return Ok(None);
        }
        if self.margins != [Margin::None; 2] {
            row.cells = within(self.margins, &row).to_vec();
        }
        let has_spare_room = row.spacing == Spacing::Loose || row.cells.contains(&Cell::Blank);
        if self.writes_empty_squares {
            row.cells.retain(|&cell| cell != Cell::Blank);
        }
        // Skipping squares that were left blank would read a smaller board.
        let is_unclear = match self.writes_empty_squares {
            true => has_spare_room && matches!(row.cells[..], [Cell::Sign('Q' | 'q' | '♛' | '♕')]),
            false => row.spacing == Spacing::Loose,
        };
        if is_unclear {
            return Err(malformed(row.line, "a square is blank; write `.` for an empty one"));
        }
        Ok((row.width() > 0).then_some(row))
    }

    /// Refuses a text whose every row would pass for a tiny board of its own.
    pub(super) fn check_widths(&self, sample: &[&Row]) -> Result<(), ReadError> {
        let rows = sample.iter().filter_map(|&row| self.trim(row.clone()).transpose());
        let rows: Vec<Row> = rows.take(100).map_while(Result::ok).collect();
        let are_all = |width| rows.len() > width && rows.iter().all(|row| row.width() == width);
        let cause = match self.form {
            Form::Drawn if are_all(1) => {
                "each row has only one square; write a row on one line, with `.` for an empty square"
            }
            Form::Columns if are_all(1) || are_all(2) => {
                "these rows are too short to be boards; write all the columns of a board on one line"
            }
            _ => return Ok(()),
        };
        Err(malformed(rows[0].line, cause))
    }
}

fn is_data(row: &Row) -> bool {
    !row.is_blank() && !is_heading(row) && !is_dashes(row)
}

fn is_heading(row: &Row) -> bool {
    are_labels(row.written())
}

fn is_dashes(row: &Row) -> bool {
    !row.is_blank() && row.written().all(|cell| cell == Cell::Sign('-'))
}

/// Whether cells count up or down by one.
fn are_labels(cells: impl Iterator<Item = Cell> + Clone) -> bool {
    let pairs = cells.clone().zip(cells.clone().skip(1));
    let steps = pairs.map(|(cell, next)| Some(next.ordinal()? - cell.ordinal()?));
    [1, -1].into_iter().any(|step| steps.clone().all(|taken| taken == Some(step)))
        && cells.count() >= FEWEST_LABELS
}

fn margins(sample: &[&Row]) -> [Margin; 2] {
    let first_rows = || sample.iter().filter(|row| is_data(row)).take(FEWEST_LABELS);
    let has_left_label = are_labels(first_rows().filter_map(|row| row.written().next()));
    // Column lists in increasing order count up at their end, too.
    let last_cells = first_rows().filter_map(|row| match (row.written().next(), has_left_label) {
        (Some(Cell::Number(_)), false) => None,
        _ => row.written().nth(1).and(row.written().next_back()),
    });
    let has_right_label = are_labels(last_cells);
    let margin = |has_label, edge: fn(&[Cell]) -> Option<&Cell>| {
        let mut barred = sample.iter().filter(|row| row.spacing == Spacing::Bars).peekable();
        if has_label {
            Margin::Label
        } else if barred.peek().is_some()
            && barred.all(|row| edge(&row.cells) == Some(&Cell::Blank))
        {
            Margin::Frame
        } else {
            Margin::None
        }
    };
    [margin(has_left_label, <[Cell]>::first), margin(has_right_label, <[Cell]>::last)]
}

fn within(margins: [Margin; 2], row: &Row) -> &[Cell] {
    let width = |margin, cells: &mut dyn Iterator<Item = &Cell>| match margin {
        Margin::None => 0,
        Margin::Frame => {
            usize::from(row.spacing == Spacing::Bars && cells.next() == Some(&Cell::Blank))
        }
        Margin::Label => {
            let (blanks, cell) = (0..).zip(cells).find(|(_, cell)| **cell != Cell::Blank).unzip();
            // Anything else is left in place, to be refused as a square.
            blanks
                .filter(|_| cell.is_some_and(|cell| cell.ordinal().is_some()))
                .map_or(0, |at| at + 1)
        }
    };
    let cells = &row.cells[width(margins[0], &mut row.cells.iter())..];
    &cells[..cells.len() - width(margins[1], &mut cells.iter().rev())]
}
