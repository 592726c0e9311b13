"""The three passes over a table. Each takes a range of blocks, so that threads can share it.

1. `seed` values the moves that close a mill, from the smaller table, and counts the others.
2. `pass_on`, once for each distance in turn, tells the positions one quiet move earlier. A loss
   makes them wins. A win closes one of their moves, and the last to close makes them losses.
3. `finish` turns whatever is still open into a draw.

A pass over losses only writes wins, and always the same value; a pass over wins only counts down,
atomically. So threads need no locks.
"""

from tavern_cli.core.native.kernel import (
    Row,
    bit_count,
    entry,
    inlined,
    kernel,
    lowest,
    lowest_bit,
    subtract_from_short,
)
from tavern_cli.games.morris.board import EVERYWHERE, FLYING
from tavern_cli.games.morris.stones import completing, count_slides
from . import memory
from .memory import BLOCK_BITS, NEVER, OPEN, OPEN_BITS, Work

_BEST = 1 << 12  # the merit of a win in no plies; a draw is 0, and a loss below that


@inlined
def _best_removal(work: Work, closer: int, victim: int) -> int:
    """The merit of closing a mill and then taking the best stone."""
    smaller = work.grids[2]
    found = memory.longs_at(smaller.row_of)[memory.rank(work, closer)]
    row = found >> 16
    closer, victim = (
        memory.words_at(smaller.row_stones)[row],
        memory.image(work, lowest_bit(found), victim),
    )
    entries = memory.shorts_at(smaller.entries) + row * smaller.columns
    squeezed, takeable = memory.squeeze(victim, closer), victim & ~completing(victim) or victim
    best = -_BEST
    while takeable:
        plies = entries[memory.rank(work, squeezed ^ memory.squeeze_one(lowest(takeable), closer))]
        best = max(best, 0 if plies == 0 else _BEST - plies if plies & 1 else plies - _BEST)
        takeable &= takeable - 1
    return best


@inlined
def _first_look(work: Work, mover: int, waiting: int) -> int:
    grid, empty = work.grids[0], EVERYWHERE ^ mover ^ waiting
    flying = grid.movers == FLYING
    quiet = FLYING * bit_count(empty) if flying else count_slides(mover, empty)
    best, targets = -_BEST, completing(mover) & empty
    while targets:
        target = lowest(targets)
        targets ^= target
        origins = mover if flying else work.neighbours[lowest_bit(target)] & mover
        while origins:
            others = mover ^ lowest(origins)
            origins &= origins - 1
            if completing(others) & target:
                if grid.waiting == FLYING:
                    return 2 << OPEN_BITS  # a win in one ply
                quiet -= 1 - work.may_decline
                best = max(best, _best_removal(work, others | target, waiting))
    if best > 0:
        return (_BEST - best + 1) << OPEN_BITS
    return 0 if best == 0 else (best + _BEST + 1) << OPEN_BITS | quiet


@inlined
def _next_due(entries: Row[int], count: int, after: int, parity: int) -> int:
    """The least distance of a settled win (parity 1) or loss (0) that is `after` or more."""
    due = NEVER
    for i in range(count):
        plies = (entries[i] >> OPEN_BITS) - 1
        settled = (entries[i] & OPEN == 0) & (plies >= after) & (plies & 1 == parity)
        due = min(due, plies if settled else NEVER)
    return due


@entry
def seed(address: int, start: int, end: int) -> int:
    work: Work = memory.work_at(address)[0]
    grid = work.grids[0]
    entries, columns = memory.shorts_at(grid.entries), memory.words_at(grid.column_stones)
    row, column = start // grid.columns, start % grid.columns
    for first in range(start, end, 1 << BLOCK_BITS):
        count = min(1 << BLOCK_BITS, end - first)
        for i in range(first, first + count):
            waiting = memory.words_at(grid.row_stones)[row]
            entries[i] = _first_look(work, memory.unsqueeze(columns[column], waiting), waiting)
            column += 1
            if column == grid.columns:
                row, column = row + 1, 0
        for parity in range(2):
            due = memory.shorts_at(grid.due[parity])
            due[first >> BLOCK_BITS] = _next_due(entries + first, count, 0, parity)
    return 0


