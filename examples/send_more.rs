//! SEND + MORE = MONEY: each letter stands for a digit of its own, and no word starts with 0.
//!
//!     cargo run --release --example send_more

use csp_core::{Model, ModelError, all_different};

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let letters @ [s, e, n, d, m, o, r, y] = [(); 8].map(|()| model.int_var(0..=9));
    let send = model.define(1000 * s + 100 * e + 10 * n + d);
    let more = model.define(1000 * m + 100 * o + 10 * r + e);
    let money = model.define(10000 * m + 1000 * o + 100 * n + 10 * e + y);
    model.require(all_different(letters));
    model.require(s.at_least(1) & m.at_least(1));
    model.require((send + more).equals(money));

    for solution in model.solver()?.solutions() {
        let [send, more, money] = [send, more, money].map(|word| solution.value(word));
        println!("{send} + {more} = {money}");
    }
    Ok(())
}
