//! A week's roster for four nurses, with as few wishes broken as possible.
//!
//!     cargo run --release --example roster

use csp_core::{Expr, IntVar, Model, ModelError};

const OFF: i64 = 0;
const DAY: i64 = 1;
const NIGHT: i64 = 2;

/// The days that each nurse would like to have off, from Monday as 0.
const WISHES: [&[usize]; 4] = [&[5, 6], &[0, 5], &[2, 6], &[3, 4]];

fn how_many(shifts: &[IntVar], kind: i64) -> Expr {
    shifts.iter().map(|shift| Expr::from(shift.is(kind))).sum()
}

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let shift = model.int_grid(WISHES.len(), 7, [OFF, DAY, NIGHT]);
    for day in shift.columns() {
        model.require(how_many(&day, DAY).equals(2) & how_many(&day, NIGHT).equals(1));
    }
    for week in shift.rows() {
        model.require(how_many(&week, OFF).at_least(1) & how_many(&week, NIGHT).at_most(2));
        for pair in week.windows(2) {
            model.require(pair[0].equals(NIGHT).implies(pair[1].differs_from(DAY)));
        }
    }
    let wishes =
        shift.rows().zip(WISHES).flat_map(|(week, days)| days.iter().map(move |&day| week[day]));
    let broken = model.minimize(wishes.map(|wished| Expr::from(wished.is_not(OFF))).sum::<Expr>());

    let outcome = model.solver()?.solve();
    if let Some(solution) = outcome.solution {
        for week in shift.rows() {
            let signs =
                solution.values(week).into_iter().map(|kind| ["-", "D", "N"][kind as usize]);
            println!("{}", signs.collect::<Vec<_>>().join(" "));
        }
        println!("{:?}: {} wishes broken", outcome.verdict, solution.value(broken));
    }
    Ok(())
}
