//! Global cardinality by a flow (Régin, 1996): a variable keeps a value only if some assignment
//! within the bounds of the counts uses it. O(n·d) a run once a flow exists; it is kept between
//! runs. A reason is a cut: values that are all full, or that all have no variable to spare.
//!
//! The values without a count share one last node, so a wide domain is never listed.

use std::sync::Arc;

use super::global::Cover;
use super::network::{Network, Search};
use crate::constraints::support::components::Components;
use crate::constraints::support::listed::keep_listed;
use crate::{Conflict, Context, Event, IntVar, Priority, Propagator, Reason, Setup};

#[derive(Clone)]
pub(super) struct Flow {
    terms: Terms,
    network: Network,
    search: Search,
    moves: Vec<Vec<usize>>,
    components: Components,
}

#[derive(Clone)]
struct Terms {
    vars: Arc<[IntVar]>,
    /// In increasing order.
    values: Vec<i64>,
    counts: Vec<IntVar>,
    cover: Cover,
}

impl Flow {
    pub(super) fn new(
        vars: Arc<[IntVar]>,
        values: Vec<i64>,
        counts: Vec<IntVar>,
        cover: Cover,
    ) -> Self {
        let nodes = values.len() + 1;
        Self {
            network: Network::new(vars.len(), nodes),
            search: Search::new(nodes),
            moves: vec![Vec::new(); nodes + 1],
            components: Components::default(),
            terms: Terms { vars, values, counts, cover },
        }
    }

    /// Reads the domains, and keeps as much of the last flow as they allow.
    fn read_network(&mut self, cx: &mut impl Context) {
        let Terms { vars, values, counts, cover } = &self.terms;
        let Network { options, chosen, values: nodes } = &mut self.network;
        let limits = counts.iter().map(|&count| (cx.min(count) as usize, cx.max(count) as usize));
        for (node, limits) in nodes.iter_mut().zip(limits.chain([(0, usize::MAX)])) {
            node.takers.clear();
            (node.load, (node.least, node.most)) = (0, limits);
        }
        for (var, ((&x, options), chosen)) in vars.iter().zip(options).zip(chosen).enumerate() {
            let first = values.partition_point(|&value| value < cx.min(x));
            let near = (first..values.len()).take_while(|&place| values[place] <= cx.max(x));
            options.clear();
            options.extend(near.filter(|&place| cx.contains(x, values[place])));
            if *cover == Cover::Open && cx.size(x) > options.len() as u64 {
                options.push(values.len());
            }
            options.iter().for_each(|&value| nodes[value].takers.push(var));
            *chosen = chosen
                .filter(|&value| options.contains(&value) && nodes[value].load < nodes[value].most);
            chosen.inspect(|&value| nodes[value].load += 1);
            if cx.should_stop(4 * options.len()) {
                return;
            }
        }
    }

    fn repair_flow(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { terms, network, search, .. } = self;
        for var in 0..terms.vars.len() {
            if cx.should_stop(search.take_work()) {
                return Ok(());
            }
            if network.chosen[var].is_none() && !network.place(var, search) {
                return Err(cx.fail(|why| {
                    terms.cite_confined(terms.vars[var], search, why);
                    terms.cite_full(network, search, why);
                }));
            }
        }
        for value in 0..terms.values.len() {
            while network.values[value].load < network.values[value].least {
                if cx.should_stop(search.take_work()) {
                    return Ok(());
                }
                if !network.supply(value, search) {
                    return Err(cx.fail(|why| terms.cite_starved(network, search, why)));
                }
            }
        }
        Ok(())
    }

    /// A variable can change its value only for one in the same component of the residual graph.
    fn remove_crossing_arcs(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { terms, network, search, components: Components { of, .. }, .. } = self;
        for ((&x, options), &chosen) in terms.vars.iter().zip(&network.options).zip(&network.chosen)
        {
            let chosen = chosen.expect("the flow is complete");
            for &option in options.iter().filter(|&&option| of[option] != of[chosen]) {
                if cx.should_stop(1 + search.take_work()) {
                    return Ok(());
                }
                let explain = |why: &mut Reason| match network.find_room(&[option], search) {
                    None => terms.cite_full(network, search, why),
                    Some(_) => {
                        // Then no value can spare a variable for `chosen`, or there would be a cycle.
                        network.find_spare(chosen, search);
                        terms.cite_starved(network, search, why);
                    }
                };
                match terms.values.get(option) {
                    Some(&value) => cx.remove(x, value, explain)?,
                    None => _ = keep_listed(x, &terms.values, cx, explain)?,
                }
            }
        }
        Ok(())
    }
}

impl Terms {
    /// Cites that the values reached are filled by variables that can take no others.
    fn cite_full(&self, network: &Network, search: &Search, why: &mut Reason) {
        for &value in &search.reached {
            why.push(self.counts[value].le(network.values[value].most as i64));
        }
        for (&x, chosen) in self.vars.iter().zip(&network.chosen) {
            if chosen.is_some_and(|value| search.has_reached(value)) {
                self.cite_confined(x, search, why);
            }
        }
    }

    /// Cites that `x` can take only values reached.
    fn cite_confined(&self, x: IntVar, search: &Search, why: &mut Reason) {
        if self.cover == Cover::Open || why.is_fixed(x) {
            return why.domain_of(x);
        }
        let others =
            self.values.iter().enumerate().filter(|&(place, _)| !search.has_reached(place));
        others.for_each(|(_, &value)| why.push(x.is_not(value)));
    }

    /// Cites that the values reached need every variable that can take one of them.
    fn cite_starved(&self, network: &Network, search: &Search, why: &mut Reason) {
        for &value in &search.reached {
            why.push(self.counts[value].ge(network.values[value].least as i64));
            for (&x, chosen) in self.vars.iter().zip(&network.chosen) {
                if chosen.is_some_and(|value| !search.has_reached(value)) {
                    why.push(x.is_not(self.values[value]));
                }
            }
        }
    }
}

impl Propagator for Flow {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.terms.vars, Event::Domain);
        setup.watch_all(&self.terms.counts, Event::Bounds);
        setup.priority(Priority::Expensive);
        setup.idempotent();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        for &count in &self.terms.counts {
            cx.raise_min(count, 0, |_| ())?;
        }
        self.read_network(cx);
        if cx.should_stop(0) {
            return Ok(());
        }
        self.repair_flow(cx)?;
        if cx.should_stop(0) {
            return Ok(());
        }
        self.network.list_moves(&mut self.moves);
        if !self.components.find(&self.moves, cx) {
            return Ok(());
        }
        self.remove_crossing_arcs(cx)
    }
}
