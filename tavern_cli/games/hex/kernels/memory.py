"""The layout of everything that the kernels work on."""

from tavern_cli.core.native.cells import Cells
from tavern_cli.core.native.structs import CELL_SET, Row, Struct, field, row_at

CELLS = 128
ALL_GROUPS = 2 + 4 * CELLS  # the edges, up to three root groups a cell, and one for each stone
GROUPS = 32  # how many of those take part in virtual connections; leaving some out is sound
ENDS = CELLS + GROUPS  # a link ends at a cell or at a group; group g is end CELLS + g
EDGE = CELLS  # the first edge; the second follows it
CARRIERS = 28
QUEUE = 1 << 13  # more than there are links
RATED = 32
INFINITE = 1e100


class Carriers(Struct):
    count: int = field("u1")
    chained: int = field("u1")  # the first this many have been through the AND rule
    most: int = field("u1")
    cells: Row[Cells] = field(CELL_SET, CARRIERS)


class Link(Struct):
    """The known connections between a group and one other end."""

    stamp: int = field()
    group: int = field("u1")
    end: int = field("u1")
    queued: int = field("u1")
    spare: Cells = field(CELL_SET)  # captured by a stone on the end, so halves may share it
    common: Cells = field(CELL_SET)  # the other cells that are in every half
    fulls: Carriers = field(Carriers)
    halves: Carriers = field(Carriers)


class Side(Struct):
    """The board as one colour sees it."""

    root_groups: int = field()
    groups: int = field()
    root_liberties: Row[Cells] = field(CELL_SET, ALL_GROUPS)
    liberties: Row[Cells] = field(CELL_SET, ALL_GROUPS)
    near: Row[Cells] = field(CELL_SET, CELLS)  # a cell, and those it touches or shares a group with
    killers: Row[Cells] = field(CELL_SET, CELLS)  # where this colour's stone makes a cell dead
    captures: Row[Cells] = field(CELL_SET, ENDS)  # what this colour's stone there would capture
    reached: Row[Cells] = field(CELL_SET, GROUPS)  # the cells that a group is fully connected to
    partners: Row[int] = field("i8", ENDS)  # the groups that an end has chained with, as bits
    stamp: int = field()  # a link with another stamp is left over from an earlier position
    current: Row[float] = field("f8", CELLS)
    span: Row[float] = field("f8", CELLS)
    links: Row[Link] = field(Link, ENDS * GROUPS)


class Position(Struct):
    """The stones added since the root. `captured` is what the last fill-in gave each colour."""

    stones: Row[Cells] = field(CELL_SET, 2)
    captured: Row[Cells] = field(CELL_SET, 2)


class Node(Struct):
    """A filled-in position, as the table holds it.

     to_win   to_lose
       0      INFINITE   the mover wins, and `proof` is the mover's
    INFINITE     0       the mover loses, and `proof` is the opponent's
      > 0       > 0      estimates of the work left; `proof` is the opponent's so far
    """

    stones: Row[Cells] = field(CELL_SET, 2)
    work: int = field("u4")  # 0 marks a free slot
    mover: int = field("u1")
    moves: int = field("u1")
    good_moves: int = field("u1")  # those after these are dominated
    winning_move: int = field("u1")
    to_win: float = field("f8")
    to_lose: float = field("f8")
    lead: float = field("f8")  # how much better the mover's circuit conducts, as a logarithm
    proof: Cells = field(CELL_SET)
    must_play: Cells = field(CELL_SET)
    order: Row[int] = field("u1", CELLS)
    doubt: Row[int] = field("u1", RATED)  # how far each move's rating is below the first one's


class Child(Struct):
    position: Position = field(Position)
    proof: Cells = field(CELL_SET)
    to_win: float = field("f8")
    to_lose: float = field("f8")
    state: int = field()


class Frame(Struct):
    """One level of the search's stack."""

    node: Node = field(Node)
    win_limit: float = field("f8")
    lose_limit: float = field("f8")
    second_best: float = field("f8")
    scale: float = field("f8")  # from the moves in focus to all of them
    chosen: int = field()
    began: int = field()
    last_winner: int = field()  # the move that last won on this level
    children: Row[Child] = field(Child, CELLS)


class Work(Struct):
    cells: Cells = field(CELL_SET)
    adjacent: Row[Cells] = field(CELL_SET, CELLS)
    bridged: Row[Cells] = field(CELL_SET, CELLS)  # the cells with two neighbours in common
    off_centre: Row[float] = field("f8", CELLS)
    sides: Row[Side] = field(Side, 2)
    root: Position = field(Position)
    scratch: Position = field(Position)
    stack: Row[Frame] = field(Frame, CELLS + 2)
    depth: int = field()
    nodes: int = field()
    table: int = field()  # the address of the table's nodes
    slots: int = field()
    head: int = field()
    tail: int = field()
    queue: Row[int] = field("u2", QUEUE)
    row_of: Row[int] = field("i8", ENDS)
    wires: Row[float] = field("f8", ENDS * ENDS)
    matrix: Row[float] = field("f8", ENDS * ENDS)
    voltage: Row[float] = field("f8", ENDS)
    rating: Row[float] = field("f8", CELLS)
    wins: Row[float] = field("f8", 2 * CELLS)  # how often each colour has won with each cell


work_at = row_at(Work)
nodes_at = row_at(Node)
