//! Lists the ways to run a cluster of tasks, by trying their presences, durations and demands in an
//! engine that has all of the program but its resources.

use rustc_hash::FxHashMap;

use super::clusters::{Cluster, Clusters, Gap, LONGEST, plain};
use super::resources::Resource;
use crate::compile::Compiled;
use crate::limits::{Allowance, Interrupt, Stop};
use crate::model::{Options, Program, Roster};
use crate::propagate::{Engine, Halt};
use crate::store::Domains;
use crate::vars::{Atom, IntVar};

/// The most values of one variable that are tried, and the most for one cluster.
const MOST_VALUES: usize = 64;
const MOST_TRIALS: usize = 512;
/// What a mode decides is looked for this many statements away, in those with up to so many variables.
const REACH: usize = 2;
const WIDEST_STATEMENT: usize = 64;
/// One part in this many of the work for all clusters is there for the first.
const ADVANCED_PART: u64 = 4;

/// The variables that one way to run a cluster fixes, in order, with their values.
#[derive(Clone, Default)]
pub(super) struct Way(pub(super) Vec<(IntVar, i64)>);

impl Way {
    pub(super) fn value(&self, x: IntVar, root: &Domains) -> Option<i64> {
        let place = self.0.binary_search_by_key(&x.index(), |(own, _)| own.index());
        root.value(x).or(place.ok().map(|place| self.0[place].1 + x.offset))
    }

    pub(super) fn accepts(&self, atom: Atom, root: &Domains) -> Option<bool> {
        let is_sure = root.is_true(atom) || root.is_false(atom);
        if is_sure {
            Some(root.is_true(atom))
        } else {
            self.value(atom.var(), root).map(|value| atom.accepts(value))
        }
    }

    /// What the amount of a gap adds to it.
    pub(super) fn amount_of(&self, gap: &Gap, root: &Domains) -> Option<i64> {
        let amount =
            gap.amount.map_or(Some(0), |(weight, x)| self.value(x, root)?.checked_mul(weight));
        amount.filter(|it| it.unsigned_abs() <= LONGEST.unsigned_abs())
    }
}

/// A variable to try, which only matters where the atom is true.
#[derive(Clone, Copy)]
struct Choice {
    var: IntVar,
    matters_if: Atom,
}

/// By cluster. One that has no way has no solution. `None` if the trials take too long.
pub(super) fn ways(
    clusters: &Clusters,
    resources: &[Resource],
    program: &Program,
    options: &Options,
    allowance: &Allowance,
) -> Result<Option<Vec<Vec<Way>>>, Stop> {
    let choices: Vec<Vec<Choice>> =
        clusters.all.iter().map(|cluster| choices(cluster, resources, &program.domains)).collect();
    if choices.iter().all(Vec::is_empty) {
        return Ok(Some(vec![vec![Way::default()]; choices.len()]));
    }
    let statements =
        program.items.chunk_by(|_, next| next.is_part).filter(|it| !Resource::is_stated_by(&it[0]));
    let rest = Program {
        items: statements.flatten().cloned().collect(),
        ..Program::over(program.domains.clone())
    };
    let mut compiled = Compiled::plain(options, allowance).update(&rest, &Roster::default())?;
    let is_consistent = survives(compiled.propagate_root()).map_err(Interrupt::into_stop)?;
    let surroundings = Surroundings::new(&rest, clusters);
    // Each cluster brings its part of the work, so that a hopeless survey ends early.
    let tuning = &options.tuning.sequences.scheduling;
    let all_work = tuning.least_survey + tuning.survey_per_unit * rest.size();
    let mut last_work = compiled.engine.budget.work() + all_work / ADVANCED_PART;
    let of_cluster = |(cluster, choices): (&Cluster, Vec<Choice>)| {
        last_work += all_work / clusters.all.len() as u64;
        compiled.engine.state.budget.pause_at(last_work);
        let watched = surroundings.of(choices
            .iter()
            .map(|it| it.var)
            .chain(cluster.equations.iter().flat_map(Gap::conditions)));
        let mut prober =
            Prober { engine: &mut compiled.engine, watched, ways: Vec::new(), trials: 0 };
        if is_consistent {
            prober.try_all(&choices)?;
        }
        Ok(prober.ways)
    };
    match clusters.all.iter().zip(choices).map(of_cluster).collect() {
        Ok(ways) => Ok(Some(ways)),
        Err(Interrupt::Pause) => Ok(None),
        Err(Interrupt::Stop(stop)) => Err(stop),
    }
}

