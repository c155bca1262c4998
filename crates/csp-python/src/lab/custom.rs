//! Constraints whose meaning and propagator are Python functions.

use std::sync::Arc;

use csp_core::{
    Atom, Binary, Conflict, Constraint, Context, Definition, Domains, Event, IntVar, Post,
    Propagator, Reason, Setup, unexplained,
};
use pyo3::prelude::*;

use super::domains::{Access, Visible, with_context};
use crate::modelling::reader::Reader;
use crate::python::callback::Callback;
use crate::python::errors::{self, wrong_type};
use crate::python::{Object, plain};

/// A call into Python in the engine's steps of work, which decide how often it looks at its limits.
const STEPS_PER_CALL: usize = 4096;

/// A constraint of your own on `vars`.
///
/// `holds(values)` is its plain meaning, on a list with one value for each variable.
/// `narrow(cx)` gets a `Context` whenever one of them changes as `wake_on` says: `"domain"`,
/// `"bounds"` or `"fixed"`. It may remove as little as it likes, since `holds` has the last word.
#[pyfunction]
#[pyo3(signature = (vars, holds, narrow = None, *, wake_on = None))]
pub(crate) fn custom<'py>(
    vars: &Object<'py>,
    holds: &Object,
    narrow: Option<&Object>,
    wake_on: Option<&Object>,
) -> PyResult<Object<'py>> {
    let mut read = Reader::new(vars.py());
    let vars = read.vars(vars)?;
    read.origin.calls_python = true;
    let events = [("domain", Event::Domain), ("bounds", Event::Bounds), ("fixed", Event::Fixed)];
    let scope = Some(vars.iter().map(|x| x.is(0).var()).collect());
    let custom = Custom {
        vars: vars.into(),
        visible: Arc::new(Visible { origin: read.origin.clone(), scope }),
        holds: Callback::new(holds)?,
        narrow: narrow.map(Callback::new).transpose()?,
        event: wake_on.map_or(Ok(Event::Domain), |name| plain::choice(name, &events))?,
    };
    read.finish(Constraint::new(custom))
}

/// The constraint that `allows(x, y)` is true, kept arc consistent. Each call counts as a check.
#[pyfunction]
pub(crate) fn binary<'py>(x: &Object<'py>, y: &Object, allows: &Object) -> PyResult<Object<'py>> {
    let (mut read, allows) = (Reader::new(x.py()), Callback::new(allows)?);
    let allows = move |a, b| allows.run(|allows| verdict(&allows.call1((a, b))?));
    let binary = Binary::new(read.var(x)?, read.var(y)?, allows);
    read.origin.calls_python = true;
    read.finish(Constraint::from(binary))
}

/// A missing `return` would otherwise read as "no solution".
fn verdict(answer: &Object) -> PyResult<bool> {
    if answer.is_none() {
        return Err(wrong_type("True or False from the constraint's function", answer));
    }
    answer.is_truthy()
}

#[derive(Clone)]
struct Custom {
    vars: Arc<[IntVar]>,
    visible: Arc<Visible>,
    holds: Callback,
    narrow: Option<Callback>,
    event: Event,
}

impl Definition for Custom {
    fn kind(&self) -> &'static str {
        "custom"
    }

    fn scope(&self) -> &[IntVar] {
        &self.vars
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.holds.run(|holds| verdict(&holds.call1((values,))?))
    }

    fn post(&self, post: &mut Post) {
        post.add(self.clone());
    }
}

impl Propagator for Custom {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars[..], self.event);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        if cx.should_stop(STEPS_PER_CALL) {
            return Ok(());
        }
        if let Some(narrow) = &self.narrow {
            let mut run = Run { cx: &mut *cx, outcome: Ok(()) };
            let raised_conflict = narrow.run(|narrow| {
                let py = narrow.py();
                match with_context(py, &mut run, &self.visible, |cx| narrow.call1((cx,))) {
                    Err(error) if error.is_instance_of::<errors::Conflict>(py) => Ok(true),
                    Ok(answer) if answer.extract::<bool>().is_ok_and(|it| !it) => {
                        Err(wrong_type("None from a propagator (to fail, call `fail`)", &answer))
                    }
                    other => other.map(|_| false),
                }
            });
            if raised_conflict {
                run.conclude(None, None);
            }
            run.outcome?;
        }
        let values: Option<Vec<i64>> = self.vars.iter().map(|&x| cx.value(x)).collect();
        match values {
            Some(values) if !self.holds(&values) => Err(cx.fail(unexplained)),
            _ => Ok(()),
        }
    }
}

/// One run of a propagator. It keeps a conflict, so Python cannot lose one by catching it.
struct Run<'a, C> {
    cx: &'a mut C,
    outcome: Result<(), Conflict>,
}

impl<C: Context> Access for Run<'_, C> {
    fn domains(&self) -> &Domains {
        self.cx
    }

    fn conclude(&mut self, atom: Option<Atom>, reason: Option<&[Atom]>) -> bool {
        let explain = |why: &mut Reason| match reason {
            Some(atoms) => atoms.iter().for_each(|&atom| why.push(atom)),
            None => unexplained(why),
        };
        if self.outcome.is_ok() {
            self.outcome = match atom {
                Some(atom) => self.cx.enforce(atom, explain),
                None => Err(self.cx.fail(explain)),
            };
        }
        self.outcome.is_ok()
    }
}
