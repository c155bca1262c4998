//! Draws up the shop of a program. What does not fit into one is left to the judge.

use rustc_hash::FxHashMap;

use super::clusters::{Cluster, Clusters, Gap, LONGEST, plain};
use super::modes::{Way, ways};
use super::resources::Resource;
use super::shop::{
    Activity, Booking, Lag, Link, Load, Machine, ModalLag, Mode, NEVER, Shop, Stretch,
};
use super::timeline::{Amounts, LANES};
use crate::compile::Cost;
use crate::constraints::UnionFind;
use crate::limits::{Allowance, Stop};
use crate::model::{Objective, Options, Program};
use crate::search::sequences::window::Window;
use crate::store::Domains;
use crate::vars::IntVar;

/// Complete search is quicker on fewer.
const FEWEST_ACTIVITIES: usize = 3;

/// Where a resource is in the shop.
#[derive(Clone, Copy)]
enum Berth {
    Machine(usize),
    Lane { timeline: usize, lane: usize },
}

/// A cluster with its modes, and the way that each comes from.
#[derive(Default)]
struct Draft {
    modes: Vec<Mode>,
    ways: Vec<Way>,
    has_tasks: bool,
}

struct Survey<'a> {
    root: &'a Domains,
    resources: &'a [Resource],
    berths: Vec<Berth>,
    /// By variable, whether only parts have it.
    is_part: Vec<bool>,
    shop: Shop,
}

impl Shop {
    pub(in crate::search::sequences) fn is_likely(program: &Program) -> bool {
        Resource::are_likely(program)
    }

    pub(in crate::search::sequences) fn find(
        program: &Program,
        objective: Option<Objective>,
        options: &Options,
        allowance: &Allowance,
    ) -> Result<Option<Self>, Stop> {
        let resources = Resource::all(program);
        let setups = resources
            .iter()
            .flat_map(|it| it.setups.iter().flat_map(|setups| setups.iter().copied()));
        if resources.is_empty()
            || setups
                .chain(resources.iter().map(|it| it.capacity))
                .any(|it| !(0..=LONGEST).contains(&it))
        {
            return Ok(None);
        }
        let clusters = Clusters::find(program, &resources);
        let Some(ways) = ways(&clusters, &resources, program, options, allowance)? else {
            return Ok(None);
        };
        let survey = Survey::new(program, &resources);
        let drafts: Vec<Draft> = clusters
            .all
            .iter()
            .zip(ways)
            .map(|(cluster, ways)| survey.draft(cluster, ways))
            .collect();
        if drafts.iter().any(|draft| draft.modes.is_empty()) {
            return Ok(None);
        }
        let precedences = clusters
            .gaps
            .iter()
            .filter_map(|gap| survey.precedence(gap, &clusters, &drafts))
            .collect();
        let Some(mut shop) =
            survey.assemble(drafts, precedences).filter(|it| it.listed >= FEWEST_ACTIVITIES)
        else {
            return Ok(None);
        };
        shop.find_jobs();
        shop.find_guilds();
        shop.knows_cost =
            objective.is_none_or(|objective| shop.price(&Cost::of(objective, program)));
        Ok(Some(shop))
    }

    fn find_jobs(&mut self) {
        let (mut jobs, mut numbers) = (UnionFind::new(self.listed), FxHashMap::default());
        for (place, activity) in self.activities[..self.listed].iter().enumerate() {
            activity.predecessors.iter().for_each(|link| _ = jobs.join(place, link.other as usize));
        }
        for (place, activity) in self.activities[..self.listed].iter_mut().enumerate() {
            let next = numbers.len() as u32;
            activity.job = *numbers.entry(jobs.find(place)).or_insert(next);
        }
        self.jobs = numbers.len();
    }

