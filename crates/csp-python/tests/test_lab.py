import pandas as pd
import pytest

from csp_rs import lab
from models import golomb, own_all_different, queens


def test_pandas_takes_the_rows_of_a_comparison():
    models = {"built-in": queens(6)[0], "own": queens(6, own_all_different)[0]}
    vary = {"learning": [False, True], "var_order": {"widest": lambda it, x: -it.size(x)}}
    report = lab.compare(models, vary=vary, repeats=1, value_order="min")
    frame = pd.DataFrame(report)
    assert frame.equals(pd.DataFrame(report.rows))
    assert frame[["model", "learning", "var_order", "solutions"]].values.tolist() == [
        [model, learning, "widest", 4] for model in models for learning in ("off", "on")
    ]
    assert set(frame.value_order) == {"min"}
    assert frame.nodes[0] == frame.nodes[2]
    assert "built-in" in repr(report)


def test_trials_have_their_own_goals_and_a_report_is_saved(tmp_path):
    trials = [
        lab.Trial(golomb(5)[0], "ruler"),
        lab.Trial(queens(8)[0], "queens", size=8, limit=5),
        lab.Trial(queens(8)[0], "one board", goal="solve", options={"node_limit": 1}),
    ]
    report = lab.compare(trials, profile=True, repeats=1)
    assert [row["status"] for row in report] == ["complete", "solution-limit", "node-limit"]
    assert (report.rows[0]["objective"], report.rows[1]["size"], len(report)) == (11, 8, 3)
    report.write_csv(tmp_path / "runs.csv")
    report.write_html(tmp_path / "runs.html")
    assert pd.read_csv(tmp_path / "runs.csv").constraint_calls.sum() > 0
    assert "one board" in (tmp_path / "runs.html").read_text(encoding="utf-8")


def test_models_of_one_problem_must_agree():
    with pytest.raises(lab.Disagreement, match="10") as caught:
        lab.compare({"five": queens(5)[0], "six": queens(6)[0]})
    assert [row["solutions"] for row in caught.value.report] == [10, 4]


def test_a_trace_has_the_events_of_each_search():
    model, _ = queens(4)
    trace = lab.trace(model, vary={"strength": ["value", "domain"]}, var_order="input")
    kinds = [event["event"] for event in trace.events]
    assert (kinds.count("start"), kinds.count("solution")) == (2, 4)
    assert repr(lab.trace(model, max_steps=3)).startswith("<Trace: cut, ")


@pytest.mark.parametrize(
    ("kind", "layout"),
    [
        ("chessboard", lab.Layout.chessboard),
        ("regions", lambda xs: lab.Layout.regions(xs, [range(4)] * 4)),
        ("sudoku", lambda xs: lab.Layout.sudoku(xs, 2)),
        ("grid", lambda xs: lab.Layout.grid([xs[:2], [None, 7]], ["a", "b"], [1, 2])),
        ("graph", lambda xs: lab.Layout.graph(xs, [(0, 1)])),
        ("timeline", lambda xs: lab.Layout.timeline((x, 1, "oven", 0) for x in xs)),
    ],
)
def test_a_layout_chooses_the_picture(model, kind, layout):
    xs = model.int_grid(4, 4, range(1, 5)) if kind == "sudoku" else model.int_vars(4, range(4))
    start = lab.trace(model, layout=layout(xs), max_steps=5).events[0]
    assert start.get("picture", start["layout"])["kind"] == kind


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda model: lab.compare([model]), "list of Trials"),
        (lambda model: lab.compare(model, vary={"strength": "value"}), "list of choices"),
        (lambda model: lab.compare(model, vary={"colour": ["red"]}), "colour: no such option"),
        (lambda model: lab.compare(model, repeats=0), "1 or more"),
        (lambda model: lab.trace(model, vary={"seed": [1, 2, 3]}), "one search or two"),
        (lambda model: lab.trace(model, layout=lab.Layout.chessboard(queens(4)[1])), "another"),
        (lambda model: lab.trace(model, layout=lab.Layout.graph([], [(0, 1)])), "does not fit"),
        (lambda model: lab.audit(lambda xs: None), "expected a constraint"),
        (lambda model: lab.audit(own_all_different, range(0)), "empty"),
    ],
)
def test_a_misuse_of_the_lab_is_an_error(misuse, message):
    with pytest.raises((TypeError, ValueError), match=message):
        misuse(queens(4)[0])
