"""N-Queens: place N queens on an N×N board so that none attacks another."""

from collections.abc import Sequence
from typing import Self, SupportsIndex

from . import _native

__all__ = ["Board", "all_boards", "count", "solution"]


class Board(list[str]):
    """A board as a list of rows of `.` and `Q`. In Jupyter it shows itself as a picture."""

    __slots__ = ()

    @classmethod
    def from_columns(cls, columns: Sequence[int]) -> Self:
        """The board with a queen in each row, in these columns."""
        size = len(columns)
        if not all(0 <= column < size for column in columns):
            raise ValueError(f"the columns of a board with {size} rows go from 0 to {size - 1}")
        return cls(_row(column, size) for column in columns)

    def _repr_svg_(self) -> str | None:
        if any(row.count("Q") != 1 or len(row) != len(self) for row in self):
            return None
        return _native.queens_svg([row.index("Q") for row in self])


def all_boards(n: SupportsIndex) -> list[Board]:
    """Every solution, in increasing order of the queens' columns. `n` can be at most 15."""
    placements = _native.queens_placements(n)
    rows = [_row(column, int(n)) for column in range(n)]
    return [Board(map(rows.__getitem__, columns)) for columns in placements]


def count(n: SupportsIndex, *, unique: bool = False, threads: int | None = None) -> int:
    """The number of solutions, by the tuned counter. By default it uses all cores.

    With `unique`, solutions that are rotations or reflections of each other count as one.
    """
    return _native.count_queens(n, unique, threads)


def solution(n: SupportsIndex) -> list[int] | None:
    """The column of each row's queen in one solution, for any `n`. `None` for 2 and 3."""
    return _native.place_queens(n)


def _row(column: int, size: int) -> str:
    return "." * column + "Q" + "." * (size - column - 1)
