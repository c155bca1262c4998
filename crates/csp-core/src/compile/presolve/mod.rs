//! Rewrites a program into one with the same solutions that is easier to search.
//!
//! No variable goes away. One that is merged into another leaves the plain statements, and keeps
//! one link to it, so a solution needs no mapping back. The work is bounded and near linear.

mod all_different;
mod congruences;
mod machines;
mod probing;
mod rewrite;

use crate::limits::{Allowance, Stop};
use crate::model::{Options, Post, Program, Refusal};
use crate::store::Domains;
use crate::vars::{Atom, IntSet, IntVar};

/// Its statements are posted again if one variable in this many has come to fit in a word.
const SHRUNK_PART: usize = 10;

/// The program that has the solutions of `posted` in which all of `assumptions` are true.
pub(crate) fn presolve(
    posted: &Program,
    assumptions: &[Atom],
    options: &Options,
    allowance: &Allowance,
) -> Result<Program, Stop> {
    let presolver = Presolver { options, allowance };
    let mut domains = posted.domains.clone();
    let is_refuted =
        posted.is_refuted || assumptions.iter().any(|&it| domains.enforce(it).is_err());
    let mut program = presolver.rewrite(posted, domains)?;
    program.is_refuted |= is_refuted;
    let Some(domains) = presolver.probe(&program)? else {
        return Ok(Program { is_refuted: true, ..Program::over(program.domains) });
    };
    program = match presolver.post_again(posted, &domains)? {
        Some(narrower) => presolver.rewrite(&narrower, narrower.domains.clone())?,
        None => presolver.rewrite(&program, domains)?,
    };
    all_different::strengthen(&mut program, &presolver)?;
    machines::add_hidden(&mut program, &presolver)?;
    Ok(program)
}

struct Presolver<'a> {
    options: &'a Options,
    allowance: &'a Allowance,
}

impl Presolver<'_> {
    /// Runs `write` on the program.
    fn post(&self, program: &mut Program, write: impl FnOnce(&mut Post)) -> Result<(), Stop> {
        let mut post = Post::new(program, None, self.options, self.allowance);
        write(&mut post);
        let outcome = post.stop().map_or(Ok(()), Err);
        program.late_units.clear();
        outcome
    }

    /// What `posted` states, with new parts on these domains, if many that were large now fit in a
    /// word. The constraints choose their propagators by that.
    fn post_again(&self, posted: &Program, domains: &Domains) -> Result<Option<Program>, Stop> {
        let mut is_stated = vec![true; domains.var_count()];
        posted.part_vars.iter().for_each(|&index| is_stated[index as usize] = false);
        let all = || (0..domains.var_count() as u32).map(IntVar::at);
        let open = || all().filter(|&x| is_stated[x.index()] && !domains.is_fixed(x));
        let has_shrunk = |&x: &IntVar| {
            domains.word_origin(x).is_none()
                && domains.max(x).abs_diff(domains.min(x)) < u64::BITS.into()
        };
        if SHRUNK_PART * open().filter(has_shrunk).count() <= open().count() {
            return Ok(None);
        }
        let set =
            |x: IntVar| if is_stated[x.index()] { domains.set_of(x) } else { IntSet::from([0]) };
        let mut program = Program::over(Domains::new(all().map(set).collect::<Vec<_>>().iter()));
        let mut post = Post::new(&mut program, None, self.options, self.allowance);
        for item in posted.stated() {
            post.in_place_of(item, item.guards.iter().copied(), |post| {
                post.expand(item.statement.clone())
            });
        }
        let outcome = post.outcome(String::new);
        program.late_units.clear();
        match outcome {
            Ok(()) => Ok(Some(program)),
            Err(Refusal::Stopped(stop)) => Err(stop),
            Err(Refusal::Mistake(_)) => Ok(None),
        }
    }
}
