//! Small random FlatZinc models, with their solutions by brute force.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;

use crate::predicates::{PREDICATES, holds};

const INTS: usize = 3;
const BOOLS: usize = 3;

/// Where an integer without bounds is cut off.
const CUT: i64 = 1 << 61;

const CHOICES: &str = "input_order first_fail anti_first_fail smallest largest occurrence \
    most_constrained max_regret dom_w_deg";
const DIVISIONS: &str = "indomain_min indomain_max indomain_middle indomain_median \
    indomain_random indomain_split indomain_reverse_split indomain_interval outdomain_min \
    outdomain_max outdomain_median";

#[derive(Clone, Copy)]
enum Operand {
    Constant(i64),
    /// The integers come first, and then the booleans.
    Var(usize),
}

/// What becomes of an integer that is declared without bounds.
#[derive(Clone, Copy, PartialEq)]
enum Bounds {
    /// Constraints give it some.
    Implied,
    /// It has none, and brute force tries it near zero and near the cuts.
    Missing,
}

/// All the variables are shown, in order.
pub(crate) struct Sample {
    rng: Rng,
    bounds: Bounds,
    /// All but the solve item.
    pub(crate) items: String,
    pub(crate) search: String,
    domains: Vec<Vec<i64>>,
    calls: Vec<(String, Vec<Vec<Operand>>)>,
}

impl Sample {
    pub(crate) fn new(seed: u64) -> Self {
        Self::with(Bounds::Implied, seed)
    }

    /// Its [`solutions`](Self::solutions) are only some of all.
    pub(crate) fn unbounded(seed: u64) -> Self {
        Self::with(Bounds::Missing, seed)
    }

    fn with(bounds: Bounds, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut pick =
            |words: &'static str| rng.choice(words.split_whitespace().collect::<Vec<_>>()).unwrap();
        let search =
            format!("int_search([v2, v0], {}, {}, complete)", pick(CHOICES), pick(DIVISIONS));
        let (items, domains, calls) = Default::default();
        let mut sample = Self { rng, bounds, items, search, domains, calls };
        let bounding: String = (0..INTS).map(|var| sample.declare_int(var)).collect();
        for var in INTS..INTS + BOOLS {
            writeln!(sample.items, "var bool: v{var} :: output_var;").unwrap();
            sample.domains.push(vec![0, 1]);
        }
        for _ in 0..sample.rng.usize(1..=5) {
            sample.constrain();
        }
        sample.items += &bounding;
        sample
    }

    pub(crate) fn solutions(&self) -> BTreeSet<Vec<i64>> {
        let mut assignments = vec![Vec::new()];
        for domain in &self.domains {
            let extend = |start: &Vec<i64>| -> Vec<_> {
                domain.iter().map(|&value| [&start[..], &[value]].concat()).collect()
            };
            assignments = assignments.iter().flat_map(extend).collect();
        }
        assignments.into_iter().filter(|values| self.accepts(values)).collect()
    }

    fn accepts(&self, values: &[i64]) -> bool {
        let value = |operand: &Operand| match *operand {
            Operand::Constant(value) => i128::from(value),
            Operand::Var(var) => i128::from(values[var]),
        };
        self.calls.iter().all(|(name, arguments)| {
            let lists = arguments.iter().map(|list| list.iter().map(value).collect());
            holds(name, &lists.collect::<Vec<_>>())
        })
    }

    /// Returns the constraints that stand in for a domain, if it is declared without one.
    fn declare_int(&mut self, var: usize) -> String {
        if self.bounds == Bounds::Missing && (var == 1 || self.rng.bool()) {
            writeln!(self.items, "var int: v{var} :: output_var;").unwrap();
            let magnitudes = [1, 2, 3, CUT, CUT + 1, CUT + 2, 2 * CUT, 3 * CUT];
            self.domains.push(magnitudes.iter().flat_map(|&it| [-it, it]).chain([0]).collect());
            return String::new();
        }
        let (min, max) = (self.rng.i64(-4..=1), self.rng.i64(1..=4));
        let style = self.rng.u8(..4);
        let is_kept = |&value: &i64| style != 0 || value == max || self.rng.bool();
        let domain: Vec<i64> = (min..=max).filter(is_kept).collect();
        let (declared, bounding) = match style {
            0 => (format!("{{{}}}", listed(&domain)), String::new()),
            1 => (
                "int".into(),
                format!("constraint int_le({min}, v{var});\nconstraint int_le(v{var}, {max});\n"),
            ),
            _ => (format!("{min}..{max}"), String::new()),
        };
        writeln!(self.items, "var {declared}: v{var} :: output_var;").unwrap();
        self.domains.push(domain);
        bounding
    }

    fn constrain(&mut self) {
        // The comparisons come first in the list, and the translation simplifies them the most.
        let among = if self.rng.bool() { 10 } else { PREDICATES.len() };
        let (name, shape, is_reifiable) = PREDICATES[self.rng.usize(..among)];
        let suffix =
            if is_reifiable { ["", "_reif", "_reif", "_imp"][self.rng.usize(..4)] } else { "" };
        let shape = shape.chars().chain((!suffix.is_empty()).then_some('b'));
        let length = self.rng.usize(1..=4);
        let (texts, arguments): (Vec<_>, _) = shape.map(|kind| self.argument(kind, length)).unzip();
        let strength = if self.rng.bool() { " :: domain" } else { "" };
        writeln!(self.items, "constraint {name}{suffix}({}){strength};", listed(&texts)).unwrap();
        self.calls.push((format!("{name}{suffix}"), arguments));
    }

    fn argument(&mut self, kind: char, length: usize) -> (String, Vec<Operand>) {
        let length = if kind == 's' || kind.is_uppercase() { length } else { 1 };
        let (texts, operands): (Vec<_>, _) =
            (0..length).map(|_| self.operand(kind.to_ascii_lowercase())).unzip();
        let text = match kind {
            's' => format!("{{{}}}", listed(&texts)),
            'A'..='Z' => format!("[{}]", listed(&texts)),
            _ => listed(&texts),
        };
        (text, operands)
    }

    fn operand(&mut self, kind: char) -> (String, Operand) {
        let var = |var| (format!("v{var}"), Operand::Var(var));
        match (kind, self.rng.u8(..6)) {
            ('i', 1..) => var(self.rng.usize(..INTS)),
            ('b', 1..) => var(INTS + self.rng.usize(..BOOLS)),
            ('b' | 't', _) => {
                let truth = self.rng.bool();
                (truth.to_string(), Operand::Constant(truth.into()))
            }
            _ => {
                let value: i64 = [-3, -2, -1, -1, -1, 0, 1, 1, 1, 2, 3][self.rng.usize(..11)];
                let is_large = self.bounds == Bounds::Missing && self.rng.u8(..6) == 0;
                let value =
                    if is_large { value.signum() * (CUT + self.rng.i64(-1..=2)) } else { value };
                (value.to_string(), Operand::Constant(value))
            }
        }
    }
}

fn listed(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