    fn find_guilds(&mut self) {
        let mut guilds: FxHashMap<usize, Vec<u32>> = FxHashMap::default();
        for (Activity { modes, .. }, place) in self.activities[..self.listed].iter().zip(0..) {
            let varies =
                |setting: &&(IntVar, i64)| modes.iter().any(|mode| !mode.fixed.contains(setting));
            modes[0]
                .fixed
                .iter()
                .filter(varies)
                .for_each(|(x, _)| guilds.entry(x.index()).or_default().push(place));
        }
        self.guilds = guilds.into_values().filter(|members| members.len() > 1).collect();
        self.guilds.sort_unstable();
        self.guilds.dedup();
        for (members, guild) in self.guilds.iter().zip(0..) {
            members.iter().for_each(|&member| self.activities[member as usize].guilds.push(guild));
        }
    }

    /// Gives the modes their costs. Returns whether those make up the whole.
    fn price(&mut self, cost: &Cost) -> bool {
        let mut weights: FxHashMap<usize, i64> =
            cost.terms.iter().map(|&(weight, x)| (x.index(), weight)).collect();
        let mut follows_cheaply = true;
        for (place, Activity { modes, .. }) in self.activities.iter_mut().enumerate() {
            let weight = |x: IntVar| weights.get(&x.index()).copied().unwrap_or(0);
            for mode in modes.iter_mut() {
                let settings = mode.moving.iter().chain(&mode.fixed);
                mode.cost = settings
                    .fold(0, |cost, &(x, value)| cost.wrapping_add(weight(x).wrapping_mul(value)));
                mode.weight =
                    mode.moving.iter().fold(0, |sum, &(x, _)| sum.wrapping_add(weight(x)));
                follows_cheaply &= place < self.listed || mode.weight >= 0;
            }
            modes[0]
                .moving
                .iter()
                .chain(&modes[0].fixed)
                .for_each(|(x, _)| _ = weights.remove(&x.index()));
        }
        weights.is_empty() && follows_cheaply
    }
}

impl<'a> Survey<'a> {
    fn new(program: &'a Program, resources: &'a [Resource]) -> Self {
        let (mut shop, mut lanes) = (Shop::default(), 0);
        let berth = |resource: &Resource| {
            if resource.is_machine() {
                let longest_setup =
                    resource.setups.iter().flat_map(|it| it.iter().copied()).max().unwrap_or(0);
                shop.machines.push(Machine { setups: resource.setups.clone(), longest_setup });
                return Berth::Machine(shop.machines.len() - 1);
            }
            let (timeline, lane) = (lanes / LANES, lanes % LANES);
            lanes += 1;
            shop.capacities.resize(timeline + 1, Amounts::default());
            shop.capacities[timeline][lane] = resource.capacity;
            Berth::Lane { timeline, lane }
        };
        let berths = resources.iter().map(berth).collect();
        let mut is_part = vec![false; program.domains.var_count()];
        program.part_vars.iter().for_each(|&index| is_part[index as usize] = true);
        Self { root: &program.domains, resources, berths, is_part, shop }
    }

    fn draft(&self, cluster: &Cluster, ways: Vec<Way>) -> Draft {
        let mut draft = Draft { has_tasks: !cluster.uses.is_empty(), ..Draft::default() };
        let settings = ways.first().map_or(&[][..], |way| &way.0).iter().map(|&(x, _)| x);
        let is_decided = |&x: &IntVar| {
            !self.is_part[x.index()]
                && !self.root.is_fixed(x)
                && ways.iter().all(|way| way.value(x, self.root).is_some())
        };
        let decided: Vec<IntVar> = settings.filter(is_decided).collect();
        for way in ways {
            let Some(mut mode) = self.mode(cluster, &way) else { continue };
            mode.fixed.extend(decided.iter().filter_map(|&x| Some((x, way.value(x, self.root)?))));
            draft.modes.push(mode);
            draft.ways.push(way);
        }
        draft
    }

