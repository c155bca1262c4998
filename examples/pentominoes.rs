//! Fit the twelve pentominoes into a box of 6×10 squares. They may be turned and flipped.
//!
//!     cargo run --release --example pentominoes

use std::collections::BTreeSet;

use csp_core::{Grid, Model, ModelError, exactly_one};

/// Each with its usual letter, and its rows.
const PIECES: [(char, &str); 12] = [
    ('F', ".## ##. .#."),
    ('I', "#####"),
    ('L', "#### #..."),
    ('N', "##.. .###"),
    ('P', "### ##."),
    ('T', "### .#. .#."),
    ('U', "#.# ###"),
    ('V', "#.. #.. ###"),
    ('W', "#.. ##. .##"),
    ('X', ".#. ### .#."),
    ('Y', "#### .#.."),
    ('Z', "##. .#. .##"),
];

/// Squares, as (row, column).
type Placement = BTreeSet<(usize, usize)>;

/// Every way to lay a piece in the box.
fn placements(piece: &str, height: usize, width: usize) -> BTreeSet<Placement> {
    let rows = piece.split(' ').enumerate();
    let mut shape: Placement =
        rows.flat_map(|(r, row)| row.match_indices('#').map(move |(c, _)| (r, c))).collect();
    let mut all = BTreeSet::new();
    // Flipping top to bottom and along the diagonal in turn gives all eight orientations.
    for flip in 0..8 {
        let bottom = shape.last().map_or(0, |square| square.0);
        shape = shape
            .iter()
            .map(|&(r, c)| if flip % 2 == 0 { (bottom - r, c) } else { (c, r) })
            .collect();
        let shift =
            |at: usize| shape.iter().map(|&(r, c)| (r + at / width, c + at % width)).collect();
        let fits = |squares: &Placement| squares.iter().all(|&(r, c)| r < height && c < width);
        all.extend((0..height * width).map(shift).filter(fits));
    }
    all
}

/// The letter of the piece on each square.
fn fill(
    pieces: &[(char, &str)],
    height: usize,
    width: usize,
) -> Result<Option<Grid<char>>, ModelError> {
    let mut model = Model::new();
    let mut options = Vec::new();
    for &(letter, piece) in pieces {
        let places = placements(piece, height, width);
        let is_there = model.bool_vars(places.len());
        model.require(exactly_one(&is_there));
        options.extend(
            places.into_iter().zip(is_there).map(|(squares, is_there)| (letter, squares, is_there)),
        );
    }
    let covering = Grid::from_fn(height, width, |row, column| {
        options.iter().filter(|option| option.1.contains(&(row, column))).collect::<Vec<_>>()
    });
    for options in &covering {
        model.require(exactly_one(options.iter().map(|option| option.2)));
    }

    Ok(model.solver()?.solve().solution.map(|solution| {
        covering
            .map(|options| options.iter().find(|it| solution.is_true(it.2)).map_or('.', |it| it.0))
    }))
}

fn main() -> Result<(), ModelError> {
    for row in fill(&PIECES, 6, 10)?.iter().flat_map(Grid::rows) {
        println!("{}", row.iter().map(char::to_string).collect::<Vec<_>>().join(" "));
    }
    Ok(())
}

#[test]
fn the_pieces_have_their_63_orientations() {
    let in_corner = |it: &Placement| it.iter().any(|it| it.0 == 0) && it.iter().any(|it| it.1 == 0);
    let all = PIECES.iter().flat_map(|piece| placements(piece.1, 5, 5));
    assert_eq!(all.filter(in_corner).count(), 63);
}

#[test]
fn each_piece_lies_in_the_box_in_its_own_shape() {
    let pieces: Vec<_> = PIECES.into_iter().filter(|piece| "FLPUX".contains(piece.0)).collect();
    let filled = fill(&pieces, 5, 5).unwrap().unwrap();
    for (letter, piece) in pieces {
        let squares = (0..25).map(|at| (at / 5, at % 5)).filter(|&it| filled[it] == letter);
        assert!(placements(piece, 5, 5).contains(&squares.collect()), "{letter}");
    }
    assert_eq!(fill(&PIECES[..3], 3, 5), Ok(None));
}
