//! Element as clauses, where the array or the result is constant.

use crate::IntVar;
use crate::model::ClauseWriter;

pub(super) fn write(array: &[IntVar], index: IntVar, result: IntVar, out: &mut ClauseWriter) {
    let places: Vec<i64> = out.values(index).collect();
    let item = |place: i64| array[place as usize];
    if let Some(value) = out.value(result) {
        if out.allows(2 * places.len()) {
            places.iter().for_each(|&place| out.implies(index.is(place), [item(place).is(value)]));
        }
        return;
    }
    let constants = places.iter().map(|&place| Some((out.value(item(place))?, place)));
    let Some(mut constants) = constants.collect::<Option<Vec<_>>>() else { return };
    if !out.allows(4 * places.len()) {
        return;
    }
    constants.sort_unstable();
    for equal in constants.chunk_by(|a, b| a.0 == b.0) {
        let outcome = result.is(equal[0].0);
        equal.iter().for_each(|&(_, place)| out.implies(index.is(place), [outcome]));
        out.implies(outcome, equal.iter().map(|&(_, place)| index.is(place)));
    }
}
