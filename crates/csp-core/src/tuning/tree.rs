//! The parameters of the complete searches.

parameters! {
    /// Branching and restarts.
    struct TreeTuning {
        /// The failures in the shortest run of a search that chooses its own order.
        plain_restart_scale: u64 = 100,
        /// The same with learning. A restart loses less where nogoods and activities remain.
        learning_restart_scale: u64 = 40,
        /// Of this much work, one part goes to the runs that follow the user's phases.
        work_per_following: u64 = 4,
        /// A search that is left to the engine decides the hint first, for this many failures.
        failures_for_hint: u64 = 100,
        /// How much of a variable's activity is left after a node of plain search.
        decay_per_node: f64 = 0.999,
        /// The same after a learned conflict.
        decay_per_conflict: f64 = 0.95,
        /// Of this many runs, one decides as the best solution does.
        runs_per_best: u64 = 2,
        /// Branch and bound keeps strictly to the given orders for this many solutions.
        solutions_before_leaps: u64 = 100,
        /// After a solution that took fewer failures, the next is to gain twice as much.
        easy_failures: u64 = 20,
    }
}

parameters! {
    /// The nogoods and their activities.
    struct LearningTuning {
        /// How many learned clauses are allowed at first.
        first_clauses: usize = 4000,
        /// How many more are allowed after each reduction.
        clause_growth: usize = 300,
        /// How much of an atom's activity is left after a conflict.
        activity_decay: f64 = 0.95,
        /// The most literals, and the greatest glue, of a clause that other searches are given.
        longest_shared: usize = 30,
        most_shared_glue: u32 = 4,
        /// The part of the work that goes to shortening learned clauses.
        vivifying: f64 = 0.1,
        /// The failures between two rounds of that.
        failures_per_vivifying: u64 = 1000,
        /// The greatest glue of a clause that is tried.
        most_vivified_glue: u32 = 8,
    }
}

parameters! {
    /// Core-guided search.
    struct CoreTuning {
        /// A term with at most this many values counts as a boolean for each step between them.
        most_rungs: u64 = 64,
        /// But only if its range is this many times as large.
        sparseness: u64 = 2,
        /// The failures after which a probe counts as too bold.
        failures_per_probe: u64 = 200,
        /// By how much such a probe is shortened.
        step_divisor: i64 = 4,
        /// The failures after which it assumes more terms without a solution. Their cores are
        /// easier.
        failures_per_stratum: u64 = 500,
        /// It waits for this many more for each failure so far, since later cores are harder.
        growing_patience: f64 = 0.5,
    }
}

parameters! {
    /// The trying of values in presolve.
    struct PresolveTuning {
        /// The work that it has at first.
        least_work: u64 = 5_000_000,
        /// Its further work for each unit of the program.
        work_per_unit: u64 = 300,
        /// What each value earns that it removes.
        work_per_removal: u64 = 50_000,
        /// The most that it earns in all.
        most_earned: u64 = 150_000_000,
        largest_probed: u64 = 64,
    }
}

parameters! {
    /// When optional filters run. A *leaf* is a failure or a solution.
    struct FilterTuning {
        /// The leaves before their first trial. A shorter search needs no help.
        first_leaves: u64 = 1000,
        /// The same with learning, where a leaf takes far longer.
        first_leaves_with_learning: u64 = 100,
        /// The least leaves from one review to the next.
        leaves: u64 = 32,
        /// How many leaves a success is taken to save in plain search.
        worth: f64 = 4.0,
        /// The same with learning, whose nogoods would soon find some of it.
        worth_with_learning: f64 = 0.5,
        /// The same in a search for a bound.
        worth_for_bounds: f64 = 3.0,
        /// How much of a filter's balance is left after a review.
        memory: f64 = 0.9,
        /// In reviews.
        shortest_rest: u32 = 4,
        longest_rest: u32 = 256,
    }
}
