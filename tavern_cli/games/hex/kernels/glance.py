"""H-search by itself, with no fill-in, for finding out which templates it lacks."""

from tavern_cli.core.native.kernel import entry, no_cells
from .connections import connect
from .fill_in import add_stones, find_neighbours
from .memory import Work, work_at


@entry
def glance(address: int, colour: int) -> int:
    """Find one colour's connections in `work.root`, and say whether they join its edges."""
    work: Work = work_at(address)[0]
    side, stones = work.sides[colour], work.root.before
    empty = work.cells & ~(stones[0] | stones[1])
    work.described[0] = work.described[1] = ~no_cells()
    side.groups = side.root_groups
    for group in range(side.groups):
        side.liberties[group] = side.root_liberties[group]
    if add_stones(work, side, stones[colour]):
        return 1
    find_neighbours(work, side, empty)
    side.stamp, side.brief = side.stamp + 1, 0
    return connect(work, side, stones[colour], empty, False).fulls.count > 0
