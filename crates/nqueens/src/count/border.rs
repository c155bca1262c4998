//! The queens on the four borders, and their classes under the board's eight symmetries.
//!
//! Every solution has one queen on each border, where a corner queen serves two. A symmetry maps
//! the solutions with one border onto those with another, so one border of each class is enough.

use super::board::{Board, Square};

/// The columns of the top and bottom queens, and the rows of the left and right ones.
///
/// The derived order is part of the split's definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Border {
    top: u32,
    bottom: u32,
    left: u32,
    right: u32,
}

impl Border {
    /// The least border of each class whose queens do not attack each other, in increasing order.
    pub(super) fn classes(n: u32) -> Vec<Self> {
        let mut classes = Vec::new();
        // A mirror image would be less than any border whose top queen is right of the middle.
        for (top, bottom) in pairs(n.div_ceil(2), n) {
            for (left, right) in pairs(n, n) {
                let border = Self { top, bottom, left, right };
                if border.images(n).iter().all(|&image| border <= image) && border.is_peaceful(n) {
                    classes.push(border);
                }
            }
        }
        classes
    }

    /// The number of different borders in this one's class.
    pub(super) fn class_size(self, n: u32) -> u32 {
        let unmoved = self.images(n).into_iter().filter(|&image| image == self);
        8 / unmoved.count() as u32
    }

    /// The member of the class that leaves the fewest squares in the rows searched first.
    /// That saves about a third of the search.
    pub(super) fn best_orientation(self, n: u32) -> Self {
        let freedom = |border: Self| -> Option<u32> {
            let board = Board::with_queens(n, &border.queens(n))?;
            let from_the_bottom = board.rows.iter().rev().zip(1..);
            Some(from_the_bottom.map(|(row, weight)| weight * row.allowed.count_ones()).sum())
        };
        let images = self.images(n).into_iter();
        images.min_by_key(|&image| (freedom(image), image)).unwrap_or(self)
    }

    /// A corner queen is listed twice.
    pub(super) fn queens(self, n: u32) -> [Square; 4] {
        [(0, self.top), (n - 1, self.bottom), (self.left, 0), (self.right, n - 1)]
    }

    fn is_peaceful(self, n: u32) -> bool {
        let attack = |a: Square, b: Square| {
            let (rows, columns) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
            a != b && (rows == 0 || columns == 0 || rows == columns)
        };
        let queens = self.queens(n);
        queens.iter().all(|&a| queens.iter().all(|&b| !attack(a, b)))
    }

    fn images(self, n: u32) -> [Self; 8] {
        let mirror = |b: Self| Self {
            top: n - 1 - b.top,
            bottom: n - 1 - b.bottom,
            left: b.right,
            right: b.left,
        };
        let transpose =
            |b: Self| Self { top: b.left, bottom: b.right, left: b.top, right: b.bottom };
        // Two neighbouring reflections, applied in turn, pass through the whole group.
        let mut images = [self; 8];
        for k in 1..8 {
            let previous = images[k - 1];
            images[k] = if k % 2 == 1 { mirror(previous) } else { transpose(previous) };
        }
        images
    }
}

fn pairs(firsts: u32, seconds: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..firsts).flat_map(move |first| (0..seconds).map(move |second| (first, second)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_cover_every_peaceful_border_once() {
        for n in 1..=9 {
            let peaceful = pairs(n, n)
                .flat_map(|(top, bottom)| {
                    pairs(n, n).map(move |(left, right)| Border { top, bottom, left, right })
                })
                .filter(|border| border.is_peaceful(n));
            let covered: u32 = Border::classes(n).iter().map(|b| b.class_size(n)).sum();
            assert_eq!(covered as usize, peaceful.count(), "N={n}");
        }
    }

    #[test]
    fn twenty_queens_have_9522_classes() {
        assert_eq!(Border::classes(20).len(), 9522);
    }
}
