//! The zebra puzzle (Life International, 1962): five houses in a row, and who owns the zebra?
//!
//!     cargo run --release --example zebra

use csp_core::{Constraint, IntVar, Model, ModelError, all_different};

/// A variable for each of five things, which says in which house it is. No two share a house.
fn one_a_house(model: &mut Model) -> [IntVar; 5] {
    let houses = [(); 5].map(|()| model.int_var(1..=5));
    model.require(all_different(houses));
    houses
}

fn next_to(a: IntVar, b: IntVar) -> Constraint {
    a.equals(b + 1) | a.equals(b - 1)
}

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let people @ [english, spanish, ukrainian, norwegian, japanese] = one_a_house(&mut model);
    let [red, green, ivory, yellow, blue] = one_a_house(&mut model);
    let [dog, snails, fox, horse, zebra] = one_a_house(&mut model);
    let [coffee, tea, milk, juice, _water] = one_a_house(&mut model);
    let [old_gold, kools, chesterfields, lucky_strike, parliaments] = one_a_house(&mut model);

    for clue in [
        english.equals(red),
        spanish.equals(dog),
        coffee.equals(green),
        ukrainian.equals(tea),
        green.equals(ivory + 1),
        old_gold.equals(snails),
        kools.equals(yellow),
        milk.equals(3),
        norwegian.equals(1),
        next_to(chesterfields, fox),
        next_to(kools, horse),
        lucky_strike.equals(juice),
        japanese.equals(parliaments),
        next_to(norwegian, blue),
    ] {
        model.require(clue);
    }

    let names = ["Englishman", "Spaniard", "Ukrainian", "Norwegian", "Japanese"];
    for solution in model.solver()?.solutions() {
        for (person, name) in people.iter().zip(names) {
            if solution.value(person) == solution.value(zebra) {
                println!("The {name} owns the zebra.");
            }
        }
    }
    Ok(())
}