    /// `None` if it cannot be run that way.
    fn mode(&self, cluster: &Cluster, way: &Way) -> Option<Mode> {
        let (root, mut mode) = (self.root, Mode::default());
        let task = |place: usize| {
            &self.resources[cluster.uses[place].resource].tasks[cluster.uses[place].task]
        };
        let present: Vec<usize> = (0..cluster.uses.len())
            .filter(|&it| way.accepts(task(it).presence, root) == Some(true))
            .collect();
        // A cluster without times stands at zero.
        let first = present
            .first()
            .map(|&it| plain(task(it).start))
            .filter(|_| !cluster.times.is_empty())
            .or(cluster.times.first().copied());
        mode.moving = first.map(|first| self.distances(first, cluster, way)).unwrap_or_default();
        mode.window = if mode.moving.is_empty() {
            Window::default()
        } else {
            Window::of_all(&mode.moving, root)
        };
        for &x in &cluster.times {
            if !mode.moving.iter().chain(&mode.fixed).any(|&(own, _)| own == x) {
                let idle = self.distances(x, cluster, way);
                let time = Window::of_all(&idle, root).lowest;
                mode.fixed.extend(idle.iter().map(|&(x, distance)| (x, time + distance)));
            }
        }
        for place in present {
            let (task, resource) = (task(place), cluster.uses[place].resource);
            let start = root
                .value(task.start)
                .or_else(|| Some(distance_of(task.start, &mode)? + task.start.offset))?;
            let duration =
                way.value(task.duration, root).filter(|it| (0..=LONGEST).contains(it))?;
            let demand = way
                .value(self.resources[resource].demands[cluster.uses[place].task], root)
                .filter(|&it| it >= 0)?;
            let stretch = Some(Stretch { start, end: start + duration })
                .filter(|_| start.abs() <= LONGEST)?;
            if demand > 0 && (duration > 0 || self.resources[resource].setups.is_some()) {
                self.occupy(&mut mode, resource, cluster.uses[place].task, stretch, demand)?;
            }
        }
        (mode.window.lowest <= mode.window.highest).then_some(mode)
    }

    /// `None` if there is no room for it at any time.
    fn occupy(
        &self,
        mode: &mut Mode,
        resource: usize,
        task: usize,
        stretch: Stretch,
        demand: i64,
    ) -> Option<()> {
        let in_all = match self.berths[resource] {
            Berth::Machine(machine) => {
                mode.bookings.push(Booking { machine: machine as u32, task: task as u32, stretch });
                demand
            }
            Berth::Lane { timeline, lane } => {
                let timeline = timeline as u32;
                let place = mode
                    .loads
                    .iter()
                    .position(|it| it.timeline == timeline && it.stretch == stretch)
                    .unwrap_or_else(|| {
                        mode.loads.push(Load { timeline, stretch, demands: Amounts::default() });
                        mode.loads.len() - 1
                    });
                mode.loads[place].demands[lane] += demand;
                mode.energy += (stretch.end - stretch.start) as f64 * demand as f64
                    / self.resources[resource].capacity as f64;
                mode.loads[place].demands[lane]
            }
        };
        mode.length = mode.length.max(stretch.end);
        mode.resources |= 1 << (resource % u64::BITS as usize);
        (in_all <= self.resources[resource].capacity).then_some(())
    }

    /// The times that this way ties to `first`, each with its distance from that.
    fn distances(&self, first: IntVar, cluster: &Cluster, way: &Way) -> Vec<(IntVar, i64)> {
        let applies = |gap: &&Gap| {
            gap.guards.iter().all(|&guard| way.accepts(guard, self.root) == Some(true))
        };
        let (mut found, mut done) = (vec![(first, 0)], 0);
        while let Some(&(x, distance)) = found.get(done) {
            for gap in cluster.equations.iter().filter(|gap| gap.earlier == x).filter(applies) {
                let amount = way
                    .amount_of(gap, self.root)
                    .filter(|_| found.iter().all(|&(own, _)| own != gap.later));
                found.extend(amount.map(|amount| (gap.later, distance + gap.lag + amount)));
            }
            done += 1;
        }
        found
    }

