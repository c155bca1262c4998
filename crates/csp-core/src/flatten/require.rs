//! Requires constraints.
//!
//! A disjunction is a clause over one atom for each part, which implies that part (half
//! reification: Feydy, Somogyi and Stuckey, 2011).

use smallvec::{SmallVec, smallvec};

use super::Flattener;
use super::literals::Test;
use super::numbers::Conditions;
use super::uses::{Need, Part, Use};
use super::whole::Whole;
use crate::constraints::{Parity, Supports};
use crate::model::{
    Constraint, Expr, Function, Global, Guards, Node, Quantifier, Sense, Statement, Strength,
};
use crate::vars::Atom;

/// A constraint that is yet to be required.
struct Duty<'c> {
    node: Use<'c>,
    guards: Guards,
    /// Whether the guard was made for it, so that it is not to be shared further.
    is_chosen: bool,
    is_covered: bool,
}

type Duties<'c> = SmallVec<[Duty<'c>; 2]>;

impl Flattener<'_, '_> {
    /// Requires `constraint` under the current conditions.
    pub(super) fn require(&mut self, constraint: &Constraint) {
        let (guards, strength) = (self.post.guards.clone(), self.post.strength);
        let mut duties = Duties::new();
        self.add_duty(constraint, false, &mut duties);
        while let Some(mut duty) = duties.pop().filter(|_| !self.post.should_stop(0)) {
            if !duty.guards.iter().any(|&guard| self.post.is_false(guard)) {
                duty.guards.retain(|&mut guard| !self.post.is_true(guard));
                self.post.guards = duty.guards;
                self.post.strength = duty.node.strength;
                self.is_covered = duty.is_covered;
                let first = duties.len();
                self.carry_out(duty.node, duty.is_chosen, &mut duties);
                duties[first..].reverse();
            }
        }
        self.post.guards = guards;
        self.post.strength = strength;
    }

