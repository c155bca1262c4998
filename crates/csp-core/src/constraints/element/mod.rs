//! Element: a variable picks one item of an array.
//!
//! Domain consistent (Van Hentenryck and Carillon, 1988), by propagators for short and for long
//! arrays of constants, and one for arrays of variables.

mod clauses;
mod constants;
pub(super) mod matrix;
mod offer;
mod variables;
mod word;

pub use matrix::element_2d;

use crate::model::{Arguments, Global, Kind, Outline, Sense, Slot, arguments};
use std::sync::Arc;

use crate::constraints::support::listed::confine;
use crate::constraints::support::operands::Operands;
use crate::vars::VarId;
use crate::{
    Atom, Constraint, Definition, Factor, IntVar, Items, MAX_VALUE, Model, Operand, Post, Role,
    RowWriter,
};

pub(super) const KINDS: &[Kind] =
    &[Kind { name: "element", build: |it| Ok(element(it.exprs()?, it.expr()?, it.expr()?)) }];

/// The constraint `array[index] = result`, with the index counted from zero. The items may be
/// constants, variables or both.
///
/// It is domain consistent if no variable occurs twice. Below
/// [`Strength::Domain`](crate::Strength::Domain), an array of variables only narrows the bounds of
/// the result.
///
/// ```
/// use csp_core::{Model, element};
///
/// let mut model = Model::new();
/// let (dish, price) = (model.int_var(0..4), model.int_var(0..=10));
/// model.require(element([12, 7, 30, 9], dish, price));
/// assert_eq!(model.solver()?.count().exact(), Some(2));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn element(
    array: impl IntoIterator<Item: Operand>,
    index: impl Operand,
    result: impl Operand,
) -> Constraint {
    Operands::of(array)
        .and([index])
        .and([result])
        .constraint(|it| Global::built_in(Element::new(it)))
}

impl Model {
    /// A variable that equals `array[index]`, by an [`element`].
    ///
    /// ```
    /// let mut model = csp_core::Model::new();
    /// let dish = model.int_var(0..4);
    /// let price = model.element([12, 7, 30, 9], dish);
    /// model.minimize(price);
    /// assert_eq!(model.solver()?.solve().solution.unwrap().value(dish), 1);
    /// # Ok::<(), csp_core::ModelError>(())
    /// ```
    pub fn element(
        &mut self,
        array: impl IntoIterator<Item: Into<IntVar>>,
        index: impl Operand,
    ) -> IntVar {
        let array: Vec<IntVar> = array.into_iter().map(Into::into).collect();
        // A handle that is a mistake is reported with the constraint.
        let bounds = array.iter().filter(|&&x| self.admit(x).is_ok()).filter_map(|&x| {
            self.domain_of(x).bounds().map(|(min, max)| (min + x.offset, max + x.offset))
        });
        let (min, max) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let result = self.int_var(min..=max);
        self.require(element(array, index, result));
        result
    }
}

#[derive(Clone)]
struct Element {
    /// The array, if it has no variable.
    constants: Option<Arc<[i64]>>,
    /// Any other array, and then the index and the result.
    scope: Arc<[IntVar]>,
}

fn parts<T: Copy>(scope: &[T]) -> (&[T], T, T) {
    let (array, &[index, result]) = scope.split_last_chunk().expect("the scope ends in these two");
    (array, index, result)
}

impl Element {
    fn new(operands: Vec<IntVar>) -> Self {
        let (array, index, result) = parts(&operands);
        let is_constant =
            |x: &IntVar| x.id == VarId::ZERO && x.offset.unsigned_abs() <= MAX_VALUE as u64;
        match array.iter().all(is_constant) {
            true => Self {
                constants: Some(array.iter().map(|x| x.offset).collect()),
                scope: [index, result].into(),
            },
            false => Self { constants: None, scope: operands.into() },
        }
    }

    fn items(&self) -> Items<'_> {
        self.constants.as_ref().map_or(Items::Variables(parts(&self.scope).0), Items::Constants)
    }

    fn array(&self) -> Vec<IntVar> {
        (0..).map_while(|place| self.items().get(place)).collect()
    }
}

impl Definition for Element {
    fn kind(&self) -> &'static str {
        "element"
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (array, index, result) = parts(values);
        let array = self.constants.as_deref().unwrap_or(array);
        usize::try_from(index).is_ok_and(|index| array.get(index) == Some(&result))
    }

    fn show(&self, model: &Model) -> String {
        let (_, index, result) = parts(&self.scope);
        format!(
            "element([{}], {})",
            model.show_vars(&self.array()),
            model.show_vars(&[index, result])
        )
    }

    fn reaches_domain_level(&self) -> bool {
        true
    }

    fn post(&self, post: &mut Post) {
        let (array, index, result) = parts(&self.scope);
        let len = self.items().len();
        post.enforce(index.ge(0));
        post.enforce(index.le(len as i64 - 1));
        let places = (0..len as i64).filter(|&place| post.contains(index, place));
        let constants: Option<Vec<_>> =
            places.map(|place| Some((post.value(self.items().get(place)?)?, place))).collect();
        match constants {
            Some(mut items) => {
                items.sort_unstable();
                let mut values: Vec<i64> = items.iter().map(|&(value, _)| value).collect();
                values.dedup();
                confine(result, &values, post);
                if len <= 64 && !items.is_empty() && index.id != result.id {
                    post.add(word::WordLookup::new(&items, len, index, result));
                } else {
                    let least = || array.iter().map(|&x| post.min(x)).collect();
                    let array = self.constants.clone().unwrap_or_else(least);
                    post.add(constants::Lookup::new(array, &items, index, result));
                }
            }
            None => post.add(variables::Selection::new(array, index, result, post)),
        }
        let element = self.clone();
        post.offer_clauses(move |out| clauses::write(&element.array(), index, result, out));
    }

    /// The result is the sum of the items, each times the truth of its place.
    fn rows(&self, out: &mut RowWriter) {
        let (_, index, result) = parts(&self.scope);
        let places = (0..self.items().len() as i64).filter(|&place| out.contains(index, place));
        let items: Vec<(Atom, IntVar)> =
            places.filter_map(|place| Some((index.is(place), self.items().get(place)?))).collect();
        let bound = |sign: i64, out: &RowWriter| {
            let end = |item| if sign > 0 { out.min(item) } else { -out.max(item) };
            let terms = items.iter().map(|&(is_picked, item)| (end(item), Factor::Atom(is_picked)));
            terms.chain([(-sign, Factor::Var(result))]).collect::<Vec<_>>()
        };
        if items.iter().all(|&(_, item)| out.is_fixed(item)) {
            return out.equal(bound(1, out), 0);
        }
        [1, -1].into_iter().for_each(|sign| out.at_most(bound(sign, out), 0));
        for &(is_picked, item) in &items {
            out.row_under(
                &[is_picked],
                vec![(1, item.into()), (-1, result.into())],
                Sense::Equal,
                0,
            );
        }
    }

    fn role(&self) -> Role<'_> {
        let (_, index, result) = parts(&self.scope);
        Role::Lookup { items: self.items(), index, result }
    }

    fn outline(&self) -> Option<Outline> {
        let (_, index, result) = parts(&self.scope);
        let ends = Outline::of_labels(&[index]).with("result", [Slot::Amount(result)]);
        Some(ends.with_amounts(0.., &self.array()))
    }

    fn arguments(&self) -> Option<Arguments> {
        let (_, index, result) = parts(&self.scope);
        arguments!(self.array(), index, result)
    }
}

#[cfg(test)]
mod tests;
