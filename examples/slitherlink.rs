//! Slitherlink: draw one loop along the lines of a grid, so that each number says how many sides of
//! its square are on it.
//!
//!     cargo run --release --example slitherlink

use csp_core::{Expr, GraphVar, Model, ModelError, Solution, any_of, connected};

const PUZZLE: &str = "
    3.22.2.
    .....23
    2....13
    232.1..
    ...3.2.
    2...222
    3.2.3..";

/// The graph of the dots and the lines between them. `rows` has a digit or a `.` for each square.
fn draw_loop(model: &mut Model, rows: &[&str]) -> GraphVar {
    let width = rows[0].len() + 1;
    let lines = model.grid_graph(rows.len() + 1, width);
    for (dot, &is_on_loop) in lines.nodes().iter().enumerate() {
        model.require(lines.degree(dot).equals(2 * is_on_loop));
    }
    model.require(connected(&lines) & any_of(lines.nodes()));
    for (row, squares) in rows.iter().enumerate() {
        for (column, clue) in squares.match_indices(char::is_numeric) {
            let dot = row * width + column;
            let corners = [dot, dot + 1, dot + width + 1, dot + width, dot];
            let sides: Expr = corners.windows(2).map(|ends| lines.edge(ends[0], ends[1])).sum();
            model.require(sides.equals(clue.parse::<i64>().expect("a clue is a digit")));
        }
    }
    lines
}

fn picture(rows: &[&str], lines: &GraphVar, solution: &Solution) -> String {
    let width = rows[0].len() + 1;
    let line = |a, b, sign| if solution.is_true(lines.edge(a, b)) { sign } else { ' ' };
    let mut picture = String::new();
    for row in 0..=rows.len() {
        let dots = row * width..(row + 1) * width;
        let across: String = dots.clone().flat_map(|dot| ['+', line(dot, dot + 1, '-')]).collect();
        let clues = rows.get(row).unwrap_or(&"").replace('.', " ") + " ";
        let down: String = dots
            .zip(clues.chars())
            .flat_map(|(dot, clue)| [line(dot, dot + width, '|'), clue])
            .collect();
        picture += &format!("{}\n{}\n", across.trim_end(), down.trim_end());
    }
    picture
}

/// The picture of a solution, and whether that is the only one.
fn solve(puzzle: &str) -> Result<Option<(String, bool)>, ModelError> {
    let rows: Vec<&str> = puzzle.split_whitespace().collect();
    let mut session = Model::new().session();
    let lines = draw_loop(&mut session, &rows);
    let Some(first) = session.solve()?.solution else { return Ok(None) };

    // Another loop would leave out a line of this one.
    let drawn = lines.edges().iter().map(|edge| edge.2).filter(|&line| first.is_true(line));
    session.require(any_of(drawn.map(|line| !line)));
    Ok(Some((picture(&rows, &lines, &first), session.solve()?.solution.is_none())))
}

fn main() -> Result<(), ModelError> {
    match solve(PUZZLE)? {
        Some((picture, true)) => println!("{picture}This is the only solution."),
        Some((picture, false)) => println!("{picture}There are other solutions."),
        None => println!("There is no solution."),
    }
    Ok(())
}

#[test]
fn the_puzzle_has_one_solution() {
    assert!(matches!(solve(PUZZLE), Ok(Some((_, true)))));
}

#[test]
fn the_loop_is_one_piece() {
    assert_eq!(solve("33"), Ok(Some(("+-+-+\n|3 3|\n+-+-+\n\n".into(), true))));
    assert_eq!(solve("4.4"), Ok(None));
    assert!(matches!(solve("3. .."), Ok(Some((_, false)))));
}
