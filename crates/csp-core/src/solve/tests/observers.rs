use std::sync::{Arc, Mutex};

use crate::audit::Sets;
use crate::solve::tests::{random_strategy, tangle};
use crate::*;

/// Rebuilds each node's domains from the happenings alone.
#[derive(Default)]
struct Replay {
    vars: Vec<IntVar>,
    nodes: Vec<Sets>,
    failures: u64,
    solutions: u64,
    has_failed: bool,
}

impl Replay {
    fn read(&self, domains: &Domains) -> Sets {
        self.vars.iter().map(|&x| domains.values(x).collect()).collect()
    }

    fn apply(&mut self, atom: Atom) -> u64 {
        let place = self.vars.iter().position(|&x| x == atom.var()).unwrap();
        let set = &mut self.nodes.last_mut().unwrap()[place];
        let before = set.len();
        set.retain(|&value| atom.accepts(value));
        (before - set.len()) as u64
    }
}

impl Observer for Replay {
    fn notice(&mut self, happening: Happening, domains: &Domains) {
        match happening {
            Happening::Entered { node, parent, branch } => {
                assert_eq!(node, self.nodes.len() as u64);
                assert!(
                    parent.is_none_or(|parent| self.nodes[parent as usize] == self.read(domains))
                );
                self.nodes.push(self.read(domains));
                self.has_failed = false;
                branch.map(|atom| self.apply(atom));
            }
            Happening::Narrowed { changes, removed, failed, .. } => {
                assert!(!std::mem::replace(&mut self.has_failed, failed));
                assert_eq!(changes.iter().map(|&atom| self.apply(atom)).sum::<u64>(), removed);
                assert_eq!(self.nodes.last(), Some(&self.read(domains)));
            }
            Happening::Failed => {
                assert!(self.has_failed || self.nodes.len() == 1);
                self.failures += 1;
            }
            Happening::Solved => self.solutions += 1,
            _ => {}
        }
    }
}

#[test]
fn the_happenings_account_for_every_change_and_every_node() {
    for seed in 0..400 {
        let mut case = tangle(seed, 5);
        if seed % 2 == 0 {
            let objective = case.view();
            case.model.minimize(objective);
        }
        let replay = Arc::new(Mutex::new(Replay { vars: case.vars.clone(), ..Replay::default() }));
        let (strategy, assumed) = (random_strategy(&mut case).observe(&replay), case.atom());
        let solver = case.model.solver_with(&strategy).unwrap().assume([assumed]);
        let effort =
            if seed % 2 == 0 { solver.solve().statistics } else { solver.count().statistics };
        let seen = replay.lock().unwrap();
        assert_eq!(
            (seen.nodes.len() as u64, seen.failures, seen.solutions),
            (effort.nodes, effort.failures, effort.solutions),
            "seed {seed}"
        );
    }
}

#[test]
fn an_observer_leaves_the_tree_alone() {
    for seed in 0..200 {
        let case = tangle(seed, 6);
        let observer = Arc::new(Mutex::new(|_: Happening, _: &Domains| ()));
        let nodes = |strategy| case.model.solver_with(&strategy).unwrap().count().statistics.nodes;
        assert_eq!(nodes(Strategy::new().observe(&observer)), nodes(Strategy::new()));
    }
}
