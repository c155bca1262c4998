//! Singleton consistency (Debruyne and Bessière, 1997): a value stays only if propagation
//! survives assigning it. Each pass costs one propagation for every value.

use super::Budget;
use crate::model::IntVar;
use crate::observe::Source;
use crate::propagate::{Engine, Halt};
use crate::store::Atom;

/// Probes every value of `vars`, again and again until none fails. `refute` applies a removal.
pub(super) fn probe(
    vars: &[IntVar],
    engine: &mut Engine,
    budget: &mut Budget,
    mut refute: impl FnMut(&mut Engine, Atom, &mut Budget) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut removed_any = true;
    while std::mem::take(&mut removed_any) {
        for &x in vars {
            let mut previous = i64::MIN;
            while let Some(value) =
                engine.store.value_above(x, previous).filter(|_| !engine.store.is_fixed(x))
            {
                budget.spend(8).map_err(Halt::Stopped)?;
                let spy = engine.spy.take();
                engine.store.push_level();
                let outcome = engine.assume(x.is(value), budget);
                engine.store.pop_level();
                engine.spy = spy;
                if outcome == Err(Halt::Conflict) {
                    engine.announce(Source::Probe, x.is_not(value));
                    refute(engine, x.is_not(value), budget)?;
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
