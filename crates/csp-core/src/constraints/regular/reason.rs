//! Why an automaton has no accepting path: a cut of its layered graph, from which no lost value
//! can be left out (after Gange, Stuckey and Szymanek, 2011).

use smallvec::{SmallVec, smallvec};

use super::automaton::Tables;
use crate::IntVar;
use crate::constraints::support::moment::Moment;

type States = SmallVec<[u64; 4]>;

/// Cites the lost values that block every path, or every path that reads `assumed`, a value at a
/// position.
pub(super) fn explain_no_path(
    automaton: &Tables,
    vars: &[IntVar],
    assumed: Option<(usize, i64)>,
    why: &mut impl Moment,
) {
    let words = automaton.words();
    let finishing = finishing_states(automaton, vars, assumed, why);
    let [mut reached, mut next, mut ignored]: [States; 3] = [(); 3].map(|()| smallvec![0; words]);
    reached[automaton.start / 64] = 1 << (automaton.start % 64);
    let mut blocked = SmallVec::<[i64; 16]>::new();
    for (place, &x) in vars.iter().enumerate() {
        let finishing = &finishing[(place + 1) * words..][..words];
        let mut only = assumed.filter(|&(at, _)| at == place).map(|(_, value)| value);
        blocked.clear();
        if only.is_none() {
            // No reached state can finish, so a value that would let one do so has been lost.
            let symbols = automaton.symbols.iter();
            let harmful = symbols.filter(|s| s.retreat(&reached, finishing, &mut ignored));
            blocked.extend(harmful.map(|symbol| symbol.value));
            only = why.fixed_value(x).filter(|_| blocked.len() > 1);
            match only {
                Some(value) => why.cite(x.is(value)),
                None => blocked.iter().for_each(|&value| why.cite(x.is_not(value))),
            }
        }
        next.fill(0);
        for symbol in &automaton.symbols {
            let is_free = || blocked.binary_search(&symbol.value).is_err();
            if only.map_or_else(is_free, |value| value == symbol.value) {
                symbol.advance(&reached, &mut next);
            }
        }
        std::mem::swap(&mut reached, &mut next);
    }
}

/// For each layer in turn, the states from which the domains lead to an accepting one.
fn finishing_states(
    automaton: &Tables,
    vars: &[IntVar],
    assumed: Option<(usize, i64)>,
    why: &impl Moment,
) -> SmallVec<[u64; 128]> {
    let words = automaton.words();
    let every: States = smallvec![!0; words];
    let mut layers: SmallVec<_> = smallvec![0; (vars.len() + 1) * words];
    for state in &automaton.accepting {
        layers[vars.len() * words + state / 64] |= 1 << (state % 64);
    }
    for (place, &x) in vars.iter().enumerate().rev() {
        let (found, targets) = layers[place * words..].split_at_mut(words);
        for symbol in &automaton.symbols {
            let is_possible = match assumed {
                Some((at, value)) if at == place => value == symbol.value,
                _ => why.had(x, symbol.value),
            };
            if is_possible {
                symbol.retreat(&every, targets, found);
            }
        }
    }
    layers
}
