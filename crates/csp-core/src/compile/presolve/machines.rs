//! Finds tasks of which no two can overlap, though no one resource says so (Baptiste and Le Pape,
//! 2000). Such a clique is one more machine, whose filtering sees what the resources apart cannot.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Presolver;
use crate::compile::cliques::cover_edges;
use crate::constraints::offer_machine;
use crate::limits::Stop;
use crate::model::{Posted, Program, Role, Task};
use crate::sorting::SortByRank;
use crate::store::Domains;
use crate::vars::IntVar;

const SMALLEST_CLIQUE: usize = 4;
/// A model with more pairs of tasks on its resources is left as it is.
const MOST_PAIRS: u64 = 200_000;

/// The tasks that are sure to take time, by number, and which of them exclude each other.
#[derive(Default)]
struct Conflicts {
    tasks: Vec<Task>,
    /// By start and duration.
    numbers: FxHashMap<[IntVar; 2], u32>,
    pairs: Vec<[u32; 2]>,
    /// The cliques that a resource filters as a machine already.
    known: Vec<Vec<u32>>,
}

pub(super) fn add_hidden(program: &mut Program, presolver: &Presolver) -> Result<(), Stop> {
    let conflicts = Conflicts::of(program);
    let cliques = conflicts.new_cliques(&program.domains);
    presolver.post(program, |post| cliques.iter().for_each(|tasks| offer_machine(tasks, post)))
}

impl Conflicts {
    fn of(program: &Program) -> Self {
        let (mut conflicts, root) = (Self::default(), &program.domains);
        let globals = program.stated().filter_map(Posted::unconditional_global);
        let has_resource = globals.clone().any(|it| matches!(it.role(), Role::Resource { .. }));
        if !has_resource || program.pairs() > MOST_PAIRS {
            return conflicts;
        }
        for global in globals {
            match global.role() {
                Role::Machine { tasks, setups: None } => conflicts.add(tasks, |_| 1, 1, root),
                Role::Resource { tasks, demands, capacity } => {
                    conflicts.add(tasks, |place| root.min(demands[place]), root.max(capacity), root)
                }
                _ => {}
            }
        }
        conflicts
    }

    fn add(
        &mut self,
        tasks: &[Task],
        demand: impl Fn(usize) -> i64,
        capacity: i64,
        root: &Domains,
    ) {
        let mut users: Vec<(u32, i64)> = Vec::new();
        for (place, &task) in tasks.iter().enumerate() {
            if root.is_true(task.presence) && root.min(task.duration) > 0 && demand(place) > 0 {
                let (number, demand) = (self.number(task), demand(place));
                let rivals =
                    users.iter().filter(|&&(_, other)| other > capacity.saturating_sub(demand));
                self.pairs.extend(rivals.map(|&(rival, _)| [rival, number]));
                users.push((number, demand));
            }
        }
        let large = users.iter().filter(|&&(_, demand)| demand > capacity / 2);
        self.known.push(large.map(|&(number, _)| number).collect());
    }

    fn number(&mut self, task: Task) -> u32 {
        *self.numbers.entry([task.start, task.duration]).or_insert_with(|| {
            self.tasks.push(task);
            self.tasks.len() as u32 - 1
        })
    }

    /// The longest in time, each with a task that no longer one has.
    fn new_cliques(&self, root: &Domains) -> Vec<Vec<Task>> {
        let time = |clique: &[u32]| {
            clique
                .iter()
                .map(|&it| root.min(self.tasks[it as usize].duration))
                .fold(0, i64::saturating_add)
        };
        let is_known = |clique: &[u32]| {
            self.known.iter().any(|known| clique.iter().all(|task| known.contains(task)))
        };
        let mut cliques = cover_edges(&self.pairs);
        cliques.retain(|clique| clique.len() >= SMALLEST_CLIQUE);
        cliques.sort_by_rank(|clique| Reverse(time(clique)));
        let mut is_covered = vec![false; self.tasks.len()];
        cliques.retain(|clique| {
            let has_news = clique.iter().any(|&task| !is_covered[task as usize]);
            clique.iter().for_each(|&task| is_covered[task as usize] = true);
            has_news && !is_known(clique)
        });
        cliques
            .iter()
            .map(|it| it.iter().map(|&task| self.tasks[task as usize]).collect())
            .collect()
    }
}
