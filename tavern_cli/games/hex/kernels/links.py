"""Lists of carriers, and the OR rule.

A *full* connection holds even if the opponent moves first, and a *half* one if its owner does;
its *carrier* is the empty cells that it needs. Halves whose carriers have no cell in common make
a full connection, since any intrusion leaves one of them whole. They may share cells that a stone
on an end would capture, for those are as good as stones.

The lists are short, and keep the smallest carriers; the mover's are half as long. A full carrier is
taken only if it adds something to the others. Forgetting one costs search, not soundness.
"""

from tavern_cli.core.native.cells import (
    AT_ONCE,
    Cells,
    avoiding,
    holding_all,
    no_cells,
    size,
    within,
)
from tavern_cli.core.native.kernel import inlined, kernel
from .memory import CELLS, EDGE, ENDS, QUEUE, Carriers, Link, Side, Work

# For links of cell and group, cell and edge, two groups, and group and edge.
MOST_FULLS = (4, 8, 14, 14)
MOST_HALVES = (14, 20, 27, 27)


@inlined
def link_at(side: Side, group: int, end: int) -> Link:
    """The link between a group and an end. Check its stamp before trusting what it holds."""
    if CELLS <= end < CELLS + group:
        return side.links[(end - CELLS) * ENDS + CELLS + group]
    return side.links[group * ENDS + end]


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
        link.common, link.needed = ~link.spare, ~no_cells()
    return link


@inlined
def goal_of(side: Side) -> Link:
    """The link between a colour's two edges."""
    return open_link(side, 0, EDGE + 1)


@inlined
def clear_of(carriers: Carriers, count: int, cells: Cells) -> int:
    """A bit for each of the first few carriers that has none of these cells."""
    found = avoiding(carriers.cells, cells)
    for first in range(AT_ONCE, count, AT_ONCE):
        found |= avoiding(carriers.cells + first, cells) << first
    return found & (1 << count) - 1


@inlined
def covers(carriers: Carriers, carrier: Cells) -> bool:
    """Whether one of the carriers makes this one needless."""
    return clear_of(carriers, carriers.count, ~carrier) != 0


@inlined
def _shrinks_any(carriers: Carriers, carrier: Cells) -> bool:
    found = holding_all(carriers.cells, carrier)
    for first in range(AT_ONCE, carriers.count, AT_ONCE):
        found |= holding_all(carriers.cells + first, carrier) << first
    return found & (1 << carriers.count) - 1 != 0


@inlined
def _insert(carriers: Carriers, carrier: Cells, insist: bool) -> bool:
    if carriers.count == carriers.most or _shrinks_any(carriers, carrier):
        return _replace(carriers, carrier, insist)
    carriers.cells[carriers.count] = carrier
    carriers.count += 1
    return True


@kernel
def _replace(carriers: Carriers, carrier: Cells, insist: bool) -> bool:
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
def _either(link: Link, carrier: Cells) -> Cells:
    """The OR rule, greedily: a small full carrier that uses a new half, or else no cells.

    It shuns the cells that every full so far needs, for only another way round is kept.
    """
    halves, spare = link.halves, link.spare
    shunned = link.needed if link.fulls.count else no_cells()
    shared = union = carrier
    while not within(shared, spare):
        common, best, least = shared & ~spare, no_cells(), 1 << 30
        for i in range(halves.count):
            half = halves.cells[i]
            cost = 5 * size(common & half) + size(half & ~union) + 6 * size(half & ~union & shunned)
            if cost < least and not within(common, half):
                best, least = half, cost
        if not best:
            return best
        shared &= best
        union |= best
    return union | spare if shared else union


@inlined
def _is_fresh(work: Work, link: Link, carrier: Cells) -> bool:
    """Whether a carrier avoids a cell that all the fulls need, or shrinks one of them."""
    is_other_way = not (within(link.needed, carrier) and work.uses_cheap_nodes)
    return is_other_way or _shrinks_any(link.fulls, carrier)


@kernel
def add(work: Work, link: Link, carrier: Cells, is_full: bool) -> None:
    """Add a connection, and queue its link if that gives the AND rule something new."""
    if covers(link.fulls, carrier):
        return
    # A half that is not fresh makes no full that is, and only those between groups are chained.
    is_news, is_fresh = False, _is_fresh(work, link, carrier)
    if not is_full:
        if not (is_fresh or link.end >= CELLS) or covers(link.halves, carrier):
            return
        narrows = not within(link.common, carrier)
        link.common &= carrier
        full = _either(link, carrier) if is_fresh and not link.common else no_cells()
        is_news = _insert(link.halves, carrier, narrows) and link.end >= CELLS
        is_fresh = bool(full) and _is_fresh(work, link, full) and not covers(link.fulls, full)
        carrier = full
    if is_fresh and _insert(link.fulls, carrier, False):
        is_news = True
        link.needed &= carrier
    if is_news and not link.queued:
        link.queued = 1
        work.queue[work.tail & (QUEUE - 1)] = link.group * ENDS + link.end
        work.tail += 1
