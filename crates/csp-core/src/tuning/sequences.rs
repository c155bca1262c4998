//! The parameters of search on tours, routes and schedules.

parameters! {
    /// A series of anneals. Temperatures are parts of the median rise of a move.
    struct Heat {
        /// At the start of the first.
        hot: f64 = 0.4,
        /// At the end of each.
        cold: f64 = 0.008,
        /// The work of the first, for each stop or task.
        work_per_item: u64 = 20_000,
        /// By how much each is longer than the one before.
        growth: f64 = 2.0,
    }
}

parameters! {
    struct RoutingTuning {
        heat: Heat = Heat::default(),
        /// The near stops beside which a stop is tried.
        neighbours: usize = 24,
        /// The nearest of those, which the small moves try.
        close_neighbours: usize = 8,
        /// The chance that an insertion tries every place.
        full_scan: f64 = 0.02,
        /// The chance that it passes over a place.
        blink: f64 = 0.01,
        /// The mean number of stops that a ruin removes.
        removed: f64 = 10.0,
        /// The most stops in a row that it removes.
        longest_string: usize = 10,
        /// The chance that it spares some stops within a string.
        split: f64 = 0.5,
        /// The chance that it then begins a new route.
        new_route: f64 = 0.05,
        /// The chance that it inserts optional stops that do not pay by themselves.
        forcing: f64 = 0.2,
        /// The share of the work for reversals and exchanges of tails, where ruins have 1.
        reversal: f64 = 0.15,
        /// The same for shifts of a few stops.
        shift: f64 = 0.05,
        /// What the use of a budget costs, as a part of what it would typically earn.
        budget_price: f64 = 0.3,
    }
}

parameters! {
    struct SchedulingTuning {
        /// The work for listing the tasks' modes: at least, and for each unit of the program.
        least_survey: u64 = 20_000_000,
        survey_per_unit: u64 = 200,
        heat: Heat = Heat { hot: 0.2, cold: 0.01, work_per_item: 100_000, growth: 2.0 },
        /// The same where each move is followed by justification.
        justified_heat: Heat = Heat { hot: 0.13, cold: 0.035, work_per_item: 100_000, growth: 2.0 },
        /// What the typical end of a machine counts for beside a makespan.
        balance: f64 = 0.5,
        /// The same for the mean time at which the shared resources are used.
        gravity: f64 = 6.0,
        /// The share of the work for swaps, where shifts have 1.
        swap: f64 = 0.3,
        /// The same for moves of whole jobs.
        job_shift: f64 = 0.5,
        /// The same for changes of a mode.
        mode_change: f64 = 0.5,
        /// The most shifts before one justification.
        shifts_per_justification: usize = 2,
        /// The most modes that one move changes. Within a budget, one must often pay for another.
        changes_per_move: usize = 2,
        /// The least iterations for which tabu search forbids a way back. It may be half as many again.
        tenure: u64 = 6,
        /// The iterations without a gain after which it returns to its best schedule.
        tabu_patience: u32 = 100_000,
        /// The random moves that it then makes.
        kicks: u32 = 6,
        /// The work after which it hands back control.
        tabu_stretch: usize = 50_000,
        /// The most tasks that one of its moves passes.
        longest_move: usize = 24,
    }
}

parameters! {
    struct SequenceTuning {
        routing: RoutingTuning = RoutingTuning::default(),
        scheduling: SchedulingTuning = SchedulingTuning::default(),
        /// The work for which one kind of move is repeated.
        batch: u64 = 10_000,
        /// The moves whose rises set the temperatures.
        trial_moves: usize = 100,
        /// How often a kind of move must keep the other constraints before it goes unchecked.
        probation: u32 = 50,
        /// By how much that grows whenever an unchecked move turns out to have broken one.
        probation_growth: u32 = 8,
        /// The weight of the latest move in a kind's rate of refusals.
        refusal_rate: f64 = 0.05,
        /// The part of its share that is left to a kind whose moves are all refused.
        least_share: f64 = 0.02,
        /// The rate of refusals at which tabu search gives up.
        most_refusals: f64 = 0.5,
        /// The failures within which an engine must complete a sequence.
        completion_failures: u64 = 20,
    }
}
