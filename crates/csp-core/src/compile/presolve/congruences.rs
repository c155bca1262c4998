//! Equations by their divisors: `n = 2a + 4b` makes `n` even, so it clashes with `n = 2c + 1`.

use std::collections::BTreeMap;

use num_integer::Integer;

use crate::model::{Linear, Posted, Row, Sense, Statement, Term};
use crate::store::{Conflict, Domains};
use crate::vars::IntVar;

/// The greatest modulus that is kept.
const LARGEST: i128 = 1 << 40;

/// Moves each variable's bounds to values that its remainders allow.
pub(super) fn tighten(items: &[Posted], domains: &mut Domains) -> Result<(), Conflict> {
    // By variable: (remainder, modulus).
    let mut known: BTreeMap<u32, (i128, i128)> = BTreeMap::new();
    for item in items.iter().filter(|item| item.guards.is_empty()) {
        let Statement::Row(Row { sum, sense: Sense::Equal, .. }) = &item.statement else {
            continue;
        };
        for (x, congruence) in congruences(sum) {
            let old = known.entry(x.id.index).or_insert((0, 1));
            *old = combined(*old, congruence).ok_or(Conflict(()))?;
        }
    }
    for (var, (remainder, modulus)) in known {
        let x = IntVar::at(var);
        let (min, max) = (domains.min(x), domains.max(x));
        domains.enforce(x.ge(min + (remainder - i128::from(min)).rem_euclid(modulus) as i64))?;
        domains.enforce(x.le(max - (i128::from(max) - remainder).rem_euclid(modulus) as i64))?;
    }
    Ok(())
}

/// Each variable whose fellow terms share a divisor, with its remainder by that.
fn congruences(sum: &Linear) -> Vec<(IntVar, (i128, i128))> {
    let mut after = vec![0i64; sum.terms.len() + 1];
    (0..sum.terms.len())
        .rev()
        .for_each(|place| after[place] = after[place + 1].gcd(&sum.terms[place].0));
    let mut before = 0i64;
    let congruence = |(&(coefficient, x), after): (&Term, &i64)| {
        let modulus = i128::from(before.gcd(after));
        before = before.gcd(&coefficient);
        let inverse =
            (2..LARGEST).contains(&modulus).then(|| inverse(coefficient.into(), modulus))??;
        Some((x, (((-sum.constant).rem_euclid(modulus) * inverse).rem_euclid(modulus), modulus)))
    };
    sum.terms.iter().zip(&after[1..]).filter_map(congruence).collect()
}

fn inverse(number: i128, modulus: i128) -> Option<i128> {
    let euclid = number.rem_euclid(modulus).extended_gcd(&modulus);
    (euclid.gcd == 1).then_some(euclid.x)
}

/// Both at once, by the Chinese remainder theorem, or the first if that is too large. `None` if
/// they clash.
fn combined((a, m): (i128, i128), (b, n): (i128, i128)) -> Option<(i128, i128)> {
    let divisor = m.gcd(&n);
    let steps =
        ((b - a) % divisor == 0).then(|| (b - a) / divisor)? * inverse(m / divisor, n / divisor)?;
    let both = (a + m * steps.rem_euclid(n / divisor), m / divisor * n);
    Some(if both.1 < LARGEST { both } else { (a, m) })
}
