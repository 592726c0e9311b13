"""Virtual connections: Anshelevich's H-search, and its AND rule.

Two connections that meet, with carriers that share no cell and hold neither far end, can be
defended apart. Met at a group, they chain into a full connection, or into a half if one of them
is a half. Met at an empty cell, two fulls chain into a half, whose owner starts by taking that
cell; the carriers may then share whatever that stone captures.

Every link starts at a group or an edge. Between two empty cells only neighbours and bridges
count. Linking all pairs of cells spares a third of the positions, but each takes far longer.
The mover's groups grow by one step only: the rest was sought a move earlier, for the must-play.
"""

from tavern_cli.core.native.cells import Cells, no_cells, only, within
from tavern_cli.core.native.kernel import entry, inlined, kernel, places_in
from .fill_in import add_stones, back_to_the_root, find_neighbours
from .links import add, clear_of, goal_of, link_at, open_link
from .memory import CELLS, EDGE, GROUPS, QUEUE, Carriers, Link, Side, Work
from .templates import add_templates


@kernel
def connect(work: Work, side: Side, mine: Cells, empty: Cells, to_move: bool) -> Link:
    """Find one colour's connections, and return its link between the edges.

    It stops as soon as that link wins: when it is full, or half with this colour to move.
    """
    side.groups = min(side.groups, GROUPS)
    work.head = work.tail = 0
    for cell in empty:
        side.partners[cell], side.captures[cell] = 0, _captures(work, side, cell, empty)
    for group in range(side.groups):
        side.partners[CELLS + group], side.reached[group] = 0, no_cells()
        for cell in side.liberties[group]:
            add(work, open_link(side, group, cell), no_cells(), True)
    add_templates(work, side, mine, empty)
    goal = goal_of(side)
    while work.head < work.tail and not (goal.fulls.count or (to_move and goal.halves.count)):
        link = side.links[work.queue[work.head & (QUEUE - 1)]]
        work.head += 1
        link.queued = 0
        if link.end < CELLS:
            _chain_at_cell(work, side, link, empty)
        elif link.end != EDGE + 1:
            _chain_groups(work, side, link)
    return goal


@inlined
def _captures(work: Work, side: Side, cell: int, empty: Cells) -> Cells:
    """Pairs of neighbours that would kill each other, once this colour held the cell."""
    near, around, captured = side.near, work.adjacent[cell] & empty, no_cells()
    for first in around:
        for second in work.adjacent[first] & around:
            pair = only(first) | only(second)
            if within(near[first] | near[second], near[cell] | (near[first] & near[second])):
                is_captured = not pair & captured
                for edge in range(2):
                    touching = side.liberties[edge] & (pair | only(cell))
                    is_captured &= touching != only(first) and touching != only(second)
                if is_captured:
                    captured |= pair
    return captured


@kernel
def _chain(
    work: Work, to: Link, carrier: Cells, onward: Carriers, barred: Cells, spare: Cells, full: bool
) -> None:
    """Add to a link each chain of `carrier` with an onward one that keeps off `barred`."""
    for number in places_in(clear_of(onward, onward.chained, barred)):
        other = onward.cells[number]
        add(work, to, carrier | other | spare if carrier & other else carrier | other, full)


@inlined
def _chain_at_cell(work: Work, side: Side, link: Link, empty: Cells) -> None:
    """Extend each new full connection between a group and a cell, at both of its ends."""
    group, cell, spare, nothing = link.group, link.end, link.spare, no_cells()
    side.reached[group] |= only(cell)
    side.partners[cell] |= 1 << group
    while link.fulls.chained < link.fulls.count:
        carrier = link.fulls.cells[link.fulls.chained]
        link.fulls.chained += 1
        keyed = carrier | only(cell)

        # Through the cell, to a neighbour, over a bridge, or to another group.
        if group < 2 or not (side.brief and carrier):
            ahead = empty & ~(keyed | side.liberties[group])
            for far in work.adjacent[cell] & ahead:
                add(work, open_link(side, group, far), keyed, False)
            for far in work.bridged[cell] & ahead & ~spare:
                bridge = work.adjacent[cell] & work.adjacent[far]
                if within(bridge, ahead | spare):
                    both = keyed | bridge | spare if bridge & carrier else keyed | bridge
                    add(work, open_link(side, group, far), both, False)
        for other in places_in(side.partners[cell] & ~(1 << group)):
            joined = open_link(side, other, CELLS + group)
            onward = link_at(side, other, cell).fulls
            _chain(work, joined, keyed, onward, keyed & ~spare, spare, False)

        # Through the group, back to another one. No chain needs to pass through an edge.
        for other in places_in(side.partners[CELLS + group] if group >= 2 else 0):
            if not side.liberties[other] & only(cell):
                back, joined = link_at(side, other, CELLS + group), open_link(side, other, cell)
                _chain(work, joined, carrier, back.fulls, keyed, nothing, True)
                _chain(work, joined, carrier, back.halves, keyed, nothing, False)


@inlined
def _chain_groups(work: Work, side: Side, link: Link) -> None:
    """Extend each new connection between two groups, through either of them."""
    first, second, nothing = link.group, link.end - CELLS, no_cells()
    side.partners[CELLS + first] |= 1 << second
    side.partners[CELLS + second] |= 1 << first
    while link.fulls.chained < link.fulls.count or link.halves.chained < link.halves.count:
        is_full = link.fulls.chained < link.fulls.count
        carriers = link.fulls if is_full else link.halves
        carrier = carriers.cells[carriers.chained]
        carriers.chained += 1
        for turn in range(2 if first >= 2 else 1):
            start, middle = (second, first) if turn else (first, second)
            for cell in side.reached[middle] & ~(carrier | side.liberties[start]):
                onward = link_at(side, middle, cell).fulls
                joined = open_link(side, start, cell)
                _chain(work, joined, carrier, onward, carrier, nothing, is_full)
            for other in places_in(side.partners[CELLS + middle] & ~(1 << start)):
                onward = link_at(side, middle, CELLS + other).fulls
                joined = open_link(side, start, CELLS + other)
                _chain(work, joined, carrier, onward, carrier, nothing, is_full)


@entry
def glance(work: Work, colour: int) -> int:
    """Whether H-search alone joins a colour's edges at the root: for finding missing templates."""
    side, stones = work.sides[colour], work.root.before
    empty = work.cells & ~(stones[0] | stones[1])
    back_to_the_root(work)
    if add_stones(work, side, stones[colour]):
        return 1
    find_neighbours(work, side, empty)
    side.stamp, side.brief = side.stamp + 1, 0
    return connect(work, side, stones[colour], empty, False).fulls.count > 0
