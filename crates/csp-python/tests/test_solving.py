import gc
import itertools
import weakref

import pytest

import csp_rs as cp
from models import golomb, listed, own_all_different, pigeons, queens


def test_an_outcome_has_each_status(model):
    x = model.int_var(range(5))
    assert model.solve().status == "solved"
    model.maximize(x % 3)
    model.minimize(-x)
    best = model.solve()
    assert (best.status, best.objective, best.bound, best.gap) == ("optimal", 2, 2, 0)
    model.clear_objectives()
    assert model.solve().objective is None
    refuted = model.solve(assume=[x > 9])
    assert (refuted.status, refuted.solution, bool(refuted)) == ("unsatisfiable", None, False)
    cut = pigeons(30).solve(node_limit=10, learning=False, without=["presolve"])
    assert (cut.status, cut.stop) == ("unknown", "node-limit")


def test_a_solution_keeps_the_shape_of_its_key(model):
    x, b = model.int_var([3]), model.bool_var()
    solution = model.solve(assume=[b]).solution
    assert solution[{"sum": x + b, "rows": [(x, 7), [x > 3]]}] == {
        "sum": 4,
        "rows": [[3, 7], [False]],
    }
    assert solution[b] is True


@pytest.mark.parametrize(
    "options",
    [
        {"threads": 2},
        {"strength": "domain", "queue_order": "lifo"},
        {"encoding": "ac3", "restarts": "luby", "seed": 2**64 - 1},
        {"learning": True, "var_order": "dom_wdeg", "value_order": "split"},
        {"time_limit": float("inf"), "node_limit": None, "memory_limit": 2**40},
    ],
)
def test_no_option_changes_the_solutions(options):
    model, column = queens(8)
    assert model.count(**options) == 92
    assert listed(model, column, **options) == listed(model, column)


def test_shards_and_projections_are_counted():
    model, column = queens(8)
    assert sum(model.count(shard=(index, 3)) for index in range(3)) == 92
    assert model.count(project_on=column[:1]) == 8
    assert model.count(assume=[column[0] == 0]) == 4


def test_stages_and_hints_choose_the_first_solution():
    model, column = queens(8)
    last = [7, 3, 0, 2, 5, 1, 6, 4]
    assert model.solve(branch_on=[(column, "input", "max")]).solution[column] == last
    assert model.solve(hint=dict(zip(column, last, strict=True))).solution[column] == last


def test_neighbourhoods_and_free_search_reach_the_optimum():
    model, mark = golomb(6)
    stages = [(mark, "input", "min")]
    groups = [mark[:3], mark[3:]]
    options = {"neighbourhoods": mark, "neighbourhood_groups": groups, "free_search": True}
    assert model.solve(branch_on=stages, **options).objective == 17


def test_a_count_that_a_limit_stops_is_no_number():
    with pytest.raises(cp.Stopped, match="node-limit") as stopped:
        queens(12)[0].count(node_limit=2000)
    assert stopped.value.stop == "node-limit"
    assert 0 < stopped.value.partial < 14200


def test_an_iterator_is_lazy_and_tells_a_proof_from_a_limit(model):
    model.int_vars(50, range(10))
    assert len(list(itertools.islice(model.solutions(), 1000))) == 1000

    whole, cut = queens(9)[0].solutions(), model.solutions(node_limit=500)
    assert (len(list(whole)), whole.is_complete, whole.stop) == (352, True, None)
    assert (len(list(cut)), cut.is_complete) == (cut.statistics.solutions, False)
    assert (cut.stop, list(cut)) == ("node-limit", [])


def test_improvements_and_reports_lead_to_the_optimum():
    model, mark = golomb(7)
    improvements = model.improvements()
    lengths = [solution[mark[-1]] for solution in improvements]
    assert lengths == sorted(set(lengths), reverse=True)
    assert (lengths[-1], improvements.is_complete) == (25, True)

    reports = []
    model.solve(on_report=reports.append)
    found = [report for report in reports if report.solution]
    assert [it.solution[mark[-1]] for it in found] == [it.objective for it in found] == lengths
    assert all(report.bound is None or report.bound <= 25 for report in reports)
    assert "25" in str(found[-1])


def test_a_gap_or_a_flag_stops_the_optimisation():
    model, _ = golomb(20)
    assert model.solve(stop_at_gap=1).stop == "gap"
    flag = cp.Cancel()
    outcome = model.solve(cancel=flag, on_report=lambda news: news.solution and flag.cancel())
    assert (outcome.status, outcome.stop, flag.is_cancelled) == ("solved", "interrupted", True)
    assert list(model.solutions(cancel=flag)) == []


def test_why_names_a_minimal_conflict(model):
    talk, lunch = model.int_vars(2, range(8, 18))
    model.require(lunch == 12, name="noon")
    model.require((talk >= 9).named("not early"))
    model.require([talk != lunch, talk >= lunch], name="after lunch")
    assert model.why() is None
    model.require(talk <= 11, name="leaves")
    assert model.why() == ["noon", "after lunch", "leaves"]
    model.require(False)
    assert model.why() == []


def test_why_says_when_a_limit_struck():
    with pytest.raises(cp.Stopped, match="node-limit"):
        pigeons(30).why(node_limit=10, learning=False)


def test_the_lightest_wish_is_broken(model):
    x, wishes = model.int_var(range(10)), cp.SoftConstraints()
    wishes.add(x > 5, 3, name="high")
    wishes.add(x < 2, 2, name="low")
    wishes.add(True)
    model.minimize(wishes.penalty())
    broken = wishes.broken(model.solve().solution)
    assert [(wish.name, weight) for wish, weight in broken] == [("low", 2)]


def test_a_session_grows_and_blames_assumptions():
    model, column = queens(8)
    session = model.session(seed=3)
    blamed = column[0] == 0
    session.require(column[0] > 0)
    core = session.solve(assume=[column[5] < 7, blamed]).core
    assert [atom is blamed for atom in core] == [True]
    assert session.solve().status == "solved"
    assert (session.count(), model.count()) == (88, 92)

    extra = session.int_var(range(100))
    session.require(extra <= column[0] + column[1])
    session.maximize(extra)
    reports = []
    assert session.solve(on_report=reports.append, hint={extra: 0}).objective == 12
    assert reports[-1].objective == 12


def test_a_session_goes_on_where_a_limit_stopped_it():
    session = golomb(7)[0].session()
    outcomes = (session.solve(node_limit=50) for _ in range(10_000))
    calls, best = next(it for it in enumerate(outcomes) if it[1].stop is None)
    assert (calls > 0, best.status, best.objective) == (True, "optimal", 25)


def test_minimal_clues_have_one_solution_and_none_to_spare():
    model, column = queens(8)
    session = model.session()
    solution = session.solve().solution
    clues = session.minimize_clues(c == solution[c] for c in column)
    assert model.count(assume=clues) == 1
    fewer = itertools.combinations(clues, len(clues) - 1)
    assert all(model.count(assume=some) > 1 for some in fewer)


def test_a_callback_cannot_change_the_session_that_is_running():
    model, mark = golomb(5)
    session = model.session()
    with pytest.raises(RuntimeError, match="being solved"):
        session.solve(on_report=lambda _: session.require(mark[1] > 1))
    assert session.solve().objective == 11


def test_a_model_frees_its_propagators():
    def holds(values):
        return len(values) == len(xs)

    model = cp.Model()
    xs = model.int_vars(2, range(2))
    model.require([cp.custom(xs, holds), own_all_different(xs)])
    function = weakref.ref(holds)
    del model, holds
    gc.collect()
    assert function() is None
