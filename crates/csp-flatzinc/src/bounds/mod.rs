//! Finite bounds for variables that are declared without them.
//!
//! The engine's values end at ±2^62, and FlatZinc's integers do not. Where the constraints imply
//! bounds, nothing is lost. Elsewhere a bound is assumed, and a search that ends has then proved
//! nothing about the values beyond it.

mod read;
mod rule;

use std::collections::VecDeque;

use csp_core::MAX_VALUE;

use crate::Error;
use crate::error::quoted;
use crate::set::Set;
use crate::syntax::{Direction, Program, Value};
use rule::{Range, Rule};

/// Short of the engine's limit, so that there is room to add an offset.
const ASSUMED: i64 = MAX_VALUE / 2;

/// How often the rules may be applied, on average. A cycle of them could go on for ever.
const ROUNDS: usize = 64;

/// The bounds that had to be assumed, and the means to tell later whether they did any harm.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assumptions {
    /// Each variable that was cut, with the range that it was left.
    cuts: Vec<(usize, Range)>,
    inference: Inference,
    objective: Option<(Direction, usize)>,
}

/// Gives every variable a domain that the engine can hold.
pub(crate) fn make_finite(program: &mut Program) -> Result<Assumptions, Error> {
    let ranges: Vec<_> = program.variables.iter().map(|x| Range::of(&x.domain)).collect();
    let open: Vec<_> = (0..ranges.len()).filter(|&var| !ranges[var].fits_engine()).collect();
    if open.is_empty() {
        return Ok(Assumptions::default());
    }
    let mut inference = read::inference(program, ranges);
    let is_possible = inference.narrow();
    let mut cuts = Vec::new();
    for var in open {
        let (variable, implied) = (&mut program.variables[var], inference.ranges[var]);
        let is_beyond = |&(first, last): &(i64, i64)| first > MAX_VALUE || last < -MAX_VALUE;
        if variable.domain.runs().iter().any(is_beyond) {
            let cause = format!("{} has values beyond ±2^62", quoted(variable.name));
            return Err(Error::new(variable.line, cause));
        }
        let kept = Range {
            min: if implied.min < -MAX_VALUE { -ASSUMED } else { implied.min },
            max: if implied.max > MAX_VALUE { ASSUMED } else { implied.max },
        };
        let allowed = if is_possible { Set::range(kept.min, kept.max) } else { Set::default() };
        variable.domain = variable.domain.intersection(&allowed);
        if is_possible && kept != implied {
            cuts.push((var, kept));
        }
    }
    if cuts.is_empty() {
        return Ok(Assumptions::default());
    }
    let objective = match program.solve.objective {
        Some((direction, Value::Var(var))) => Some((direction, var)),
        _ => None,
    };
    Ok(Assumptions { cuts, inference, objective })
}

impl Assumptions {
    pub(crate) fn variables(&self) -> impl Iterator<Item = usize> {
        self.cuts.iter().map(|cut| cut.0)
    }

    /// Whether every solution with a better objective than `best` is within the assumed bounds.
    pub(crate) fn cover_better_than(&self, best: i64) -> bool {
        let Some((direction, objective)) = self.objective else { return true };
        let mut inference = self.inference.clone();
        let range = &mut inference.ranges[objective];
        match direction {
            Direction::Minimize => range.max = range.max.min(best - 1),
            Direction::Maximize => range.min = range.min.max(best + 1),
        }
        !inference.narrow()
            || self.cuts.iter().all(|&(var, kept)| kept.includes(inference.ranges[var]))
    }
}

#[derive(Clone, Debug, Default)]
struct Inference {
    /// Those of the variables, and then one for each constant in the rules.
    ranges: Vec<Range>,
    rules: Vec<Rule>,
}

impl Inference {
    /// Applies the rules, in time linear in their size. Returns false if a range becomes empty.
    fn narrow(&mut self) -> bool {
        let mut readers = vec![Vec::new(); self.ranges.len()];
        let mut allowance = 0;
        for (number, rule) in self.rules.iter().enumerate() {
            rule.places().iter().for_each(|&place| readers[place].push(number));
            allowance += ROUNDS * rule.places().len();
        }
        let mut queue: VecDeque<_> = (0..self.rules.len()).collect();
        let mut is_queued = vec![true; self.rules.len()];
        let mut spent = 0;
        while let Some(number) = queue.pop_front().filter(|_| spent <= allowance) {
            is_queued[number] = false;
            spent += self.rules[number].places().len();
            for (place, implied) in self.rules[number].implied(&self.ranges) {
                let narrowed = self.ranges[place].meet(implied);
                if std::mem::replace(&mut self.ranges[place], narrowed) == narrowed {
                    continue;
                }
                if narrowed.is_empty() {
                    return false;
                }
                spent += readers[place].len();
                let idle = |&&reader: &&usize| !std::mem::replace(&mut is_queued[reader], true);
                queue.extend(readers[place].iter().filter(idle));
            }
        }
        !self.ranges.iter().any(|range| range.is_empty())
    }
}
