//! An odd number of atoms are true. This is what nested equivalences of atoms say.
//!
//! Nothing follows while two are open. Two such are kept in front, so most runs are O(1).

use super::Equivalence;
use crate::model::ClauseWriter;
use crate::{Atom, Conflict, Constraint, Context, Event, Past, Post, Priority, Propagator, Setup};

/// Fewer atoms are as quick in clauses.
const FEWEST_ATOMS: usize = 5;

#[derive(Clone)]
struct Parity(Vec<Atom>);

impl Equivalence {
    /// Posts it as a parity constraint, if it is a large one over variables with two values.
    pub(super) fn try_post_parity(&self, post: &mut Post) -> bool {
        let (mut atoms, mut parts) = (Vec::new(), Vec::from_iter(&self.sides));
        while let Some(part) = parts.pop() {
            match (part.as_atom(), Constraint::downcast::<Equivalence>(part)) {
                (Some(atom), _) if post.size(atom.int_var()) <= 2 => atoms.push(atom),
                (_, Some(inner)) if part.strength.is_none() => parts.extend(&inner.sides),
                _ => return false,
            }
        }
        // Equivalences of n atoms hold where an even number are false.
        let mut is_odd = !atoms.len().is_multiple_of(2);
        is_odd ^= !atoms.iter().filter(|&&atom| post.is_true(atom)).count().is_multiple_of(2);
        atoms.retain(|&atom| !post.is_true(atom) && !post.is_false(atom));
        atoms.sort_by_key(|atom| atom.var.index);
        if atoms.len() < FEWEST_ATOMS
            || atoms.windows(2).any(|it| it[0].var.index == it[1].var.index)
        {
            return false;
        }
        atoms[0] = if is_odd { atoms[0] } else { !atoms[0] };
        post.add(Parity(atoms.clone()));
        post.offer_clauses(move |out| write_clauses(&atoms, out));
        true
    }
}

/// A tree of sums of two, whose inner nodes give the nogoods words for parts of the sum.
fn write_clauses(atoms: &[Atom], out: &mut ClauseWriter) {
    if !out.allows(12 * atoms.len()) {
        return;
    }
    let mut sums = std::collections::VecDeque::from(atoms.to_vec());
    while let Some(a) = sums.pop_front() {
        let Some(b) = sums.pop_front() else { return out.clause([a]) };
        let sum = out.fresh();
        for clause in [[a, b, !sum], [!a, !b, !sum], [!a, b, sum], [a, !b, sum]] {
            out.clause(clause);
        }
        sums.push_back(sum);
    }
}

impl Propagator for Parity {
    fn attach(&mut self, setup: &mut Setup) {
        self.0.iter().for_each(|atom| setup.watch(atom.int_var(), Event::Fixed));
        setup.priority(Priority::Cheap);
        setup.idempotent();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let atoms = &mut self.0[..];
        for front in 0..2 {
            if cx.is_fixed(atoms[front].int_var()) {
                // Searches tend to fix the last variables last.
                let open = atoms[front + 1..].iter().rposition(|it| !cx.is_fixed(it.int_var()));
                let Some(open) = open else {
                    let is_odd = atoms[1..].iter().fold(false, |odd, &it| odd ^ cx.is_true(it));
                    let last = if is_odd { !atoms[0] } else { atoms[0] };
                    return cx.enforce(last, |why| why.later(last.var.index));
                };
                atoms.swap(front, front + 1 + open);
            }
        }
        Ok(())
    }

    fn explain(&self, last: u32, past: &mut Past) {
        for x in self.0.iter().map(|atom| atom.int_var()).filter(|x| x.id.index != last) {
            past.push(x.is(past.min(x)));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::constraints::support::trials::{assert_domain_consistent, assert_sound};
    use crate::{Atom, Constraint};

    fn nested(atoms: &[Atom], split: usize) -> Constraint {
        match atoms.split_at(split % atoms.len().max(2)) {
            _ if atoms.len() == 1 => atoms[0].into(),
            ([], _) => nested(atoms, 1),
            (left, right) => nested(left, split + 1).iff(nested(right, split + 2)),
        }
    }

    #[test]
    fn nested_equivalences_agree_with_brute_force() {
        assert_sound(200, |case| {
            let atoms: Vec<Atom> = (0..case.rng.usize(5..=8)).map(|_| case.switch()).collect();
            let parity = nested(&atoms, case.rng.usize(..9));
            if case.rng.u8(..4) == 0 { parity & !nested(&atoms, 1) } else { parity }
        });
    }

    #[test]
    fn parity_is_domain_consistent() {
        assert_domain_consistent(60, |case| {
            let is_decided = case.rng.bool();
            let last = |_| if is_decided { case.rng.i64(0..=1) } else { 2 };
            let domains = [0; 6].map(last).map(|last| if last == 2 { 0..=1 } else { last..=last });
            let vars = domains.map(|domain| case.model.int_var(domain));
            case.vars.extend(vars);
            nested(&vars.map(|x| x.ge(1)), case.rng.usize(..9))
        });
    }
}
