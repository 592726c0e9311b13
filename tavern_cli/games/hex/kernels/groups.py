"""Groups: stones of one colour that touch, known only by the cells next to them.

A chain may cross a group for free, so the cells next to one group count as neighbours. A colour
has won once a stone joins groups 0 and 1, its two edges.
"""

from tavern_cli.core.native.cells import Cells, only, within
from tavern_cli.core.native.kernel import kernel
from tavern_cli.games.hex.kernels.memory import Side, Work


@kernel
def add_stones(work: Work, side: Side, stones: Cells) -> bool:
    """Merge new stones into the groups, and say whether they join the edges."""
    liberties = side.liberties
    for stone in stones:
        home, group = -1, 0
        while group < side.groups:
            if not liberties[group] & only(stone):
                group += 1
            elif home < 0:
                home = group
                group += 1
            elif group == 1:
                return True
            else:
                liberties[home] |= liberties[group]
                side.groups -= 1
                liberties[group] = liberties[side.groups]
        if home < 0:
            liberties[side.groups] = work.adjacent[stone]
            side.groups += 1
        else:
            liberties[home] |= work.adjacent[stone]
    return False


@kernel
def find_neighbours(work: Work, side: Side, empty: Cells) -> None:
    """Fill in `near`, and drop the groups whose liberties all touch each other anyway."""
    for cell in empty:
        side.near[cell] = work.adjacent[cell] & empty | only(cell)
    kept = 0
    for group in range(side.groups):
        liberties = side.liberties[group] & empty
        useful = group < 2
        for cell in liberties:
            side.near[cell] |= liberties
            useful |= not within(liberties, work.adjacent[cell] | only(cell))
        if useful:
            side.liberties[kept] = liberties
            kept += 1
    side.groups = kept
