//! Write a propagator, check it with the test kit, and compare it with the built-in one.
//!
//!     cargo run --release --example custom_propagator

use csp_core::audit::Audit;
use csp_core::{Constraint, IntVar, Model, Strategy, Strength, all_different, custom};
use csp_lab::{Comparison, Trial};

/// All-different by elimination: a fixed variable takes its value from all the others.
fn distinct(vars: &[IntVar]) -> Constraint {
    let holds = |values: &[i64]| (0..values.len()).all(|i| !values[..i].contains(&values[i]));
    let group = vars.to_vec();
    custom(vars, holds, move |cx| {
        for (place, &x) in group.iter().enumerate() {
            let Some(taken) = cx.value(x) else { continue };
            for &other in group[..place].iter().chain(&group[place + 1..]) {
                cx.enforce(other.is_not(taken))?;
            }
        }
        Ok(())
    })
}

fn eight_queens(differ: fn(&[IntVar]) -> Constraint) -> Trial {
    let mut model = Model::new();
    let column = model.int_vars(8, 0..8);
    for slope in [0, 1, -1] {
        let line: Vec<IntVar> = column.iter().zip(0..).map(|(&c, row)| c + slope * row).collect();
        model.require(differ(&line));
    }
    Trial::new("8 queens", model)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Audit::new(2..=4, distinct).claims(Strength::Value).run()?;
    println!("At the value level, the kit finds no fault.");
    if let Err(fault) = Audit::new(2..=4, distinct).claims(Strength::Domain).run() {
        println!("At the domain level, it finds {fault}\n");
    }

    let built_in = eight_queens(|line| all_different(line));
    let at = |level| built_in.clone().strategy(Strategy::new().strength(level));
    let report = Comparison::new().run([
        eight_queens(distinct).setting("propagator", "distinct"),
        at(Strength::Value).setting("propagator", "built-in, value"),
        at(Strength::Domain).setting("propagator", "built-in, domain"),
    ])?;
    print!("{report}");
    Ok(())
}

#[test]
fn the_propagator_passes_the_kit_and_agrees_with_the_built_in_one() {
    main().unwrap();
}
