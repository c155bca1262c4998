//! FlatZinc text as data, with every name resolved. Reading takes one pass.

mod expressions;
mod items;
mod lexer;
mod names;

use std::rc::Rc;

use csp_core::Strength;

use crate::Kind;
use crate::set::Set;

pub(crate) use items::parse;

#[derive(Default)]
pub(crate) struct Program<'a> {
    pub(crate) variables: Vec<Variable<'a>>,
    pub(crate) calls: Vec<Call<'a>>,
    pub(crate) shown: Vec<Shown<'a>>,
    pub(crate) solve: Solve<'a>,
}

/// A variable of its own. An alias only narrows the domain of the one that it names.
pub(crate) struct Variable<'a> {
    pub(crate) name: &'a str,
    pub(crate) line: usize,
    pub(crate) kind: Kind,
    /// An end at the limit of `i64` stands for no bound.
    pub(crate) domain: Set,
}

/// A constraint item.
pub(crate) struct Call<'a> {
    pub(crate) predicate: &'a str,
    pub(crate) line: usize,
    pub(crate) arguments: Box<[Value<'a>]>,
    pub(crate) strength: Option<Strength>,
    /// The name that the modeller gave it.
    pub(crate) label: Option<&'a str>,
}

/// A variable or an array that is marked for output.
pub(crate) struct Shown<'a> {
    pub(crate) name: &'a str,
    pub(crate) line: usize,
    pub(crate) kind: Kind,
    pub(crate) index_sets: Vec<(i64, i64)>,
    pub(crate) items: Rc<[Value<'a>]>,
}

#[derive(Default)]
pub(crate) struct Solve<'a> {
    pub(crate) line: usize,
    pub(crate) objective: Option<(Direction, Value<'a>)>,
    pub(crate) annotations: Vec<Value<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Minimize,
    Maximize,
}

#[derive(Clone)]
pub(crate) enum Value<'a> {
    Bool(bool),
    Int(i64),
    Float(f64),
    Set(Rc<Set>),
    /// A place in [`Program::variables`].
    Var(usize),
    Array(Rc<[Value<'a>]>),
    Text(&'a str),
    /// An annotation without arguments.
    Word(&'a str),
    Annotation(Rc<(&'a str, Vec<Value<'a>>)>),
}

impl<'a> Value<'a> {
    /// The value of a constant, with a boolean as 0 or 1.
    pub(crate) fn as_int(&self) -> Option<i64> {
        match *self {
            Value::Int(value) => Some(value),
            Value::Bool(value) => Some(value.into()),
            _ => None,
        }
    }

    pub(crate) fn as_array(&self) -> Option<&[Value<'a>]> {
        if let Value::Array(items) = self { Some(items) } else { None }
    }

    /// The name and the arguments of an annotation.
    pub(crate) fn as_annotation(&self) -> Option<(&'a str, &[Value<'a>])> {
        match self {
            Value::Word(name) => Some((name, &[])),
            Value::Annotation(call) => Some((call.0, &call.1)),
            _ => None,
        }
    }
}
