//! The members of a portfolio, and how they are built.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::compile::{
    Base, Compiled, Cost, Dataflow, Guide, Linearisation, Relaxation, Symmetries,
};
use crate::limits::{Allowance, Stop};
use crate::model::{Options, Posted, Program};
use crate::search::{
    Cores, Exchange, Layout, LocalSearch, Member, Mode, Neighbourhoods, Pilot, Sequences,
    Structure, TreeMember, TreeSearch, Walk,
};
use crate::solve::method::Method;
use crate::solve::plan::Plan;
use crate::solve::{Solver, Strategy, Technique};
use crate::store::Domains;
use crate::vars::{Atom, IntVar};

/// `None` if it would have nothing to do on this model.
type Built = Result<Option<Box<dyn Member>>, Stop>;

/// One of the ways to search.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Kind {
    /// The search that the strategy describes. By default it learns, and branches on activity.
    Lead,
    /// The same without the model's own phases, which can lead away from every solution.
    Unguided,
    Plain,
    Relaxation,
    Cores,
    /// The lead's search, among the first of each set of symmetric solutions.
    Symmetry,
    LocalSearch,
    Neighbourhoods,
    /// With the relaxation inside each.
    RelaxedNeighbourhoods,
    Sequences(Walk),
    /// Local search from the constraints' own examples.
    Construction,
}

impl Kind {
    pub(super) fn technique(self) -> Technique {
        match self {
            Kind::Lead | Kind::Unguided => Technique::Search,
            Kind::Plain => Technique::Plain,
            Kind::Relaxation => Technique::Relaxation,
            Kind::Cores => Technique::Cores,
            Kind::Symmetry => Technique::Symmetry,
            Kind::LocalSearch | Kind::Construction => Technique::LocalSearch,
            Kind::Sequences(_) => Technique::Sequences,
            Kind::Neighbourhoods | Kind::RelaxedNeighbourhoods => Technique::Neighbourhoods,
        }
    }

    /// Whether it works on the program as it is stated, and not on the presolved one.
    pub(super) fn is_light(self) -> bool {
        matches!(self, Kind::Sequences(_) | Kind::Construction)
    }

    /// The members of one thread among `threads`, beside its lead.
    fn on_thread(thread: usize, threads: usize) -> &'static [Kind] {
        use Kind::{
            Cores, LocalSearch, Neighbourhoods, Plain, Relaxation, RelaxedNeighbourhoods, Symmetry,
        };
        match (thread, threads) {
            (_, 1) => &[
                Plain,
                Relaxation,
                Cores,
                Symmetry,
                LocalSearch,
                Neighbourhoods,
                RelaxedNeighbourhoods,
            ],
            (0, 2) => &[Plain, Relaxation, Cores, Symmetry, Neighbourhoods],
            (0, _) => &[Plain, Symmetry],
            (1, 2 | 3) => &[LocalSearch, Neighbourhoods, RelaxedNeighbourhoods],
            (2, _) => &[Relaxation, Cores, RelaxedNeighbourhoods],
            (3, _) => &[LocalSearch],
            _ if thread % 2 == 1 => &[Neighbourhoods],
            _ => &[],
        }
    }
}

/// Builds the members of one thread.
pub(super) struct Workshop {
    pub(super) plan: Arc<Plan>,
    parts: Arc<Parts>,
    /// How many were found, once its member has been built.
    pub(super) symmetries: OnceLock<usize>,
}

/// What all threads share. Each is made when it is first needed, and is the same whoever makes it.
#[derive(Default)]
pub(super) struct Parts {
    presolved: Mutex<Option<Plan>>,
    dataflow: OnceLock<Arc<Dataflow>>,
    linearisation: OnceLock<Arc<Linearisation>>,
    structure: OnceLock<Arc<Structure>>,
    has_sequences: OnceLock<bool>,
    /// The outer `None` means that it has not been looked for.
    layout: Mutex<Option<Option<Arc<Layout>>>>,
}

impl Workshop {
    pub(super) fn new(plan: &Arc<Plan>, parts: &Arc<Parts>) -> Self {
        Self { plan: plan.clone(), parts: parts.clone(), symmetries: OnceLock::new() }
    }

