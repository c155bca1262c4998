//! Finds the rules in a program. A constraint that is unknown or malformed here yields none.

use super::Inference;
use super::rule::{Range, Rule};
use crate::syntax::{Call, Program, Value};

pub(super) fn inference(program: &Program, ranges: Vec<Range>) -> Inference {
    let mut inference = Inference { ranges, rules: Vec::new() };
    for call in &program.calls {
        if call.arguments.iter().any(|argument| inference.is_open(argument)) {
            inference.read(call);
        }
    }
    inference
}

impl Inference {
    fn is_open(&self, value: &Value) -> bool {
        match value {
            &Value::Var(var) => !self.ranges[var].fits_engine(),
            Value::Array(items) => items.iter().any(|item| self.is_open(item)),
            _ => false,
        }
    }

    fn read(&mut self, call: &Call) -> Option<()> {
        let rule = match (call.predicate, &call.arguments[..]) {
            ("int_le", [x, y]) => return self.at_most(&[1, -1], [x, y], 0),
            ("int_lt", [x, y]) => return self.at_most(&[1, -1], [x, y], -1),
            ("int_eq" | "bool2int", [x, y]) => return self.equal(&[1, -1], &[x, y], 0),
            ("int_plus", [x, y, z]) => return self.equal(&[1, 1, -1], &[x, y, z], 0),
            ("int_lin_le", [weights, items, limit]) => {
                return self.at_most(&wide(weights)?, items.as_array()?, limit.as_int()?.into());
            }
            ("int_lin_eq" | "bool_lin_eq", [weights, items, total]) => {
                let items: Vec<_> = items.as_array()?.iter().chain([total]).collect();
                return self.equal(&[wide(weights)?, vec![-1]].concat(), &items, 0);
            }
            ("int_max", [x, y, z]) => return self.extremum(1, z, &[x.clone(), y.clone()]),
            ("int_min", [x, y, z]) => return self.extremum(-1, z, &[x.clone(), y.clone()]),
            ("array_int_maximum", [z, items]) => return self.extremum(1, z, items.as_array()?),
            ("array_int_minimum", [z, items]) => return self.extremum(-1, z, items.as_array()?),
            ("int_times", [x, y, z]) => Rule::Product(self.fixed_places([x, y, z])?),
            ("int_pow" | "int_pow_fixed", [x, y, z]) => Rule::Power(self.fixed_places([x, y, z])?),
            ("int_div", [x, y, z]) => Rule::Quotient(self.fixed_places([x, y, z])?),
            ("int_mod", [x, y, z]) => {
                let [x, y, z] = self.fixed_places([x, y, z])?;
                self.rules.push(Rule::NoLarger([z, x]));
                Rule::NoLarger([z, y])
            }
            ("int_abs", [x, z]) => {
                self.at_most(&[-1], [z], 0)?;
                let [x, z] = self.fixed_places([x, z])?;
                self.rules.push(Rule::NoLarger([z, x]));
                Rule::NoLarger([x, z])
            }
            ("set_in", [x, set]) => {
                let (min, max) = set.as_universe()?.bounds().unwrap_or((1, 0));
                return self.between(x, min, max);
            }
            ("set_card", [set, size]) => {
                return self.between(size, 0, set.as_universe()?.size().try_into().ok()?);
            }
            ("array_int_element" | "array_var_int_element", [index, items, result]) => {
                let items = items.as_array()?;
                self.between(index, 1, items.len() as i64)?;
                Rule::OneOf(self.places([result].into_iter().chain(items))?)
            }
            (
                "array_bool_element"
                | "array_var_bool_element"
                | "array_set_element"
                | "array_var_set_element",
                [index, items, _],
            ) => {
                return self.between(index, 1, items.as_array()?.len() as i64);
            }
            ("csp_count", [items, _, total]) | ("csp_nvalue", [items, total]) => {
                return self.between(total, 0, items.as_array()?.len() as i64);
            }
            ("csp_table", [vars, cells]) => {
                let (vars, cells) = (vars.as_array()?, cells.as_array()?);
                for (column, x) in vars.iter().enumerate() {
                    let values = cells.iter().skip(column).step_by(vars.len());
                    let places = self.places([x].into_iter().chain(values))?;
                    self.rules.push(Rule::OneOf(places));
                }
                return Some(());
            }
            _ => return None,
        };
        self.rules.push(rule);
        Some(())
    }

    fn at_most<'v>(
        &mut self,
        weights: &[i128],
        items: impl IntoIterator<Item = &'v Value<'v>>,
        limit: i128,
    ) -> Option<()> {
        let places = self.places(items).filter(|places| places.len() == weights.len())?;
        self.rules.push(Rule::AtMost { weights: weights.to_vec(), places, limit });
        Some(())
    }

    fn equal(&mut self, weights: &[i128], items: &[&Value], total: i128) -> Option<()> {
        let negated: Vec<_> = weights.iter().map(|weight| -weight).collect();
        self.at_most(weights, items.iter().copied(), total)?;
        self.at_most(&negated, items.iter().copied(), -total)
    }

    fn between(&mut self, x: &Value, min: i64, max: i64) -> Option<()> {
        self.at_most(&[-1], [x], -i128::from(min))?;
        self.at_most(&[1], [x], max.into())
    }

    /// `sign` is 1 for a maximum and -1 for a minimum.
    fn extremum(&mut self, sign: i128, result: &Value, items: &[Value]) -> Option<()> {
        items.iter().try_for_each(|item| self.at_most(&[sign, -sign], [item, result], 0))?;
        let places = self.places([result].into_iter().chain(items))?;
        self.rules.push(Rule::OneOf(places));
        Some(())
    }

    fn fixed_places<const N: usize>(&mut self, items: [&Value; N]) -> Option<[usize; N]> {
        self.places(items)?.try_into().ok()
    }

    fn places<'v>(&mut self, items: impl IntoIterator<Item = &'v Value<'v>>) -> Option<Vec<usize>> {
        let place = |item: &Value| {
            if let &Value::Var(var) = item {
                return Some(var);
            }
            let constant = item.as_int()?;
            self.ranges.push(Range { min: constant, max: constant });
            Some(self.ranges.len() - 1)
        };
        items.into_iter().map(place).collect()
    }
}

fn wide(weights: &Value) -> Option<Vec<i128>> {
    weights.as_array()?.iter().map(|weight| weight.as_int().map(i128::from)).collect()
}
