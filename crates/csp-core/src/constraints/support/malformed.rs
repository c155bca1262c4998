//! What a constraint's function returns for arguments that do not fit together. Building a model
//! cannot fail, so the mistake waits in the model until a solver is built.

use crate::{Constraint, Definition, IntVar, Post};

pub(crate) fn malformed(kind: &'static str, flaw: String) -> Constraint {
    Constraint::built_in(Malformed { kind, flaw })
}

/// The mistake in two lists, each a name and a length, that should be equally long.
pub(crate) fn unequal_lists(kind: &'static str, lists: [(&str, usize); 2]) -> Constraint {
    let [(first, m), (second, n)] = lists;
    malformed(
        kind,
        format!("`{first}` has length {m} and `{second}` has length {n}; make them equal"),
    )
}

struct Malformed {
    kind: &'static str,
    flaw: String,
}

impl Definition for Malformed {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn scope(&self) -> &[IntVar] {
        &[]
    }

    fn holds(&self, _: &[i64]) -> bool {
        false
    }

    fn post(&self, post: &mut Post) {
        post.fail();
    }

    fn flaw(&self) -> Option<String> {
        Some(self.flaw.clone())
    }
}

#[cfg(test)]
mod tests {
    use crate::*;

    #[test]
    fn arguments_that_do_not_fit_are_refused_with_the_constraint_and_the_cause() {
        let mut model = Model::new();
        let x = model.int_var(0..2);
        let ragged = [vec![0, 1], vec![1]];
        let mistakes = [
            table([x, x], &ragged),
            forbidden_table([x], &ragged).named("clashes").strength(Strength::Check),
            inverse([x, x], [x]),
            x.ge(0) | x.is(1).iff(!inverse([x], [x, x])),
            global_cardinality([x], [0, 1], [x]),
            cumulative([Task::new(x, 1)], [1, 2], 3),
        ];
        let message = |mistake| {
            let mut model = model.clone();
            model.require(mistake);
            model.solver().unwrap_err().to_string()
        };
        assert_eq!(
            mistakes.map(message),
            [
                "constraint 1 (table) is malformed: row 2 has length 1, but `vars` has length 2; \
                 give each row one value for each variable",
                "constraint `clashes` is malformed: row 1 has length 2, but `vars` has length 1; \
                 give each row one value for each variable",
                "constraint 1 (inverse) is malformed: `forward` has length 2 and `backward` has \
                 length 1; make them equal",
                "constraint 1 (any_of) is malformed: `forward` has length 1 and `backward` has \
                 length 2; make them equal",
                "constraint 1 (global_cardinality) is malformed: `values` has length 2 and \
                 `counts` has length 1; make them equal",
                "constraint 1 (cumulative) is malformed: `tasks` has length 1 and `demands` has \
                 length 2; make them equal",
            ]
        );
    }
}
