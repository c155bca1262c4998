"""A session grows, assumes, changes its objectives, takes hints and is cut short.

The models are too large for brute force. So each claim of a bound, an optimum or a core is held
against every solution that any search has found, as judged by the rules' plain meaning.
"""

import operator
import os
import random
from dataclasses import dataclass
from typing import get_args

import pytest

import csp_rs as cp
import rules
from csp_rs._options import Technique
from rules import Domains, Job, Rule, Var

# CI takes the first of the seeds. GROWING_SESSIONS=200 takes more.
SEEDS = range(int(os.environ.get("GROWING_SESSIONS", "12")))
STEPS = 10
TECHNIQUES = get_args(Technique)
NODE_LIMIT = 3000
LIMITS = [{}] * 4 + [
    {"node_limit": 1},
    {"node_limit": 30},
    {"time_limit": 0},
    {"stop_at_gap": 0.05},
]


def knapsack(rng, domains):
    xs = [domains.declare(range(rng.choice([2, 2, 4]))) for _ in range(18)]
    scale = rng.choice([1, 1000, 2**40])
    rows = [[rng.randint(-10, 60) * scale + rng.randrange(scale) for _ in xs] for _ in range(3)]
    limits = [Rule(rules.LINEAR, row, xs, operator.le, sum(row) // 2) for row in rows]
    pairs = [[(x, operator.le, 0) for x in rng.sample(xs, 2)] for _ in range(8)]
    clashes = [Rule(rules.CLAUSE, *pair) for pair in pairs]
    return limits + clashes, {x: -rng.randint(1, 60) for x in xs}


def assignment(rng, domains):
    size = 9
    xs = [domains.declare(range(size)) for _ in range(size)]
    prices = [[rng.randint(-20, 80) for _ in range(size)] for _ in xs]
    costs = [domains.declare(range(min(row), max(row) + 1)) for row in prices]
    lookups = [Rule(rules.ELEMENT, *parts) for parts in zip(prices, xs, costs, strict=True)]
    orders = [Rule(rules.LINEAR, [1, -1], rng.sample(xs, 2), operator.le, 1) for _ in range(4)]
    return [Rule(rules.ALL_DIFFERENT, xs), *lookups, *orders], dict.fromkeys(costs, 1)


def packing(rng, domains):
    sizes = [rng.randint(1, 30) for _ in range(11)]
    bins = [domains.declare(range(4)) for _ in sizes]
    loads = [domains.declare(range(sum(sizes) // 3)) for _ in range(4)]
    fullest, used = domains.declare(range(sum(sizes))), domains.declare(range(1, 5))
    return [
        Rule(rules.BIN_PACKING, bins, sizes, loads),
        Rule(rules.MAXIMUM, loads, fullest),
        Rule(rules.NVALUE, rng.sample(bins, 5), used),
        *(Rule(rules.ALL_DIFFERENT, rng.sample(bins, 3)) for _ in range(3)),
    ], {fullest: 2, used: 7, rng.choice(bins): 1}


def schedule(rng, domains):
    horizon = range(70)
    jobs = [Job(domains.declare(horizon), rng.randint(1, 9), 1) for _ in range(10)]
    last = domains.declare(horizon)

    def before(job, later):
        return Rule(rules.LINEAR, [1, -1], [job.start, later], operator.le, -job.duration)

    pairs = (sorted(rng.sample(range(len(jobs)), 2)) for _ in range(6))
    return [
        *(before(job, last) for job in jobs),
        *(before(jobs[a], jobs[b].start) for a, b in pairs),
        *(Rule(rules.DISJUNCTIVE, rng.sample(jobs, 4)) for _ in range(2)),
        Rule(rules.CUMULATIVE, jobs, [rng.randint(1, 3) for _ in jobs], 5),
    ], {last: 5, rng.choice(jobs).start: 1}


def cost(objective, items):
    return sum(weight * items[x.place] for x, weight in objective.items())


@dataclass
class Claim:
    """Where `given` hold, no solution costs less than `least`. None means that there is none."""

    given: list
    objectives: list
    least: list | None

    def is_refuted_by(self, values):
        costs = [cost(objective, values) for objective in self.objectives]
        is_better = self.least is None or costs < self.least
        return is_better and all(rule.holds(values) for rule in self.given)


class Story:
    """A session, with all that it has been told and all that it has answered."""

    def __init__(self, family, rng):
        self.rng = rng
        self.domains = Domains()
        self.waiting, self.own_objective = family(rng, self.domains)
        rng.shuffle(self.waiting)
        without = rng.sample(TECHNIQUES, rng.choice([0, 0, 2, 4]))
        self.session = cp.Model().session(seed=rng.randrange(1000), without=without)
        self.xs = list(map(self.session.int_var, self.domains))
        self.required, self.assumed, self.objectives = [], [], []
        self.hint = None
        self.found, self.claims = [], []
        self.require(len(self.waiting) * 2 // 3)
        self.aim([self.own_objective])

    def atom(self):
        place = self.rng.randrange(len(self.domains))
        return Var(place), self.rng.choice(rules.RELATIONS), self.rng.choice(self.domains[place])

    def require(self, count):
        for _ in range(count):
            atoms = [self.atom() for _ in range(3)]
            rule = self.waiting.pop() if self.waiting else Rule(rules.CLAUSE, *atoms)
            self.required.append(rule)
            self.session.require(rule.constraint(self.xs))

    def aim(self, objectives):
        self.objectives = objectives
        self.session.clear_objectives()
        for objective in objectives:
            self.session.minimize(cost(objective, self.xs))

    def change(self):
        rng, own = self.rng, self.own_objective
        match rng.choice(["grow", "grow", "assume", "assume", "aim", "aim", "hint", "resume"]):
            case "grow":
                self.require(rng.randint(1, 4))
            case "assume":
                count = rng.choice([0, 1, 2, 4, 8])
                self.assumed = [Rule(rules.ATOM, *self.atom()) for _ in range(count)]
            case "aim":
                other = {x: weight * rng.choice([1, 1, -1, 2]) for x, weight in own.items()}
                single = {Var(rng.randrange(len(self.xs))): 1}
                self.aim(rng.choice([[], [own], [other], [single, own], [other, own]]))
            case "hint":
                places = rng.sample(range(len(self.xs)), 6)
                self.hint = {self.xs[it]: rng.choice(self.domains[it]) for it in places}

    def solve(self):
        atoms = [rule.constraint(self.xs) for rule in self.assumed]
        limits = {"node_limit": NODE_LIMIT, **self.rng.choice(LIMITS)}
        outcome = self.session.solve(assume=atoms, hint=self.hint, **limits)
        self.hint = None
        given = self.required + self.assumed
        if outcome.bound is not None:
            self.claims.append(Claim(given, self.objectives[:1], [outcome.bound]))
        if outcome.solution is not None:
            values = self.keep(outcome.solution[self.xs], given)
            costs = [cost(objective, values) for objective in self.objectives]
            assert outcome.objective == next(iter(costs), None)
            if outcome.status == "optimal":
                self.challenge(Claim(given, self.objectives, costs))
        if outcome.status == "unsatisfiable":
            blamed = set(map(id, outcome.core))
            core = [it for it, atom in zip(self.assumed, atoms, strict=True) if id(atom) in blamed]
            self.challenge(Claim(self.required + core, [], None))
        return outcome.status

    def keep(self, values, given):
        assert all(map(operator.contains, self.domains, values))
        assert [rule for rule in given if not rule.holds(values)] == []
        self.found.append(values)
        return values

    def challenge(self, claim):
        """Has a fresh model look for a solution that refutes it."""
        self.claims.append(claim)
        model = cp.Model()
        xs = list(map(model.int_var, self.domains))
        model.require(rule.constraint(xs) for rule in claim.given)
        for objective in claim.objectives:
            model.minimize(cost(objective, xs))
        if outcome := model.solve(node_limit=NODE_LIMIT):
            self.keep(outcome.solution[xs], claim.given)


@pytest.mark.parametrize("family", [knapsack, assignment, packing, schedule])
def test_no_solution_refutes_a_claim_of_a_session(family):
    statuses = set()
    for seed in SEEDS:
        story = Story(family, random.Random(f"{family.__name__} {seed}"))
        for _ in range(STEPS):
            story.change()
            statuses.add(story.solve())
        for claim in story.claims:
            assert list(filter(claim.is_refuted_by, story.found)) == [], f"seed {seed}: {claim}"
    assert statuses == {"solved", "optimal", "unsatisfiable", "unknown"}
