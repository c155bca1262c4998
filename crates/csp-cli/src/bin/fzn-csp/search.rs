//! Searches as the flags ask, and hands what is found to the printer.

use std::io;
use std::time::Duration;

use csp_console::{Watch, note};
use csp_core::{
    IntVar, Learning, ModelError, Solution, Solver, Statistics, Status, Stop, Strategy,
};
use csp_flatzinc::{Claim, Instance};

use crate::args::Args;
use crate::printer::{Printer, Proof};

/// Looking beyond the bounds that were assumed may never end. It gets this long, and some times
/// as long again as the search within them took, because it may have to repeat that proof.
const LEAST_CONFIRMING: Duration = Duration::from_secs(2);
const CONFIRMING_PER_SEARCH: u32 = 4;

/// How a search ended.
pub(crate) struct Findings {
    pub(crate) proof: Proof,
    pub(crate) objective: Option<i64>,
    pub(crate) bound: Option<i64>,
    pub(crate) statistics: Statistics,
}

/// Why a search has no findings.
pub(crate) enum Setback {
    Model(ModelError),
    Output(io::Error),
}

impl From<ModelError> for Setback {
    fn from(error: ModelError) -> Self {
        Self::Model(error)
    }
}

impl From<io::Error> for Setback {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub(crate) struct Search<'a> {
    pub(crate) instance: &'a Instance,
    pub(crate) args: &'a Args,
    pub(crate) watch: &'a Watch,
    pub(crate) printer: Printer<'a>,
}

impl Search<'_> {
    pub(crate) fn solver(&self) -> Result<Solver, ModelError> {
        let Self { instance, args, .. } = self;
        self.solver_with(if instance.objective().is_none() && args.solutions_wanted() > 1 {
            instance.listing_strategy()
        } else if args.free_search {
            instance.free_strategy()
        } else {
            instance.strategy()
        })
    }

    pub(crate) fn run(&mut self, solver: Solver) -> Result<Findings, Setback> {
        Ok(match (self.instance.objective(), self.args.solutions_wanted()) {
            (Some(objective), _) => self.optimise(solver, objective.var())?,
            (None, 1) => self.first(solver),
            (None, wanted) => self.several(solver, wanted)?,
        })
    }

    fn solver_with(&self, strategy: Strategy) -> Result<Solver, ModelError> {
        let Self { instance, args, watch, .. } = self;
        instance.model().solver_with(&watch.limit(args.steer(strategy)))
    }

    fn first(&mut self, solver: Solver) -> Findings {
        let mut search = solver.improvements();
        let found = search.next().inspect(|it| self.printer.hold(self.instance.display(it)));
        let status = if found.is_some() { Status::Unfinished } else { search.status() };
        self.findings(Claim::Unsatisfiable, status, search.statistics())
    }

    fn several(&mut self, solver: Solver, wanted: u64) -> io::Result<Findings> {
        let mut search = solver.solutions();
        let printed = self.print(&mut search, wanted)?;
        let claim = if printed == 0 { Claim::Unsatisfiable } else { Claim::AllSolutions };
        Ok(self.findings(claim, search.status(), search.statistics()))
    }

    fn optimise(&mut self, solver: Solver, objective: IntVar) -> Result<Findings, Setback> {
        let (mut search, mut best) = (solver.improvements(), None);
        for solution in &mut search {
            self.printer.hold(self.instance.display(&solution));
            if self.args.all_solutions || self.args.intermediate {
                self.printer.flush()?;
            }
            best = Some(solution);
        }
        let value = best.as_ref().map(|best| best.value(objective));
        let claim = value.map_or(Claim::Unsatisfiable, Claim::Optimum);
        let mut findings = self.findings(claim, search.status(), search.statistics());
        // A bound within the values that were searched says nothing about those cut off.
        let is_trusted = self.instance.is_exact() || findings.proof == Proof::Complete;
        let bound = search.bound().filter(|_| is_trusted);
        if let Some(best) = best.filter(|_| findings.proof == Proof::Complete)
            && self.args.optima_wanted() > 1
        {
            findings = self.other_optima(&best, objective, findings.statistics)?;
        }
        Ok(Findings { objective: value, bound, ..findings })
    }

    fn other_optima(
        &mut self,
        best: &Solution,
        objective: IntVar,
        earlier: Statistics,
    ) -> Result<Findings, Setback> {
        self.printer.flush()?;
        // Unlike most lists, this one is as hard to finish as the proof of the optimum was.
        let strategy = self.instance.listing_strategy().learning(Learning::On);
        let value = best.value(objective);
        let solver = self.solver_with(strategy)?.assume([objective.is(value)]);
        let outputs = self.instance.outputs();
        let shown = || outputs.iter().flat_map(|output| &output.vars);
        let mut search = solver.solutions();
        let others = search.by_ref().filter(|it| shown().any(|x| it.value(x) != best.value(x)));
        let wanted = self.args.optima_wanted() - 1;
        let has_enough = self.print(others, wanted)? == wanted;
        let statistics = earlier.plus(search.statistics());
        Ok(if has_enough {
            Findings { proof: Proof::Complete, objective: None, bound: None, statistics }
        } else {
            self.findings(Claim::AllOptimal(value), search.status(), statistics)
        })
    }

    /// Returns how many there were, up to `wanted`.
    fn print(&mut self, solutions: impl Iterator<Item = Solution>, wanted: u64) -> io::Result<u64> {
        (0..wanted).zip(solutions).try_fold(0, |printed, (_, solution)| {
            self.printer.hold(self.instance.display(&solution));
            self.printer.flush().map(|()| printed + 1)
        })
    }

    /// `claim` is what the search has shown about the model if it is complete.
    fn findings(&self, claim: Claim, status: Status, statistics: Statistics) -> Findings {
        let time = LEAST_CONFIRMING + CONFIRMING_PER_SEARCH * statistics.elapsed;
        let time = self.watch.time_left().map_or(time, |left| left.min(time));
        let limit = |search: Strategy| self.watch.stop_with(search).time_limit(time);
        if status == Status::Stopped(Stop::MemoryLimit) {
            note("incomplete: stopped at the memory limit");
        }
        let proof = if status != Status::Complete {
            Proof::Incomplete
        } else if self.instance.confirms(claim, limit) {
            Proof::Complete
        } else {
            note(
                "warning: a `var int` was searched only within ±2^61; give it bounds to get a proof",
            );
            Proof::Incomplete
        };
        Findings { proof, objective: None, bound: None, statistics }
    }
}