    fn uses(&self, technique: Technique) -> bool {
        let strategy = self.plan.strategy();
        match self.plan.method {
            Method::Assisted => strategy.added.contains(&technique),
            // Plain search would go against a wish to learn.
            _ if technique == Technique::Plain && strategy.learning.is_some() => false,
            _ => !strategy.left_out.contains(&technique),
        }
    }

    /// The members of a thread, beside its lead.
    pub(super) fn kinds_on(&self, thread: usize) -> impl Iterator<Item = Kind> {
        let threads = if self.plan.method == Method::Assisted { 1 } else { self.plan.threads };
        let is_wanted = |&kind: &Kind| {
            self.uses(kind.technique())
                && match kind {
                    Kind::RelaxedNeighbourhoods => self.uses(Technique::Relaxation),
                    Kind::Unguided => self.plan.mode.given_phases > 0,
                    _ => true,
                }
        };
        let light =
            [Kind::Sequences(Walk::Annealing), Kind::Sequences(Walk::Tabu), Kind::Construction];
        let unguided = (thread + 1 == threads).then_some(Kind::Unguided);
        Kind::on_thread(thread, threads)
            .iter()
            .copied()
            .chain(light)
            .chain(unguided)
            .filter(is_wanted)
    }

    /// The stops or tasks that search on sequences has found to arrange.
    pub(super) fn items_in_sequences(&self) -> usize {
        self.parts
            .layout
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .flatten()
            .map(|it| it.items())
            .sum()
    }

    /// Whether a member of this kind may have something to do.
    pub(super) fn may_suit(&self, kind: Kind) -> bool {
        let is_likely = || self.plan.posted.as_deref().is_some_and(Layout::is_likely);
        !matches!(kind, Kind::Sequences(_)) || *self.parts.has_sequences.get_or_init(is_likely)
    }

    /// The plan that the members follow. Its program is presolved, and has the assumptions as facts.
    pub(super) fn presolved(&self, allowance: &Allowance) -> Result<Arc<Plan>, Stop> {
        let mut presolved = self.parts.presolved.lock().unwrap_or_else(PoisonError::into_inner);
        let own = |plan: &Plan| Arc::new(Plan { goal: self.plan.goal.clone(), ..plan.clone() });
        if let Some(plan) = &*presolved {
            return Ok(own(plan));
        }
        // An explicit search was presolved before it began, if at all.
        let presolves = self.plan.method == Method::Portfolio && self.uses(Technique::Presolve);
        let mut plan = self.plan.narrowed(presolves, allowance)?;
        plan.mode = Mode::free(plan.mode.given_phases);
        plan.solver.strategy.leave_orders_to_engine();
        Ok(own(presolved.insert(plan)))
    }

    pub(super) fn build(&self, kind: Kind, seed: u64, allowance: &Allowance) -> Built {
        let plan = if kind.is_light() { self.plan.clone() } else { self.presolved(allowance)? };
        let job =
            Job { workshop: self, program: plan.solver.program.clone()?, plan, seed, allowance };
        match kind {
            Kind::Lead => Ok(boxed(job.sharing_search(job.plan.mode.clone())?)),
            Kind::Unguided => Ok(boxed(job.sharing_search(job.plan.mode.by_activity())?)),
            Kind::Plain => job.plain(),
            Kind::Relaxation => job.relaxation(),
            Kind::Cores => job.cores(),
            Kind::Symmetry => job.symmetry(),
            Kind::LocalSearch => job.local_search(),
            Kind::Neighbourhoods | Kind::RelaxedNeighbourhoods => job.neighbourhoods(kind),
            Kind::Sequences(walk) => job.sequences(walk),
            Kind::Construction => job.construction(),
        }
    }
}

/// The building of one member.
struct Job<'a> {
    workshop: &'a Workshop,
    plan: Arc<Plan>,
    program: Arc<Program>,
    seed: u64,
    allowance: &'a Allowance,
}

