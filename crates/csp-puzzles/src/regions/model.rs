//! The rules of the regions puzzle, with a variable for the column of each row's queen.

use csp_core::{Expr, IntVar, Learning, Model, Strategy, Strength, all_different, clause};

use super::Regions;
use crate::{Formulation, Purpose};

pub(super) fn formulate(regions: &Regions, purpose: Purpose) -> Formulation {
    let mut model = Model::new();
    let column = model.int_vars(regions.size(), 0..regions.size());
    model.require(all_different(&column));
    for pair in column.windows(2) {
        model.require(pair[0].differs_from(pair[1] + 1));
        model.require(pair[0].differs_from(pair[1] - 1));
    }
    let region: Vec<IntVar> = regions
        .rows()
        .zip(&column)
        .map(|(row, &column)| region_at(&mut model, row, column))
        .collect();

    let mut strategy = Strategy::new().strength(Strength::Domain);
    if purpose == Purpose::Why {
        for (label, number) in regions.labels.iter().zip(0..) {
            let queens: Expr = region.iter().map(|region| model.reify(region.equals(number))).sum();
            model.require(queens.equals(1).named(format!("region {label}")));
        }
        strategy = strategy.learning(Learning::On);
    } else {
        model.require(all_different(&region));
    }
    Formulation::new(model, column, strategy)
}

/// A variable for the region that `row` has in `column`.
fn region_at(model: &mut Model, row: &[usize], column: IntVar) -> IntVar {
    let region = model.int_var(0..row.len());
    for (&here, place) in row.iter().zip(0..) {
        model.require(clause([column.is_not(place), region.is(here as i64)]));
    }
    for number in 0..row.len() {
        let places = row.iter().zip(0..).filter(|&(&here, _)| here == number);
        model.require(clause(
            places.map(|(_, place)| column.is(place)).chain([region.is_not(number as i64)]),
        ));
    }
    region
}
