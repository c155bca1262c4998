//! The reasons of a [`flow`](super::flow): the values that a search reached without success.

use super::flow::Terms;
use super::global::Cover;
use super::network::{Network, Search};
use crate::Past;
use crate::constraints::support::moment::Moment;

pub(super) struct Cut {
    kind: Kind,
    /// The values reached in increasing order, each with the limit on its count that matters.
    values: Vec<(usize, usize)>,
    vars: Vec<usize>,
}

enum Kind {
    /// The variables fill the values, and can take no others.
    Full,
    /// The values need every variable that can take one of them, and these variables cannot.
    Starved,
}

impl Cut {
    /// After a search for room. A variable that found no value is `homeless`.
    pub(super) fn full(network: &Network, search: &Search, homeless: Option<usize>) -> Self {
        let mut cut = Self::new(Kind::Full, network, search);
        cut.vars.extend(homeless);
        cut
    }

    /// After a search for a variable to spare.
    pub(super) fn starved(network: &Network, search: &Search) -> Self {
        Self::new(Kind::Starved, network, search)
    }

    fn new(kind: Kind, network: &Network, search: &Search) -> Self {
        let is_full = matches!(kind, Kind::Full);
        let limited = |&place: &usize| {
            let value = &network.values[place];
            (place, if is_full { value.most } else { value.least })
        };
        let mut values: Vec<_> = search.reached.iter().map(limited).collect();
        values.sort_unstable();
        let is_cited = |&var: &usize| {
            network.chosen[var].is_some_and(|value| search.has_reached(value) == is_full)
        };
        Self { kind, values, vars: (0..network.chosen.len()).filter(is_cited).collect() }
    }

    pub(super) fn cite(&self, Terms { vars, values, counts, cover }: &Terms, past: &mut Past) {
        let vars = self.vars.iter().map(|&var| vars[var]);
        if let Kind::Starved = self.kind {
            for &(value, least) in &self.values {
                past.push(counts[value].ge(least as i64));
                vars.clone().for_each(|x| past.push(x.is_not(values[value])));
            }
            return;
        }
        self.values.iter().for_each(|&(value, most)| past.push(counts[value].le(most as i64)));
        let is_outside =
            |place: &usize| self.values.binary_search_by_key(place, |it| it.0).is_err();
        let others: Vec<_> = (0..values.len()).filter(is_outside).map(|it| values[it]).collect();
        for x in vars {
            if *cover == Cover::Open && past.fixed_value(x).is_none() {
                past.push_domain_of(x);
            } else {
                past.cite_none_of(x, others.iter().copied());
            }
        }
    }
}
