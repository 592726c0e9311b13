"""The layout of everything that the kernels work on, and the place of a set of stones in it."""

from tavern_cli.core.native.kernel import Row, bit_count, bits_in, inlined
from tavern_cli.core.native.structs import Struct, field, row_at

OPEN_BITS = 6
OPEN = (1 << OPEN_BITS) - 1
LONGEST = (1 << 16 - OPEN_BITS) - 2  # plies; the builder stops rather than wrap
BLOCK_BITS = 6
NEVER = 0xFFFF
HALF = 1 << 12  # the sets on half of the board
SYMMETRY_COUNT = 16


class Grid(Struct):
    """One table."""

    movers: int = field()
    waiting: int = field()
    columns: int = field()
    entries: Row[int] = row_at("u2")
    due: Row[Row[int]] = field(row_at("u2"), 2)  # for losses and for wins
    row_stones: Row[int] = row_at("u4")  # the stones that name each row
    row_symmetries: Row[int] = row_at("u4")  # the symmetries that leave those in place, as bits
    column_stones: Row[int] = row_at("u4")  # the mover's stones, numbered among the free points
    row_of: Row[int] = row_at("i8")  # by a set's rank: row << 16 | the symmetries that lead there


class Work(Struct):
    """All the memory of one pass over a table.

    `grids` are the table being worked on, the one with the other side to move, and the one
    that a removal leads to.
    """

    grids: Row[Grid] = field(Grid, 3)
    may_decline: int = field()
    neighbours: Row[int] = field("i8", 24)
    images: Row[int] = field("u4", SYMMETRY_COUNT * 2 * HALF)
    low_ranks: Row[int] = field("u4", HALF)
    high_ranks: Row[int] = field("u4", 13 * HALF)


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
    for stone in bits_in(stones):
        squeezed |= squeeze_one(stone, taken)
    return squeezed


@inlined
def unsqueeze(stones: int, taken: int) -> int:
    for point in bits_in(taken):
        stones += stones & -point  # moves those from this point on up by one
    return stones


@inlined
def next_due(entries: Row[int], count: int, after: int, parity: int) -> int:
    """The least distance of a settled win (parity 1) or loss (0) that is `after` or more."""
    due = NEVER
    for i in range(count):
        plies = (entries[i] >> OPEN_BITS) - 1
        settled = (entries[i] & OPEN == 0) & (plies >= after) & (plies & 1 == parity)
        due = min(due, plies if settled else NEVER)
    return due
