"""Ctrl-C, other threads, and exceptions in callbacks."""

import _thread
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import csp_rs as cp
from models import golomb, own_all_different, pigeons, queens

PLAIN = {"var_order": "input", "value_order": "min"}


def press_ctrl_c_soon():
    threading.Timer(0.2, _thread.interrupt_main).start()


def ctrl_c_at_first_solution():
    presses = iter([_thread.interrupt_main])
    return lambda report: report.solution and next(presses, lambda: None)()


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_keeps_the_best_solution(threads):
    model, mark = golomb(20)
    outcome = model.solve(threads=threads, on_report=ctrl_c_at_first_solution())
    assert (outcome.status, outcome.stop) == ("solved", "interrupted")
    assert outcome.solution[mark[-1]] == outcome.objective


def test_a_session_goes_on_after_ctrl_c():
    session = golomb(20)[0].session()
    first = session.solve(on_report=ctrl_c_at_first_solution())
    later = session.solve(node_limit=100)
    assert (first.stop, later.stop) == ("interrupted", "node-limit")
    assert later.objective <= first.objective


@pytest.mark.parametrize(
    "endless",
    [
        lambda: pigeons(30).solve(**PLAIN),
        lambda: pigeons(30).why(**PLAIN),
        lambda: next(pigeons(30).solutions(**PLAIN)),
        lambda: queens(30)[0].count(),
        lambda: queens(30, own_all_different)[0].count(),
        lambda: queens(30)[0].count(var_order=lambda domains, x: time.sleep(0.01) or 0),
        lambda: list(queens(30)[0].solutions()),
        lambda: cp.queens.count(27, threads=1),
        lambda: cp.queens.all_boards(15),
        lambda: cp.lab.audit(cp.all_different, trials=10**9),
    ],
)
def test_ctrl_c_raises_where_there_is_no_answer(endless):
    def interrupted():
        press_ctrl_c_soon()
        endless()

    with pytest.raises(KeyboardInterrupt):
        interrupted()


def test_ctrl_c_ends_a_report_at_the_current_run():
    presses = iter([_thread.interrupt_main])

    def press_once(domains, x):
        return next(presses, lambda: 0)() or 0

    endless = cp.lab.Trial(queens(30)[0], "large", options={"var_order": press_once})
    report = cp.lab.compare([cp.lab.Trial(queens(4)[0], "small"), endless, endless])
    assert [row["status"] for row in report] == ["complete", "interrupted"]


def test_a_second_ctrl_c_leaves_a_callback_that_hangs(model):
    released = threading.Event()

    def hang(_):
        while not released.wait(0.1):
            _thread.interrupt_main()
        return True

    model.require(cp.custom([model.bool_var()], hang))

    def solve():
        try:
            model.solve()
        finally:
            released.set()

    with pytest.raises(KeyboardInterrupt):
        solve()


def test_another_thread_runs_during_a_search_and_can_cancel_it():
    flag = cp.Cancel()
    model = pigeons(30)
    threading.Timer(0.2, flag.cancel).start()
    assert model.solve(cancel=flag, **PLAIN).stop == "interrupted"


class Trouble(Exception):
    pass


def with_constraint(*functions):
    model, mark = golomb(20)
    model.require(cp.custom(mark[:2], *functions))
    return model


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "search",
    [
        lambda fail, **options: golomb(20)[0].solve(on_report=fail, **options),
        lambda fail, **options: golomb(20)[0].solve(var_order=fail, **options),
        lambda fail, **options: golomb(20)[0].count(value_order=fail, **options),
        lambda fail, **options: with_constraint(fail).solve(**options),
        lambda fail, **options: with_constraint(bool, fail).session(**options).solve(),
        lambda fail, **options: list(with_constraint(bool, fail).solutions(**options)),
        lambda fail, **options: cp.lab.compare(with_constraint(bool, fail), **options),
        lambda fail, **options: cp.lab.trace(with_constraint(bool, fail), **options),
        lambda fail, **_: cp.Model().define(cp.custom([1], fail)),
        lambda fail, **_: cp.custom([1], fail) % 2,
        lambda fail, **_: cp.Model().solve().solution[cp.custom([1], fail)],
        lambda fail, **_: cp.lab.audit(lambda xs: cp.custom(xs, bool, fail)),
    ],
)
def test_an_exception_in_a_callback_comes_out_whole(search, threads, capfd):
    def fail(*_):
        raise Trouble("in the callback")

    with pytest.raises(Trouble, match="in the callback") as raised:
        search(fail, threads=threads)
    assert raised.traceback[-1].name == "fail"
    assert capfd.readouterr().err == ""


def test_python_exits_quietly_with_iterators_open():
    program = """
import itertools, models
plain = models.queens(20)[0].solutions()
own = models.queens(8, models.own_all_different)[0].solutions()
print(len([*itertools.islice(plain, 100), next(own)]))
"""
    run = subprocess.run(
        [sys.executable, "-B", "-c", program],
        cwd=Path(__file__).parent,
        capture_output=True,
        check=True,
    )
    assert (run.stdout, run.stderr) == (b"101\n", b"")
