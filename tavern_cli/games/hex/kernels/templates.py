"""Templates: connections to an edge that were proved once, and that H-search would miss.

Each was proved with all other cells the opponent's, and a stone never hurts its owner. So it holds
wherever its owner has its stones and the opponent has none of its cells. It is then a full
connection between the edge and its end, which is an empty cell or else a stone of a group.

They are laid along the root's edges once, wherever they fit, and found by a stone that they need.
"""

from typing import Annotated

from tavern_cli.core.native.cells import Cells, no_cells, only
from tavern_cli.core.native.kernel import Row, entry, inlined, kernel
from .links import add, open_link
from .memory import CELLS, Laid, Side, Work

HIGHEST, MARGIN = 6, 20  # a strip has so many rows, and so many columns to spare at either side
NO_USE, LONE_STONE = -1, -2  # in a strip; a cell has its number, and a stone CELLS + its group's
_Numbers = Annotated[Row[int], "i8"]


@inlined
def _lay(side: Side, edge: int, strip: Row[int], outline: Row[int], laid: Laid) -> bool:
    end = strip[outline[2]]
    if end < 0 or end == CELLS + edge:
        return False
    stones = cells = no_cells()
    key = CELLS
    for i in range(outline[0] + outline[1]):
        code = strip[outline[3 + i]]
        if code == NO_USE:
            return False
        if 0 <= code < CELLS and i < outline[0]:
            stones, key = stones | only(code), code
        elif 0 <= code < CELLS:
            cells |= only(code)
    laid.stones, laid.cells = stones, cells | only(end) if end < CELLS else cells
    laid.key, laid.edge, laid.end = key, edge, end
    return True


@entry
def lay_templates(
    work: Work, colour: int, edge: int, strip: _Numbers, columns: int, outline: _Numbers, count: int
) -> int:
    """Lay each at each column of a strip along one edge, after `count` others. Count them all."""
    side = work.sides[colour]
    while outline[0] >= 0:
        for column in range(MARGIN, columns):
            count += _lay(side, edge, strip + column * HIGHEST, outline, side.templates[count])
        outline = outline + (3 + outline[0] + outline[1])
    return count


@inlined
def add_templates(work: Work, side: Side, mine: Cells, empty: Cells) -> None:
    _add_with_key(work, side, CELLS, mine, empty)
    for stone in mine:
        _add_with_key(work, side, stone, mine, empty)


@kernel
def _add_with_key(work: Work, side: Side, key: int, mine: Cells, empty: Cells) -> None:
    theirs = ~(mine | empty)
    for number in range(side.first_template[key], side.first_template[key + 1]):
        laid = side.templates[number]
        if laid.stones & ~mine | laid.cells & theirs:
            continue
        end, carrier = laid.end, laid.cells & empty
        if end < CELLS and empty & only(end):
            add(work, open_link(side, laid.edge, end), carrier & ~only(end), True)
            continue
        if side.group_stamps[end] != side.stamp:
            side.group_stamps[end] = side.stamp
            side.group_at[end] = _group_of(side, end, mine, empty)
        group = side.group_at[end]
        if group >= 0 and side.liberties[group] != side.liberties[laid.edge]:
            add(work, open_link(side, laid.edge, CELLS + group), carrier, True)


@kernel
def _group_of(side: Side, end: int, mine: Cells, empty: Cells) -> int:
    """The group of a template's stone, or -1. Groups with the same liberties serve alike."""
    liberties = only(end) if end < CELLS else side.root_liberties[end - CELLS]
    group = no_cells()
    while liberties & mine & ~group:
        front = liberties & mine & ~group
        group |= front
        for stone in front:
            liberties |= side.root_near[stone]
    for number in range(side.groups):
        if liberties & empty == side.liberties[number]:
            return number
    return -1
