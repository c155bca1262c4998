//! A constraint from two closures: what it means, and what it removes.

use std::ops::Deref;
use std::sync::Arc;

use crate::vars::int_vars;
use crate::{
    Atom, Conflict, Constraint, Context, Definition, Domains, Event, IntVar, Post, Propagator,
    Setup, unexplained,
};

/// The quickest way to try out a propagator.
///
/// `holds` is the plain meaning, on one value for each of `vars`. `narrow` runs whenever one of
/// them loses a value. It may remove as little as it likes, because `holds` has the last word
/// once all are fixed. It needs no reasons, and works under learning too.
///
/// ```
/// use csp_core::{Model, custom};
///
/// let mut model = Model::new();
/// let (half, whole) = (model.int_var(0..100), model.int_var(0..10));
/// model.require(custom([half, whole], |v| 2 * v[0] == v[1], move |cx| {
///     cx.enforce(half.le(cx.max(whole) / 2))?;
///     cx.enforce(whole.ge(cx.min(half) * 2))
/// }));
/// assert_eq!(model.solver()?.count().exact(), Some(5));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn custom(
    vars: impl IntoIterator<Item: Into<IntVar>>,
    holds: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    narrow: impl Fn(&mut Narrower) -> Result<(), Conflict> + Send + Sync + 'static,
) -> Constraint {
    Constraint::new(Custom {
        vars: int_vars(vars),
        holds: Arc::new(holds),
        narrow: Arc::new(narrow),
    })
}

/// What the closure of [`custom`] works on. It dereferences to the [`Domains`].
pub struct Narrower<'a>(&'a mut dyn AnyContext);

impl Narrower<'_> {
    /// Makes `atom` true.
    pub fn enforce(&mut self, atom: Atom) -> Result<(), Conflict> {
        self.0.enforce_unexplained(atom)
    }

    /// Reports that the domains hold no solution.
    pub fn fail(&mut self) -> Conflict {
        self.0.fail_unexplained()
    }

    /// As [`Context::should_stop`], for a closure that can take long.
    pub fn should_stop(&mut self, steps: usize) -> bool {
        self.0.poll(steps)
    }
}

impl Deref for Narrower<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        self.0.domains()
    }
}

/// A closure cannot be generic over its [`Context`], so it gets this object instead.
trait AnyContext {
    fn domains(&self) -> &Domains;
    fn enforce_unexplained(&mut self, atom: Atom) -> Result<(), Conflict>;
    fn fail_unexplained(&mut self) -> Conflict;
    fn poll(&mut self, steps: usize) -> bool;
}

impl<C: Context> AnyContext for C {
    fn domains(&self) -> &Domains {
        self
    }

    fn enforce_unexplained(&mut self, atom: Atom) -> Result<(), Conflict> {
        self.enforce(atom, unexplained)
    }

    fn fail_unexplained(&mut self) -> Conflict {
        self.fail(unexplained)
    }

    fn poll(&mut self, steps: usize) -> bool {
        self.should_stop(steps)
    }
}

type Holds = dyn Fn(&[i64]) -> bool + Send + Sync;
type Narrow = dyn Fn(&mut Narrower) -> Result<(), Conflict> + Send + Sync;

#[derive(Clone)]
struct Custom {
    vars: Vec<IntVar>,
    holds: Arc<Holds>,
    narrow: Arc<Narrow>,
}

impl Definition for Custom {
    fn kind(&self) -> &'static str {
        "custom"
    }

    fn scope(&self) -> &[IntVar] {
        &self.vars
    }

    fn holds(&self, values: &[i64]) -> bool {
        (self.holds)(values)
    }

    fn post(&self, post: &mut Post) {
        post.add(self.clone());
    }
}

impl Propagator for Custom {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars, Event::Domain);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        (self.narrow)(&mut Narrower(cx))?;
        let values: Option<smallvec::SmallVec<[i64; 8]>> =
            self.vars.iter().map(|&x| cx.value(x)).collect();
        match values {
            Some(values) if !(self.holds)(&values) => Err(cx.fail(unexplained)),
            _ => Ok(()),
        }
    }
}
