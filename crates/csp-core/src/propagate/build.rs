//! Turns a model's constraints into an engine's propagators.

use std::ops::Deref;

use smallvec::SmallVec;

use super::engine::{Attached, Watch, Watchers};
use super::queue::Queue;
use super::{Engine, Priority, Propagator, Setup};
use crate::constraints::{Check, Disequalities};
use crate::model::{IntVar, Misuse, Model, ModelError, Strength};
use crate::store::{Atom, Domains, Store};

/// Passed to [`Definition::post`](crate::Definition::post), to add the constraint's propagators.
/// It dereferences to the [`Domains`] at the root.
///
/// ```
/// use csp_core::{Post, Propagator, Strength};
///
/// fn post(cheap: impl Propagator, thorough: impl Propagator, post: &mut Post) {
///     post.add(cheap);
///     if post.strength() >= Some(Strength::Domain) {
///         post.add(thorough);
///     }
/// }
/// ```
pub struct Post<'a> {
    model: &'a Model,
    strength: Option<Strength>,
    store: Store,
    propagators: Vec<Attached>,
    priorities: Vec<Priority>,
    watchers: Vec<Watchers>,
    disequalities: Disequalities,
    refuted: bool,
    misuse: Option<Misuse>,
}

impl Post<'_> {
    /// The strength asked for, or `None` if the constraint may choose.
    pub fn strength(&self) -> Option<Strength> {
        self.strength
    }

    /// Adds a propagator.
    pub fn add(&mut self, mut propagator: impl Propagator) {
        let mut setup = Setup {
            store: &mut self.store,
            watches: SmallVec::new(),
            priority: Priority::default(),
            idempotent: false,
        };
        propagator.attach(&mut setup);
        let Setup { watches, priority, mut idempotent, .. } = setup;

        let id = self.propagators.len() as u32;
        let mut watched = SmallVec::<[IntVar; 2]>::new();
        for (x, event) in watches {
            if !self.admits(x) || self.is_fixed(x) {
                continue;
            }
            let watchers = &mut self.watchers[x.index()];
            watchers.interest.add(event.into());
            match watchers.list.last_mut() {
                Some(watch) if watch.propagator == id => {
                    watch.events.add(event.into());
                    idempotent = false;
                }
                _ => {
                    watchers.list.push(Watch { propagator: id, events: event.into(), priority });
                    watched.push(x);
                }
            }
        }
        let passes = if priority == Priority::Expensive { watched.len() } else { 1 };
        let work = u32::try_from(watched.len().saturating_mul(passes).saturating_add(8))
            .unwrap_or(u32::MAX);
        self.priorities.push(priority);
        self.propagators.push(Attached {
            propagator: Box::new(propagator),
            watched,
            idempotent,
            work,
        });
    }

    /// Makes `atom` true for good. That needs no propagator.
    pub fn enforce(&mut self, atom: Atom) {
        self.refuted |= self.admits(atom.int_var()) && self.store.domains.enforce(atom).is_err();
    }

    /// Records that the constraint can never hold.
    pub fn fail(&mut self) {
        self.refuted = true;
    }

    /// Hands variables that must all differ to the model's shared network of disequalities.
    /// Returns whether it could take them.
    pub(crate) fn try_disequalities(&mut self, vars: &[IntVar]) -> bool {
        self.disequalities.try_add(vars, &self.store)
    }

    fn admits(&mut self, x: IntVar) -> bool {
        self.model.admit(x).inspect_err(|&misuse| self.misuse = Some(misuse)).is_ok()
    }
}

impl Deref for Post<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        &self.store
    }
}

impl Engine {
    /// An engine with every propagator waiting for its first run.
    pub(crate) fn new(
        model: &Model,
        default_strength: Option<Strength>,
    ) -> Result<Self, ModelError> {
        model.validate()?;
        let store = model.store();
        let mut post = Post {
            model,
            strength: None,
            watchers: vec![Watchers::default(); store.var_count()],
            store,
            propagators: Vec::new(),
            priorities: Vec::new(),
            disequalities: Disequalities::default(),
            refuted: false,
            misuse: None,
        };
        for (constraint, number) in model.constraints.iter().zip(1..) {
            post.strength = constraint.strength.or(default_strength);
            match post.strength {
                Some(Strength::Check) => post.add(Check::new(constraint)),
                _ => constraint.definition.post(&mut post),
            }
            if let Some(misuse) = post.misuse {
                return Err(misuse.at(constraint.describe(number)));
            }
        }
        std::mem::take(&mut post.disequalities).post(&mut post);

        let Post { store, propagators, priorities, watchers, refuted, .. } = post;
        let mut queue = Queue::new(propagators.len());
        for (id, priority) in (0..).zip(priorities) {
            queue.push(id, priority);
        }
        Ok(Self { store, propagators, watchers, queue, refuted, culprit: None, propagations: 0 })
    }
}
