//! Solves from scratch, with and without limits.

use csp_lp::{Limits, Outcome, Simplex};
use fastrand::Rng;

use crate::certificate::{assert_close, check, check_inverse_rows};
use crate::exact;
use crate::generate::{self, KINDS};
use crate::program::Program;

fn programs(count: u64, size: usize) -> impl Iterator<Item = Program> {
    (0..count).map(move |seed| {
        println!("seed {seed}");
        generate::program(&mut Rng::with_seed(seed), KINDS[seed as usize % KINDS.len()], size).0
    })
}

#[test]
fn small_programs_have_the_optimum_of_an_exact_simplex() {
    let mut infeasible = 0;
    for program in programs(500, 12) {
        let mut lp = program.load();
        let outcome = lp.solve(Limits::default());
        if let Some(optimum) = exact::optimum(&program) {
            assert_eq!(outcome, Outcome::Optimal);
            assert_close(lp.objective(), optimum);
        } else {
            assert_eq!(outcome, Outcome::Infeasible);
            infeasible += 1;
        }
        check(&program, &lp, outcome);
    }
    assert!((30..100).contains(&infeasible), "{infeasible} programs were infeasible");
}

#[test]
fn larger_programs_have_certificates_and_inverse_rows() {
    for program in programs(60, 150) {
        let mut lp = program.load();
        let outcome = lp.solve(Limits::default());
        check(&program, &lp, outcome);
        check_inverse_rows(&program, &mut lp);
    }
}

#[test]
fn a_program_without_costs_does_not_stall() {
    let program = generate::latin_square(11);
    let mut lp = program.load();
    assert_eq!(lp.solve(Limits::default()), Outcome::Optimal);
    check(&program, &lp, Outcome::Optimal);
    assert!(lp.iterations() < 5 * program.rows.len() as u64, "{} pivots", lp.iterations());
}

#[test]
fn costs_that_differ_by_less_than_the_perturbation_are_told_apart() {
    for seed in 0..20 {
        let mut lp = Simplex::new();
        let columns = [(); 20].map(|()| lp.add_column(0.0, 1e9).unwrap());
        for (j, &column) in columns.iter().enumerate() {
            lp.set_cost(column, 1e8 + ((j + seed) % 20) as f64).unwrap();
        }
        lp.add_row(1.0, f64::INFINITY, columns.map(|column| (column, 1.0))).unwrap();
        assert_eq!((lp.solve(Limits::default()), lp.objective()), (Outcome::Optimal, 1e8));
    }
}

#[test]
fn a_stopped_solve_has_a_proven_bound_and_goes_on() {
    for program in programs(50, 25) {
        let (mut whole, mut stepped) = (program.load(), program.load());
        let expected = whole.solve(Limits::default());
        let outcome = loop {
            let before = stepped.iterations();
            let outcome = stepped.solve(Limits::default().work(0));
            assert!(stepped.iterations() <= before + 1);
            check(&program, &stepped, outcome);
            if outcome != Outcome::OutOfWork {
                break outcome;
            }
        };
        assert_eq!(outcome, expected);
        if outcome == Outcome::Optimal {
            assert_close(stepped.objective(), whole.objective());
        }
    }
}

#[test]
fn a_cutoff_below_the_optimum_stops_early_and_one_at_the_optimum_does_not() {
    let mut saved = 0;
    for program in programs(100, 40) {
        let (mut whole, mut lp) = (program.load(), program.load());
        if whole.solve(Limits::default()) != Outcome::Optimal {
            continue;
        }
        let cutoff = whole.objective() - 0.1 * (1.0 + whole.objective().abs());
        assert_eq!(lp.solve(Limits::default().cutoff(cutoff)), Outcome::Cutoff);
        assert!(lp.objective() > cutoff);
        check(&program, &lp, Outcome::Cutoff);
        saved += whole.iterations() - lp.iterations();
        assert_eq!(lp.solve(Limits::default().cutoff(whole.objective())), Outcome::Optimal);
    }
    assert!(saved > 100, "only {saved} pivots were saved");
}

#[test]
fn a_clone_on_another_thread_takes_the_same_steps() {
    let mut lp = generate::latin_square(7).load();
    assert_eq!(lp.solve(Limits::default().work(20_000)), Outcome::OutOfWork);
    let finish = |mut lp: Simplex| (lp.solve(Limits::default()), lp.work(), lp.iterations());
    let clone = lp.clone();
    assert_eq!(std::thread::spawn(move || finish(clone)).join().unwrap(), finish(lp));
}
