"""Seeded random CPMpy models, small enough to list every solution."""

import operator
import random

import cpmpy as cp

COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


class RandomModel:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        lows = rng.choices([-2, -1, 0, 0, 0, 1], k=4)
        self.ints = [cp.intvar(low, low + 3, name=f"x{i}") for i, low in enumerate(lows)]
        self.bools = list(cp.boolvar(shape=2, name="b"))
        self.constraints = [self.constraint(2) for _ in range(rng.randint(1, 3))]
        # Every variable occurs, so that all solvers count over the same ones.
        self.constraints.append(cp.sum(self.ints + self.bools) != 5)
        self.objective = self.term(1) + 2 * self.var() - self.var()

    def var(self):
        return self.rng.choice(self.ints)

    def vars(self, count=3):
        return self.rng.sample(self.ints, count)

    def numbers(self, count, low=0, high=3):
        return [self.rng.randint(low, high) for _ in range(count)]

    def term(self, depth):
        if depth == 0:
            return self.var()

        def inner():
            return self.term(depth - 1)

        return self.rng.choice(
            [
                self.var,
                lambda: inner() + inner(),
                lambda: inner() - self.rng.choice(self.bools),
                lambda: cp.sum(
                    w * x for w, x in zip(self.numbers(3, -3), self.vars(), strict=True)
                ),
                lambda: inner() * inner(),
                lambda: inner() // self.rng.choice([2, -2, 3]),
                lambda: inner() % self.rng.choice([2, 3]),
                lambda: self.var() ** 2,
                lambda: abs(inner()),
                lambda: cp.min([inner(), inner()]),
                lambda: cp.max([inner(), inner(), 1]),
                lambda: cp.Count(self.vars(), inner()),
                lambda: cp.Among(self.vars(), [0, 2]),
                lambda: cp.NValue(self.vars()),
                lambda: self.constraint(0) + inner(),
            ]
        )()

    def partial_term(self):
        return self.rng.choice(
            [
                lambda: self.term(1) // self.var(),
                lambda: cp.Element([*self.vars(2), 1], self.var()),
                lambda: cp.Element(self.numbers(4), self.var()),
            ]
        )()

    def constraint(self, depth):
        compare = self.rng.choice(COMPARISONS)
        simple = [
            lambda: compare(self.term(depth), self.term(depth // 2)),
            lambda: compare(self.term(depth), self.rng.randint(-1, 3)),
            lambda: self.rng.choice(self.bools),
        ]
        if depth == 0:
            return self.rng.choice(simple)()

        def inner():
            return self.constraint(depth - 1)

        return self.rng.choice(
            [
                *simple[:2],
                *[self.global_constraint] * 7,
                lambda: compare(self.partial_term(), self.var()),
                lambda: ~inner(),
                lambda: inner() | inner(),
                lambda: inner() & inner(),
                lambda: inner().implies(inner()),
                lambda: inner() == inner(),
                lambda: cp.Xor([inner(), inner(), self.bools[0]]),
                lambda: cp.IfThenElse(inner(), inner(), inner()),
            ]
        )()

    def global_constraint(self):
        xs, lengths = self.vars(4), self.numbers(3, 1, 2)
        rows = [self.numbers(2, -1) for _ in range(5)]
        transitions = [(s, v, self.rng.choice("ab")) for s in "ab" for v in range(3)]
        presences = [*self.bools, cp.BoolVal(True)]
        return self.rng.choice(
            [
                lambda: cp.AllDifferent([*xs[:2], self.term(1)]),
                lambda: cp.AllDifferentExcept0(xs),
                lambda: cp.AllDifferentExceptN(xs, self.rng.choice([[1], [0, 2]])),
                lambda: cp.AllEqual(xs[:2]),
                lambda: cp.Circuit(xs[:3]),
                lambda: cp.Inverse(xs[:2], xs[2:]),
                lambda: cp.Table(xs[:2], rows),
                lambda: cp.NegativeTable(xs[:2], rows),
                lambda: cp.Regular(xs[:3], transitions, "a", ["a"]),
                lambda: cp.InDomain(self.term(1), [-1, 0, 2]),
                lambda: cp.NoOverlap(xs[:2], lengths[:2], self.rng.choice([None, xs[2:]])),
                lambda: cp.NoOverlapOptional(xs[:3], lengths, None, presences),
                lambda: cp.Cumulative(xs[:3], lengths, None, self.numbers(3, 1, 2), 3),
                lambda: cp.CumulativeOptional(xs[:3], lengths, None, [1, 2, 2], 3, presences),
                lambda: cp.GlobalCardinalityCount(
                    xs[:3], [0, 1], [xs[3], 1], self.rng.random() < 0.3
                ),
                lambda: cp.Precedence(xs, [0, 1, 2]),
                lambda: cp.Increasing(xs[:3]),
                lambda: cp.LexLess(xs[:2], xs[2:]),
                lambda: cp.LexLessEq(xs[:2], xs[2:]),
            ]
        )()
