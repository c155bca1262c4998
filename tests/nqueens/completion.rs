//! `nqueens complete`.

use insta::assert_snapshot;

use super::*;

const NAUCK: &str = "letting n = 8\nletting init = [[3, 1], [4, 3]]\n";

fn completing<const N: usize>(boards: [&str; N]) -> String {
    transcript(boards.map(|board| ("complete -", board)))
}

#[test]
fn answers() {
    assert_snapshot!(transcript([
        ("complete -", ".Q..\n....\n....\n....\n"),
        ("complete - --format json", ".x..\n....\n....\n....\n"),
        ("complete - --count", NAUCK),
        ("complete - --count --limit 1", NAUCK),
        ("complete - --all --format columns --var-order input --value-order min", NAUCK),
        (
            "complete - --limit 3 --format columns --var-order input --value-order min",
            "n=8 init=[]"
        ),
        ("complete - --count", "Q.\n.Q\n"),
        ("complete - --format json", "...\n...\n...\n"),
    ]));
}

#[test]
fn no_completion_comes_with_its_reason() {
    assert_snapshot!(completing([
        "Q..Q\n....\n....\n....\n",
        "n = 8, init = [[6, 2], [1, 7]]",
        "n = 4, init = [[0, 1]], blocks = [[1, 2]]",
        "....\nxxxx\n....\n....\n",
        "..x.\n..x.\n..x.\n..x.\n",
        "Q...\n....\n....\n....\n",
    ]));
}

#[test]
fn a_stopped_search_never_claims_that_there_is_no_completion() {
    for flags in ["", "--count"] {
        let run =
            run_with_input(&format!("complete - --time-limit 0 {flags}"), "n = 40, init = []");
        assert_eq!(run.code, Some(3));
        assert_eq!(run.stderr, "incomplete: stopped at the time limit\n");
        assert!(run.stdout.is_empty() || run.stdout.ends_with(" (incomplete)\n"));
    }
}

#[test]
fn bad_boards() {
    assert_snapshot!(completing([
        "",
        "....\n...\n",
        "....\n....\n",
        "..\n..\n\n..\n..\n",
        ".Q#.\n",
        "Q   \n    \n    \n    \n",
        "1 3 0 2\n",
        "n = 8\n",
        "init = [[0, 0]]\n",
        "n = 4000000000\ninit = []\n",
        "n = 8\nn = 9\n",
        "n = 8\nqueens = [[0, 0]]\n",
        "n = 8\ninit = [[0, 8]]\n",
        "n = 8\ninit = [[0, -1]]\n",
        "n = 8\ninit = [0, 1]\n",
        "n = 8\nblocks = [[1, 1],\n[0, 1]]\n",
        "n = 8\nblocks = [[1, 1],\n",
        "n = 8\ndiags = [[15, 0]]\n",
        "n = 8\nnumdiags = 2\ndiags = [[3, 0]]\n",
    ]));
}
