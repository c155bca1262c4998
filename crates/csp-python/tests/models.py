"""Models that several tests use."""

import itertools

import csp_rs as cp


def queens(n, all_different=cp.all_different):
    model = cp.Model()
    column = model.int_vars(n, range(n), name="q")
    for slope in (0, 1, -1):
        model.require(all_different([c + slope * row for row, c in enumerate(column)]))
    return model, column


def golomb(marks):
    """A ruler is found at once. With 20 marks, no search proves one the shortest."""
    model = cp.Model()
    mark = model.int_vars(marks, range(marks**3))
    model.require([mark[0] == 0, (a < b for a, b in itertools.pairwise(mark))])
    model.require(cp.all_different(b - a for a, b in itertools.combinations(mark, 2)))
    model.minimize(mark[-1])
    return model, mark


def pigeons(count):
    """No solution. With 30 pigeons, no search by values finds that out."""
    model = cp.Model()
    hole = model.int_vars(count, range(count - 1))
    model.require((a != b for a, b in itertools.combinations(hole, 2)), name="apart")
    return model


def own_all_different(xs):
    def narrow(cx):
        for i, x in enumerate(xs):
            if (value := cx.value(x)) is not None:
                for y in xs[:i] + xs[i + 1 :]:
                    cx.enforce(y != value, because=[x == value])

    return cp.custom(xs, lambda values: len(set(values)) == len(values), narrow)


def listed(model, xs, **options):
    return sorted(tuple(solution[xs]) for solution in model.solutions(**options))
