"""From a set of stones to its place in a table."""

from tavern_cli.core.native.kernel import bit_count, inlined
from tavern_cli.games.morris.tables.distances.kernels.memory import HALF, Work


@inlined
def image(work: Work, symmetry: int, stones: int) -> int:
    images = work.images + symmetry * 2 * HALF
    return images[stones & HALF - 1] | images[HALF + (stones >> 12)]


@inlined
def rank(work: Work, stones: int) -> int:
    """The place of a set among those of its size, in numeric order."""
    low = stones & HALF - 1
    return work.low_ranks[low] + work.high_ranks[bit_count(low) * HALF + (stones >> 12)]


@inlined
def squeeze_one(stone: int, taken: int) -> int:
    """Renumber a stone among the points that are not taken."""
    return stone >> bit_count(taken & stone - 1)


@inlined
def squeeze(stones: int, taken: int) -> int:
    squeezed = 0
    while stones:
        squeezed |= squeeze_one(stones & -stones, taken)
        stones &= stones - 1
    return squeezed


@inlined
def unsqueeze(stones: int, taken: int) -> int:
    while taken:
        stones += stones & -(taken & -taken)  # moves those from this point on up by one
        taken &= taken - 1
    return stones