fn choices(cluster: &Cluster, resources: &[Resource], root: &Domains) -> Vec<Choice> {
    let tasks = || {
        cluster.uses.iter().map(|it| {
            (resources[it.resource].tasks[it.task], resources[it.resource].demands[it.task])
        })
    };
    let always = |x: IntVar| Choice { var: plain(x), matters_if: Atom::TRUE };
    let presences = tasks().map(|(task, _)| always(task.presence.var()));
    let amounts = tasks().flat_map(|(task, demand)| {
        [demand, task.duration].map(|x| Choice { var: plain(x), matters_if: task.presence })
    });
    let others = cluster.equations.iter().flat_map(Gap::conditions).map(always);
    presences.chain(amounts).chain(others).filter(|choice| !root.is_fixed(choice.var)).collect()
}

fn survives(outcome: Result<(), Halt>) -> Result<bool, Interrupt> {
    match outcome {
        Err(Halt::Interrupted(interrupt)) => Err(interrupt),
        _ => Ok(outcome.is_ok()),
    }
}

struct Prober<'a> {
    engine: &'a mut Engine,
    watched: Vec<IntVar>,
    ways: Vec<Way>,
    trials: usize,
}

impl Prober<'_> {
    fn try_all(&mut self, choices: &[Choice]) -> Result<(), Interrupt> {
        let Some(place) = choices.iter().position(|choice| !self.engine.is_fixed(choice.var))
        else {
            let fixed = self.watched.iter().filter_map(|&x| Some((x, self.engine.value(x)?)));
            self.ways.push(Way(fixed.collect()));
            return Ok(());
        };
        let Choice { var, matters_if } = choices[place];
        let (values, found): (Vec<i64>, _) =
            (self.engine.values(var).take(MOST_VALUES).collect(), self.ways.len());
        for value in values {
            if self.trials >= MOST_TRIALS
                || self.ways.len() > found && self.engine.is_false(matters_if)
            {
                break;
            }
            self.trials += 1;
            let level = self.engine.level;
            self.engine.state.store.push_level();
            if survives(self.engine.assume(var.is(value)))? {
                self.try_all(&choices[place + 1..])?;
            }
            self.engine.return_to(level);
        }
        Ok(())
    }
}

/// The short statements of a program, as lists of the open variables that are no times.
struct Surroundings {
    scopes: Vec<Vec<IntVar>>,
    /// By variable, its scopes.
    occurrences: FxHashMap<usize, Vec<usize>>,
}

impl Surroundings {
    fn new(program: &Program, clusters: &Clusters) -> Self {
        let mut this = Self { scopes: Vec::new(), occurrences: FxHashMap::default() };
        for item in &program.items {
            let mut scope = Vec::new();
            item.for_each_var(&mut |x| scope.push(plain(x)));
            scope.retain(|&x| clusters.homes[x.index()].is_none() && !program.domains.is_fixed(x));
            if (2..=WIDEST_STATEMENT).contains(&scope.len()) {
                scope.iter().for_each(|x| {
                    this.occurrences.entry(x.index()).or_default().push(this.scopes.len())
                });
                this.scopes.push(scope);
            }
        }
        this
    }

    /// The variables, and those near them, in order.
    fn of(&self, vars: impl Iterator<Item = IntVar>) -> Vec<IntVar> {
        let mut near: Vec<usize> = vars.map(IntVar::index).collect();
        for step in 0..=REACH {
            near.sort_unstable();
            near.dedup();
            let scopes = near
                .iter()
                .filter(|_| step < REACH)
                .filter_map(|index| self.occurrences.get(index));
            let scopes = scopes.flat_map(|places| places.iter().take(WIDEST_STATEMENT));
            let further: Vec<usize> =
                scopes.flat_map(|&place| &self.scopes[place]).map(|x| x.index()).collect();
            near.extend(further);
        }
        near.into_iter().map(|index| IntVar::at(index as u32)).collect()
    }
}
