"""What the ordering knows of a move: its currents and connections, and the cells around it.

The board is seen as the mover joining top to bottom, turned so that the move is nearer the bottom.
"""

from tavern_cli.core.native.cells import Cells, only, size
from tavern_cli.core.native.kernel import Row, bit_count, inlined, kernel, log
from .links import goal_of, link_at
from .memory import AROUND, CELLS, FEATURES, Node, Side, Work
from .resistance import find_currents

OWN, OTHER, PATTERN = 14, 14 + 16, 14 + 2 * 16  # where each part of a move's features starts
OF_THE_SEARCH = [*range(9, OWN), *range(PATTERN + 3, FEATURES, 4)]  # and not of the position


@kernel
def find_features(work: Work, node: Node, moves: Cells, empty: Cells) -> None:
    mover = node.mover
    mine, theirs = work.sides[mover], work.sides[1 - mover]
    conducts = find_currents(work, mine, empty, moves)
    node.lead = max(-3.0, min(3.0, conducts - find_currents(work, theirs, empty, moves)))
    my_most = their_most = 1e-3
    for cell in moves:
        my_most = max(my_most, mine.current[cell])
        their_most = max(their_most, theirs.current[cell])
    for cell in moves:
        row, turned = work.features + cell * FEATURES, mine.voltage[cell] > 0.5
        row[0], row[1], row[2] = 1.0, 2 * node.lead, max(-3.0, conducts)
        row[3], row[4] = log(float(size(moves))) - 2, size(empty) / 30 - 2
        row[5], row[6] = size(node.proof) / 20, goal_of(theirs).halves.count / 10
        row[7], row[8] = not node.proof, work.off_centre[cell]
        row[9] = log(1 + work.wins[mover * CELLS + cell]) / 2
        row[10] = log(1 + work.wins[(1 - mover) * CELLS + cell]) / 2
        row[11] = work.stack[work.depth].last_winner == cell
        row[12] = log(1.0 + work.steps) / 4
        row[13] = work.depth > 0 and work.stack[work.depth - 1].last_winner == cell
        _as_seen_by(mine, row + OWN, cell, turned, my_most)
        _as_seen_by(theirs, row + OTHER, cell, turned, their_most)
        _pattern(work, node, row + PATTERN, cell, turned)


@kernel
def _as_seen_by(side: Side, row: Row[float], cell: int, turned: bool, most: float) -> None:
    current, voltage = side.current[cell], side.voltage[cell]
    row[0], row[1], row[2] = log(current + 0.01) + 1, 2 * current, 2 * current / most
    row[3], row[4] = 4 * side.span[cell], 2 - 4 * voltage if turned else 4 * voltage - 2
    for far in range(2):
        link = link_at(side, far ^ (voltage < 0.5), cell)
        is_linked = link.stamp == side.stamp
        is_full = is_linked and link.fulls.count > 0
        row[5 + far] = is_full
        row[7 + far] = 4 / (2 + size(link.fulls.cells[0])) if is_full else 0.0
        row[9 + far] = 3 / (2 + size(link.common)) if is_linked and not is_full else 0.0
    touched = 0
    for group in range(2, side.groups):
        touched += bool(side.liberties[group] & only(cell))
    row[11], row[12] = touched, (bit_count(side.partners[cell] >> 2) - touched) / 2
    row[13] = bool((side.liberties[0] | side.liberties[1]) & only(cell))
    row[14], row[15] = size(side.captures[cell]) / 2, size(side.near[cell]) / 8 - 1


@inlined
def _pattern(work: Work, node: Node, row: Row[float], cell: int, turned: bool) -> None:
    mover, around = node.mover, work.sides[node.mover].around + cell * AROUND
    for step in range(AROUND):
        other, marks = around[AROUND - 1 - step if turned else step], row + 4 * step
        if other < CELLS:
            marks[0] = bool(node.stones[mover] & only(other))
            marks[1] = bool(node.stones[1 - mover] & only(other))
            marks[2], marks[3] = bool(node.must_play & only(other)), other == work.last_move
        else:
            marks[0], marks[1] = other == CELLS + mover, other != CELLS + mover
            marks[2] = marks[3] = 0.0
