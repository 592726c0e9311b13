"""The board, its cells, and the chains that cross it.

 a b c
1 . . .        Cell (c, r) touches (c±1, r), (c, r±1),
 2 . . .       (c+1, r-1) and (c-1, r+1).
  3 . . .
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from tavern_cli.core.rules.sides import BLACK, WHITE, Colour

COLOURS = (BLACK, WHITE)
LARGEST = 26
_STEPS = ((0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1))


class Cell(NamedTuple):
    """A cell of the board. Its column and row count from 0."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"

    def mirrored(self) -> "Cell":
        return Cell(self.row, self.column)

    @cache  # noqa: B019 (there are few cells)
    def around(self) -> tuple["Cell", ...]:
        return tuple(Cell(self.column + right, self.row + down) for right, down in _STEPS)


class Size(NamedTuple):
    """The columns and rows of a board."""

    columns: int
    rows: int


@dataclass(frozen=True)
class Board:
    """An empty board, with the colour that joins its top to its bottom."""

    columns: int = 11
    rows: int = 11
    joins_rows: Colour = BLACK
    """The colour that joins top to bottom."""

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.column < self.columns and 0 <= cell.row < self.rows

    def __str__(self) -> str:
        return f"{self.columns} x {self.rows}"

    def cells(self) -> list[Cell]:
        return [Cell(column, row) for row in range(self.rows) for column in range(self.columns)]

    def off_centre(self, cell: Cell) -> float:
        """From 0 in the centre to about 2 in a corner."""
        across, down = (2 * cell.column + 1) / self.columns - 1, (2 * cell.row + 1) / self.rows - 1
        return across**2 + down**2

    def edges(self, colour: Colour) -> tuple[list[Cell], list[Cell]]:
        """The cells along a colour's two sides, the top or the left first."""
        if colour == self.joins_rows:
            top, bottom = ([Cell(c, r) for c in range(self.columns)] for r in (0, self.rows - 1))
            return top, bottom
        left, right = ([Cell(c, r) for r in range(self.rows)] for c in (0, self.columns - 1))
        return left, right

    def sides(self, colour: Colour) -> str:
        return "top to bottom" if colour == self.joins_rows else "left to right"

    def chain(self, colour: Colour, stones: Collection[Cell]) -> list[Cell] | None:
        """A shortest chain of stones between a colour's sides, if there is one."""
        start, goal = self.edges(colour)
        came_from = spread(start, stones)
        cell = next((cell for cell in came_from if cell in goal), None)
        chain = []
        while cell is not None:
            chain.append(cell)
            cell = came_from[cell]
        return chain[::-1] or None


def spread(start: Iterable[Cell], stones: Collection[Cell]) -> dict[Cell, Cell | None]:
    """The stones joined to those among `start`, nearest first, each with the one before it."""
    came_from: dict[Cell, Cell | None] = {cell: None for cell in start if cell in stones}
    queue = list(came_from)
    for cell in queue:
        for neighbour in cell.around():
            if neighbour in stones and neighbour not in came_from:
                came_from[neighbour] = cell
                queue.append(neighbour)
    return came_from
