//! Turns constraints into nodes.
//!
//! The arithmetic wraps round, and a division by zero gives zero. So the graph only guides a
//! search, and the model's definitions decide what is a solution.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::{Dataflow, Function, Input, Node, definitions};
use crate::constraints::Form;
use crate::model::{Constraint, Expr, Model, Objective, Operation, Sense};
use crate::store::Domains;
use crate::vars::{Atom, IntVar, Relation};

/// A weighted sum of nodes, plus a constant. It becomes a node only where one is needed.
#[derive(Clone, Default)]
struct Affine {
    terms: SmallVec<[(u32, i64); 2]>,
    constant: i64,
}

impl Affine {
    fn of(node: u32) -> Self {
        Self { terms: [(node, 1)].into_iter().collect(), constant: 0 }
    }

    fn plus(mut self, factor: i64, other: Affine) -> Self {
        self.terms.extend(other.terms.iter().map(|&(node, it)| (node, it.wrapping_mul(factor))));
        self.constant = self.constant.wrapping_add(other.constant.wrapping_mul(factor));
        self
    }

    /// `factor · self + constant`.
    fn mapped(self, factor: i64, constant: i64) -> Self {
        Self { constant, ..Self::default() }.plus(factor, self)
    }

    fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { self.mapped(-1, 1) } else { self }
    }
}

struct Builder<'a> {
    graph: Dataflow,
    root: &'a Domains,
    vars: Vec<Option<Affine>>,
    /// The nodes that compare a node with a value, by that node, the value and whether it is `=`.
    comparisons: HashMap<(u32, i64, bool), u32>,
}

impl Dataflow {
    /// `root` has the domains of the model's variables, and may have more.
    pub(crate) fn new(model: &Model, objective: Option<Objective>, root: &Domains) -> Self {
        let vars = vec![None; model.variables().count()];
        let mut builder =
            Builder { graph: Self::default(), root, vars, comparisons: HashMap::new() };
        builder.graph.nodes.push(Node::default());
        let constraints = definitions::in_order(model, root);
        let mut is_defined = vec![false; builder.vars.len()];
        constraints.iter().filter_map(|it| it.1).for_each(|x| is_defined[x.index()] = true);
        model.variables().filter(|x| !is_defined[x.index()]).for_each(|x| builder.declare(x));
        for (constraint, defined) in constraints {
            match defined {
                Some(x) => builder.define(x, constraint),
                None => builder.require(constraint),
            }
        }
        let cost = objective.map(|it| builder.var(it.var).mapped(it.sign, 0)).unwrap_or_default();
        builder.graph.cost = builder.add(Function::Sum(cost.constant), cost.terms.to_vec());
        builder.finish()
    }
}

