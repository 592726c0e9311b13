"""The layout of everything that the kernels work on."""

from tavern_cli.core.native.cells import Cells
from tavern_cli.core.native.kernel import Row
from tavern_cli.core.native.structs import BIT_VECTOR, CELL_SET, Struct, field, row_at
from tavern_cli.core.native.vectors import LANES, Bits

CELLS = 128
ALL_GROUPS = 2 + 4 * CELLS  # the edges, up to three root groups a cell, and one for each stone
GROUPS = 32  # how many of those take part in virtual connections; leaving some out is sound
ENDS = CELLS + GROUPS  # a link ends at a cell or at a group; group g is end CELLS + g
WIRES = ENDS + LANES  # from one row of the circuit to the next
EDGE = CELLS  # the first edge; the second follows it
CARRIERS = 32
QUEUE = 1 << 13  # more than there are links
RATED = 24  # moves whose ratings a node keeps; later ones share the last
AROUND = 18  # the cells within two steps of one
FEATURES = 14 + 2 * 16 + 4 * AROUND
HIDDEN = LANES  # units in each layer of the ordering's network
SHELF = 512  # lemmas that are tested at once
LEMMA_SHELVES = 256  # for each colour; then the oldest is cleared
BUCKET = 8
FILLED = 1 << 15  # entries in the cache of fill-in
INFINITE = 1e100


class Carriers(Struct):
    """The sets of cells, any one of which carries a connection."""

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
    needed: Cells = field(CELL_SET)  # the cells that are in every full
    fulls: Carriers = field(Carriers)
    halves: Carriers = field(Carriers)


class Shelf(Struct):
    """A batch of lemmas, stored by cell, with one bit for each lemma."""

    taken: Bits = field(BIT_VECTOR)
    moving_first: Bits = field(BIT_VECTOR)  # those that hold only with the move
    needs: Row[Bits] = field(BIT_VECTOR, CELLS)  # its own stone must be here
    minds: Row[Bits] = field(BIT_VECTOR, CELLS)  # the opponent's must not be
    stones: Row[Cells] = field(CELL_SET, SHELF)
    cells: Row[Cells] = field(CELL_SET, SHELF)


class Laid(Struct):
    """A template in one place. It joins an edge to a cell, or else to a group of the root."""

    stones: Cells = field(CELL_SET)  # that it needs, besides the root's
    cells: Cells = field(CELL_SET)
    end: int = field("u2")  # a cell, or CELLS + the group's number
    edge: int = field("u1")
    key: int = field("u1")  # one of the stones, or CELLS if it needs none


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
    root_near: Row[Cells] = field(CELL_SET, CELLS)  # `near`, at the root
    brief: int = field()  # 1 for the mover, whose H-search is cut short
    lemmas: int = field()  # how many have been learnt
    shelves: Row[Shelf] = row_at(Shelf)
    templates: Row[Laid] = row_at(Laid)  # those laid, in the order of their keys
    first_template: Row[int] = field("i8", CELLS + 2)  # for each key
    group_stamps: Row[int] = field("i8", CELLS + ALL_GROUPS)  # for each end of a template
    group_at: Row[int] = field("i8", CELLS + ALL_GROUPS)
    stamp: int = field()  # a link with another stamp is left over from an earlier position
    current: Row[float] = field("f8", CELLS)
    voltage: Row[float] = field("f8", CELLS)
    span: Row[float] = field("f8", CELLS)
    around: Row[int] = field("u1", CELLS * AROUND)  # a cell, or CELLS + the colour that holds it
    links: Row[Link] = field(Link, ENDS * GROUPS)


class Position(Struct):
    """The stones added since the root. `captured` are those filled in since the last move."""

    stones: Row[Cells] = field(CELL_SET, 2)
    captured: Row[Cells] = field(CELL_SET, 2)


class Filled(Struct):
    """What a position came to, once it was filled in and its regions were settled."""

    before: Row[Cells] = field(CELL_SET, 2)
    after: Position = field(Position)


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
    guess: float = field("f4")  # where moves are weighed: the mover's chance, at a glance
    worth: float = field("f4")  # and after so many
    visits: int = field()
    proof: Cells = field(CELL_SET)
    must_play: Cells = field(CELL_SET)
    lemmas_read: Row[int] = field("u4", 2)
    order: Row[int] = field("u1", CELLS)
    odds: Row[int] = field("u1", RATED)  # that a move is the one to win; these are logarithms
    win_cost: Row[int] = field("u1", RATED)  # in positions, if it wins
    loss_cost: Row[int] = field("u1", RATED)  # and if it is to be refuted


class Bucket(Struct):
    """Where the table's nodes with one hash lie."""

    tags: Row[int] = field("u4", BUCKET)
    places: Row[int] = field("u4", BUCKET)  # 0 for none


class Child(Struct):
    """What the search knows of the position after one move."""

    played: Filled = field(Filled)
    proof: Cells = field(CELL_SET)
    to_win: float = field("f8")
    to_lose: float = field("f8")
    worth: float = field("f8")
    visits: int = field()
    is_played: int = field()
    is_seen: int = field()  # until then, its numbers are guesses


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
    """All the memory of one search."""

    uses_regions: int = field()
    uses_lemmas: int = field()
    uses_cheap_nodes: int = field()
    weighs: int = field()  # whether it looks for the best move, and not for the quickest proof
    cells: Cells = field(CELL_SET)
    adjacent: Row[Cells] = field(CELL_SET, CELLS)
    bridged: Row[Cells] = field(CELL_SET, CELLS)  # the cells with two neighbours in common
    off_centre: Row[float] = field("f8", CELLS)
    sides: Row[Side] = field(Side, 2)
    root: Filled = field(Filled)
    scratch: Position = field(Position)
    stack: Row[Frame] = field(Frame, CELLS + 2)
    depth: int = field()
    steps: int = field()  # positions examined
    table: Row[Node] = row_at(Node)
    stored: int = field()
    index: Row[Bucket] = row_at(Bucket)
    buckets: int = field()
    filled: Row[Filled] = row_at(Filled)
    described: Row[Cells] = field(CELL_SET, 2)  # the stones that the sides' groups are of
    joined: Row[Cells] = field(CELL_SET, CELLS)
    head: int = field()
    tail: int = field()
    queue: Row[int] = field("u2", QUEUE)
    row_of: Row[int] = field("i8", ENDS)
    furthest: Row[int] = field("i8", ENDS)  # the last row that each has a wire to
    wires: Row[float] = field("f4", ENDS * WIRES)
    mesh: Row[float] = field("f4", ENDS * WIRES)
    shares: Row[float] = field("f4", ENDS * WIRES)
    voltage: Row[float] = field("f4", WIRES)
    ratings: Row[float] = field("f8", 3 * CELLS)
    weights: Row[float] = field("f4", (FEATURES + HIDDEN + 3) * HIDDEN)
    hidden: Row[float] = field("f4", 2 * HIDDEN)
    features: Row[float] = field("f4", CELLS * FEATURES)
    rated: Node = field(Node)  # the position that those are of
    last_move: int = field()
    wins: Row[float] = field("f8", 2 * CELLS)  # how often each colour has won with each cell
