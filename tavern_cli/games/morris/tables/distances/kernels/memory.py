"""The layout of everything that the kernels work on."""

from tavern_cli.core.native.structs import Row, Struct, field, row_at

OPEN_BITS = 6
OPEN = (1 << OPEN_BITS) - 1
LONGEST = (1 << 16 - OPEN_BITS) - 2  # plies; the builder stops rather than wrap
BLOCK_BITS = 6
NEVER = 0xFFFF
HALF = 1 << 12  # the sets on half of the board
SYMMETRY_COUNT = 16


class Grid(Struct):
    """One table. All but the counts are addresses."""

    movers: int = field()
    waiting: int = field()
    columns: int = field()
    entries: int = field()  # of uint16
    due: Row[int] = field("i8", 2)  # of uint16, for losses and for wins
    row_stones: int = field()  # of uint32: the stones that name each row
    row_symmetries: int = field()  # of uint32: the symmetries that leave those in place, as bits
    column_stones: int = field()  # of uint32: the mover's stones, numbered among the free points
    row_of: int = (
        field()
    )  # of int64, by a set's rank: its row << 16 | the symmetries that lead there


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


work_at = row_at(Work)
shorts_at = row_at("u2")
words_at = row_at("u4")
longs_at = row_at("i8")
