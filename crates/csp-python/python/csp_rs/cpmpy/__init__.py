"""A solver for CPMpy. Importing this module makes `solver="csp"` work there."""

try:
    from cpmpy import SolverLookup
except ModuleNotFoundError as missing:
    missing.add_note("csp_rs.cpmpy needs CPMpy: pip install cpmpy")
    raise

from ._solver import CPM_csp

__all__ = ["CPM_csp"]


def _register() -> None:
    # CPMpy has no registry: it looks solvers up in the list that this method returns.
    others = SolverLookup.base_solvers
    SolverLookup.base_solvers = classmethod(lambda _: [*others(), ("csp", CPM_csp)])


_register()
