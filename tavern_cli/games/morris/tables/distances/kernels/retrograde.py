"""The three passes over a table. Each takes a range of blocks, so that threads can share it.

1. `seed` values the moves that close a mill, from the smaller table, and counts the others.
2. `pass_on`, once for each distance in turn, tells the positions one quiet move earlier. A loss
   makes them wins. A win closes one of their moves, and the last to close makes them losses.
3. `finish` turns whatever is still open into a draw.

A pass over losses only writes wins, and always the same value; a pass over wins only counts down,
atomically. So threads need no locks.
"""

from tavern_cli.core.native.kernel import bit_count, bits_in, entry, inlined, lowest_bit, places_in
from tavern_cli.core.native.structs import subtract_from_short
from tavern_cli.games.morris.board import EVERYWHERE, FLYING
from tavern_cli.games.morris.stones import completing, count_slides, removable
from . import memory
from .memory import BLOCK_BITS, OPEN, OPEN_BITS, Work, image, next_due, rank

_BEST = 1 << 12  # the merit of a win in no plies; a draw is 0, and a loss below that


@inlined
def _best_removal(work: Work, closer: int, victim: int) -> int:
    """The merit of closing a mill and then taking the best stone."""
    smaller = work.grids[2]
    found = smaller.row_of[rank(work, closer)]
    closer, victim = smaller.row_stones[found >> 16], image(work, lowest_bit(found), victim)
    entries = smaller.entries + (found >> 16) * smaller.columns
    squeezed, best = memory.squeeze(victim, closer), -_BEST
    for taken in bits_in(removable(victim)):
        plies = entries[rank(work, squeezed ^ memory.squeeze_one(taken, closer))]
        best = max(best, 0 if plies == 0 else _BEST - plies if plies & 1 else plies - _BEST)
    return best


@inlined
def _first_look(work: Work, mover: int, waiting: int) -> int:
    grid, empty = work.grids[0], EVERYWHERE ^ mover ^ waiting
    flying = grid.movers == FLYING
    quiet = FLYING * bit_count(empty) if flying else count_slides(mover, empty)
    best = -_BEST
    for target in bits_in(completing(mover) & empty):
        for origin in bits_in(mover if flying else work.neighbours[lowest_bit(target)] & mover):
            others = mover ^ origin
            if completing(others) & target:
                if grid.waiting == FLYING:
                    return 2 << OPEN_BITS  # a win in one ply
                quiet -= 1 - work.may_decline
                best = max(best, _best_removal(work, others | target, waiting))
    if best > 0:
        return (_BEST - best + 1) << OPEN_BITS
    return 0 if best == 0 else (best + _BEST + 1) << OPEN_BITS | quiet


@entry
def seed(work: Work, start: int, end: int) -> None:
    grid = work.grids[0]
    entries, columns = grid.entries, grid.column_stones
    row, column = start // grid.columns, start % grid.columns
    for first in range(start, end, 1 << BLOCK_BITS):
        count = min(1 << BLOCK_BITS, end - first)
        for i in range(first, first + count):
            waiting = grid.row_stones[row]
            entries[i] = _first_look(work, memory.unsqueeze(columns[column], waiting), waiting)
            column += 1
            if column == grid.columns:
                row, column = row + 1, 0
        for parity in range(2):
            grid.due[parity][first >> BLOCK_BITS] = next_due(entries + first, count, 0, parity)


@inlined
def _tell_row(work: Work, row: int, moved: int, plies: int) -> None:
    """Update each position of a row from which a quiet move gave the stones `moved`."""
    before = work.grids[1]
    waiting, first = before.row_stones[row], row * before.columns
    entries, due = before.entries, before.due[1 - (plies & 1)]
    empty, squeezed = EVERYWHERE ^ moved ^ waiting, memory.squeeze(moved, waiting)
    settled = (plies + 2) << OPEN_BITS
    for arrival in bits_in(moved if work.may_decline else moved & ~completing(moved)):
        others = squeezed ^ memory.squeeze_one(arrival, waiting)
        reach = EVERYWHERE if before.movers == FLYING else work.neighbours[lowest_bit(arrival)]
        for origin in bits_in(reach & empty):
            i = first + rank(work, others | memory.squeeze_one(origin, waiting))
            state = entries[i]
            losing = state >> OPEN_BITS & 1
            if plies & 1 == 0:
                if losing or state == 0 or state > settled:
                    entries[i], due[i >> BLOCK_BITS] = settled, plies + 1
            elif losing and subtract_from_short(entries + i, 1) & OPEN == 1:
                entries[i], due[i >> BLOCK_BITS] = max(state & ~OPEN, settled), plies + 1


@inlined
def _tell_earlier(work: Work, row: int, column: int, plies: int) -> None:
    """Symmetric stones put a position into a row several times. Count each move just once."""
    grid = work.grids[0]
    waiting = grid.row_stones[row]
    mover = memory.unsqueeze(grid.column_stones[column], waiting)
    for symmetry in places_in(grid.row_symmetries[row] & ~1):
        if image(work, symmetry, mover) < mover:
            return  # another copy speaks for this one
    found = work.grids[1].row_of[rank(work, mover)]
    symmetries = found & 0xFFFF
    while symmetries:
        moved = image(work, lowest_bit(symmetries), waiting)
        later = symmetries = symmetries & symmetries - 1
        while later and image(work, lowest_bit(later), waiting) != moved:
            later &= later - 1
        if not later:
            _tell_row(work, found >> 16, moved, plies)


@entry
def pass_on(work: Work, start: int, end: int, plies: int) -> None:
    grid = work.grids[0]
    entries, due = grid.entries, grid.due[plies & 1]
    for first in range(start, end, 1 << BLOCK_BITS):
        if due[first >> BLOCK_BITS] == plies:
            count, ready = min(1 << BLOCK_BITS, end - first), 0
            for i in range(count):
                ready |= (entries[first + i] == (plies + 1) << OPEN_BITS) << i
            row, column = first // grid.columns, first % grid.columns
            for i in places_in(ready):
                wrapped = column + i >= grid.columns  # a row is longer than a block
                _tell_earlier(work, row + wrapped, column + i - wrapped * grid.columns, plies)
            due[first >> BLOCK_BITS] = next_due(entries + first, count, plies + 1, plies & 1)


@entry
def finish(work: Work, start: int, end: int) -> None:
    entries = work.grids[0].entries
    for i in range(start, end):
        entries[i] = 0 if entries[i] & OPEN else entries[i] >> OPEN_BITS
