"""Where a position lies in its table, in plain Python.

A table holds one ending: so many stones for the mover, so many for the side that waits. A row
is a class of the waiting side's stones under the 16 symmetries, named by its least member. The
column is the rank of the mover's stones among the points left. All positions that lead to a
given one by a quiet move then lie in one row, which is what makes building quick.

An entry is 0 for a draw, and otherwise 1 + the plies to the end. The mover wins if those are odd.
A file has three sections: the rows' names, in order, and the entries' low and high bytes.
"""

from math import comb
from typing import NamedTuple

from tavern_cli.games.morris.board import FLYING, POINTS, SYMMETRIES, points_of
from tavern_cli.games.morris.tables.block_file import BlockFile

ROWS, LOW, HIGH = range(3)
BLOCK = 1 << 15


class Material(NamedTuple):
    """An ending: how many stones the side to move has, and how many the other."""

    movers: int
    waiting: int

    def __str__(self) -> str:
        return f"{self.movers} v {self.waiting}"

    @property
    def stem(self) -> str:
        return f"{self.movers}v{self.waiting}"

    def identity(self, may_decline: bool) -> tuple[int, int]:
        return 10 * self.movers + self.waiting, may_decline  # more than any level has stones

    @property
    def columns(self) -> int:
        return comb(len(POINTS) - self.waiting, self.movers)

    @property
    def rough_size(self) -> int:
        return self.columns * comb(len(POINTS), self.waiting) // len(SYMMETRIES)

    @property
    def both_ways(self) -> list["Material"]:
        """Quiet moves go back and forth between these, so they are solved together."""
        return sorted({self, Material(self.waiting, self.movers)}, reverse=True)

    @property
    def after_removal(self) -> "Material | None":
        """None if a removal ends the game."""
        return Material(self.waiting - 1, self.movers) if self.waiting > FLYING else None

    def with_all_below(self) -> list["Material"]:
        """Each ending that can follow, once and with the larger side first, smallest first."""
        more, fewer = max(self), min(self)
        sides = range(FLYING, more + 1)
        endings = (Material(a, b) for a in sides for b in sides if b <= min(a, fewer))
        return sorted(endings, key=sum)


def locate(mover: int, waiting: int) -> tuple[int, int]:
    """The stones that name a position's row, and its column."""
    points = list(points_of(waiting))
    row, symmetry = min((sum([1 << to[point] for point in points]), to) for to in SYMMETRIES)
    turned = sorted(symmetry[point] for point in points_of(mover))
    among_free = (point - (row & (1 << point) - 1).bit_count() for point in turned)
    return row, sum(comb(place, number) for number, place in enumerate(among_free, 1))


def read_entry(file: BlockFile, mover: int, waiting: int) -> int:
    name, column = locate(mover, waiting)
    columns = Material(mover.bit_count(), waiting.bit_count()).columns
    place = file.find(ROWS, name) * columns + column
    return file.number(LOW, place) | file.number(HIGH, place) << 8
