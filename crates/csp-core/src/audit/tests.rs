use super::*;
use crate::*;

/// `x ≠ y`, with one deliberate mistake or none.
#[derive(Clone)]
struct Apart {
    vars: [IntVar; 2],
    mistake: Option<FaultKind>,
    is_done: bool,
}

impl Definition for Apart {
    fn kind(&self) -> &'static str {
        "apart"
    }

    fn scope(&self) -> &[IntVar] {
        &self.vars
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0] != values[1]
    }

    fn post(&self, post: &mut Post) {
        post.add(self.clone());
    }
}

impl Propagator for Apart {
    fn attach(&mut self, setup: &mut Setup) {
        let watched = if self.mistake == Some(FaultKind::MissedWakeUp) { 1 } else { 2 };
        setup.watch_all(&self.vars[..watched], Event::Fixed);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let [x, y] = self.vars;
        for (fixed, other) in [(x, y), (y, x)] {
            let Some(value) = cx.value(fixed) else { continue };
            match self.mistake {
                Some(FaultKind::RemovedSolution) => cx.raise_min(other, value + 1, unexplained)?,
                Some(FaultKind::AcceptedNonSolution) if value == 3 => continue,
                Some(FaultKind::WrongReason) => cx.remove(other, value, |why| why.min_of(fixed))?,
                Some(FaultKind::TooWeak) if !cx.is_fixed(other) => continue,
                Some(FaultKind::StateNotRestored) if std::mem::replace(&mut self.is_done, true) => {
                    continue;
                }
                _ => cx.remove(other, value, |why| why.push(fixed.is(value)))?,
            }
        }
        Ok(())
    }
}

fn audit(mistake: Option<FaultKind>) -> Result<(), Fault> {
    let build = |vars: &[IntVar]| {
        Constraint::new(Apart { vars: [vars[0], vars[1]], mistake, is_done: false })
    };
    Audit::new(2..=3, build).claims(Strength::Domain).run()
}

#[test]
fn a_sound_propagator_passes() {
    audit(None).unwrap();
}

#[test]
fn each_kind_of_fault_is_caught_named_and_shrunk() {
    for (kind, most_values, most_steps) in [
        (FaultKind::RemovedSolution, 4, 1),
        (FaultKind::AcceptedNonSolution, 4, 2),
        (FaultKind::MissedWakeUp, 4, 1),
        (FaultKind::StateNotRestored, 5, 3),
        (FaultKind::WrongReason, 4, 1),
        (FaultKind::TooWeak, 4, 1),
    ] {
        let fault = audit(Some(kind)).unwrap_err();
        assert_eq!((fault.kind, fault.domains.len()), (kind, 2), "{fault}");
        assert!(
            fault.domains.concat().len() <= most_values && fault.steps.len() <= most_steps,
            "{fault}"
        );
    }
}

#[test]
fn the_levels_are_told_apart() {
    let posted_and_claimed = |posted, claimed| {
        let audit = Audit::new(2..=4, |vars| all_different(vars).strength(posted));
        audit.values(0..=3).claims(claimed).run().map_err(|fault| fault.kind)
    };
    let levels = [Strength::Check, Strength::Value, Strength::Bounds, Strength::Domain];
    for posted in levels {
        for claimed in levels {
            let expected = if claimed <= posted { Ok(()) } else { Err(FaultKind::TooWeak) };
            assert_eq!(posted_and_claimed(posted, claimed), expected, "{posted:?}, {claimed:?}");
        }
    }
}
