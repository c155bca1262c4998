"""Propagators and orders in Python, and the kit that checks them."""

import contextlib

import pytest

import csp_rs as cp
from csp_rs import lab
from models import listed, own_all_different, queens


def at_most(narrow, **options):
    """Builds `x <= y` with this propagator."""
    return lambda xs: cp.custom(xs, lambda v: v[0] <= v[1], lambda cx: narrow(cx, *xs), **options)


def narrow_bounds(cx, x, y):
    cx.enforce(x <= cx.max(y), because=y <= cx.max(y))
    cx.enforce(y >= cx.min(x))


def test_an_all_different_in_python_passes_the_kit():
    assert lab.audit(own_all_different, claims="value") is None


@pytest.mark.parametrize("options", [{}, {"learning": True}, {"learning": True, "threads": 2}])
def test_an_all_different_in_python_finds_the_92_boards(options):
    model, column = queens(8, own_all_different)
    assert listed(model, column, **options) == listed(*queens(8))


@pytest.mark.parametrize(
    ("build", "kind"),
    [
        (at_most(lambda cx, x, y: cx.enforce(x < cx.max(y))), "removed-solution"),
        (at_most(lambda cx, x, y: cx.enforce(x <= cx.max(y), [])), "wrong-reason"),
        (at_most(lambda cx, x, y: cx.enforce(x <= cx.max(y), [y > 99])), "wrong-reason"),
        (at_most(lambda cx, x, y: cx.enforce(x <= cx.max(y))), "too-weak"),
        (at_most(narrow_bounds, wake_on="fixed"), "missed-wake-up"),
    ],
)
def test_the_kit_finds_each_fault_in_a_small_case(build, kind):
    with pytest.raises(lab.Fault, match="x0 in") as caught:
        lab.audit(build, 2, claims="bounds")
    assert caught.value.kind == kind
    assert sum(map(len, caught.value.domains)) <= 5
    assert len(caught.value.steps) <= 1


def test_a_sound_propagator_reaches_its_claim():
    assert lab.audit(at_most(narrow_bounds, wake_on="bounds"), 2, claims="bounds") is None


def test_a_propagator_reads_the_domains(model):
    x, seen = model.int_var([1, 4, 5]), []

    def look(cx):
        seen.append([ask(x + 1) for ask in (cx.min, cx.max, cx.size, cx.value, cx.values)])
        seen.append([cx.is_fixed(x), cx.contains(x, 2), cx.is_true(x > 0), cx.is_false(x == 4)])
        cx.fail()

    model.require(cp.custom([x], bool, look))
    assert model.count() == 0
    assert seen[:2] == [[2, 6, 3, None, [2, 5, 6]], [False, False, True, False]]


def test_a_conflict_counts_whether_it_is_caught_or_raised_by_hand(model):
    x = model.int_var(range(3))

    def narrow(cx):
        if cx.value(x) == 0:
            raise cp.Conflict
        with contextlib.suppress(cp.Conflict):
            if cx.value(x) == 1:
                cx.enforce(x > 1)

    model.require(cp.custom([x], bool, narrow))
    assert listed(model, [x], learning=True) == [(2,)]


@pytest.mark.parametrize(
    ("holds", "narrow", "error", "message"),
    [
        (bool, lambda cx, x, y: cx.min(y), cp.ModelError, "outside the variables"),
        (bool, lambda cx, x, y: cx.enforce(x > 0, [x > 1]), ValueError, "must be true"),
        (bool, lambda cx, x, y: cx.enforce(x * x > 0), TypeError, "compared with an integer"),
        (bool, lambda cx, x, y: False, TypeError, "call `fail`"),
        (lambda values: None, lambda cx, x, y: None, TypeError, "True or False"),
    ],
)
def test_a_misuse_in_a_propagator_is_an_error(model, holds, narrow, error, message):
    x, y = model.int_vars(2, range(3))
    model.require(cp.custom([x], holds, lambda cx: narrow(cx, x, y)))
    with pytest.raises(error, match=message):
        model.count()


def test_a_context_is_void_after_its_call(model):
    x, kept = model.bool_var(), []
    model.require(cp.custom([x], bool, kept.append))
    assert model.count() == 2
    with pytest.raises(RuntimeError, match="only during the call"):
        kept[0].enforce(x)


@pytest.mark.parametrize("learning", [False, True])
@pytest.mark.parametrize(
    ("own", "built_in"),
    [
        ({"var_order": lambda it, x: -1 / it.size(x)}, {"var_order": "first-fail"}),
        ({"value_order": lambda it, x: it.max(x)}, {"value_order": "max"}),
        (
            {"value_order": lambda it, x: x <= (it.min(x) + it.max(x)) // 2},
            {"value_order": "split"},
        ),
    ],
)
def test_an_order_in_python_searches_as_the_built_in_one_does(own, built_in, learning):
    model, column = queens(7)
    common = {"var_order": "input", "value_order": "min", "learning": learning}
    ours, theirs = (model.solutions(**common | order) for order in (own, built_in))
    assert [it[column] for it in ours] == [it[column] for it in theirs]
    assert ours.statistics.nodes == theirs.statistics.nodes


def test_an_order_looks_its_variable_up(model):
    xs = model.bool_vars(3)
    model.require(cp.exactly_one(xs))
    priority = dict(zip(xs, [2, 0, 1], strict=True))
    session = model.session(var_order=lambda _, x: priority[x], value_order="max")
    assert session.solve().solution[xs] == [False, True, False]


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"var_order": lambda domains, x: "first"}, "a number"),
        ({"value_order": lambda domains, x: None}, "a value or an atom"),
        ({"value_order": lambda domains, x: 99}, "that the variable has left"),
    ],
)
def test_a_wrong_answer_from_an_order_is_an_error(order, message):
    with pytest.raises((TypeError, ValueError), match=message):
        queens(6)[0].count(**order)
