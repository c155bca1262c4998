//! Rewrites a program into one with the same solutions that is easier to search.
//!
//! No variable goes away. One that is merged into another leaves the plain statements, and keeps
//! one link to it, so a solution needs no mapping back. The work is bounded and near linear.

mod all_different;
mod congruences;
mod probing;
mod rewrite;

use crate::limits::{Allowance, Stop};
use crate::model::{Model, Options, Post, Program, Refusal};
use crate::store::Domains;
use crate::vars::{Atom, IntSet, IntVar};

/// The program for `model` where all of `assumptions` are true. `program` is the model's own.
pub(crate) fn presolve(
    model: &Model,
    program: &Program,
    assumptions: &[Atom],
    options: &Options,
    allowance: &Allowance,
) -> Result<Program, Stop> {
    let presolver = Presolver { model, options, allowance };
    let mut domains = program.domains.clone();
    let is_refuted =
        program.is_refuted || assumptions.iter().any(|&it| domains.enforce(it).is_err());
    let mut program = presolver.rewrite(program, domains)?;
    program.is_refuted |= is_refuted;
    let Some(domains) = presolver.probe(&program)? else {
        return Ok(Program { is_refuted: true, ..Program::over(program.domains) });
    };
    program = match presolver.post_again(&domains)? {
        Some(narrower) => presolver.rewrite(&narrower, narrower.domains.clone())?,
        None => presolver.rewrite(&program, domains)?,
    };
    all_different::strengthen(&mut program, &presolver)?;
    Ok(program)
}

struct Presolver<'a> {
    model: &'a Model,
    options: &'a Options,
    allowance: &'a Allowance,
}

impl Presolver<'_> {
    /// Runs `write` on the program.
    fn post(&self, program: &mut Program, write: impl FnOnce(&mut Post)) -> Result<(), Stop> {
        let mut post = Post::new(program, self.model, self.options, self.allowance);
        write(&mut post);
        let outcome = post.stop().map_or(Ok(()), Err);
        program.late_units.clear();
        outcome
    }

    /// The model posted anew on these domains, if many that were large now fit in a word. The
    /// constraints choose their propagators by that.
    fn post_again(&self, domains: &Domains) -> Result<Option<Program>, Stop> {
        let open = || self.model.variables().filter(|&x| !domains.is_fixed(x));
        let has_shrunk = |&x: &IntVar| {
            domains.word_origin(x).is_none() && domains.max(x).abs_diff(domains.min(x)) < 64
        };
        if 10 * open().filter(has_shrunk).count() <= open().count() {
            return Ok(None);
        }
        let sets: Vec<IntSet> = self.model.variables().map(|x| domains.set_of(x)).collect();
        let mut program = Program::over(Domains::new(sets.iter()));
        match program.extend(self.model, self.options, self.allowance) {
            Ok(()) => program.late_units.clear(),
            Err(Refusal::Stopped(stop)) => return Err(stop),
            Err(Refusal::Mistake(_)) => return Ok(None),
        }
        Ok(Some(program))
    }
}
