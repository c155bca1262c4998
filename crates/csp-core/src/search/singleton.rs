//! Singleton consistency (Debruyne and Bessière, 1997): a value stays only if propagation
//! survives assigning it. Each pass costs one propagation for every value.

use super::Budget;
use crate::model::IntVar;
use crate::propagate::{Engine, Halt};
use crate::store::Atom;

/// Probes every value of `vars`, again and again until none fails. `refute` applies a removal.
pub(super) fn probe(
    vars: &[IntVar],
    engine: &mut Engine,
    budget: &mut Budget,
    mut refute: impl FnMut(Atom, &mut Engine, &mut Budget) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut removed_any = true;
    while std::mem::take(&mut removed_any) {
        for &x in vars {
            let mut previous = i64::MIN;
            while let Some(value) =
                engine.store.value_above(x, previous).filter(|_| !engine.store.is_fixed(x))
            {
                budget.spend(8).map_err(Halt::Stopped)?;
                engine.store.push_level();
                let outcome = engine.assume(x.is(value), budget);
                engine.store.pop_level();
                if outcome == Err(Halt::Conflict) {
                    refute(x.is_not(value), engine, budget)?;
                    removed_any = true;
                } else {
                    outcome?;
                }
                previous = value;
            }
        }
    }
    Ok(())
}
