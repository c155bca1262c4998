//! How searches that take turns share the work.

use crate::portable::pow;

parameters! {
    /// How a choice among several ways to search follows their gains.
    struct BanditTuning {
        /// What the arms that gain share among them, beside their priors.
        bonus: f64 = 1.0,
        /// "Lately" is about the last this-many-th part of all the work.
        memory: f64 = 6.0,
        /// Each arm counts as having done this part of that, so that one lucky turn is no trend.
        least_work: f64 = 0.02,
    }
}

impl BanditTuning {
    pub(super) fn with_bonus(bonus: f64) -> Self {
        Self { bonus, ..Self::default() }
    }
}

parameters! {
    /// A member's share of the work, beside its part of the bonus. The lead has 1.
    struct Share {
        /// What it always has.
        base: f64 = 0.0,
        /// What it has until it has had the work to show what it can do.
        youth: f64 = 0.0,
        /// What it has if it has closed the whole gap from the side of the bound.
        promise: f64 = 0.0,
        /// What it has if it finds all the solutions of a long search.
        credit: f64 = 0.0,
        /// What it has if the relaxation has closed nearly all of the gap, and little is left.
        closing: f64 = 0.0,
        /// What it has while it is young, if the model is all linear rows.
        linear: f64 = 0.0,
    }
}

parameters! {
    /// Plain search gets much while the whole search is young, and if it seems about to finish.
    struct PlainShare {
        /// What it always has.
        base: f64 = 0.02,
        /// What it has at first.
        early: f64 = 0.15,
        /// The work in all after which half of that is left.
        half_life: f64 = 3e8,
        /// What it has beside that if it is about to finish.
        near_end: f64 = 1.0,
        /// It has half of that if it needs this many times the work so far.
        nearness: f64 = 3.0,
    }
}

impl PlainShare {
    /// It seems to need `work_left` more.
    pub(crate) fn after(&self, all_work: f64, work_left: f64) -> f64 {
        let hope = 1.0 / (1.0 + (work_left / (self.nearness * all_work.max(1.0))).powi(2));
        self.base + self.early / (1.0 + all_work / self.half_life) + self.near_end * hope
    }
}

parameters! {
    /// The further share of search on sequences, while it finds the best solutions of a model that
    /// is too large to prove.
    struct Streak {
        /// What it has at most.
        most: f64 = 14.0,
        /// That fades as the part of all the work that came before its latest solution, to this power.
        fading: f64 = 0.7,
        /// The stops or tasks at which it has half of that.
        large: f64 = 60.0,
        /// How sharply it sets in there.
        steepness: i32 = 4,
    }
}

impl Streak {
    pub(crate) fn share(&self, recency: f64, credit: f64, items: usize) -> f64 {
        let size = (items as f64 / self.large).powi(self.steepness);
        self.most * pow(recency, self.fading) * credit * size / (1.0 + size)
    }
}

parameters! {
    /// The memory for engines, while search on sequences has a solution without them.
    struct MeansTuning {
        /// About what one copy of the model takes, for each pair of stops or tasks.
        bytes_per_pair: u64 = 400,
        /// The copies that the first engine needs.
        first_copies: u64 = 4,
        /// What may be taken at once.
        free_bytes: u64 = 100 << 20,
        /// The work that earns one more byte.
        work_per_byte: u64 = 40,
    }
}

