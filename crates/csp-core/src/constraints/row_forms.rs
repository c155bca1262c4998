//! The linear rows that stand for built-in constraints in the relaxation. Each function is called
//! where the constraint is posted.

use std::collections::BTreeMap;

use crate::model::{Factor, Operator, RowWriter, Sense};
use crate::{Atom, IntVar, Post};

/// The result is the sum of the items, each times the truth of its place.
pub(super) fn element(array: &[IntVar], index: IntVar, result: IntVar, post: &mut Post) {
    let places = post.values(index).take_while(|&place| place < array.len() as i64);
    let items: Vec<(i64, IntVar)> =
        places.filter_map(|it| Some((it, *array.get(it as usize)?))).collect();
    // Times that are passed from one item to the next can form a cycle.
    let is_noted = items.len() <= 256 && post.word_origin(result).is_none();
    for &(place, item) in items.iter().filter(|_| is_noted) {
        post.under(index.is(place), |post| post.note_difference(item, result, Sense::Equal));
    }
    post.offer_rows(move |out| {
        let items: Vec<_> = items.iter().filter(|it| out.contains(index, it.0)).collect();
        let bound = |sign: i64, out: &RowWriter| {
            let end = |item| if sign > 0 { out.min(item) } else { -out.max(item) };
            items
                .iter()
                .map(|&&(place, item)| (end(item), Factor::Atom(index.is(place))))
                .chain([(-sign, Factor::Var(result))])
                .collect::<Vec<_>>()
        };
        if items.iter().all(|it| out.is_fixed(it.1)) {
            return out.row(bound(1, out), Sense::Equal, 0);
        }
        [1, -1].into_iter().for_each(|sign| out.row(bound(sign, out), Sense::AtMost, 0));
        for &&(place, item) in items.iter() {
            if is_noted && !out.is_fixed(item) {
                continue;
            }
            out.row_under(
                &[index.is(place)],
                [(1, Factor::Var(item)), (-1, Factor::Var(result))],
                Sense::Equal,
                0,
            );
        }
    });
}

/// Each value but an exempt one is taken at most once.
pub(crate) fn write_distinct(vars: &[IntVar], exempt: Option<i64>, out: &mut RowWriter) {
    if !out.allows_values_of(vars) {
        return;
    }
    let mut takers: BTreeMap<i64, Vec<_>> = BTreeMap::new();
    let is_dense = |x: &&IntVar| out.size(**x) <= 4 * vars.len() as u64;
    for &x in vars.iter().filter(is_dense) {
        out.values(x).for_each(|value| {
            takers.entry(value).or_default().push((1, Factor::Atom(x.is(value))))
        });
    }
    let is_permutation =
        exempt.is_none() && takers.len() == vars.len() && vars.iter().all(|x| is_dense(&x));
    exempt.and_then(|value| takers.remove(&value));
    for terms in takers.into_values() {
        out.row(terms, if is_permutation { Sense::Equal } else { Sense::AtMost }, 1);
    }
}

/// `forward[i] = j` is as true as `backward[j] = i`.
pub(super) fn inverse(vars: Vec<IntVar>, post: &mut Post) {
    post.offer_rows(move |out| {
        let (forward, backward) = vars.split_at(vars.len() / 2);
        for (&x, from) in forward.iter().zip(0..).filter(|_| vars.len() < 1 << 9) {
            for (&y, to) in backward.iter().zip(0..) {
                out.row(
                    [(1, Factor::Atom(x.is(to))), (-1, Factor::Atom(y.is(from)))],
                    Sense::Equal,
                    0,
                );
            }
        }
    });
}

pub(super) fn circuit(successors: &[IntVar], post: &mut Post) {
    let successors = successors.to_vec();
    post.offer_rows(move |out| {
        if out.allows_values_of(&successors) {
            out.circuits.push(successors.clone());
        }
    });
}

