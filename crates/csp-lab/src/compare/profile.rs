//! The work of each constraint.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use csp_core::{Domains, Happening, Model, Observer, Source};

use crate::Trial;
use crate::names::{Names, source_name};

/// The work of the constraints with one name, in an observed search.
///
/// ```
/// use csp_lab::{Comparison, Trial};
///
/// let mut model = csp_core::Model::new();
/// let (die, coin) = (model.int_var(1..=6), model.int_var(1..=2));
/// model.require(die.less_than(coin).named("low"));
/// let report = Comparison::new().profile().run([Trial::new("a die", model)])?;
/// let profile = report.rows()[0].profile.as_ref().unwrap();
/// assert_eq!((profile[0].name.as_str(), profile[0].removed), ("low", 6));
/// # Ok::<(), csp_lab::LabError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConstraintProfile {
    /// The name. What is not a constraint is in brackets, such as `(nogoods)`.
    pub name: String,
    /// The runs of their propagators.
    pub calls: u64,
    /// The values that those removed.
    pub removed: u64,
    /// The runs that found a conflict.
    pub failures: u64,
    /// The time in them.
    pub elapsed: Duration,
}

impl ConstraintProfile {
    pub(super) fn add(&mut self, other: &Self) {
        self.calls += other.calls;
        // Four domains of 2^62 values are enough to overflow.
        self.removed = self.removed.saturating_add(other.removed);
        self.failures += other.failures;
        self.elapsed += other.elapsed;
    }
}

pub(super) struct Profiler {
    constraints: Vec<ConstraintProfile>,
    others: BTreeMap<&'static str, ConstraintProfile>,
}

impl Profiler {
    pub(super) fn new(model: &Model) -> Self {
        let constraints = vec![ConstraintProfile::default(); model.constraints().len()];
        Self { constraints, others: BTreeMap::new() }
    }

    pub(super) fn removed(&self) -> u64 {
        let all = self.constraints.iter().chain(self.others.values());
        all.fold(0, |sum, work| work.removed.saturating_add(sum))
    }

    /// One entry for each name, in the order of the model.
    pub(super) fn by_name(&self, trial: &Trial) -> Vec<ConstraintProfile> {
        let names = Names::of(trial);
        let named = trial.model.constraints().iter().map(|constraint| names.constraint(constraint));
        let others = self.others.iter().map(|(name, work)| (format!("({name})"), work));
        let (mut profile, mut places) = (Vec::new(), HashMap::new());
        for (name, work) in named.zip(&self.constraints).chain(others) {
            let place = *places.entry(name.clone()).or_insert_with(|| {
                profile.push(ConstraintProfile { name, ..Default::default() });
                profile.len() - 1
            });
            profile[place].add(work);
        }
        profile
    }
}

impl Observer for Profiler {
    fn notice(&mut self, happening: Happening, _: &Domains) {
        let Happening::Narrowed { source, removed, failed, elapsed, .. } = happening else {
            return;
        };
        let total = match source {
            Source::Constraint(place) => &mut self.constraints[place],
            other => self.others.entry(source_name(other)).or_default(),
        };
        let (name, failures) = (String::new(), failed.into());
        total.add(&ConstraintProfile { name, calls: 1, removed, failures, elapsed });
    }
}