parameters! {
    /// The default search for one solution or the best. A *unit* is a term or atom of the program.
    struct PortfolioTuning {
        /// The units from which a first solution is built before the opening, if the model has
        /// sequences or graphs.
        head_start_size: u64 = 1000,
        /// The work for that, for each unit.
        head_start_per_unit: u64 = 100,
        /// Its further work for each pair of stops or tasks, until there is a solution. Building
        /// an engine takes about as long.
        head_start_per_pair: u64 = 2000,
        means: MeansTuning = MeansTuning::default(),
        /// The least work of the opening: about a twentieth of a second.
        opening: u64 = 15_000_000,
        /// Its further work for each unit.
        opening_per_unit: f64 = 150.0,
        /// Presolve must change this part of the units to be worth the opening's nogoods.
        worthwhile_change: f64 = 0.2,
        /// About the work of building a member, for each unit.
        building_per_unit: u64 = 40,
        /// The part of that for which a member waits before it is built.
        wait_before_building: f64 = 0.25,
        /// The work of the shortest turn.
        turn: u64 = 300_000,
        /// The shortest turn on sequences, for each unit. It ends with a check of the whole model.
        light_turn_per_unit: u64 = 50,
        /// A turn grows to one in this many of all the work so far.
        turns: u64 = 100,
        /// But to no more than this many of the shortest.
        longest_turn: u64 = 30,
        /// The work for each unit after which half of a member's youth is gone.
        youth_per_unit: u64 = 1000,
        /// The work in all, a few seconds, after which credit for solutions counts half.
        mature_work: f64 = 5e8,
        /// How much of the credit for solutions goes to the latest finder.
        credit_rate: f64 = 0.2,
        /// Credit fades as the part of all the work that came before the latest solution, to this power.
        credit_fading: f64 = 0.5,
        /// Promise is the part of the gap that the bound has closed, to this power.
        promise_power: i32 = 4,
        /// The gap, as a part of the cost, at which the relaxation counts as half closing.
        small_gap: f64 = 0.1,
        /// How sharply that falls off for a greater gap.
        gap_power: i32 = 4,
        /// The work in all after which it counts as half closing at most.
        patience: f64 = 1e9,
        /// A rise of the bound counts in full if it closes this part of the gap.
        telling_rise: f64 = 0.1,
        bandit: BanditTuning = BanditTuning::with_bonus(2.5),
        /// The share of the lead on the first thread.
        lead: f64 = 1.0,
        /// The same on a thread that is there for other members.
        lead_of_other_threads: f64 = 0.15,
        plain: PlainShare = PlainShare::default(),
        relaxation: Share = Share { base: 0.06, youth: 0.3, promise: 2.0, credit: 0.0, closing: 16.0, linear: 4.0 },
        cores: Share = Share { base: 0.08, promise: 0.5, ..Share::default() },
        /// The share of the search that breaks symmetries, if there are many.
        symmetry: f64 = 1.0,
        /// The part of that which the lead gives up, since their searches are much alike.
        yielded_to_symmetry: f64 = 0.75,
        /// With this many symmetries it has half of its share.
        telling_symmetries: f64 = 1.0,
        /// Until there is a solution, for the search that leaves out the model's own phases.
        unguided: Share = Share { base: 0.15, youth: 0.3, ..Share::default() },
        local: Share = Share { base: 0.04, youth: 0.1, promise: 0.0, credit: 1.0, ..Share::default() },
        neighbourhoods: Share = Share { base: 0.2, youth: 0.25, promise: 0.0, credit: 1.0, ..Share::default() },
        /// Each of annealing and tabu search on sequences. Its promise is its youth, once it has a solution.
        sequences: Share = Share { base: 0.05, youth: 0.15, promise: 0.7, credit: 0.0, ..Share::default() },
        streak: Streak = Streak::default(),
        /// Its promise is that of the relaxation.
        relaxed_neighbourhoods: Share = Share { base: 0.02, youth: 0.0, promise: 0.3, credit: 1.0, closing: 4.0, linear: 0.0 },
    }
}

parameters! {
    /// The default search for listing and counting. Lengths are in shortest turns.
    struct ListingTuning {
        /// How long the first search may go without a solution before the others start.
        drought: u64 = 10,
        /// The length of a turn in the race.
        turn: u64 = 2,
        /// The solutions after which a leader that does not learn goes on alone.
        plenty: u64 = 300,
        /// The most values of solutions that the race remembers.
        remembered_values: usize = 1 << 22,
        bandit: BanditTuning = BanditTuning::with_bonus(4.0),
        /// The share of the search that learns, where the first has 1.
        learner: f64 = 0.5,
        /// The share of a plain search in another order.
        other_order: f64 = 0.1,
        /// The same for the order of declaration with the least value, which is much like the first.
        similar_order: f64 = 0.05,
        /// The further share of a plain search that has all but finished.
        progress: f64 = 2.0,
    }
}

parameters! {
    /// The threads of a race read each other's letters some work after those were written. With a
    /// longer lag they wait less for each other, and know less.
    struct RaceTuning {
        /// The lag is one in this many of the work so far.
        lags: u64 = 10,
        least_lag: u64 = 3_000_000,
        most_lag: u64 = 60_000_000,
    }
}
