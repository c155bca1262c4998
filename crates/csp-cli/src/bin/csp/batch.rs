//! Takes a verb through the puzzles of its input, under one clock.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use csp_console::{Ending, Failure, Input, ProgressBar, Stats, Watch, note};
use csp_core::{Statistics, Stop, Strategy};
use csp_puzzles::{Entry, Inquiry, Puzzle, ReadError};

use crate::args::Question;
use crate::input::Text;

/// What a verb does with each puzzle.
pub(crate) trait Answerer {
    fn answer(&mut self, task: Task) -> Result<Effect, Failure>;

    /// Keeps the place of a puzzle that cannot be read, among others that can.
    fn skip_damaged(&mut self, _error: &ReadError) -> io::Result<()> {
        Ok(())
    }

    /// Keeps the place of a puzzle for which no time is left.
    fn skip_unreached(&mut self, _puzzle: &dyn Puzzle, _line: Option<usize>) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) struct Task<'a, 'b> {
    pub(crate) puzzle: &'a dyn Puzzle,
    pub(crate) inquiry: &'b mut Inquiry<'a>,
    /// Where the puzzle begins, if the input has several.
    pub(crate) line: Option<usize>,
    /// Shows how far a count has come. Drop it before printing, which erases it.
    pub(crate) bar: Arc<ProgressBar>,
}

/// What came of one puzzle.
pub(crate) struct Effect {
    pub(crate) solutions: u64,
    pub(crate) stop: Option<Stop>,
}

pub(crate) struct Batch<'a> {
    question: &'a Question,
    pub(crate) text: Text,
    entries: Vec<Entry<Box<dyn Puzzle>>>,
    watch: Watch,
}

impl<'a> Batch<'a> {
    /// Reads the input. It fails unless there is a puzzle to work on.
    pub(crate) fn read(question: &'a Question) -> Result<Self, Failure> {
        let text = Text::of_problem(question.problem, &question.input)?;
        let watch = Watch::start(question.run.time_limit);
        let entries = question.problem.read(&text.content);
        let batch = Self { question, text, entries, watch };
        let Some(first) = batch.entries.iter().find_map(|entry| entry.puzzle.as_ref().ok()) else {
            return Err(batch.damage().unwrap_or_else(|| Failure::new("there is no puzzle")));
        };
        if question.at_most.is_some() && first.objective().is_none() {
            let problem = question.problem.name;
            return Err(Failure::new(format!(
                "--at-most bounds an objective, and {problem} has none; drop the flag"
            )));
        }
        Ok(batch)
    }

    /// Reports the puzzles that cannot be read, if there are any, and gives the last as a failure.
    pub(crate) fn damage(&self) -> Option<Failure> {
        let errors: Vec<&ReadError> =
            self.entries.iter().filter_map(|entry| entry.puzzle.as_ref().err()).collect();
        let (last, earlier) = errors.split_last()?;
        earlier.iter().for_each(|error| self.report("error", error));
        Some(Input::failure(&self.text.name, last))
    }

    pub(crate) fn run(&self, answerer: &mut impl Answerer) -> Result<Ending, Failure> {
        let (mut effort, mut solutions) = (Statistics::default(), 0);
        let (mut stop, mut damaged) = (None, 0);
        let total = self.entries.len();
        // On one terminal, the answers show the progress themselves.
        let overall = (total > 1 && !io::stdout().is_terminal()).then(ProgressBar::new);
        for (done, entry) in self.entries.iter().enumerate() {
            overall.iter().for_each(|bar| bar.update(done as u64, total as u64));
            let line = (total > 1).then_some(entry.line);
            let puzzle = match &entry.puzzle {
                Ok(puzzle) => puzzle.as_ref(),
                Err(error) => {
                    damaged += 1;
                    self.report("error", error);
                    answerer.skip_damaged(error)?;
                    continue;
                }
            };
            puzzle.warnings().iter().for_each(|warning| self.report("warning", warning));
            match stop {
                None => {}
                Some(Stop::Cancelled) => break,
                Some(_) => {
                    answerer.skip_unreached(puzzle, line)?;
                    continue;
                }
            }
            let bar = Arc::new(ProgressBar::new());
            let mut inquiry = self.inquiry(puzzle, &bar);
            let effect = answerer.answer(Task { puzzle, inquiry: &mut inquiry, line, bar })?;
            effort = effort.plus(inquiry.statistics());
            solutions += u128::from(effect.solutions);
            stop = effect.stop;
        }
        drop(overall);
        if self.question.run.stats {
            let mut stats = Stats::of("engine", &effort);
            (stats.solutions, stats.elapsed) = (solutions, self.watch.elapsed());
            stats.print();
        }
        match stop {
            Some(stop) => Ok(Ending::Stopped(stop)),
            None if damaged == 0 => Ok(Ending::Answered),
            None => Err(Input::failure(
                &self.text.name,
                format!("{damaged} of {total} puzzles could not be read"),
            )),
        }
    }

    fn inquiry<'p>(&'p self, puzzle: &'p dyn Puzzle, bar: &Arc<ProgressBar>) -> Inquiry<'p> {
        let Question { at_most, run, search, .. } = self.question;
        let orders = [search.var_order().is_some(), search.value_order().is_some()];
        // Reporting progress splits the search, which would show in the statistics.
        let shows_progress = self.entries.len() == 1 && !run.stats;
        let follow = bar.follower();
        let mut inquiry = Inquiry::new(puzzle).steered_by(move |own| {
            // The puzzle's own strategy may fix an order that would override the one asked for.
            let base = if orders.contains(&true) { Strategy::new() } else { own };
            let strategy =
                search.apply(base).seed(run.seed).threads(run.threads.map_or(1, Into::into));
            self.watch.limit(if shows_progress { follow(strategy) } else { strategy })
        });
        if orders == [true, true] {
            inquiry = inquiry.keeping_symmetries();
        }
        match at_most {
            Some(bound) => inquiry.at_most(*bound),
            None => inquiry,
        }
    }

    fn report(&self, kind: &str, message: impl std::fmt::Display) {
        note(format_args!("{kind}: {}", Input::remark(&self.text.name, message)));
    }
}
