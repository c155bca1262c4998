//! Writes out the blanks of a ruled grid that leaves them as spaces. A clue's place between the
//! vertical lines then tells its column.

use std::iter::Peekable;
use std::ops::Range;

use super::sizes::is_size;
use crate::Sudoku;
use crate::text::labels::{counting_up, ordinal};
use crate::text::lists::Edited;
use crate::text::{is_bar, is_rule};

/// The same lines, with a mark for each blank that was a space.
pub(super) fn filled_in<'a>(
    lines: impl Iterator<Item = Edited<'a>>,
) -> impl Iterator<Item = Edited<'a>> {
    let mut lines = lines.peekable();
    let mut ruled = Vec::new().into_iter();
    std::iter::from_fn(move || {
        ruled.next().or_else(|| {
            let first = lines.next()?;
            let Some(bars) = bars(&first.text) else { return Some(first) };
            ruled = ruled_grids(first, &bars, &mut lines).into_iter();
            ruled.next()
        })
    })
}

/// Where a row has vertical lines, if it has any.
fn bars(text: &str) -> Option<Vec<usize>> {
    if !text.contains(is_bar) || is_rule(text) || text.len() > super::LONGEST_LINE {
        return None;
    }
    Some(text.chars().enumerate().filter(|&(_, sign)| is_bar(sign)).map(|(at, _)| at).collect())
}

/// Takes the rows whose vertical lines are those of `first`, and what stands between them.
fn ruled_grids<'a>(
    first: Edited<'a>,
    first_bars: &[usize],
    lines: &mut Peekable<impl Iterator<Item = Edited<'a>>>,
) -> Vec<Edited<'a>> {
    let belongs =
        |line: &Edited| !is_row(line) || bars(&line.text).is_some_and(|it| it == first_bars);
    let rest = std::iter::from_fn(|| lines.next_if(belongs));
    let mut lines: Vec<Edited> = [first].into_iter().chain(rest).take(Sudoku::MAX_LINES).collect();
    // The first row may be a heading.
    for skipped in [0, 1] {
        let lines = &mut lines[skipped..];
        if let Some(grid) = Grid::find(lines, first_bars) {
            for line in lines.iter_mut().filter(|line| is_row(line)) {
                line.text = grid.rewrite(&line.text).into();
            }
            break;
        }
    }
    lines
}

fn is_row(line: &Edited) -> bool {
    !line.text.trim().is_empty() && !is_rule(&line.text)
}

struct Grid {
    /// The characters before this one are the row's label.
    label_end: usize,
    /// Between each pair of vertical lines, the characters of each cell.
    stacks: Vec<Vec<Range<usize>>>,
}

impl Grid {
    fn find(lines: &[Edited], bars: &[usize]) -> Option<Self> {
        let texts = || lines.iter().filter(|line| is_row(line)).map(|line| &line.text);
        if !texts().all(|text| has_no_blank_marks(text)) {
            return None;
        }
        let rows: Vec<Vec<char>> = texts().map(|text| text.chars().collect()).collect();
        let (label_end, spans) = spans(&rows, bars);
        let across = spans.len();
        let bands = lines.split(|line| !is_row(line)).filter(|band| !band.is_empty());
        // A box is as high as there are boxes across, which rules out most widths.
        let fits_bands = |width: &usize| {
            [across, across * width]
                .iter()
                .any(|&height| bands.clone().all(|it| it.len() == height))
        };
        let fits_rows = |width: &usize| {
            across >= 2 && is_size(across * width) && rows.len().is_multiple_of(across * width)
        };
        let widths = [1, across].into_iter().chain((2..=Sudoku::MAX_SIZE).filter(fits_bands));
        let stacks = widths.filter(fits_rows).find_map(|width| {
            spans
                .iter()
                .map(|span| cells(span, &lanes(&rows, span, across * width), width))
                .collect()
        })?;
        Some(Self { label_end, stacks }).filter(|grid| !grid.is_finished(&rows))
    }

    /// Whether these are full grids, whose rows with no clue are only there for the looks.
    fn is_finished(&self, rows: &[Vec<char>]) -> bool {
        let cells = || self.stacks.iter().flatten();
        let size = cells().count();
        let clues = rows.iter().map(|row| cells().filter(|it| !within(row, it).is_empty()).count());
        let mut filled = clues.filter(|&clues| clues > 0);
        filled.clone().count().is_multiple_of(size) && filled.all(|clues| clues == size)
    }

