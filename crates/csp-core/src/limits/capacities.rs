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
}

impl Default for Capacities {
    fn default() -> Self {
        Self {
            steps: 1 << 22,
            indexed_span: 1 << 14,
            first_clauses: 4000,
            clause_growth: 300,
            clause_form_atoms: 100_000,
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
    };
}
