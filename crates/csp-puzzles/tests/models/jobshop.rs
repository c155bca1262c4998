use csp_core::{Stop, Verdict};
use csp_puzzles::{Inquiry, JobShop};
use fastrand::Rng;

use crate::{assert_answers, assert_explained, sequences};

/// Operations as (job, machine, duration). Without its name, a job's or machine's rule is lifted.
fn schedules(
    operations: &[(usize, usize, i64)],
    makespan: i64,
    holds: &dyn Fn(&str) -> bool,
) -> Vec<Vec<i64>> {
    let kept = |kind: &str| [0, 1, 2].map(|number| holds(&format!("{kind} {number}")));
    let (jobs, machines) = (kept("job"), kept("machine"));
    sequences(operations.len(), 0..=makespan, |starts| {
        let last = starts.len() - 1;
        let ((job, machine, duration), start) = (operations[last], starts[last]);
        let fits = |(&(other_job, other_machine, length), &other): (&(usize, usize, i64), &i64)| {
            let follows = other + length <= start;
            (other_job != job || !jobs[job] || follows)
                && (other_machine != machine
                    || !machines[machine]
                    || follows
                    || start + duration <= other)
        };
        (start + duration <= makespan || start == 0 && !jobs[job])
            && operations.iter().zip(&starts[..last]).all(fits)
    })
}

#[test]
fn small_shops_have_every_schedule_of_brute_force_and_minimal_conflicts() {
    let mut rng = Rng::with_seed(5);
    for (jobs, machines) in [(1, 1), (3, 1), (2, 2), (2, 3), (3, 2)].into_iter().cycle().take(30) {
        // Durations of zero occur, and so do jobs that visit a machine twice.
        let operation = |place| (place / machines, rng.usize(..machines), rng.i64(0..=2));
        let operations: Vec<_> = (0..jobs * machines).map(operation).collect();
        let mut text = format!("{jobs} {machines}");
        for (place, (_, machine, duration)) in operations.iter().enumerate() {
            text +=
                &format!("{}{machine} {duration}", if place % machines == 0 { "\n" } else { " " });
        }
        let shop = JobShop::read(&text).unwrap();

        let within = |makespan| schedules(&operations, makespan, &|_| true);
        let shortest = (0..).find(|&makespan| !within(makespan).is_empty()).unwrap();
        assert_eq!(Inquiry::new(&shop).solve().unwrap().cost, Some(shortest));
        assert_answers(&shop, None, &within(shortest));
        for bound in (shortest - 1).max(0)..=shortest + 1 {
            assert_answers(&shop, Some(bound), &within(bound));
            assert_explained(Inquiry::new(&shop).at_most(bound), |holds| {
                !schedules(&operations, bound, holds).is_empty()
            });
        }
    }
}

#[test]
fn a_limit_before_the_first_node_still_leaves_a_schedule_but_no_proof_or_count() {
    let shop = JobShop::read("2 2\n0 3 1 2\n1 4 0 1").unwrap();
    let mut inquiry = Inquiry::new(&shop).steered_by(|own| own.node_limit(0));
    let finding = inquiry.solve_and_check_unique().unwrap();
    assert_eq!((finding.verdict, finding.stop), (Verdict::Solved, Some(Stop::NodeLimit)));
    assert_eq!((finding.answer, finding.is_unique), (Some(vec![0, 4, 0, 4]), None));
    assert_eq!(inquiry.count().unwrap().exact(), None);
}
