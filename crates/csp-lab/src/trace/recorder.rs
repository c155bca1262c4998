//! The observer that turns happenings into the lines of a trace.

use csp_core::{Atom, Cancel, Domains, Happening, IntVar, Observer, Relation, Source, Status};

use super::Tracer;
use super::format::{Drawing, FORMAT, Line, Rule, Runs, Start, Statement, VERSION, Variable};
use crate::names::{Names, source_name};
use crate::trial::status_name;
use crate::{Layout, Trial};

/// Gaps are found by visiting each value, so a larger domain is recorded as its bounds.
const MOST_VALUES_VISITED: u64 = 1 << 20;

pub(super) struct Recorder {
    names: Names,
    lines: Vec<Line>,
    /// For the top of each tree, its place in `lines` and its domains. Those are read only at the
    /// end, when it is known which auxiliary variables the trace mentions.
    tops: Vec<(usize, Domains)>,
    nodes: u64,
    /// The search numbers its nodes anew for each objective; this is the id of its node 0.
    first_id: u64,
    steps: u64,
    tracer: Tracer,
    halt: Cancel,
    pub(super) is_cut: bool,
}

impl Observer for Recorder {
    fn notice(&mut self, happening: Happening, domains: &Domains) {
        self.steps += self.steps_in(happening) as u64;
        self.is_cut = self.steps > self.tracer.max_steps;
        if self.is_cut || (self.tracer.is_interrupted)() {
            self.halt.cancel();
        }
        if !self.is_cut {
            let line = self.line_for(happening, domains);
            self.lines.extend(line);
        }
    }
}

impl Recorder {
    /// It raises `halt` when the search should end.
    pub(super) fn new(trial: &Trial, tracer: &Tracer, halt: &Cancel) -> Self {
        Self {
            names: Names::of(trial),
            lines: Vec::new(),
            tops: Vec::new(),
            nodes: 0,
            first_id: 0,
            steps: 0,
            tracer: tracer.clone(),
            halt: halt.clone(),
            is_cut: false,
        }
    }

    fn steps_in(&self, happening: Happening) -> usize {
        match happening {
            Happening::Entered { parent: None, .. } if self.nodes > 0 => 1 + self.names.declared,
            Happening::Entered { .. } => 1,
            Happening::Narrowed { changes: atoms, .. } | Happening::Learned(atoms) => atoms.len(),
            _ => 0,
        }
    }

    fn line_for(&mut self, happening: Happening, domains: &Domains) -> Option<Line> {
        Some(match happening {
            Happening::Entered { node, parent, branch, .. } => {
                if node == 0 {
                    self.first_id = self.nodes;
                }
                if parent.is_none() {
                    self.tops.push((self.lines.len(), domains.clone()));
                }
                self.nodes += 1;
                Line::Node {
                    id: self.first_id + node,
                    parent: parent.map(|parent| self.first_id + parent),
                    branch: branch.map(|atom| self.statement(atom)),
                    domains: Vec::new(),
                }
            }
            Happening::Narrowed { changes: [], failed: false, .. } => return None,
            Happening::Narrowed { source, changes, removed, failed, .. } => Line::Narrow {
                source: source_name(source),
                constraint: if let Source::Constraint(place) = source { Some(place) } else { None },
                changes: self.statements(changes),
                removed,
                failed,
            },
            Happening::Failed => Line::Failure,
            Happening::Solved => Line::Solution,
            Happening::Learned(atoms) => Line::Nogood { atoms: self.statements(atoms) },
            Happening::Restarted => Line::Restart,
            _ => return None,
        })
    }

    fn statements(&mut self, atoms: &[Atom]) -> Vec<Statement> {
        atoms.iter().map(|&atom| self.statement(atom)).collect()
    }

    fn statement(&mut self, atom: Atom) -> Statement {
        let relation = match atom.relation() {
            Relation::AtLeast => ">=",
            Relation::AtMost => "<=",
            Relation::Is => "=",
            Relation::IsNot => "!=",
        };
        (self.names.number(atom.var()), relation, atom.value())
    }

    /// All lines, from the start to the end. `status` is `None` after a cut.
    pub(super) fn finish(&mut self, trial: &Trial, status: Option<Status>) -> Vec<Line> {
        let start = self.start(trial);
        for (place, top) in self.tops.iter().skip(1) {
            let now = self.names.vars.iter().map(|&(x, _)| runs(top, x)).enumerate();
            if let Line::Node { domains, .. } = &mut self.lines[*place] {
                domains.extend(now.filter(|(x, runs)| *runs != start.variables[*x].domain));
            }
        }
        let count = |is: fn(&&Line) -> bool| self.lines.iter().filter(is).count() as u64;
        let (status, stop) = match status.map_or("cut", status_name) {
            stop @ "memory-limit" => ("interrupted", Some(stop)),
            status => (status, None),
        };
        let end = Line::End {
            status,
            stop,
            nodes: self.nodes,
            failures: count(|line| matches!(line, Line::Failure)),
            solutions: count(|line| matches!(line, Line::Solution)),
        };
        [Line::Start(Box::new(start))]
            .into_iter()
            .chain(self.lines.drain(..))
            .chain([end])
            .collect()
    }

    fn start(&mut self, trial: &Trial) -> Start {
        let variables = trial.layout.vars().iter().map(|&x| self.names.number(x)).collect();
        let layout = match trial.layout {
            Layout::Bars => Drawing::Bars,
            Layout::Chessboard(_) => Drawing::Chessboard { variables },
            Layout::Sudoku { box_height, .. } => Drawing::Sudoku { variables, box_height },
        };
        // A limit can strike before the root, and then no domain is known.
        let root = self.tops.first().map(|(_, domains)| domains);
        let variable = |(number, (x, name)): (usize, &(IntVar, String))| Variable {
            name: name.clone(),
            domain: root.map(|root| runs(root, *x)).unwrap_or_default(),
            size: root.map_or(0, |root| root.size(*x)),
            auxiliary: number >= self.names.declared,
        };
        let rule = |constraint| Rule {
            name: self.names.constraint(constraint),
            kind: constraint.kind(),
            scope: self.names.scope(constraint),
        };
        Start {
            format: FORMAT,
            version: VERSION,
            problem: trial.problem.clone(),
            settings: trial.settings.clone(),
            max_steps: self.tracer.max_steps,
            layout,
            variables: self.names.vars.iter().enumerate().map(variable).collect(),
            constraints: trial.model.constraints().iter().map(rule).collect(),
        }
    }
}

fn runs(domains: &Domains, x: IntVar) -> Runs {
    let (min, max, size) = (domains.min(x), domains.max(x), domains.size(x));
    if size > max.abs_diff(min) || size > MOST_VALUES_VISITED {
        return vec![(min, max)];
    }
    let mut runs = Runs::new();
    for value in domains.values(x) {
        match runs.last_mut() {
            Some((_, last)) if *last + 1 == value => *last = value,
            _ => runs.push((value, value)),
        }
    }
    runs
}
