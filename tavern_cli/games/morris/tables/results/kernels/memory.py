"""The layout of everything that the kernels work on."""

from tavern_cli.core.native.kernel import Row
from tavern_cli.core.native.structs import BIT_VECTOR, Struct, at, field, row_at
from tavern_cli.core.native.vectors import Bits

NEAR = 9  # the variables that pick a bit within a vector; the far ones pick the vector
VARIABLES = 18
WIDEST = 1 << VARIABLES - NEAR  # vectors in a row
SYMMETRY_COUNT = 16
POINT_COUNT = 24
NOWHERE = POINT_COUNT

QUIET, CLOSING, ANY = range(3)
"""The kinds of move. Where a mill may take nothing, any move can stay in its level."""


class Board(Struct):
    """Look-up tables. `colours[2 * i + b]` is variable i, in a vector whose number has b for it."""

    colours: Row[Bits] = field(BIT_VECTOR, 2 * VARIABLES)
    images: Row[int] = field("u4", 3 * 256 * SYMMETRY_COUNT)  # by byte: image << 4 | symmetry
    goes_to: Row[int] = field("u1", SYMMETRY_COUNT * POINT_COUNT)
    squeezed: Row[int] = field("u1", 256 * 256)  # by two bytes: the second's bits under the first's
    neighbours: Row[int] = field("u4", POINT_COUNT)
    partners: Row[int] = field("u4", 2 * POINT_COUNT)  # the rest of each line through a point
    row_of: Row[int] = field("u4", 1 << POINT_COUNT)  # only for the sets that name a row


class Plan(Struct):
    """How to bring the row after a move into the variables of the row before it."""

    source: int = field("u4")
    moved: int = field("u1")  # the moved stone's variable in the source
    own: int = field("u1")  # and here
    lines: int = field("u1")  # on which it may stand in a mill
    partners: Row[int] = field("u1", 4)  # its two partners on each of those
    swaps: Row[int] = field("u1", NEAR)  # in turn, each near variable trades with this one
    far: Row[int] = field("u1", VARIABLES - NEAR)  # where each far variable then is


class Planes(Struct):
    """The two planes of a level."""

    wins: Row[Bits] = row_at(BIT_VECTOR)
    holds: Row[Bits] = row_at(BIT_VECTOR)


class Work(Struct):
    """One pass over a level. The masks are sets of colourings, alike for every row."""

    told: Row[int] = field("i8", 8)  # how much news; threads write it, so it fills a cache line
    scope: Row[Bits] = field(BIT_VECTOR, WIDEST)  # those that the pass may change
    watched: Row[Bits] = field(BIT_VECTOR, WIDEST)  # those whose changes are news
    attacker_flies: Row[Bits] = field(BIT_VECTOR, WIDEST)
    defender_flies: Row[Bits] = field(BIT_VECTOR, WIDEST)
    board: Board = at(Board)
    stones: int = field()
    kind: int = field()
    flying: int = field()
    rows: Row[int] = row_at("u4")  # the set that names each row
    rows_below: Row[int] = row_at("u4")
    first_slide: Row[int] = row_at("u4")  # by row
    slides: Row[Plan] = row_at(Plan)
    lifts: Row[Plan] = row_at(Plan)  # `stones` for each row
    drops: Row[Plan] = row_at(Plan)  # one for each empty point of each row below
    source: Planes = field(Planes)
    target: Planes = field(Planes)
    seeds: Row[Bits] = row_at(BIT_VECTOR)  # a plane: where the defender holds by closing a mill
    landings: Row[Bits] = row_at(BIT_VECTOR)  # for each row below, see `moves.land`
    old_news: Row[int] = row_at("i8")
    news: Row[int] = row_at("i8")  # see `sweeping.as_news`
    room: int = field()  # for that many


class Scratch(Struct):
    """Each thread has its own."""

    row: Row[Bits] = field(BIT_VECTOR, 2 * WIDEST)
    wins: Row[Bits] = field(BIT_VECTOR, WIDEST)
    holds: Row[Bits] = field(BIT_VECTOR, WIDEST)
    loose_attackers: Row[Bits] = field(BIT_VECTOR, WIDEST)
    loose_defenders: Row[Bits] = field(BIT_VECTOR, WIDEST)
    order: Row[int] = field("u2", WIDEST)
    wanted: Row[int] = field("u1", 32)
    holder: Row[int] = field("u1", 32)
    plan: Row[Plan] = field(Plan, 1)
    places: Row[int] = field("i8", 128)
    stones: Row[int] = field("i8", 128)
