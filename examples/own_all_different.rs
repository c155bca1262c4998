//! An all-different of your own, as quick as a built-in one, and N-Queens counted with it.
//!
//!     cargo run --release --example own_all_different -- 12

use csp_core::*;

/// A fixed variable's value leaves the others. All the values must lie among 64 neighbouring ones.
#[derive(Clone)]
struct Distinct {
    vars: Vec<IntVar>,
    /// The variables whose value has not been taken from the others yet, each with its word.
    open: SparseSet<(IntVar, WordVar)>,
}

fn distinct(vars: impl IntoIterator<Item = IntVar>) -> Constraint {
    Constraint::new(Distinct { vars: vars.into_iter().collect(), open: SparseSet::new([]) })
}

impl Propagator for Distinct {
    fn attach(&mut self, setup: &mut Setup) {
        let window = setup.window(&self.vars).expect("the values lie close together");
        self.open = SparseSet::new(self.vars.iter().copied().zip(window.words().iter().copied()));
        self.open.attach(setup);
        setup.watch_all(&self.vars, Event::Fixed);
        setup.idempotent();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        while let Some(place) = self.open.members(cx).iter().position(|it| cx.is_fixed(it.0)) {
            let (&(fixed, word), others) = self.open.remove(cx, place);
            let taken = cx.bits(word);
            for &(_, other) in others {
                cx.keep_bits(other, !taken, |why, _| why.domain_of(fixed))?;
            }
        }
        Ok(())
    }
}

impl Definition for Distinct {
    fn kind(&self) -> &'static str {
        "distinct"
    }

    fn scope(&self) -> &[IntVar] {
        &self.vars
    }

    fn holds(&self, values: &[i64]) -> bool {
        values.iter().enumerate().all(|(place, value)| !values[..place].contains(value))
    }

    fn post(&self, post: &mut Post) {
        post.add(self.clone());
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = std::env::args().nth(1).unwrap_or("8".into());
    let n: usize = argument.parse().ok().filter(|n| (1..=32).contains(n)).ok_or("N is 1 to 32")?;
    let mut model = Model::new();
    let column = model.int_vars(n, 0..n);
    for slope in [0, 1, -1] {
        model.require(distinct(column.iter().zip(0..).map(|(&c, row)| c + slope * row)));
    }
    let strategy = Strategy::new().var_order(VarOrder::Input).value_order(ValueOrder::Min);
    let statistics = model.solver_with(&strategy)?.count().statistics;
    println!("{} solutions, {} nodes", statistics.solutions, statistics.nodes);
    Ok(())
}

#[test]
fn it_passes_the_test_kit() {
    let audit = audit::Audit::new(1..=5, |vars| distinct(vars.iter().copied()));
    audit.claims(Strength::Value).run().unwrap();
}
