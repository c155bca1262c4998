//! Finds cuts: rows that every solution satisfies, and the relaxation's solution does not.
//!
//! They rest on the bounds of the base alone, so one that is found deep in the tree holds in all of
//! it. Floating point chooses among them, and each is then derived in exact integers.

mod combination;
mod flows;
mod implications;
mod links;
mod probing;
mod rounding;
mod walks;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::linearise::Linearisation;
use super::rows::{IntRow, Sum};
use super::subtours::Circuit;
use super::working::{TOLERANCE, Working};
use crate::limits::Budget;
use crate::model::{CutKind, Cuts};
use crate::sorting::SortByRank;
use crate::tuning::CutTuning;
use combination::Combination;
use links::Links;
use probing::Probing;
use rounding::Rounding;
use walks::Walks;

const WORK_PER_TERM_OF_CUT: usize = 20;
const WORK_PER_COLUMN: usize = 8;
const WORK_PER_TERM_OF_ROW: usize = 3;

/// Which cuts to look for. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Those that constraints bring.
    Constraints,
    /// Those from the rows.
    Rows,
    /// Those from the tableau too.
    All,
}

pub(super) struct Separation {
    circuits: Vec<Circuit>,
    probing: Option<Probing>,
    combination: Combination,
    rounding: Rounding,
    /// The row from which the next walks start.
    next_start: usize,
    tuning: CutTuning,
}

/// What the searches for general cuts read, and what they have found and spent.
struct Round<'a> {
    lp: &'a Working,
    links: Links,
    /// By active row.
    slacks: Vec<f64>,
    cuts: Vec<IntRow>,
    work: usize,
    tuning: &'a CutTuning,
}

impl Separation {
    pub(super) fn new(whole: &Linearisation, tuning: CutTuning) -> Self {
        Self {
            circuits: whole.circuits.clone(),
            probing: None,
            combination: Combination::new(whole.columns.len()),
            rounding: Rounding::new(whole.columns.len()),
            next_start: 0,
            tuning,
        }
    }

    /// The program has been made anew.
    pub(super) fn forget_rows(&mut self) {
        self.probing = None;
    }

    /// Tightened cuts that the completed solution violates.
    pub(super) fn cuts(
        &mut self,
        lp: &mut Working,
        reach: Reach,
        budget: &mut Budget,
    ) -> Vec<IntRow> {
        let mut work = 0;
        let mut cuts = self.cuts_of_constraints(lp, &mut work);
        cuts = self.select(cuts, lp, &mut work);
        if cuts.is_empty() && reach != Reach::Constraints && lp.fractional().next().is_some() {
            cuts = self.general_cuts(lp, reach, &mut work);
            cuts = self.select(cuts, lp, &mut work);
        }
        budget.add(work);
        cuts
    }

    fn cuts_of_constraints(&mut self, lp: &Working, work: &mut usize) -> Vec<IntRow> {
        let mut cuts: Vec<IntRow> =
            self.circuits.iter_mut().flat_map(|it| it.cuts(&lp.point, work)).collect();
        for source in &lp.whole.cut_sources {
            let values: Vec<f64> = source.factors.iter().map(|it| it.value(&lp.point)).collect();
            let mut out = Cuts::default();
            (source.separator)(&values, &mut out);
            *work += out.work + WORK_PER_COLUMN * values.len();
            for cut in out.found {
                let mut sum = Sum { terms: Vec::new(), constant: -cut.total };
                cut.terms
                    .iter()
                    .for_each(|&(it, place)| sum.add(it.into(), &source.factors[place]));
                cuts.extend(IntRow::cut(sum, cut.kind));
            }
        }
        cuts
    }

