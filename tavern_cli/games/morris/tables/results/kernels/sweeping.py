"""One row of a sweep: all its moves are made, and what that changes is kept and told."""

from tavern_cli.core.native.kernel import bit_count, bits_in, inlined, kernel, lowest_bit
from tavern_cli.core.native.structs import add_to_long
from tavern_cli.core.native.vectors import WORDS, Bits, every_word, word_of
from .locating import image, width_of
from .memory import POINT_COUNT, SYMMETRY_COUNT, Board, Scratch, Work
from .moves import fly, slide
from .plans import plan_turn
from .renaming import rename
from .tasks import task

WON, LOST = range(2)
"""The news of a position: the attacker, to move, wins; or the defender, to move, loses."""


@inlined
def as_news(attackers: int, defenders: int, what: int) -> int:
    return what << 2 * POINT_COUNT | defenders << POINT_COUNT | attackers


@task
def seed(work: Work, scratch: Scratch, row: int) -> None:
    """Where closing a mill does it. The source is the planes after the best removal."""
    width = width_of(work.stones)
    for vector in range(width):
        scratch.wins[vector] = scratch.holds[vector] = every_word(0)
    _make_moves(work, scratch, row)
    for vector in range(width):
        won = scratch.wins[vector] & work.scope[vector]
        work.target.wins[row * width + vector] = won
        work.seeds[row * width + vector] = scratch.holds[vector]


@task
def sweep(work: Work, scratch: Scratch, row: int) -> None:
    width, occupied = width_of(work.stones), work.rows[row]
    for vector in range(width):
        scratch.wins[vector] = every_word(0)
        scratch.holds[vector] = work.seeds[row * width + vector]
    _make_moves(work, scratch, row)
    _even_out(work.board, scratch, occupied)
    wins = work.source.wins + row * width
    holds = work.source.holds + row * width
    for vector in range(width):
        won = scratch.wins[vector] & ~wins[vector] & work.scope[vector]
        lost = ~scratch.holds[vector] & holds[vector] & work.scope[vector]
        if won | lost:
            wins[vector] |= won
            holds[vector] ^= lost
            if work.told[0] <= work.room:
                _tell(work, occupied, vector, won & work.watched[vector], WON)
                _tell(work, occupied, vector, lost & work.watched[vector], LOST)


@inlined
def _make_moves(work: Work, scratch: Scratch, row: int) -> None:
    slide(work, scratch, row)
    if work.flying:
        fly(work, scratch, row)


@kernel
def _even_out(board: Board, scratch: Scratch, occupied: int) -> None:
    """A symmetric row has a position more than once. Flights and the tail need the copies to
    agree, which they may not if another thread changed a row between two readings of it."""
    row, plan, width = scratch.row, scratch.plan[0], width_of(bit_count(occupied))
    for symmetry in range(1, SYMMETRY_COUNT):
        if image(board, symmetry, occupied) >> 4 == occupied:
            plan_turn(board, scratch, plan, occupied, symmetry)
            for vector in range(width):
                row[vector], row[width + vector] = scratch.wins[vector], scratch.holds[vector]
            rename(board, scratch, plan, width, 2)
            for vector in range(width):
                scratch.wins[vector] |= row[scratch.order[vector]]
                scratch.holds[vector] &= row[width + scratch.order[vector]]


@kernel
def _tell(work: Work, occupied: int, vector: int, changed: Bits, what: int) -> None:
    """List the positions, as far as there is room. If there is not, another sweep is due."""
    for lane in range(WORDS):
        word = word_of(changed, lane)
        if word:
            slot = add_to_long(work.told, bit_count(word))
            while word and slot < work.room:
                attackers = _attackers_in((vector * WORDS + lane) * 64 + lowest_bit(word), occupied)
                work.news[slot] = as_news(attackers, occupied ^ attackers, what)
                slot, word = slot + 1, word & word - 1


@inlined
def _attackers_in(colouring: int, occupied: int) -> int:
    attackers = 0
    for variable, point in enumerate(bits_in(occupied)):
        attackers |= point & -(colouring >> variable & 1)
    return attackers
