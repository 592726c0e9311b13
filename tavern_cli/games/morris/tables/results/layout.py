"""Where a position lies in the result tables, in plain Python.

A level is all placed positions with so many stones. A row is a set of occupied points, up to the
16 symmetries, and is named by its least image. It has a bit for each colouring of its stones as
the attacker's (1) or the defender's (0), the lowest point first. There are two planes of rows:

    wins    the attacker, to move, wins
    holds   the defender, to move, does not lose

A level's file has three sections: the rows' names, in order, and the two planes.
"""

import struct
from typing import NamedTuple

from tavern_cli.games.morris.board import FLYING, POINTS, SYMMETRIES, points_of
from tavern_cli.games.morris.rules import Position, Result
from tavern_cli.games.morris.tables.block_file import BlockFile

ROWS, WINS, HOLDS = range(3)
BLOCK_SIZE = 4096  # a search reads one bit from each of thousands
_IMAGES = [sum(1 << to[point] + 32 * i for i, to in enumerate(SYMMETRIES)) for point in POINTS]
"""All 16 images of a point, side by side, so that one sum turns a set in every way."""


class Level(NamedTuple):
    """All positions with one number of stones on the board."""

    stones: int

    def __str__(self) -> str:
        return f"{self.stones} stones"

    @property
    def stem(self) -> str:
        return f"results{self.stones}"

    def identity(self, may_decline: bool) -> tuple[int, int]:
        return self.stones, may_decline


def levels_up_to(stones: int) -> list[Level]:
    return [*map(Level, range(2 * FLYING, stones + 1))]


def row_bytes(stones: int) -> int:
    return max(1, (1 << stones) // 8)


def locate(mover: int, waiting: int) -> tuple[int, int]:
    """The name of a position's row, and its colouring with the mover as the attacker."""
    images = (sum([_IMAGES[point] for point in points_of(stones)]) for stones in (mover, waiting))
    movers, others = (struct.unpack("<16I", each.to_bytes(64, "little")) for each in images)
    row, attackers = min([(one | other, one) for one, other in zip(movers, others, strict=True)])
    return row, sum([(attackers >> point & 1) << i for i, point in enumerate(points_of(row))])


def read_result(file: BlockFile, position: Position, rows: int = ROWS, wins: int = WINS) -> Result:
    """`rows` and `wins` are sections, and `holds` comes after `wins`."""
    stones = (position.mover | position.waiting).bit_count()
    name, colouring = locate(position.mover, position.waiting)
    row = file.find(rows, name)

    def is_set(plane: int, colouring: int) -> int:
        return file.number(plane, row * row_bytes(stones) + colouring // 8) >> colouring % 8 & 1

    if is_set(wins, colouring):
        return Result.WIN
    return Result.DRAW if is_set(wins + 1, colouring ^ (1 << stones) - 1) else Result.LOSS