@inlined
def _tell_row(work: Work, row: int, moved: int, plies: int) -> None:
    """Update each position of a row from which a quiet move gave the stones `moved`."""
    before = work.grids[1]
    waiting, first = memory.words_at(before.row_stones)[row], row * before.columns
    entries, due = memory.shorts_at(before.entries), memory.shorts_at(before.due[1 - (plies & 1)])
    empty, squeezed = EVERYWHERE ^ moved ^ waiting, memory.squeeze(moved, waiting)
    settled = (plies + 2) << OPEN_BITS
    arrivals = moved if work.may_decline else moved & ~completing(moved)
    while arrivals:
        others = squeezed ^ memory.squeeze_one(lowest(arrivals), waiting)
        flying = before.movers == FLYING
        origins = empty if flying else work.neighbours[lowest_bit(arrivals)] & empty
        arrivals &= arrivals - 1
        while origins:
            i = first + memory.rank(work, others | memory.squeeze_one(lowest(origins), waiting))
            origins &= origins - 1
            state = entries[i]
            losing = state >> OPEN_BITS & 1
            if plies & 1 == 0:
                if losing or state == 0 or state > settled:
                    entries[i], due[i >> BLOCK_BITS] = settled, plies + 1
            elif losing and subtract_from_short(entries + i, 1) & OPEN == 1:
                entries[i], due[i >> BLOCK_BITS] = max(state & ~OPEN, settled), plies + 1


@kernel
def _tell_earlier(work: Work, row: int, column: int, plies: int) -> None:
    """Symmetric stones put a position into a row several times. Count each move just once."""
    grid = work.grids[0]
    waiting = memory.words_at(grid.row_stones)[row]
    mover = memory.unsqueeze(memory.words_at(grid.column_stones)[column], waiting)
    keeping = memory.words_at(grid.row_symmetries)[row] & ~1
    while keeping:
        if memory.image(work, lowest_bit(keeping), mover) < mover:
            return  # another copy speaks for this one
        keeping &= keeping - 1
    found = memory.longs_at(work.grids[1].row_of)[memory.rank(work, mover)]
    symmetries = found & 0xFFFF
    while symmetries:
        moved = memory.image(work, lowest_bit(symmetries), waiting)
        later = symmetries = symmetries & symmetries - 1
        while later and memory.image(work, lowest_bit(later), waiting) != moved:
            later &= later - 1
        if not later:
            _tell_row(work, found >> 16, moved, plies)


@entry
def pass_on(address: int, start: int, end: int, plies: int) -> int:
    work: Work = memory.work_at(address)[0]
    grid = work.grids[0]
    entries, due = memory.shorts_at(grid.entries), memory.shorts_at(grid.due[plies & 1])
    for first in range(start, end, 1 << BLOCK_BITS):
        if due[first >> BLOCK_BITS] == plies:
            count, ready = min(1 << BLOCK_BITS, end - first), 0
            for i in range(count):
                ready |= (entries[first + i] == (plies + 1) << OPEN_BITS) << i
            row, column = first // grid.columns, first % grid.columns
            while ready:
                at = column + lowest_bit(ready)
                wrapped = at >= grid.columns  # a row is longer than a block
                _tell_earlier(work, row + wrapped, at - wrapped * grid.columns, plies)
                ready &= ready - 1
            due[first >> BLOCK_BITS] = _next_due(entries + first, count, plies + 1, plies & 1)
    return 0


@entry
def finish(address: int, start: int, end: int) -> int:
    entries = memory.shorts_at(memory.work_at(address)[0].grids[0].entries)
    for i in range(start, end):
        entries[i] = 0 if entries[i] & OPEN else entries[i] >> OPEN_BITS
    return 0
