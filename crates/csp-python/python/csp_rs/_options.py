"""The keywords of a search. One that is left out, or is `None`, keeps its default."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias, TypedDict

from ._native import Cancel, Constraint, Domains, Expr, IntVar, Solution
from ._results import Report

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

# A float must be whole.
Integer: TypeAlias = SupportsIndex | float
Number: TypeAlias = "Integer | Decimal | Fraction"
Operand: TypeAlias = "Expr | Number"
Operands: TypeAlias = Iterable["Operand | Operands"]
Constraints: TypeAlias = Iterable["Constraint | bool | Constraints"]

Strength: TypeAlias = Literal["check", "value", "bounds", "domain", "singleton", "adaptive"]
Technique: TypeAlias = Literal[
    "plain",
    "cores",
    "neighbourhoods",
    "local-search",
    "relaxation",
    "presolve",
    "sequences",
    "symmetry",
]
VarOrder: TypeAlias = (
    Literal["input", "first-fail", "dom-deg", "dom-wdeg", "activity", "random"]
    | Callable[[Domains, IntVar], float]
)
ValueOrder: TypeAlias = (
    Literal["min", "max", "middle", "split", "random"]
    | Callable[[Domains, IntVar], SupportsIndex | Constraint]
)


class Strategy(TypedDict, total=False):
    """How to search.

    Attributes:
        threads: 0 means all cores. By default an optimisation takes them all once it outlasts a
            moment, and any other search takes one.
        seed: With the same number of threads, the same seed gives the same run.
        strength: How much each constraint propagates, unless it has a strength of its own.
        learning: Whether failures yield nogoods.
        var_order: A name, or `score(domains, x)`. The variable with the least score goes first.
        value_order: A name, or `choose(domains, x)`, which gives the value or the atom to try.
        branch_on: Stages `(vars, var_order, value_order)`, which come before all other variables.
        free_search: Takes the stages as advice, in turns with the default search.
        restarts: The schedule of restarts.
        encoding: The form of every all-different and table.
        queue_order: The order in which waiting propagators run.
        neighbourhoods: The variables that neighbourhood search frees and keeps.
        neighbourhood_groups: Lists of variables that it frees together.
        without: Techniques to leave out of the default search.
        project_on: Lists and counts only solutions that differ in these variables.
        shard: `(index, count)` lists and counts only one of `count` parts.
    """

    threads: int | None
    seed: int | None
    strength: Strength | None
    learning: bool | None
    var_order: VarOrder | None
    value_order: ValueOrder | None
    branch_on: Iterable[tuple[Operands, VarOrder, ValueOrder]] | None
    free_search: bool | None
    restarts: Literal["none", "luby", "geometric"] | None
    encoding: (
        Literal["global", "clique", "forward-checking", "ac3", "ac3-residues", "ac2001"] | None
    )
    queue_order: Literal["by-cost", "fifo", "lifo"] | None
    neighbourhoods: Operands | None
    neighbourhood_groups: Iterable[Operands] | None
    without: Iterable[Technique] | None
    project_on: Operands | None
    shard: tuple[int, int] | None


class CallOptions(TypedDict, total=False):
    """What can differ from one `solve` of a session to the next.

    Attributes:
        time_limit: In seconds.
        node_limit: The most nodes to visit.
        memory_limit: In bytes, for the whole process. The default is 90% of the machine's memory,
            or of the limit on the process's container, job or service.
        stop_at_gap: Stops optimising once the gap is at most this: 0.01 for one percent.
        cancel: Stops the search once this flag is raised.
        assume: Atoms that must be true. An atom is a boolean variable, or compares a variable with
            an integer.
        hint: Values to try first: a solution of this model, a dict, or pairs.
        on_report: Is called with each better solution or bound, and every few seconds in between.
        log: Writes a summary of the model, a line for each such report and a closing line to
            `sys.stderr`. It is for `solve`, `count`, `solutions` and `improvements`.
    """

    time_limit: float | None
    node_limit: int | None
    memory_limit: int | None
    stop_at_gap: float | None
    cancel: Cancel | None
    assume: Constraints | None
    hint: Solution | Mapping[Any, Integer] | Iterable[tuple[Expr, Integer]] | None
    on_report: Callable[[Report], object] | None
    log: bool | None


class Options(Strategy, CallOptions, total=False):
    """The keywords of `solve`, and of the other methods of a `Model` that search.

    They are those of `Strategy` and of `CallOptions`, which describe them.
    """
