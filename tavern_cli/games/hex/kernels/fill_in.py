"""Fill-in: colours the cells that cannot change who wins.

A cell is *dead* if, for either colour, every chain through it has a short cut: its neighbours
all touch each other. Hex has no draws, so a cell that one colour never needs matters to neither.
A *killer* of a cell is another cell, on which a stone would make the first one dead. Two cells
that kill each other for one colour are *captured*: that colour answers an intrusion in one by
taking the other, so it may as well have both.

Being dead is a claim about every way to finish the game, so it survives further stones. Hence
many cells may be filled in one pass, and a proof needs its captured cells but no dead ones.

A chain may cross a group for free, so the cells next to one group count as neighbours. A colour
has won once a stone joins groups 0 and 1, its two edges.

What a position came to is cached, and compared whole. That does not depend on who is to move, so an
entry stays true, and forgetting one costs only time.
"""

from tavern_cli.core.native.cells import Cells, no_cells, only, size, within
from tavern_cli.core.native.kernel import Row, inlined, kernel
from .memory import FILLED, Filled, Position, Side, Work
from .table import hash_of, same

NOBODY = -1


@kernel
def fill_in(work: Work, position: Position) -> int:
    """Fill a position in, leave its groups and killers in `work`, and return who has joined up."""
    back_to_the_root(work)
    new = position.stones[0] | position.stones[1]
    while True:
        empty = work.cells & ~(position.stones[0] | position.stones[1])
        for colour in range(2):
            side = work.sides[colour]
            if add_stones(work, side, position.stones[colour] & new):
                return colour
            find_neighbours(work, side, empty)
            for cell in empty:
                side.killers[cell] = no_cells()
        new = no_cells()
        for colour in range(2):
            dead = _find_killers(work.sides[colour], work.sides[1 - colour], empty & ~new, empty)
            position.stones[1 - colour] |= dead
            new |= dead
        for colour in range(2):
            killers = work.sides[colour].killers
            for cell in empty:
                for killer in killers[cell]:
                    pair = only(cell) | only(killer)
                    if killers[killer] & only(cell) and not pair & new:
                        position.stones[colour] |= pair
                        position.captured[colour] |= pair
                        new |= pair
        if not new:
            work.described[0], work.described[1] = position.stones[0], position.stones[1]
            return NOBODY


@inlined
def back_to_the_root(work: Work) -> None:
    for colour in range(2):
        side, work.described[colour] = work.sides[colour], ~no_cells()
        side.groups = side.root_groups
        for group in range(side.groups):
            side.liberties[group] = side.root_liberties[group]


@kernel
def describe(work: Work, stones: Row[Cells]) -> int:
    """Bring back the groups and killers of a position that is already filled in."""
    if same(work.described, stones):
        return NOBODY
    work.scratch.stones[0], work.scratch.stones[1] = stones[0], stones[1]
    return fill_in(work, work.scratch)


@kernel
def _find_killers(side: Side, other: Side, cells: Cells, empty: Cells) -> Cells:
    """Return the cells that this side never needs, and note the killers of the rest.

    Look at the pairs of neighbours that only this cell joins. The side's own stone kills it if
    it joins all of those pairs as well; the other side's, if it takes a member of each.
    """
    dead, near = no_cells(), side.near
    for cell in cells:
        neighbours = near[cell] & ~only(cell)
        joining = blocking = empty & ~only(cell)
        on_first, on_second = side.liberties[0] & only(cell), side.liberties[1] & only(cell)
        if on_first and on_second:
            continue
        if on_first or on_second:
            # A shortest chain reaches such a cell straight from the edge.
            edge = side.liberties[0 if on_first else 1]
            beyond = neighbours & ~edge
            needed = bool(beyond)
            joining &= edge
            blocking = beyond if size(beyond) == 1 else no_cells()
            for neighbour in beyond:
                joining &= near[neighbour]
        else:
            needed = False
            for neighbour in neighbours:
                if not within(neighbours, near[neighbour]):
                    needed = True
                    apart = neighbours & ~near[neighbour]
                    joining &= near[neighbour]
                    blocking &= only(neighbour) | apart if size(apart) == 1 else only(neighbour)
                    if not joining | blocking:
                        break
        if needed:
            side.killers[cell] |= joining
            other.killers[cell] |= blocking
        else:
            dead |= only(cell)
    return dead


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


@kernel
def fill(work: Work, played: Filled) -> None:
    """Work out `played.after` from `played.before`."""
    entry = work.filled[hash_of(played.before) & (FILLED - 1)]
    is_root = not played.before[0] | played.before[1]  # which a free entry looks like
    if work.uses_cheap_nodes and same(entry.before, played.before) and not is_root:
        played.after = entry.after
        return
    for colour in range(2):
        played.after.stones[colour] = played.before[colour]
        played.after.captured[colour] = no_cells()
    fill_again(work, played)


@kernel
def fill_again(work: Work, played: Filled) -> None:
    fill_in(work, played.after)
    entry = work.filled[hash_of(played.before) & (FILLED - 1)]
    entry.before[0], entry.before[1], entry.after = played.before[0], played.before[1], played.after