/// The tasks inside a window of time need no more energy than it has. Each is given by its start,
/// duration, presence and demand.
pub(super) fn cumulative(
    users: Vec<(IntVar, IntVar, Atom, IntVar)>,
    capacity: IntVar,
    post: &mut Post,
) {
    const MOST_ENDS: usize = 12;
    post.offer_rows(move |out| {
        let area = |&(start, duration, presence, demand): &(IntVar, IntVar, Atom, IntVar)| {
            let length = out.min(duration).max(0);
            let window =
                (i128::from(out.min(start)), i128::from(out.max(start)) + i128::from(length));
            let if_present =
                || Some((length.checked_mul(out.min(demand).max(0))?, Factor::Atom(presence)));
            Some((
                window,
                if out.is_true(presence) { (length, Factor::Var(demand)) } else { if_present()? },
            ))
        };
        let areas: Vec<_> = users.iter().filter_map(area).collect();
        let (mut starts, mut ends): (Vec<_>, Vec<_>) = areas.iter().map(|it| it.0).unzip();
        starts.sort_unstable();
        ends.sort_unstable_by(|a, b| b.cmp(a));
        for times in [&mut starts, &mut ends] {
            times.dedup();
            *times = times.iter().copied().step_by(times.len() / MOST_ENDS + 1).collect();
        }
        for (&start, &end) in
            starts.iter().flat_map(|start| ends.iter().map(move |end| (start, end)))
        {
            let Some(length) = i64::try_from(end - start).ok().filter(|&it| it > 0) else {
                continue;
            };
            let inside = areas.iter().filter(|it| start <= it.0.0 && it.0.1 <= end);
            let terms: Vec<_> = inside.map(|it| it.1).collect();
            if terms.iter().any(|it| it.0 > 0) {
                out.row(
                    terms.into_iter().chain([(-length, Factor::Var(capacity))]),
                    Sense::AtMost,
                    0,
                );
            }
        }
    });
}

/// Each bin's load is the weight of the items in it.
pub(super) fn bin_packing(
    bins: Vec<IntVar>,
    weights: Vec<i64>,
    loads: Vec<IntVar>,
    post: &mut Post,
) {
    post.offer_rows(move |out| {
        for (&load, bin) in loads.iter().zip(0..).filter(|_| bins.len() * loads.len() < 1 << 20) {
            let items =
                bins.iter().zip(&weights).map(|(x, &weight)| (weight, Factor::Atom(x.is(bin))));
            out.row(items.chain([(-1, Factor::Var(load))]), Sense::Equal, 0);
        }
    });
}

/// Each value is taken as often as its count says.
pub(super) fn counts(vars: Vec<IntVar>, counts: Vec<(i64, IntVar)>, post: &mut Post) {
    post.offer_rows(move |out| {
        for &(value, count) in counts.iter().filter(|_| vars.len() * counts.len() < 1 << 20) {
            out.row(
                vars.iter()
                    .map(|x| (1, Factor::Atom(x.is(value))))
                    .chain([(-1, Factor::Var(count))]),
                Sense::Equal,
                0,
            );
        }
    });
}

/// `z = |x|` lies above `x` and `−x`, and `z = x · y` within McCormick's (1976) four planes.
pub(super) fn operation(operator: Operator, [x, y, z]: [IntVar; 3], post: &mut Post) {
    match operator {
        Operator::Abs => post.offer_rows(move |out| {
            [1, -1].into_iter().for_each(|sign| {
                out.row([(sign, Factor::Var(x)), (-1, Factor::Var(z))], Sense::AtMost, 0)
            });
        }),
        Operator::Product => post.offer_rows(move |out| {
            for (a, a_sign) in [(out.min(x), 1), (out.max(x), -1)] {
                for (b, b_sign) in [(out.min(y), 1), (out.max(y), -1)] {
                    let sign = a_sign * b_sign;
                    let terms = [
                        (sign * b, Factor::Var(x)),
                        (sign * a, Factor::Var(y)),
                        (-sign, Factor::Var(z)),
                    ];
                    out.row(terms, Sense::AtMost, i128::from(sign * a) * i128::from(b));
                }
            }
        }),
        _ => {}
    }
}