impl Builder<'_> {
    fn declare(&mut self, var: IntVar) {
        let value = match self.root.value(var) {
            Some(constant) => Affine { constant, ..Affine::default() },
            None => {
                let node = self.add(Function::Input(self.graph.inputs.len() as u32), Vec::new());
                self.graph.inputs.push(Input { var, node, is_label: false });
                Affine::of(node)
            }
        };
        self.vars[var.index()] = Some(value);
    }

    fn define(&mut self, x: IntVar, constraint: &Constraint) {
        let (min, max) = (self.root.min(x), self.root.max(x));
        let value = match Form::of(constraint) {
            Form::Iff(sides) => {
                let own = sides
                    .iter()
                    .position(|side| side.scope().first().is_some_and(|it| it.id == x.id));
                let own = own.expect("one side is an atom on the variable");
                let atom =
                    sides[own].as_atom().filter(|atom| atom.accepts(min) != atom.accepts(max));
                let Some(atom) = atom else { return self.declare_and_require(x, constraint) };
                let is_high = self.truth(&sides[1 - own]).negated_if(atom.accepts(min));
                self.vars[x.index()] = Some(is_high.mapped(max.wrapping_sub(min), min));
                return;
            }
            Form::Element { array, index, result } => {
                self.element(array, index).mapped(1, result.offset.wrapping_neg())
            }
            Form::Comparison(difference, _) => {
                let sign =
                    difference.terms.iter().find(|term| term.1 == x.id).map_or(1, |term| term.0);
                self.vars[x.index()] = Some(Affine::default());
                self.sum(difference).mapped(-sign, 0)
            }
            _ => return self.declare_and_require(x, constraint),
        };
        let value = if value.terms.len() > 1 { self.materialise(value) } else { value };
        self.allow(value.clone(), min, max);
        let gaps =
            std::iter::successors(self.root.gap_above(x, min), |gap| self.root.gap_above(x, gap.1));
        // An element of constants takes none of the values in the gaps, however many those are.
        if !matches!(Form::of(constraint), Form::Element { .. }) {
            for (first, last) in gaps.collect::<Vec<_>>() {
                let inside = self
                    .at_least(value.clone(), first)
                    .plus(-1, self.at_least(value.clone(), last + 1));
                self.allow(inside, 0, 0);
            }
        }
        self.vars[x.index()] = Some(value);
    }

    fn declare_and_require(&mut self, x: IntVar, constraint: &Constraint) {
        self.declare(x);
        self.require(constraint);
    }

    fn require(&mut self, constraint: &Constraint) {
        let (value, min, max) = match Form::of(constraint) {
            Form::Comparison(difference, Sense::Equal) => (self.sum(difference), 0, 0),
            Form::Comparison(difference, Sense::AtMost) => (self.sum(difference), i64::MIN, 0),
            Form::Comparison(difference, Sense::Above) => (self.sum(difference), 1, i64::MAX),
            Form::Clause(_) | Form::AnyOf(_) => (self.true_parts(constraint).0, 1, i64::MAX),
            Form::Element { array, index, result } => {
                (self.element(array, index).plus(-1, self.var(result)), 0, 0)
            }
            Form::Other => (self.violation(constraint), 0, 0),
            _ => (self.truth(constraint), 1, 1),
        };
        self.allow(value, min, max);
    }

    /// 1 where the constraint holds, and 0 elsewhere.
    fn truth(&mut self, constraint: &Constraint) -> Affine {
        match Form::of(constraint) {
            Form::Atom(atom) => self.atom(atom),
            Form::Comparison(difference, sense) => {
                let sum = self.sum(difference);
                match sense {
                    Sense::Equal | Sense::NotEqual => {
                        self.is(sum, 0).negated_if(sense == Sense::NotEqual)
                    }
                    _ => self.at_least(sum, 1).negated_if(sense == Sense::AtMost),
                }
            }
            Form::Clause(_) | Form::AnyOf(_) | Form::AllOf(_) => {
                let (count, needed) = self.true_parts(constraint);
                self.at_least(count, needed)
            }
            Form::Iff([a, b]) => {
                let difference = self.truth(a).plus(-1, self.truth(b));
                self.is(difference, 0)
            }
            Form::Element { .. } | Form::Other => {
                let violation = self.violation(constraint);
                self.is(violation, 0)
            }
        }
    }

    /// How many parts of a clause or a junction hold, and how many must.
    fn true_parts(&mut self, constraint: &Constraint) -> (Affine, i64) {
        let (atoms, parts, needed): (&[Atom], &[Constraint], _) = match Form::of(constraint) {
            Form::Clause(atoms) => (atoms, &[], 1),
            Form::AnyOf(parts) => (&[], parts, 1),
            Form::AllOf(parts) => (&[], parts, parts.len() as i64),
            _ => unreachable!("it has no parts"),
        };
        let count = atoms.iter().fold(Affine::default(), |sum, &atom| sum.plus(1, self.atom(atom)));
        (parts.iter().fold(count, |sum, part| sum.plus(1, self.truth(part))), needed)
    }

    fn atom(&mut self, atom: Atom) -> Affine {
        let (x, root) = (atom.var(), self.root);
        let (min, max) = (root.min(x), root.max(x));
        if root.is_true(atom) || root.is_false(atom) {
            return Affine::default().negated_if(root.is_true(atom));
        } else if min + 1 == max {
            return self.var(x).mapped(1, -min).negated_if(atom.accepts(min));
        }
        match atom.relation {
            Relation::AtLeast => self.at_least(self.var(x), atom.value),
            Relation::Is => self.is(self.var(x), atom.value),
            _ => self.atom(!atom).negated_if(true),
        }
    }

    fn sum(&mut self, expr: &Expr) -> Affine {
        let mut sum = Affine { constant: expr.constant as i64, ..Affine::default() };
        for &(factor, id) in &expr.terms {
            sum = sum.plus(factor, self.var(IntVar { id, offset: 0 }));
        }
        for (factor, operation) in &expr.operations {
            let value = match operation {
                Operation::Truth(constraint) => self.truth(constraint),
                Operation::Apply(operator, operands) => {
                    let values = operands.iter().map(|operand| self.sum(operand)).collect();
                    self.apply(Function::Apply(*operator), values)
                }
            };
            sum = sum.plus(*factor, value);
        }
        sum
    }

    fn element(&mut self, array: &[IntVar], index: IntVar) -> Affine {
        // A row of a large table is often picked by an index with few values.
        let first = self.root.min(index).clamp(0, array.len() as i64);
        let reach = &array
            [first as usize..(self.root.max(index) + 1).clamp(first, array.len() as i64) as usize];
        self.note_label(index);
        let values = reach.iter().map(|&x| self.var(x)).chain([self.var(index).mapped(1, -first)]);
        self.apply(Function::Element, values.collect())
    }

    fn violation(&mut self, constraint: &Constraint) -> Affine {
        let scope = constraint.scope();
        match constraint.kind() {
            "circuit" | "subcircuit" if !constraint.is_foreign => {
                self.graph.circuits.push(scope.to_vec())
            }
            "routes" if !constraint.is_foreign => {
                self.graph.circuits.push(scope[..scope.len() / 2].to_vec())
            }
            _ => {}
        }
        if !["cumulative", "disjunctive", "diffn", "accumulate"]
            .iter()
            .any(|it| constraint.kind().contains(it))
        {
            scope.iter().for_each(|&x| self.note_label(x));
        }
        let values = scope.iter().map(|&x| self.var(x)).collect();
        let work = 8 * scope.len() + crate::constraints::table_size(constraint) / 2;
        self.apply(Function::Violation(constraint.definition.clone(), work), values)
    }

    fn note_label(&mut self, x: IntVar) {
        if let [(node, _)] = self.var(x).terms[..]
            && let Function::Input(place) = self.graph.nodes[node as usize].function
        {
            self.graph.inputs[place as usize].is_label = true;
        }
    }

    fn var(&self, x: IntVar) -> Affine {
        self.vars[x.index()]
            .clone()
            .expect("definitions come before their uses")
            .mapped(1, x.offset)
    }

    fn is(&mut self, value: Affine, wanted: i64) -> Affine {
        let (node, offset) = self.operand(value);
        self.compare(node, wanted.wrapping_sub(offset), true)
    }

    fn at_least(&mut self, value: Affine, least: i64) -> Affine {
        let (node, offset) = self.operand(value);
        self.compare(node, least.wrapping_sub(offset), false)
    }

    fn compare(&mut self, node: u32, value: i64, is_equality: bool) -> Affine {
        let known = self.comparisons.get(&(node, value, is_equality)).copied();
        let function = if is_equality { Function::Is(value) } else { Function::AtLeast(value) };
        let test = known.unwrap_or_else(|| self.add(function, vec![(node, 0)]));
        self.comparisons.insert((node, value, is_equality), test);
        Affine::of(test)
    }

    fn allow(&mut self, value: Affine, min: i64, max: i64) {
        let (node, offset) = self.operand(value);
        let (min, max) = (min.saturating_sub(offset), max.saturating_sub(offset));
        let allowed = &mut self.graph.nodes[node as usize].allowed;
        *allowed = Some(allowed.map_or((min, max), |(low, high)| (min.max(low), max.min(high))));
    }

    fn apply(&mut self, function: Function, values: Vec<Affine>) -> Affine {
        let operands = values.into_iter().map(|value| self.operand(value)).collect();
        Affine::of(self.add(function, operands))
    }

    fn materialise(&mut self, value: Affine) -> Affine {
        Affine::of(self.add(Function::Sum(value.constant), value.terms.to_vec()))
    }

    /// A node and an offset.
    fn operand(&mut self, value: Affine) -> (u32, i64) {
        match value.terms[..] {
            [] => (0, value.constant),
            [(node, 1)] => (node, value.constant),
            _ => (self.add(Function::Sum(0), value.terms.to_vec()), value.constant),
        }
    }

    fn add(&mut self, function: Function, operands: Vec<(u32, i64)>) -> u32 {
        let nodes = &mut self.graph.nodes;
        let (number, mut height) = (nodes.len() as u32, 0);
        for &(operand, weight) in operands.iter().filter(|it| it.0 != 0) {
            let operand = &mut nodes[operand as usize];
            height = height.max(operand.height + 1);
            match function {
                Function::Is(value) => operand.tests.push((value, number)),
                _ => operand.readers.push((number, weight)),
            }
        }
        nodes.push(Node { function, operands: operands.into(), height, ..Node::default() });
        number
    }

    fn finish(self) -> Dataflow {
        let Self { mut graph, vars, root, .. } = self;
        let single = |value: Affine| {
            value.terms.first().map_or((0, 0, value.constant), |it| (it.0, it.1, value.constant))
        };
        graph.vars = vars.into_iter().map(|value| single(value.unwrap_or_default())).collect();
        graph.nodes[graph.cost as usize].feeds_cost = true;
        for number in (0..graph.nodes.len()).rev() {
            let (operands, [node, ..]) = graph.nodes.split_at_mut(number) else { unreachable!() };
            node.tests.sort_unstable();
            node.operands
                .iter()
                .for_each(|it| operands[it.0 as usize].feeds_cost |= node.feeds_cost);
        }
        for input in &mut graph.inputs {
            input.is_label |=
                root.size(input.var) <= 8 || graph.nodes[input.node as usize].tests.len() > 2;
        }
        graph
    }
}
