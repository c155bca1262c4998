import os

import cpmpy as cp
import pytest
from cpmpy.solvers.solver_interface import ExitStatus
from cpmpy.tools.explain import mus

from csp_rs.cpmpy import CPM_csp
from random_models import RandomModel

# CI takes the first of the seeds. RANDOM_MODELS=2000 takes more.
SEEDS = range(int(os.environ.get("RANDOM_MODELS", "200")))


def solutions(case, solver, **options):
    found = []
    variables = case.ints + case.bools

    def keep():
        found.append(tuple(x.value() for x in variables))

    cp.Model(case.constraints).solveAll(solver=solver, display=keep, **options)
    return found


def optimum(case, solver, **options):
    model = cp.Model(case.constraints, minimize=case.objective)
    return model.objective_value() if model.solve(solver=solver, **options) else None


@pytest.mark.parametrize("seed", SEEDS)
def test_solutions_and_optima_are_those_of_or_tools(seed):
    case = RandomModel(seed)
    # OR-Tools repeats a solution for each value of a variable that a decomposition leaves free.
    assert sorted(solutions(case, "csp")) == sorted(set(solutions(case, "ortools", num_workers=1)))
    assert optimum(case, "csp") == optimum(case, "ortools", num_workers=1)


def test_the_solver_is_registered_but_is_not_the_default():
    assert cp.SolverLookup.lookup("csp") is CPM_csp
    assert "csp" in cp.SolverLookup.supported()
    assert cp.SolverLookup.lookup() is not CPM_csp


def test_globals_are_not_decomposed():
    xs = cp.intvar(0, 4, shape=5)
    solver = CPM_csp(cp.Model(cp.Circuit(xs)))
    assert repr(solver.native_model) == "<Session: 5 variables, 1 constraints>"
    assert solver.solveAll() == 24


def test_a_solver_grows_and_changes_its_objective():
    x, y = cp.intvar(0, 9, shape=2)
    solver = CPM_csp()
    solver += x + y == 9
    solver.maximize(x)
    assert (solver.solve(), x.value(), solver.status().exitstatus) == (True, 9, ExitStatus.OPTIMAL)
    solver += y > 2
    solver.minimize(abs(x - y))
    assert (solver.solve(threads=2, node_limit=10**6), solver.objective_value()) == (True, 1)
    assert solver.solveAll() == 2
    solver += x > 8
    assert (solver.solve(), x.value(), solver.objective_value()) == (False, None, None)


def test_assumptions_hold_for_one_call_and_give_a_core():
    a, b, c = cp.boolvar(shape=3)
    solver = CPM_csp(cp.Model(a.implies(b)))
    assert not solver.solve(assumptions=[c, a, ~b])
    assert {str(literal) for literal in solver.get_core()} == {str(a), str(~b)}
    assert solver.solve()
    with pytest.raises(ValueError, match="only once"):
        solver.get_core()


def test_cpmpy_explains_a_conflict_with_this_solver():
    x = cp.intvar(0, 9, name="x")
    assert sorted(map(str, mus([x > 5, x != 7, x < 3], solver="csp"))) == ["x < 3", "x > 5"]


def test_a_hint_is_the_first_solution():
    xs = cp.intvar(0, 9, shape=(2, 2))
    solver = CPM_csp(cp.Model(cp.AllDifferent(xs)))
    for hint in ([[7, 2], [9, 4]], [[1, 8], [0, 3]]):
        solver.solution_hint(xs, hint)
        assert solver.solve()
        assert xs.value().tolist() == hint


def test_display_sees_each_solution_up_to_a_limit(capsys):
    x = cp.intvar(1, 5)
    solver = CPM_csp(cp.Model(x > 1))
    assert solver.solveAll(display=x, solution_limit=2, value_order="max") == 2
    assert solver.status().exitstatus == ExitStatus.FEASIBLE
    solver.minimize(x)
    solver.solve(display=[x])
    lines = capsys.readouterr().out.split()
    assert (lines[:2], lines[-1]) == (["5", "4"], "[2]")


def test_a_direct_constraint_names_a_function_of_the_package():
    xs = cp.intvar(0, 2, shape=3)
    assert cp.Model(cp.DirectConstraint("subcircuit", (xs,))).solveAll(solver="csp") == 6