    /// Between two clusters. `None` if their modes do not say how wide the gap is, or whether it applies.
    fn precedence(&self, gap: &Gap, clusters: &Clusters, drafts: &[Draft]) -> Option<ModalLag> {
        let (root, ends) = (self.root, [gap.earlier, gap.later]);
        let activities = [clusters.homes[ends[0].index()]?, clusters.homes[ends[1].index()]?];
        let decides = |side: usize, x: IntVar| {
            drafts[activities[side]].ways.iter().all(|way| way.value(x, root).is_some())
        };
        if !gap.conditions().all(|x| decides(0, x) || decides(1, x)) {
            return None;
        }
        let payer = usize::from(gap.amount.is_some_and(|(_, x)| !decides(0, x)));
        let parts = [0, 1].map(|side| {
            let Draft { modes, ways, .. } = &drafts[activities[side]];
            let part = |(mode, way): (&Mode, &Way)| {
                let applies =
                    gap.guards.iter().all(|&guard| way.accepts(guard, root) != Some(false));
                let distance = distance_of(ends[side], mode).filter(|_| applies)?;
                let own = if side == payer { gap.lag + way.amount_of(gap, root)? } else { 0 };
                Some(if side == 0 { own + distance } else { own - distance })
            };
            modes.iter().zip(ways).map(|it| part(it).unwrap_or(NEVER)).collect()
        });
        Some(ModalLag { activities, parts })
    }

    /// `None` if the precedences have a cycle even without the greatest lags.
    fn assemble(self, drafts: Vec<Draft>, mut precedences: Vec<ModalLag>) -> Option<Shop> {
        let mut shop = self.shop;
        let has_tasks: Vec<bool> = drafts.iter().map(|draft| draft.has_tasks).collect();
        let followers = peel(&precedences, drafts.len(), &|cluster| !has_tasks[cluster]);
        let mut order = peel(&precedences, drafts.len(), &|_| true);
        let mut is_follower = vec![false; drafts.len()];
        followers.iter().for_each(|&cluster| is_follower[cluster] = true);
        if order.len() < drafts.len() {
            let longest =
                |it: &ModalLag| it.parts.iter().filter_map(|part| part.iter().max()).sum::<i64>();
            precedences.retain(|it| is_follower[it.activities[1]] || longest(it) >= 0);
            order = Some(peel(&precedences, drafts.len(), &|_| true))
                .filter(|it| it.len() == drafts.len())?;
        }
        order.retain(|&cluster| !is_follower[cluster]);
        shop.listed = order.len();
        let mut places = vec![0; drafts.len()];
        order
            .iter()
            .rev()
            .chain(followers.iter().rev())
            .enumerate()
            .for_each(|(place, &cluster)| places[cluster] = place);
        shop.activities.resize_with(drafts.len(), Activity::default);
        drafts
            .into_iter()
            .zip(&places)
            .for_each(|(draft, &place)| shop.activities[place].modes = draft.modes);
        for ModalLag { activities, parts } in precedences {
            let [from, to] = activities.map(|cluster| places[cluster]);
            let lag = if parts.iter().all(|part| part.iter().all(|&it| it == part[0])) {
                Lag::Constant(parts[0][0] + parts[1][0])
            } else {
                shop.lags.push(ModalLag { activities: [from, to], parts });
                Lag::Modal(shop.lags.len() as u32 - 1)
            };
            // A statement and its parts often say the same.
            let onward = Link { other: to as u32, lag };
            if !shop.activities[from].successors.contains(&onward) {
                shop.activities[from].successors.push(onward);
                shop.activities[to].predecessors.push(Link { other: from as u32, lag });
            }
        }
        Some(shop)
    }
}

fn distance_of(x: IntVar, mode: &Mode) -> Option<i64> {
    mode.moving.iter().find(|(own, _)| own.index() == x.index()).map(|&(_, distance)| distance)
}

/// Takes away each cluster that `may_go` and that precedes none of those left, for as long as there
/// is one (Kahn, 1962). Returns them in that order.
fn peel(precedences: &[ModalLag], clusters: usize, may_go: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let (mut earlier, mut later) = (vec![Vec::new(); clusters], vec![0; clusters]);
    for &ModalLag { activities: [from, to], .. } in precedences {
        earlier[to].push(from);
        later[from] += 1;
    }
    let mut gone: Vec<usize> =
        (0..clusters).rev().filter(|&it| later[it] == 0 && may_go(it)).collect();
    let mut done = 0;
    while let Some(&cluster) = gone.get(done) {
        for &before in &earlier[cluster] {
            later[before] -= 1;
            gone.extend((later[before] == 0 && may_go(before)).then_some(before));
        }
        done += 1;
    }
    gone
}
