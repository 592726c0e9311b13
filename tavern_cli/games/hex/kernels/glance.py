"""H-search by itself, with no fill-in, for finding out which templates it lacks."""

from tavern_cli.core.native.kernel import entry
from .connections import connect
from .fill_in import add_stones, back_to_the_root, find_neighbours
from .memory import Work


@entry
def glance(work: Work, colour: int) -> int:
    """Find one colour's connections in `work.root`, and say whether they join its edges."""
    side, stones = work.sides[colour], work.root.before
    empty = work.cells & ~(stones[0] | stones[1])
    back_to_the_root(work)
    if add_stones(work, side, stones[colour]):
        return 1
    find_neighbours(work, side, empty)
    side.stamp, side.brief = side.stamp + 1, 0
    return connect(work, side, stones[colour], empty, False).fulls.count > 0