    fn rewrite(&self, text: &str) -> String {
        let row: Vec<char> = text.chars().collect();
        let label = within(&row, &(0..self.label_end));
        let cells = |stack: &Vec<Range<usize>>| -> Vec<String> {
            stack.iter().map(|cell| within(&row, cell)).collect()
        };
        if self.stacks[0].len() == 1 {
            // A line around each cell makes a table, which may have a spreadsheet's padding.
            let label = Some(label).filter(|label| !label.is_empty());
            return label
                .into_iter()
                .chain(self.stacks.iter().flat_map(cells))
                .collect::<Vec<_>>()
                .join(",");
        }
        let or_blank = |cell: String| if cell.is_empty() { ".".into() } else { cell };
        let stack = |stack| cells(stack).into_iter().map(or_blank).collect::<Vec<_>>().join(" ");
        format!("{label}|{}|", self.stacks.iter().map(stack).collect::<Vec<_>>().join("|"))
    }
}

/// One 0 in a row may be a value.
fn has_no_blank_marks(text: &str) -> bool {
    let is_clue = |sign: char| sign.is_ascii_alphanumeric() && !sign.eq_ignore_ascii_case(&'x');
    let zeros = text
        .split(|sign| !is_clue(sign))
        .flat_map(|word| word.matches('0').filter(move |_| !matches!(word, "10" | "20")));
    text.chars().all(|sign| is_clue(sign) || sign == ' ' || is_bar(sign)) && zeros.count() <= 1
}

fn within(row: &[char], span: &Range<usize>) -> String {
    row.iter().take(span.end).skip(span.start).filter(|&&sign| sign != ' ').collect()
}

/// Where the labels end, and the characters between each pair of vertical lines. Without a frame,
/// the outer spans are taken to be as wide as the others, and so may begin before the line does.
fn spans(rows: &[Vec<char>], bars: &[usize]) -> (usize, Vec<Range<isize>>) {
    let (first, last) = (bars[0], bars[bars.len() - 1]);
    let inner = bars.windows(2).map(|pair| pair[0] as isize + 1..pair[1] as isize);
    let mut spans: Vec<Range<isize>> = inner.filter(|span| !span.is_empty()).collect();
    let is_framed = rows.iter().all(|row| {
        let after = within(row, &(last + 1..usize::MAX));
        after.is_empty() || after == within(row, &(0..first))
    });
    if is_framed && spans.len() > 1 {
        return (first, spans);
    }
    let labels = rows.iter().map(|row| ordinal(&within(row, &(0..first))));
    let has_labels = !spans.is_empty() && counting_up(labels) >= rows.len().min(Sudoku::MAX_SIZE);
    let (left, right) = (first as isize, last as isize + 1);
    let width = spans.first().map_or(left + 1, |span| span.end - span.start);
    if !has_labels {
        spans.insert(0, left - width..left);
    }
    spans.push(right..right + width);
    let (label_end, start) =
        if has_labels { (first, 0) } else { (0, (left - width).max(0) as usize) };
    let end = (right + width) as usize;
    let spills = |row: &Vec<char>| {
        [0..start, end..usize::MAX].iter().any(|outside| !within(row, outside).is_empty())
    };
    (label_end, if rows.iter().any(spills) { Vec::new() } else { spans })
}

/// The character columns in which some row has a clue. Numbers of two digits take two.
fn lanes(rows: &[Vec<char>], span: &Range<isize>, size: usize) -> Vec<Range<usize>> {
    let is_used = |&at: &usize| rows.iter().any(|row| row.get(at).is_some_and(|&sign| sign != ' '));
    let used: Vec<usize> =
        (span.start.max(0) as usize..span.end as usize).filter(is_used).collect();
    let runs = || used.chunk_by(|at, next| at + 1 == *next);
    if size > 9 && runs().all(|run| run.len() <= 2) && span.len() > 2 * runs().count() {
        runs().map(|run| run[0]..run[0] + run.len()).collect()
    } else {
        used.iter().map(|&at| at..at + 1).collect()
    }
}

/// Deals the lanes of a span to `width` cells. A column with no clue at all gets an empty range.
fn cells(span: &Range<isize>, lanes: &[Range<usize>], width: usize) -> Option<Vec<Range<usize>>> {
    if lanes.len() == width {
        return Some(lanes.to_vec());
    }
    let mut cells = vec![0..0; width];
    for lane in lanes {
        let twice_the_middle = ((lane.start + lane.end) as isize - 2 * span.start) as usize;
        let cell = &mut cells[twice_the_middle * width / (2 * span.len())];
        if std::mem::replace(cell, lane.clone()) != (0..0) {
            return None;
        }
    }
    (span.len() >= width).then_some(cells)
}
