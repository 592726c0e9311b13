"""Settled regions: parts of the board that can only serve to join two groups, and do.

Take two groups of one colour that have a full connection; one may be an edge. Flood that colour's
cells from the other edges, stopping at the two groups' liberties. A winning chain that leaves the
flood has met one of the two groups by then, and meets one again on its way back, so once they are
joined it needs no cell outside the flood. If a carrier lies wholly outside, its owner can answer
each intrusion there and lose nothing elsewhere. So the carrier is as good as captured, and the rest
of the region is dead.

That holds however the game is finished, so regions that do not overlap are settled together.
"""

from tavern_cli.core.native.cells import Cells, no_cells
from tavern_cli.core.native.kernel import inlined, kernel, places_in
from .links import link_at
from .memory import CELLS, Position, Side, Work


@kernel
def settle_regions(work: Work, colour: int, position: Position, empty: Cells) -> bool:
    """Colour the regions that this colour's connections settle, and say whether there were any."""
    side, settled = work.sides[colour], False
    for first in range(side.groups):
        for second in places_in(side.partners[CELLS + first] & ~((2 << first) - 1 | 3)):
            fulls = link_at(side, first, CELLS + second).fulls
            if not fulls.count:
                continue
            taken = position.stones[0] | position.stones[1]
            region = empty & ~_flood(side, first, second) & ~taken
            for i in range(fulls.count):
                carrier = fulls.cells[i]
                if not carrier & ~region:
                    position.stones[colour] |= carrier
                    position.captured[colour] |= carrier
                    position.stones[1 - colour] |= region & ~carrier
                    settled = True
                    break
    return settled


@inlined
def _flood(side: Side, first: int, second: int) -> Cells:
    walls, reached = side.liberties[first] | side.liberties[second], no_cells()
    for edge in range(2):
        if edge != first:
            reached |= side.liberties[edge]
    front = reached & ~walls
    while front:
        before = reached
        for cell in front:
            reached |= side.near[cell]
        front = reached & ~(before | walls)
    return reached
