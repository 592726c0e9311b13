"""Move ordering: rates each move from its currents and connections, for both colours.

The order decides how soon a proof is found, never what is proved.
"""

import math

from tavern_cli.core.native.cells import Cells, only, size
from tavern_cli.core.native.jit import bit_count, inlined, kernel
from tavern_cli.games.hex.kernels.links import link_at
from tavern_cli.games.hex.kernels.memory import CELLS, RATED, Node, Side, Work
from tavern_cli.games.hex.kernels.resistance import find_currents

# What each feature of a cell is worth, as the mover sees the board and as the opponent does.
LOG_CURRENT = (1.89, 0.34)
CURRENT = (-0.93, 1.52)
SPAN = (7.79, 2.44)
REACHES_EDGE = (1.48, 0.08)
HALF_TO_EDGE = (0.83, 0.28)
CAPTURES = (1.95, 0.41)
GROUPS_TOUCHED = (0.95, 1.16)
GROUPS_REACHED = (0.26, 0.29)
ON_EDGE = (1.07, 0.86)
OFF_CENTRE, OPEN_NEIGHBOUR = -0.34, 0.29
HISTORY, LAST_WINNER = 0.4, 0.9
DOMINATED = -1000.0
DOUBT_STEP = 1 / 32  # of a rating, for one unit of a node's `doubt`


@kernel
def _rate(side: Side, cell: int, view: int) -> float:
    halves = touched = 0
    for edge in range(2):
        link = link_at(side, edge, cell)
        halves += link.stamp == side.stamp and not link.fulls.count
    for group in range(2, side.groups):
        touched += bool(side.liberties[group] & only(cell))
    return (
        LOG_CURRENT[view] * math.log(side.current[cell] + 0.01)
        + CURRENT[view] * side.current[cell]
        + SPAN[view] * side.span[cell]
        + REACHES_EDGE[view] * (side.partners[cell] & 3 != 0)
        + HALF_TO_EDGE[view] * halves
        + CAPTURES[view] * bool(side.captures[cell])
        + GROUPS_TOUCHED[view] * touched
        + GROUPS_REACHED[view] * (bit_count(side.partners[cell] >> 2) - touched)
        + ON_EDGE[view] * bool((side.liberties[0] | side.liberties[1]) & only(cell))
    )


@inlined
def order_moves(work: Work, node: Node, moves: Cells, empty: Cells) -> None:
    mine, theirs = work.sides[node.mover], work.sides[1 - node.mover]
    node.lead = find_currents(work, mine, empty, moves) - find_currents(work, theirs, empty, moves)
    good = moves
    for cell in moves:
        rating = (
            _rate(mine, cell, 0)
            + _rate(theirs, cell, 1)
            + OFF_CENTRE * work.off_centre[cell]
            + OPEN_NEIGHBOUR * size(work.adjacent[cell] & empty)
            + HISTORY * math.log(1 + work.wins[node.mover * CELLS + cell])
            + LAST_WINNER * (work.stack[work.depth].last_winner == cell)
        )
        # A move is dominated by one that would kill it. It goes last, and is seldom needed.
        if mine.killers[cell] & (good | ~node.must_play):
            good &= ~only(cell)
            rating += DOMINATED
        work.rating[cell] = rating
        place = node.moves
        node.moves += 1
        while place and work.rating[node.order[place - 1]] < rating:
            node.order[place] = node.order[place - 1]
            place -= 1
        node.order[place] = cell
    node.good_moves = size(good)
    for i in range(min(node.moves, RATED)):
        below = work.rating[node.order[0]] - work.rating[node.order[i]]
        node.doubt[i] = int(min(255.0, below / DOUBT_STEP))
