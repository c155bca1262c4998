//! The propagator of `regular`: it keeps, for each position, the states on an accepting path.

use std::sync::Arc;

use super::automaton::{Automaton, Tables};
use super::reason::explain_no_path;
use crate::{Cell, Conflict, Context, Event, IntVar, Past, Propagator, Setup};

#[derive(Clone)]
pub(super) struct Layers {
    vars: Vec<IntVar>,
    automaton: Arc<Tables>,
    /// The words of each layer in turn. Layer `i` holds the states before variable `i` is read.
    live: Vec<Cell>,
    /// The size of each domain that the layers account for.
    sizes: Vec<Cell>,
    /// The positions that the forward sweep visited, whose values may have lost their support.
    is_stale: Vec<bool>,
    /// Room for three sets of states.
    scratch: Vec<u64>,
    steps_per_layer: usize,
}

impl Layers {
    pub(super) fn new(vars: &[IntVar], automaton: &Automaton) -> Self {
        Self {
            vars: vars.to_vec(),
            automaton: automaton.0.clone(),
            live: Vec::new(),
            sizes: Vec::new(),
            is_stale: vec![false; vars.len()],
            scratch: vec![0; 3 * automaton.0.words()],
            steps_per_layer: automaton.0.steps_per_layer(),
        }
    }

    #[inline(always)]
    fn sweep(&mut self, sets: [&mut [u64]; 3], cx: &mut impl Context) -> Result<(), Conflict> {
        let [sources, targets, found] = sets;
        self.drop_unreachable_states(sources, targets, cx)?;
        self.drop_dead_ends(sources, targets, found, cx)
    }

    #[inline(always)]
    fn drop_unreachable_states(
        &mut self,
        sources: &mut [u64],
        targets: &mut [u64],
        cx: &mut impl Context,
    ) -> Result<(), Conflict> {
        let mut shrank = false;
        for (place, &x) in self.vars.iter().enumerate() {
            let size = cx.size(x);
            let resized = size != cx.get(self.sizes[place]);
            self.is_stale[place] = shrank | resized;
            if resized {
                cx.set(self.sizes[place], size);
            } else if !shrank {
                continue;
            }
            if self.should_stop(cx) {
                break;
            }
            self.read(place, sources, cx);
            targets.fill(0);
            for symbol in &self.automaton.symbols {
                if cx.contains(x, symbol.value) {
                    symbol.advance(sources, targets);
                }
            }
            shrank = self.narrow(place + 1, targets, cx)?;
        }
        Ok(())
    }

    /// Also removes each value that no longer leads from one layer to the next.
    #[inline(always)]
    fn drop_dead_ends(
        &self,
        sources: &mut [u64],
        targets: &mut [u64],
        found: &mut [u64],
        cx: &mut impl Context,
    ) -> Result<(), Conflict> {
        let mut shrank = false;
        for (place, &x) in self.vars.iter().enumerate().rev() {
            if !(shrank | self.is_stale[place]) {
                continue;
            }
            if self.should_stop(cx) {
                break;
            }
            self.read(place, sources, cx);
            self.read(place + 1, targets, cx);
            found.fill(0);
            for symbol in &self.automaton.symbols {
                if cx.contains(x, symbol.value) && !symbol.retreat(sources, targets, found) {
                    cx.remove(x, symbol.value, |why| why.later(place as u32))?;
                    // Counted, not read: what `x` lost at another position is still news here.
                    let size = cx.get(self.sizes[place]);
                    cx.set(self.sizes[place], size - 1);
                }
            }
            shrank = self.narrow(place, found, cx)?;
        }
        Ok(())
    }

    /// A run that is cut short has the next one visit every layer.
    #[inline(always)]
    fn should_stop(&self, cx: &mut impl Context) -> bool {
        let should_stop = cx.should_stop(self.steps_per_layer);
        if should_stop {
            self.sizes.iter().for_each(|&size| cx.set(size, 0));
        }
        should_stop
    }

    #[inline(always)]
    fn read(&self, layer: usize, states: &mut [u64], cx: &mut impl Context) {
        let cells = &self.live[layer * states.len()..][..states.len()];
        states.iter_mut().zip(cells).for_each(|(word, &cell)| *word = cx.get(cell));
    }

    /// Intersects a layer with `states`, and returns whether it shrank.
    #[inline(always)]
    fn narrow(
        &self,
        layer: usize,
        states: &[u64],
        cx: &mut impl Context,
    ) -> Result<bool, Conflict> {
        let (mut shrank, mut left) = (false, 0);
        for (&word, &cell) in states.iter().zip(&self.live[layer * states.len()..][..states.len()])
        {
            let old = cx.get(cell);
            if old & !word != 0 {
                cx.set(cell, old & word);
                shrank = true;
            }
            left |= old & word;
        }
        if left == 0 {
            return Err(cx.fail(|why| explain_no_path(&self.automaton, &self.vars, None, why)));
        }
        Ok(shrank)
    }
}

impl Propagator for Layers {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars, Event::Domain);
        setup.idempotent();
        let Tables { start, ref accepting, .. } = *self.automaton;
        let words = self.automaton.words();
        let mut live = vec![!0; (self.vars.len() + 1) * words];
        for (layer, states) in [(0, &[start][..]), (self.vars.len(), accepting)] {
            let layer = &mut live[layer * words..][..words];
            layer.fill(0);
            states.iter().for_each(|state| layer[state / 64] |= 1 << (state % 64));
        }
        self.live = live.into_iter().map(|word| setup.cell(word)).collect();
        self.sizes = self.vars.iter().map(|_| setup.cell(0)).collect();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let words = self.automaton.words();
        if words == 1 {
            // With their length known, the sets stay in registers.
            return self.sweep([&mut [0], &mut [0], &mut [0]], cx);
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        let (sources, rest) = scratch.split_at_mut(words);
        let (targets, found) = rest.split_at_mut(words);
        let outcome = self.sweep([sources, targets, found], cx);
        self.scratch = scratch;
        outcome
    }

    fn explain(&self, place: u32, past: &mut Past) {
        let assumed = (place as usize, past.needed(self.vars[place as usize]));
        explain_no_path(&self.automaton, &self.vars, Some(assumed), past);
    }
}