impl Job<'_> {
    /// A search that learns, and trades nogoods with the others.
    fn sharing_search(&self, mode: Mode) -> Result<TreeMember, Stop> {
        let mut member = self.plan.whole_member(mode, None, self.seed, self.allowance)?;
        member.exchange = Some(Exchange::new(self.program.domains.var_count()));
        Ok(member)
    }

    fn plain(&self) -> Built {
        let plan = &self.plan;
        plan.whole_member(plan.mode.as_given(), None, plan.strategy().seed, self.allowance)
            .map(boxed)
    }

    fn relaxation(&self) -> Built {
        let mut member = self.sharing_search(self.plan.mode.by_activity())?;
        let TreeSearch::Learning(search) = &mut member.search else { return Ok(None) };
        search.tree.compiled.favour_filters();
        search.guide = self.relax(&mut search.tree.compiled, Base::Root);
        member.pilot = Some(Pilot::new(search.tree.compiled.options.tuning.relaxation.runs));
        Ok(if search.guide.is_some() { boxed(member) } else { None })
    }

    fn relax(&self, compiled: &mut Compiled, base: Base) -> Option<Guide> {
        let Compiled { engine, options, .. } = compiled;
        let objective = self.plan.incumbent().map(|incumbent| incumbent.objective);
        let build = || Linearisation::new(&self.program, objective, options, self.allowance).into();
        let whole = self.workshop.parts.linearisation.get_or_init(build);
        Relaxation::attach_to(engine, whole, base, options, self.seed)
    }

    fn cores(&self) -> Built {
        let Some(incumbent) = self.plan.incumbent() else { return Ok(None) };
        let mut search =
            self.plan.build_search(self.plan.mode.by_activity(), None, self.allowance)?;
        search.tree_mut().compiled.favour_filters();
        let cost = Cost::of(incumbent.objective, &self.program);
        Ok(Cores::new(search, &cost, &self.program).and_then(boxed))
    }

    /// Its bounds and its proof hold for the whole program, but its nogoods do not.
    fn symmetry(&self) -> Built {
        let Solver { vars, strategy, .. } = &self.workshop.plan.solver;
        let posted = assumed(self.plan.posted.as_ref().unwrap_or(&self.program), strategy);
        let objective = self.plan.incumbent().map(|incumbent| incumbent.objective);
        let symmetries = Symmetries::of(&posted, objective, vars.len(), self.allowance)?;
        if *self.workshop.symmetries.get_or_init(|| symmetries.len()) == 0 {
            return Ok(None);
        }
        let mut plan = Plan::clone(&self.plan);
        let program = symmetries.break_in(
            Program::clone(&self.program),
            &strategy.options,
            self.allowance,
        )?;
        plan.solver.program = Ok(Arc::new(program));
        let mut member =
            plan.whole_member(plan.mode.by_activity(), None, self.seed, self.allowance)?;
        member.exchange = Some(Exchange::only_taking(self.program.domains.var_count()));
        Ok(boxed(member))
    }

    fn dataflow(&self) -> &Arc<Dataflow> {
        let posted = self.plan.posted.as_ref().unwrap_or(&self.program);
        let objective = self.plan.incumbent().map(|incumbent| incumbent.objective);
        let build = || Arc::new(Dataflow::new(posted, objective, &self.program.domains));
        self.workshop.parts.dataflow.get_or_init(build)
    }

    fn local_search(&self) -> Built {
        let root = &self.program.domains;
        // What the user hints comes last, and so prevails.
        let start = [example_of(&self.program, root), self.plan.strategy().hint.to_vec()].concat();
        Ok(self.walk_from(&start, self.dataflow(), root))
    }

    fn walk_from(
        &self,
        start: &[(IntVar, i64)],
        graph: &Arc<Dataflow>,
        root: &Domains,
    ) -> Option<Box<dyn Member>> {
        let Solver { model, strategy, .. } = &self.plan.solver;
        let tuning = strategy.options.tuning.local;
        LocalSearch::new(model, graph, root, start, self.seed, tuning, self.allowance)
            .and_then(boxed)
    }

    fn layout(&self) -> Result<Option<Arc<Layout>>, Stop> {
        let mut layout = self.workshop.parts.layout.lock().unwrap_or_else(PoisonError::into_inner);
        if layout.is_none() {
            let (program, incumbent) =
                (assumed(&self.program, self.plan.strategy()), self.plan.incumbent());
            let options = Options { observer: None, ..self.plan.strategy().options.clone() };
            let found =
                Layout::find(&program, incumbent.map(|it| it.objective), &options, self.allowance)?;
            *layout = Some(found.map(Arc::new));
        }
        let bound = layout.iter().flatten().find_map(|layout| layout.bound());
        if let Some((incumbent, bound)) = self.plan.incumbent().zip(bound) {
            incumbent.raise_bound(bound);
        }
        Ok(layout.clone().flatten())
    }

    fn sequences(&self, walk: Walk) -> Built {
        let Some(layout) = self.layout()?.filter(|it| it.suits(walk)) else { return Ok(None) };
        let mut engine = None;
        if layout.needs_engine() {
            let plan = self.workshop.presolved(self.allowance)?;
            let search = plan.build_search(plan.mode.by_activity(), None, self.allowance)?;
            let TreeSearch::Learning(mut search) = search else { return Ok(None) };
            // A sequence that is worse than the best solution must have a price too.
            search.tree.incumbent = None;
            engine = Some(search);
        }
        let Solver { model, strategy, .. } = &self.plan.solver;
        let tuning = strategy.options.tuning.sequences;
        Ok(boxed(Sequences::new(&layout, walk, engine, model, self.seed, tuning, self.allowance)))
    }

    fn construction(&self) -> Built {
        let hint = example_of(&self.program, &self.program.domains);
        let Some(program) = (!hint.is_empty())
            .then(|| assumed(&self.program, self.plan.strategy()))
            .filter(|it| !it.is_refuted)
        else {
            return Ok(None);
        };
        let objective = self.plan.incumbent().map(|incumbent| incumbent.objective);
        let graph = Arc::new(Dataflow::new(&program, objective, &program.domains));
        Ok(self.walk_from(&hint, &graph, &program.domains))
    }

    fn neighbourhoods(&self, kind: Kind) -> Built {
        let Solver { vars, strategy, .. } = &self.plan.solver;
        let Some(objective) = self.plan.incumbent().map(|incumbent| incumbent.objective) else {
            return Ok(None);
        };
        let graph = self.dataflow();
        let structure = self.workshop.parts.structure.get_or_init(|| {
            let branched =
                || strategy.phases.iter().flat_map(|phase| &phase.vars).copied().collect();
            let chosen: Vec<IntVar> = strategy.neighbourhood.clone().unwrap_or_else(branched);
            let groups = &strategy.neighbourhood_groups;
            Arc::new(Structure::new(graph, &self.program, objective, &chosen, groups))
        });
        let mut compiled = Compiled::learning(&strategy.options, self.allowance, false)
            .update(&self.program, vars)?;
        let base =
            (kind == Kind::RelaxedNeighbourhoods).then_some(Base::Scope(Neighbourhoods::LEVEL));
        let guide = base.and_then(|base| self.relax(&mut compiled, base));
        Ok(Neighbourhoods::new(structure, &self.program, compiled, guide, objective, self.seed)
            .and_then(boxed))
    }
}

/// The program with the assumptions as facts.
fn assumed<'a>(program: &'a Program, strategy: &Strategy) -> Cow<'a, Program> {
    match &strategy.assumptions[..] {
        [] => Cow::Borrowed(program),
        assumptions => Cow::Owned(program.assuming(assumptions)),
    }
}

/// The values that the constraints' own examples suggest.
fn example_of(program: &Program, root: &Domains) -> Vec<(IntVar, i64)> {
    let setting = |atom: Atom| {
        let ends = [root.min(atom.var()), atom.value(), root.max(atom.var())];
        Some((atom.var(), ends.into_iter().find(|&value| atom.accepts(value))?))
    };
    let globals = program.stated().filter_map(Posted::unconditional_global);
    globals.flat_map(|global| global.example(root)).filter_map(setting).collect()
}

fn boxed(member: impl Member + 'static) -> Option<Box<dyn Member>> {
    Some(Box::new(member))
}
