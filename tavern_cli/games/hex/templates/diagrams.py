"""Templates, and the file of diagrams that holds them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from tavern_cli.core.rules.sides import Colour
from tavern_cli.games.hex.board import Board, Cell

FILE = Path(__file__).with_name("templates.txt")
END, STONE, CELL, RUNG, EDGE = "*", "x", ".", ":", "="
WIDEST = 13  # cells, to which a ladder is drawn out


class Spot(NamedTuple):
    """A place beside an edge that runs along the bottom. The row that touches it has height 1."""

    along: int
    height: int

    @property
    def across(self) -> int:
        """How far to the right it is drawn, in half cells."""
        return 2 * self.along - self.height

    def mirrored(self) -> "Spot":
        return Spot(self.height - self.along, self.height)


class View(NamedTuple):
    """A board, turned so that one of a colour's edges is at the bottom, and perhaps mirrored."""

    board: Board
    colour: Colour
    edge: int
    mirrored: bool

    def cell_at(self, spot: Spot) -> Cell:
        along, height = spot.mirrored() if self.mirrored else spot
        board, joins_rows = self.board, self.colour == self.board.joins_rows
        length, depth = (board.columns, board.rows) if joins_rows else (board.rows, board.columns)
        cell = Cell(along, depth - height) if self.edge else Cell(length - 1 - along, height - 1)
        return cell if joins_rows else cell.mirrored()

    def spots(self, highest: int) -> dict[Spot, Cell]:
        reach = max(self.board.columns, self.board.rows) + highest
        spots = (Spot(along, h) for h in range(1, highest + 1) for along in range(-reach, reach))
        return {spot: cell for spot in spots if (cell := self.cell_at(spot)) in self.board}


class Template(NamedTuple):
    """A proved shape beside an edge.

    With these stones and cells, a stone on the end joins the edge even if it moves second.

    The end is at `along` 0. A ladder has a rung: a line of its cells that may be repeated.
    """

    height: int
    stones: frozenset[Spot]
    cells: frozenset[Spot]
    rung: frozenset[Spot] = frozenset()

    @property
    def end(self) -> Spot:
        return Spot(0, self.height)

    def lengths(self) -> list["Template"]:
        """Itself and, if it is a ladder, each longer one."""
        if not self.rung:
            return [self]
        across = [spot.across for spot in {self.end, *self.stones, *self.cells}]
        width = (max(across) - min(across)) // 2 + 1
        return [self._longer(rungs) for rungs in range(max(0, WIDEST - width) + 1)]

    def _longer(self, rungs: int) -> "Template":
        top, in_row = max(self.rung, key=lambda s: s.height), {s.height: s for s in self.rung}

        def side(spot: Spot) -> int:
            return 1 if spot.across > in_row.get(spot.height, top).across else -1

        def moved(spots: frozenset[Spot]) -> frozenset[Spot]:
            away = -side(self.end)
            return frozenset(
                Spot(s.along + away * rungs * (side(s) == away), s.height) for s in spots
            )

        steps = [-side(self.end) * step for step in range(rungs + 1)]
        added = {Spot(along + step, height) for along, height in self.rung for step in steps}
        return Template(self.height, moved(self.stones), moved(self.cells - self.rung) | added)


def read_diagram(diagram: str) -> Template:
    """
    >>> bridge = read_diagram(" *\\n. .\\n===")
    >>> bridge.height, sorted(bridge.cells)
    (2, [Spot(along=-1, height=1), Spot(along=0, height=1)])
    """
    rows = diagram.splitlines()[-2::-1]
    marks = [(mark, x, h) for h, row in enumerate(rows, 1) for x, mark in enumerate(row)]
    ((end_x, end_height),) = ((x, h) for mark, x, h in marks if mark == END)

    def marked(wanted: str) -> frozenset[Spot]:
        return frozenset(
            Spot((x - end_x + h - end_height) // 2, h) for mark, x, h in marks if mark == wanted
        )

    return Template(end_height, marked(STONE), marked(CELL) | marked(RUNG), marked(RUNG))


@cache
def shipped() -> tuple[Template, ...]:
    _, *diagrams = FILE.read_text(encoding="ascii").split("\n\n")
    return tuple(map(read_diagram, diagrams))
