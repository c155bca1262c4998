//! Regular as clauses, with a variable for each state and each transition of the layered graph
//! (Quimper and Walsh, 2007). A state with one way out serves for that transition too.

use super::automaton::Tables;
use crate::model::ClauseWriter;
use crate::sorting::SortByRank;
use crate::{Atom, Domains, IntVar};

/// (from, value, to).
pub(super) type Transition = (usize, i64, usize);

/// The most pairs of a position and a transition that are worth looking at.
const LARGEST_GRAPH: usize = 1 << 20;
const ATOMS_PER_TRANSITION: usize = 9;

pub(super) fn write(automaton: &Tables, vars: &[IntVar], out: &mut ClauseWriter) {
    if vars.len().saturating_mul(automaton.transitions.len()) > LARGEST_GRAPH {
        return;
    }
    let layers = live_transitions(automaton, vars, out);
    if !out.allows_many(ATOMS_PER_TRANSITION * layers.iter().map(Vec::len).sum::<usize>()) {
        return;
    }
    let mut sources: Vec<Option<Atom>> = vec![None; automaton.states];
    sources[automaton.start] = Some(IntVar::from(0).is(0));
    for (&x, layer) in vars.iter().zip(&layers) {
        let mut arrivals = vec![Vec::new(); automaton.states];
        let mut readers = Vec::new();
        for leaving in layer.chunk_by(|a, b| a.0 == b.0) {
            let source = sources[leaving[0].0].expect("a live transition has a live source");
            let mut ways = Vec::new();
            for &(_, value, to) in leaving {
                let taken = if leaving.len() == 1 { source } else { out.fresh() };
                out.implies(taken, [source]);
                out.implies(taken, [x.is(value)]);
                ways.push(taken);
                arrivals[to].push(taken);
                readers.push((value, taken));
            }
            out.implies(source, ways);
        }
        readers.sort_by_rank(|reader| reader.0);
        for symbol in &automaton.symbols {
            let same = &readers[readers.partition_point(|reader| reader.0 < symbol.value)..];
            let same = same.iter().take_while(|reader| reader.0 == symbol.value);
            out.implies(x.is(symbol.value), same.map(|reader| reader.1));
        }
        sources = arrivals.iter().map(|ways| state_reached_by(ways, out)).collect();
    }
}

fn state_reached_by(ways: &[Atom], out: &mut ClauseWriter) -> Option<Atom> {
    if ways.len() <= 1 {
        return ways.first().copied();
    }
    let state = out.fresh();
    ways.iter().for_each(|&way| out.implies(way, [state]));
    out.implies(state, ways.iter().copied());
    Some(state)
}

/// By position, the transitions that lie on an accepting path.
pub(super) fn live_transitions(
    automaton: &Tables,
    vars: &[IntVar],
    domains: &Domains,
) -> Vec<Vec<Transition>> {
    let set_of = |states: &mut dyn Iterator<Item = usize>| {
        let mut set = vec![false; automaton.states];
        states.for_each(|state| set[state] = true);
        set
    };
    let mut reached = set_of(&mut std::iter::once(automaton.start));
    let mut layers: Vec<Vec<Transition>> = Vec::new();
    for &x in vars {
        let is_open = |&(from, value, _): &Transition| reached[from] && domains.contains(x, value);
        let layer: Vec<_> = automaton.transitions.iter().copied().filter(is_open).collect();
        reached = set_of(&mut layer.iter().map(|transition| transition.2));
        layers.push(layer);
    }
    let mut finishing = set_of(&mut automaton.accepting.iter().copied());
    for layer in layers.iter_mut().rev() {
        layer.retain(|transition| finishing[transition.2]);
        finishing = set_of(&mut layer.iter().map(|transition| transition.0));
    }
    layers
}
