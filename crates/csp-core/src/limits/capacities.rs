//! The sizes at which the engine changes its ways.

/// Users get the defaults. Tests also use tiny ones, which small models can reach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacities {
    /// The steps that the history keeps. Bounds that creep across a wide range would otherwise
    /// fill any memory.
    pub(crate) steps: usize,
    /// The widest domain for which the history has a table from a hole to its step.
    pub(crate) indexed_span: u64,
    /// How many learned clauses are allowed at first, and how many more after each reduction.
    pub(crate) first_clauses: usize,
    pub(crate) clause_growth: usize,
    /// The most atoms in the clauses that replace one propagator.
    pub(crate) clause_form_atoms: usize,
    /// The most terms of a sum that a learning search reads anew in each run, and a third of those
    /// that a plain one does. A longer sum follows the changes.
    pub(crate) scanned_terms: usize,
    /// The most tasks for which a disjunctive lists its reasons at once.
    pub(crate) cited_tasks: usize,
    /// The least work before a search turns to a portfolio: about a twentieth of a second.
    pub(crate) opening: u64,
    /// The work of the shortest turn there.
    pub(crate) turn: u64,
    /// The most values of solutions that a race of listing searches remembers.
    pub(crate) listed_values: usize,
    /// The work after which a portfolio gives up as at a node limit. Some members count no nodes.
    pub(crate) most_work: u64,
    /// Whether the simplex's results are made wrong on purpose.
    pub(crate) disturbs_simplex: bool,
}

impl Default for Capacities {
    fn default() -> Self {
        Self {
            steps: 1 << 22,
            indexed_span: 1 << 20,
            first_clauses: 4000,
            clause_growth: 300,
            clause_form_atoms: 100_000,
            scanned_terms: 24,
            cited_tasks: 32,
            opening: 15_000_000,
            turn: 300_000,
            most_work: u64::MAX,
            listed_values: 1 << 22,
            disturbs_simplex: false,
        }
    }
}

#[cfg(test)]
impl Capacities {
    pub(crate) const TINY: Self = Self {
        steps: 1 << 14,
        indexed_span: 16,
        first_clauses: 8,
        clause_growth: 1,
        clause_form_atoms: 200,
        scanned_terms: 2,
        cited_tasks: 0,
        opening: 0,
        turn: 20,
        most_work: u64::MAX,
        listed_values: 200,
        disturbs_simplex: false,
    };
}