    fn general_cuts(&mut self, lp: &mut Working, reach: Reach, work: &mut usize) -> Vec<IntRow> {
        let tuning = &self.tuning;
        let tableau = if reach == Reach::All { tableau_rows(lp, tuning, work) } else { Vec::new() };
        let lp = &*lp;
        let terms: usize = lp.active.iter().map(|it| it.row.terms.len()).sum();
        let slack = |row: &IntRow| (-row.excess(&lp.point)).max(0.0);
        let mut round = Round {
            lp,
            links: Links::new(lp),
            slacks: lp.active.iter().map(|it| slack(&it.row)).collect(),
            cuts: Vec::new(),
            work: WORK_PER_TERM_OF_ROW * terms + 2 * lp.waiting.len(),
            tuning,
        };
        let allowance = tuning.round_work + tuning.round_work_per_term * terms;

        let probing = self.probing.get_or_insert_with(|| Probing::new(lp, &mut round.work));
        implications::find(probing, &mut round, allowance);
        let walks = Walks::new(&round, &mut self.combination, &mut self.rounding);
        walks.run(&mut self.next_start, &mut round, allowance);
        let most_work = round.work + allowance;
        for multipliers in tableau {
            if round.work < most_work && self.combination.set(&multipliers, &mut round).is_some() {
                self.rounding.cut(&self.combination, CutKind::Gomory, &mut round);
            }
        }
        *work += round.work;
        round.cuts
    }

    /// The deepest cuts, of which no two are nearly parallel.
    fn select(&self, cuts: Vec<IntRow>, lp: &Working, work: &mut usize) -> Vec<IntRow> {
        let tuning = &self.tuning;
        *work += WORK_PER_TERM_OF_CUT * cuts.iter().map(|cut| cut.terms.len()).sum::<usize>();
        let tightened = cuts.iter().filter_map(|cut| cut.tightened(&lp.base));
        let mut cuts: Vec<IntRow> =
            tightened.filter(|cut| cut.violation(&lp.point) > TOLERANCE).collect();
        // Of two cuts that are violated alike, the sparser is the cheaper to carry.
        cuts.sort_by_rank(|cut| {
            Reverse(cut.violation(&lp.point) / (cut.terms.len() as f64 + tuning.overhead).sqrt())
        });
        let room = tuning.per_round + lp.active.len() / tuning.rows_per_cut;
        let mut chosen: Vec<IntRow> = Vec::new();
        // By column, the chosen cuts that have it, each with its coefficient at unit length.
        let mut holders: FxHashMap<u32, Vec<(usize, f64)>> = FxHashMap::default();
        for cut in cuts {
            if chosen.len() == room {
                break;
            }
            let mut cosines = vec![0.0; chosen.len()];
            for &(column, own) in cut.terms.iter() {
                let others = holders.get(&column).map_or(&[][..], Vec::as_slice);
                others.iter().for_each(|&(other, it)| cosines[other] += it * own as f64 / cut.norm);
                *work += others.len();
            }
            if cosines.iter().all(|&cosine| cosine < tuning.most_parallel) {
                for &(column, own) in cut.terms.iter() {
                    holders.entry(column).or_default().push((chosen.len(), own as f64 / cut.norm));
                }
                chosen.push(cut);
            }
        }
        chosen
    }
}

/// For the most fractional columns, the multipliers by active row that give their row of the tableau.
fn tableau_rows(lp: &mut Working, tuning: &CutTuning, work: &mut usize) -> Vec<Vec<(usize, f64)>> {
    let fraction = |column: u32| lp.point[column as usize].rem_euclid(1.0);
    let mut columns: Vec<u32> = lp.fractional().collect();
    columns.retain(|&it| {
        (rounding::LEAST_FRACTION..1.0 - rounding::LEAST_FRACTION).contains(&fraction(it))
    });
    let is_wide = |column: u32| lp.base[column as usize].span() > tuning.widest_for_tableau;
    columns.sort_by_rank(|&it| (is_wide(it), (fraction(it) - 0.5).abs()));
    let handles =
        columns.iter().take(tuning.tableau_rows).filter_map(|&it| lp.handles[it as usize]);
    let before = lp.simplex.work();
    let rows = handles
        .filter_map(|handle| {
            Some(lp.simplex.inverse_row(handle)?.map(|(row, it)| (row.index(), it)).collect())
        })
        .collect();
    *work += super::solving::simplex_work(lp.simplex.work() - before);
    rows
}
