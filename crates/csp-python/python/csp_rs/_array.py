"""NumPy arrays of expressions. The package imports this only when it meets or makes an array."""

import operator
from typing import Any

import numpy as np

from ._native import Expr

_COMPARISONS = {np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal}


class Array(np.ndarray[Any, np.dtype[np.object_]]):
    """An array of expressions. Unlike a plain array's, its comparisons give constraints."""

    def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *inputs: Any, **options: Any) -> Any:
        if ufunc in _COMPARISONS:
            options.setdefault("dtype", object)
        if "out" in options:
            options["out"] = tuple(map(_plain, options["out"]))
        return _as_array(getattr(ufunc, method)(*map(_plain, inputs), **options))


def shaped(cells: list[Expr], shape: list[int]) -> Array:
    """The cells, which are in reading order, as an array."""
    return np.array(cells, dtype=object).reshape(shape).view(Array)


def broadcast(operation: str, left: object, right: object) -> Any:
    """Applies a function of `operator` between an expression and each item of an array."""
    elementwise = np.frompyfunc(getattr(operator, operation), 2, 1)
    return _as_array(elementwise(np.asarray(left, dtype=object), np.asarray(right, dtype=object)))


def _plain(operand: object) -> object:
    return np.asarray(operand) if isinstance(operand, Array) else operand


def _as_array(result: object) -> object:
    is_symbolic = isinstance(result, np.ndarray) and result.dtype == object
    return np.asarray(result).view(Array) if is_symbolic else result
