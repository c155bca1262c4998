//! The numbers that steer the search. None of them can change an answer, only the time it takes.
//!
//! Work is counted in steps of a few nanoseconds. In a build with the `tuning` feature, the
//! environment can set any parameter: `CSP_TUNING=portfolio.bonus=3,local.sample=8`.

/// Declares a group of parameters, each with its default.
macro_rules! parameters {
    (
        $(#[$group_doc:meta])*
        struct $Group:ident { $($(#[$doc:meta])* $name:ident: $Type:ty = $default:expr,)* }
    ) => {
        $(#[$group_doc])*
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $Group { $($(#[$doc])* pub(crate) $name: $Type,)* }

        impl Default for $Group {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        #[cfg(any(test, feature = "tuning"))]
        impl $crate::tuning::settings::Setting for $Group {
            fn set(&mut self, path: &str, value: &str) -> Option<()> {
                let (name, rest) = path.split_once('.').unwrap_or((path, ""));
                match name {
                    $(stringify!($name) => self.$name.set(rest, value),)*
                    _ => None,
                }
            }
        }
    };
}

mod capacities;
mod local;
mod neighbourhoods;
mod portfolio;
mod relaxation;
mod sequences;
#[cfg(any(test, feature = "tuning"))]
mod settings;
mod tree;

use std::sync::{Arc, LazyLock};

pub(crate) use capacities::Capacities;
pub(crate) use local::LocalTuning;
pub(crate) use neighbourhoods::NeighbourhoodTuning;
pub(crate) use portfolio::{
    BanditTuning, ListingTuning, MeansTuning, PortfolioTuning, RaceTuning, Share,
};
pub(crate) use relaxation::{BranchingTuning, CutTuning, PoolTuning, RelaxationTuning, RunTuning};
pub(crate) use sequences::{Heat, RoutingTuning, SchedulingTuning, SequenceTuning};
pub(crate) use tree::{CoreTuning, FilterTuning, LearningTuning, PresolveTuning, TreeTuning};

parameters! {
    /// Every parameter, by the part of the solver that reads it.
    struct Tuning {
        capacities: Capacities = Capacities::default(),
        tree: TreeTuning = TreeTuning::default(),
        filters: FilterTuning = FilterTuning::default(),
        learning: LearningTuning = LearningTuning::default(),
        presolve: PresolveTuning = PresolveTuning::default(),
        portfolio: PortfolioTuning = PortfolioTuning::default(),
        race: RaceTuning = RaceTuning::default(),
        listing: ListingTuning = ListingTuning::default(),
        cores: CoreTuning = CoreTuning::default(),
        neighbourhoods: NeighbourhoodTuning = NeighbourhoodTuning::default(),
        local: LocalTuning = LocalTuning::default(),
        sequences: SequenceTuning = SequenceTuning::default(),
        relaxation: RelaxationTuning = RelaxationTuning::default(),
    }
}

impl Tuning {
    /// The parameters that every strategy starts with.
    pub(crate) fn standard() -> Arc<Self> {
        static STANDARD: LazyLock<Arc<Tuning>> = LazyLock::new(|| {
            let tuning = Tuning::default();
            #[cfg(feature = "tuning")]
            let tuning = tuning.with_settings(&std::env::var("CSP_TUNING").unwrap_or_default());
            Arc::new(tuning)
        });
        STANDARD.clone()
    }

    /// Sizes so small that the small models of tests reach them.
    #[cfg(test)]
    pub(crate) fn shrink(&mut self) {
        self.capacities = Capacities::TINY;
        self.learning.first_clauses = 8;
        self.learning.clause_growth = 1;
        self.learning.failures_per_vivifying = 1;
        self.learning.vivifying = 1.0;
        self.tree.learning_restart_scale = 2;
        self.filters.first_leaves = 1;
        self.filters.first_leaves_with_learning = 1;
        self.filters.leaves = 1;
        self.filters.shortest_rest = 1;
        self.filters.longest_rest = 2;
        self.listing.remembered_values = 200;
        self.relaxation.pool.fewest_fixed = 1;
        self.relaxation.pool.longest_wait = 2;
        self.relaxation.cuts.tree_share = 1.0;
        self.relaxation.runs.dive_failures = 1;
        self.relaxation.runs.unguided_failures = 1;
        self.relaxation.runs.first_proof_failures = 1.0;
        self.hurry();
    }

    /// Turns so short that a small model reaches every member.
    #[cfg(test)]
    pub(crate) fn hurry(&mut self) {
        self.portfolio.opening = 0;
        self.portfolio.opening_per_unit = 0.01;
        self.portfolio.turn = 20;
        self.race.least_lag = 100;
        self.portfolio.head_start_size = 30;
        self.portfolio.head_start_per_unit = 1;
        self.portfolio.light_turn_per_unit = 0;
        self.sequences.batch = 100;
        self.sequences.trial_moves = 4;
        self.sequences.scheduling.tabu_stretch = 100;
    }
}