    fn duty<'c>(&self, node: Use<'c>, guards: Guards) -> Duty<'c> {
        Duty { node, guards, is_chosen: false, is_covered: self.is_covered }
    }

    fn add_duty<'c>(
        &mut self,
        constraint: &'c Constraint,
        is_flipped: bool,
        duties: &mut Duties<'c>,
    ) {
        match Part::new(constraint, is_flipped, self.post.strength) {
            Part::Node(node) => duties.push(self.duty(node, self.post.guards.clone())),
            Part::Atom(atom)
                if constraint.strength.or(self.post.strength) == Some(Strength::Check) =>
            {
                let whole = Whole::checked(atom.into(), self.post);
                self.post.expand(whole);
            }
            Part::Atom(atom) => self.post.enforce(atom),
        }
    }

    fn carry_out<'c>(&mut self, node: Use<'c>, is_chosen: bool, duties: &mut Duties<'c>) {
        if !is_chosen && self.sharing.is_repeated(node.link) {
            if self.post.is_guarded() {
                let choice = self.choice(node, duties);
                return self.post.enforce(choice);
            } else if !self.sharing.required.insert(node.claim()) {
                return;
            }
        }
        if matches!(node.strength, Some(Strength::Domain | Strength::Singleton)) && !self.is_covered
        {
            self.cover(node);
        }
        match (&**node.link, node.is_negated) {
            (Node::Global(global), false) => self.post.expand(Statement::Global(global.clone())),
            _ if node.strength == Some(Strength::Check) => self.check(node),
            (Node::Global(global), true) => match global.opposite() {
                Some(opposite) => self.post.require(&opposite),
                None => self.check(node),
            },
            (Node::Clause(atoms), false) => self.post.clause(atoms.iter().copied()),
            (Node::Clause(atoms), true) => atoms.iter().for_each(|&atom| self.post.enforce(!atom)),
            (Node::Junction(quantifier, parts), is_negated) => {
                match quantifier.negated_if(is_negated) {
                    Quantifier::All => {
                        parts.iter().for_each(|it| self.add_duty(it, is_negated, duties))
                    }
                    Quantifier::Any => self.require_any(node, duties),
                }
            }
            (Node::Equivalence(sides), _) => self.require_equivalence(node, sides, duties),
            (Node::Comparison(difference, sense), false) if !self.post.is_guarded() => {
                self.require_comparison(node, difference, *sense)
            }
            _ => self.require_test(node),
        }
    }

    /// Makes a node domain consistent where it is small. The parts of a conjunction that is not
    /// get their own chance.
    fn cover(&mut self, node: Use) {
        let quantifier = match &**node.link {
            Node::Junction(quantifier, _) => Some(quantifier.negated_if(node.is_negated)),
            _ => None,
        };
        if quantifier == Some(Quantifier::Any) && self.is_condition_on_another(node) {
            return;
        }
        let is_sure = Supports::post(&node.constraint(), self.post);
        self.is_covered = is_sure || quantifier != Some(Quantifier::All);
    }

    /// Whether a disjunction is an atom that implies a constraint on other variables. The atom
    /// becomes the guard of that one's search, which sees its sums and all-differents.
    fn is_condition_on_another(&self, disjunction: Use) -> bool {
        let (atoms, others) = self.merged_parts(disjunction);
        let ([atom], [other]) = (&atoms[..], &others[..]) else { return false };
        // Under further guards, and in a long chain of implications, the whole is the simpler way.
        !self.post.is_guarded()
            && other.strength == disjunction.strength
            && !self.sharing.is_repeated(other.link)
            && other.link.scope().iter().all(|x| x.id != atom.var)
    }

    fn check(&mut self, node: Use) {
        let whole = Whole::checked(node.constraint(), self.post);
        self.post.expand(whole);
    }

    /// An atom that implies the node, and can be true wherever that holds.
    fn choice<'c>(&mut self, node: Use<'c>, duties: &mut Duties<'c>) -> Atom {
        let is_repeated = self.sharing.is_repeated(node.link);
        if is_repeated {
            let is_required = self.sharing.required.contains(&node.claim());
            let known = self.sharing.choices.get(&node.claim()).copied().or(self.truth_of(node));
            if let Some(known) = is_required.then_some(Atom::TRUE).or(known) {
                return known;
            }
        }
        let choice = self.post.fresh_atom();
        let definition = Statement::Define { var: choice.var(), function: Function::Choice };
        self.post.unguarded(|post, _| post.state(definition));
        self.sharing.choices.extend(is_repeated.then_some((node.claim(), choice)));
        duties.push(Duty { is_chosen: true, ..self.duty(node, smallvec![choice]) });
        choice
    }

    /// The guards join the clause, so that no part ends up under more than one condition.
    fn require_any<'c>(&mut self, junction: Use<'c>, duties: &mut Duties<'c>) {
        let (mut atoms, others) = self.merged_parts(junction);
        atoms.extend(std::mem::take(&mut self.post.guards).into_iter().map(|guard| !guard));
        if atoms.iter().any(|&atom| self.post.is_true(atom)) {
            return;
        }
        atoms.retain(|&atom| !self.post.is_false(atom));
        match (&atoms[..], &others[..]) {
            ([], &[only]) => duties.push(self.duty(only, smallvec![])),
            (&[atom], &[otherwise]) => duties.push(self.duty(otherwise, smallvec![!atom])),
            ([], &[first, second]) if !self.sharing.is_repeated(first.link) => {
                let is_first = self.choice(first, duties);
                duties.push(self.duty(second, smallvec![!is_first]));
            }
            _ => {
                atoms.extend(others.into_iter().map(|part| self.choice(part, duties)));
                self.post.clause(atoms);
            }
        }
    }

    /// The atoms and the other parts of a junction, with those of like junctions inside it.
    pub(super) fn merged_parts<'c>(&self, junction: Use<'c>) -> (Vec<Atom>, Vec<Use<'c>>) {
        let kind = |node: Use| match &**node.link {
            Node::Junction(quantifier, _) => Some(quantifier.negated_if(node.is_negated)),
            Node::Clause(_) => Some(Quantifier::Any.negated_if(node.is_negated)),
            _ => None,
        };
        let (mut atoms, mut others, mut open) = (Vec::new(), Vec::new(), vec![junction]);
        while let Some(node) = open.pop() {
            let is_inner = node.link.address() != junction.link.address();
            let is_alike = kind(node) == kind(junction) && node.strength == junction.strength;
            match &**node.link {
                _ if is_inner && (!is_alike || self.sharing.is_repeated(node.link)) => {
                    others.push(node)
                }
                Node::Clause(own) => {
                    atoms.extend(own.iter().map(|it| it.negated_if(node.is_negated)))
                }
                Node::Junction(_, parts) => {
                    for part in parts.iter().rev() {
                        match Part::new(part, node.is_negated, node.strength) {
                            Part::Atom(atom) => atoms.push(atom),
                            Part::Node(inner) => open.push(inner),
                        }
                    }
                }
                _ => unreachable!("it is a junction"),
            }
        }
        (atoms, others)
    }

    fn require_equivalence<'c>(
        &mut self,
        node: Use<'c>,
        sides: &'c [Constraint; 2],
        duties: &mut Duties<'c>,
    ) {
        if let Some(parity) = self.as_parity(node) {
            return self.post.expand(Statement::Global(Global::built_in(parity)));
        }
        let mut first = Part::new(&sides[0], node.is_negated, node.strength);
        let mut second = Part::new(&sides[1], false, node.strength);
        // The first is the one that the other defines: a boolean, and of two the later.
        let rank = |part: Part| match part {
            Part::Atom(atom) => Some((self.post.size(atom.var()) == 2, atom.var().index())),
            Part::Node(_) => None,
        };
        if rank(second) > rank(first) {
            std::mem::swap(&mut first, &mut second);
        }
        let truth = self.literal(first);
        match second {
            Part::Node(other) if self.post.is_true(truth) || self.post.is_false(truth) => {
                let node =
                    Use { is_negated: other.is_negated != self.post.is_false(truth), ..other };
                duties.push(self.duty(node, self.post.guards.clone()));
            }
            _ if self.post.is_guarded() => {
                let other = self.literal(second);
                self.post.equate(truth, other);
            }
            Part::Node(other) if !self.sharing.is_repeated(other.link) => {
                self.unguarded(other.strength, |this| {
                    this.prepare(this.needs_below(other.need()));
                    this.tie(truth.negated_if(other.is_negated), other.link);
                })
            }
            _ => {
                let of = Box::new(Statement::Clause([self.literal(second)].into()));
                self.post.expand(Statement::Reify { truth, of });
            }
        }
    }

    /// Nested equivalences of many booleans say whether an odd number of them are true.
    fn as_parity(&self, equivalence: Use) -> Option<Parity> {
        let (mut atoms, mut open) = (Vec::new(), SmallVec::<[Use; 4]>::from_slice(&[equivalence]));
        let mut is_odd = true;
        while let Some(node) = open.pop() {
            let Node::Equivalence(sides) = &**node.link else { return None };
            // It holds where its two sides and 1 add up to an odd number, unless it is negated.
            is_odd ^= !node.is_negated;
            for side in &**sides {
                match Part::new(side, false, node.strength) {
                    Part::Atom(atom) if self.post.size(atom.var()) <= 2 => atoms.push(atom),
                    Part::Node(inner)
                        if inner.strength == node.strength
                            && !self.sharing.is_repeated(inner.link) =>
                    {
                        open.push(inner)
                    }
                    _ => return None,
                }
            }
        }
        Parity::if_large(atoms, is_odd, self.post)
    }

    /// For a comparison that always applies, so that its operations must be defined.
    fn require_comparison(&mut self, node: Use, difference: &Expr, sense: Sense) {
        let gathered = self.gather(difference);
        if sense == Sense::Equal && self.try_state_operation(difference, &gathered).is_some() {
            return;
        }
        let need =
            |&(_, link): &(i64, _)| Need { link, strength: node.strength, must_be_defined: true };
        self.prepare(gathered.nodes.iter().map(need).collect());
        let mut conditions = Conditions::new();
        match self.linear(&gathered, difference.constant, &mut conditions) {
            Some(sum) => {
                conditions.into_iter().for_each(|condition| self.post.enforce(condition));
                sum.post(sense, self.post);
            }
            None => {
                let whole = Whole::filtered(node.constraint(), self.post);
                self.post.expand(whole);
            }
        }
    }

    /// For a comparison or a call, which fails where an operand is undefined.
    fn require_test(&mut self, node: Use) {
        let Test { statement, conditions, .. } = self.unguarded(node.strength, |this| {
            this.prepare(this.needs_below(node.need()));
            this.test(node.link)
        });
        if node.is_negated {
            let is_defined = self.unguarded(node.strength, |this| this.conjunction(conditions));
            self.post.under(is_defined, |post| post.expand_opposite(statement));
        } else {
            conditions.into_iter().for_each(|condition| self.post.enforce(condition));
            self.post.expand(statement);
        }
    }
}
