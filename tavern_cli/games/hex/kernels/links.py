"""Lists of carriers, and the OR rule.

A *full* connection holds even if the opponent moves first, and a *half* one if its owner does;
its *carrier* is the empty cells that it needs. Halves whose carriers have no cell in common make
a full connection, since any intrusion leaves one of them whole. They may share cells that a stone
on an end would capture, for those are as good as stones.

The lists are short, and keep the smallest carriers; the mover's are half as long. A full carrier is
taken only if it adds something to the others. Forgetting one costs search, not soundness.
"""

from tavern_cli.core.native.kernel import Cells, inlined, kernel, no_cells, size, within
from tavern_cli.games.hex.kernels.memory import (
    CELLS,
    EDGE,
    GROUPS,
    QUEUE,
    Carriers,
    Link,
    Side,
    Work,
)

# For links of cell and group, cell and edge, two groups, and group and edge.
MOST_FULLS = (8, 16, 14, 14)
MOST_HALVES = (14, 20, 27, 27)


@inlined
def link_at(side: Side, group: int, end: int) -> Link:
    """The link between a group and an end. Check its stamp before trusting what it holds."""
    if CELLS <= end < CELLS + group:
        return side.links[(CELLS + group) * GROUPS + end - CELLS]
    return side.links[end * GROUPS + group]


@inlined
def open_link(side: Side, group: int, end: int) -> Link:
    """The same link, emptied of what an earlier position left in it."""
    link = link_at(side, group, end)
    if link.stamp != side.stamp:
        link.stamp, link.queued = side.stamp, 0
        link.group, link.end = group, end
        if CELLS <= end < CELLS + group:
            link.group, link.end = end - CELLS, CELLS + group
        link.fulls.count = link.fulls.chained = link.halves.count = link.halves.chained = 0
        kind = 2 * (end >= CELLS) + (link.group < 2)
        link.fulls.most = MOST_FULLS[kind] >> side.brief
        link.halves.most = MOST_HALVES[kind] >> side.brief
        link.spare = side.captures[end]
        link.common = ~link.spare
    return link


@inlined
def goal_of(side: Side) -> Link:
    """The link between a colour's two edges."""
    return open_link(side, 0, EDGE + 1)


@inlined
def covers(carriers: Carriers, carrier: Cells) -> bool:
    """Whether one of the carriers makes this one needless."""
    for i in range(carriers.count):  # noqa: SIM110 (numba has no generators here)
        if within(carriers.cells[i], carrier):
            return True
    return False


@kernel
def _insert(carriers: Carriers, carrier: Cells, insist: bool) -> bool:
    """Add a carrier in place of those that contain it or, in a full list, of a larger one."""
    cells, kept, chained, largest, most = carriers.cells, 0, 0, 0, 0
    for i in range(carriers.count):
        if not within(carrier, cells[i]):
            cells[kept] = cells[i]
            if size(cells[i]) >= most:
                largest, most = kept, size(cells[i])
            kept += 1
            chained += i < carriers.chained
    if kept == carriers.most:
        if most <= size(carrier) and not insist:
            return False
        kept -= 1
        chained -= largest < chained
        for i in range(largest, kept):
            cells[i] = cells[i + 1]
    cells[kept] = carrier
    carriers.count, carriers.chained = kept + 1, chained
    return True


@inlined
def _either(halves: Carriers, carrier: Cells, spare: Cells) -> Cells:
    """The OR rule, greedily: a small full carrier that uses a new half, or else no cells."""
    shared = union = carrier
    while not within(shared, spare):
        common, best, least = shared & ~spare, no_cells(), 1 << 30
        for i in range(halves.count):
            half = halves.cells[i]
            cost = 5 * size(common & half) + size(half & ~union)
            if cost < least and not within(common, half):
                best, least = half, cost
        if not best:
            return best
        shared &= best
        union |= best
    return union | spare if shared else union


@inlined
def _is_fresh(fulls: Carriers, carrier: Cells) -> bool:
    """Whether a carrier shrinks an old one, or avoids a cell that all the others need."""
    common = ~no_cells()
    for i in range(fulls.count):
        if within(carrier, fulls.cells[i]):
            return True
        common &= fulls.cells[i]
    return not within(common, carrier)


@kernel
def add(work: Work, link: Link, carrier: Cells, is_full: bool) -> None:
    """Add a connection, and queue its link if that gives the AND rule something new."""
    if covers(link.fulls, carrier):
        return
    is_news = False
    if not is_full:
        if covers(link.halves, carrier):
            return
        narrows = not within(link.common, carrier)
        link.common &= carrier
        full = no_cells() if link.common else _either(link.halves, carrier, link.spare)
        is_news = _insert(link.halves, carrier, narrows) and link.end >= CELLS
        is_full, carrier = bool(full) and not covers(link.fulls, full), full
    if is_full and (not work.uses_cheap_nodes or _is_fresh(link.fulls, carrier)):
        is_news |= _insert(link.fulls, carrier, False)
    if is_news and not link.queued:
        link.queued = 1
        work.queue[work.tail & (QUEUE - 1)] = link.end * GROUPS + link.group
        work.tail += 1
