"""The moves of Morris, each made in all the colourings of a row at once.

`scratch.wins` and `scratch.holds` gather where the attacker, or the defender, gets their way.
"""

from tavern_cli.core.native.kernel import Row, inlined, kernel
from tavern_cli.core.native.structs import prefetch
from tavern_cli.core.native.vectors import Bits, every_word
from . import memory
from .locating import width_of
from .memory import Board, Plan, Planes, Scratch, Work
from .renaming import choose, colour, in_mill, rename
from .tasks import task

_AHEAD = 4  # plans; short rows lie too far apart for the processor to foresee
_FORESEEN = 4  # vectors


@inlined
def _foresee(planes: Planes, plan: Plan, width: int) -> None:
    for vector in range(plan.source * width, plan.source * width + min(width, _FORESEEN)):
        prefetch(planes.wins + vector)
        prefetch(planes.holds + vector)


@inlined
def _make_move(
    board: Board, scratch: Scratch, plan: Plan, planes: Planes, stride: int, width: int
) -> None:
    """Leave in `scratch.row` where the mover gets their way by it: the other side has not."""
    wins = planes.wins + plan.source * stride
    holds = planes.holds + plan.source * stride
    row, moved = scratch.row, plan.moved
    for vector in range(width):
        row[vector] = ~choose(colour(board, moved, vector), holds[vector], wins[vector])
    rename(board, scratch, plan, width, 1)


@inlined
def _of_kind(board: Board, plan: Plan, kind: int, vector: int) -> Bits:
    if kind == memory.ANY or not plan.lines:
        return every_word(0 if kind == memory.CLOSING else -1)
    return in_mill(board, plan, vector) ^ every_word(0 if kind == memory.CLOSING else -1)


@inlined
def _credit(scratch: Scratch, vector: int, works: Bits, is_attackers: Bits) -> None:
    scratch.wins[vector] |= works & is_attackers
    scratch.holds[vector] |= works & ~is_attackers


@kernel
def slide(work: Work, scratch: Scratch, row: int) -> None:
    board, width, kind = work.board, width_of(work.stones), work.kind
    plans, first = work.slides, work.first_slide + row
    ahead = _AHEAD if width <= _FORESEEN else 1
    for number in range(first[0], first[1]):
        plan = plans[number]
        if plan.lines or kind != memory.CLOSING:
            _make_move(board, scratch, plan, work.source, width, width)
            _credit_slide(work, scratch, plan, plans[number + ahead].source * width)


@inlined
def _credit_slide(work: Work, scratch: Scratch, plan: Plan, coming: int) -> None:
    """Meanwhile a later slide's row is fetched. A slide closes at most the line across its way."""
    board, row, order = work.board, scratch.row, scratch.order
    wins, holds = work.source.wins + coming, work.source.holds + coming
    moved, one, other = plan.own, plan.partners[0], plan.partners[1]
    sifted = plan.lines and work.kind != memory.ANY
    inverse = every_word(-1 if work.kind == memory.CLOSING else 0)
    for vector in range(width_of(work.stones)):
        prefetch(wins + vector)
        prefetch(holds + vector)
        works, own = row[order[vector]], colour(board, moved, vector)
        if sifted:
            quiet = own ^ colour(board, one, vector) | own ^ colour(board, other, vector)
            works &= quiet ^ inverse
        _credit(scratch, vector, works, own)


@task
def land(work: Work, scratch: Scratch, row_below: int) -> None:
    """With a stone in the air over this row: where does one landing work, and where do two?"""
    board = work.board
    stride, width = width_of(work.stones), 2 * width_of(work.stones - 1)
    once = work.landings + 2 * width * row_below
    twice, empty = once + width, memory.POINT_COUNT + 1 - work.stones
    for vector in range(2 * width):
        once[vector] = every_word(0)
    plans, kind = work.drops + row_below * empty, work.kind
    for number in range(empty):
        plan, coming = plans[number], plans[number + _AHEAD]
        if coming.lines or kind != memory.CLOSING:
            _foresee(work.source, coming, stride)
        if plan.lines or kind != memory.CLOSING:
            _make_move(board, scratch, plan, work.source, stride, width)
            for vector in range(width):
                works = scratch.row[scratch.order[vector]] & _of_kind(board, plan, kind, vector)
                twice[vector] |= once[vector] & works
                once[vector] |= works


@kernel
def fly(work: Work, scratch: Scratch, row: int) -> None:
    """A flight is a lift and a landing. If landing where it started would work, it needs two."""
    board = work.board
    width, lifted = width_of(work.stones), 2 * width_of(work.stones - 1)
    wins = work.source.wins + row * width
    holds = work.source.holds + row * width
    plans, landings = work.lifts + row * work.stones, work.landings
    for number in range(work.stones):
        plan, coming = plans[number], landings + 2 * lifted * plans[number + _AHEAD].source
        for vector in range(2 * lifted):
            prefetch(coming + vector)
            scratch.row[vector] = landings[2 * lifted * plan.source + vector]
        rename(board, scratch, plan, lifted, 2)
        for vector in range(width):
            own, once = colour(board, plan.own, vector), scratch.row + scratch.order[vector]
            of_kind = _of_kind(board, plan, work.kind, vector)
            stays = ~choose(own, holds[vector], wins[vector]) & of_kind
            may_fly = choose(own, work.attacker_flies[vector], work.defender_flies[vector])
            _credit(scratch, vector, choose(stays, once[lifted], once[0]) & may_fly, own)


@task
def remove(work: Work, scratch: Scratch, row: int) -> None:
    """The planes as they are after the best removal, so that a mill is a move like any other."""
    board, width, half = work.board, width_of(work.stones), width_of(work.stones - 1)
    plans = work.lifts + row * work.stones
    _find_loose_stones(board, scratch, plans, work.stones)
    for number in range(work.stones):
        plan = plans[number]
        _foresee(work.source, plans[number + _AHEAD], half)
        for vector in range(half):  # the victim's side is to move next
            scratch.row[vector] = ~work.source.holds[plan.source * half + vector]
            scratch.row[half + vector] = ~work.source.wins[plan.source * half + vector]
        rename(board, scratch, plan, 2 * half, 1)
        for vector in range(width):
            victim = colour(board, plan.own, vector)
            attackers, defenders = scratch.loose_attackers[vector], scratch.loose_defenders[vector]
            others = choose(victim, attackers, defenders)
            protected = _of_kind(board, plan, memory.CLOSING, vector) & others
            _credit(scratch, vector, scratch.row[scratch.order[vector]] & ~protected, ~victim)
    for vector in range(width):
        work.target.holds[row * width + vector] = ~scratch.wins[vector]
        work.target.wins[row * width + vector] = ~scratch.holds[vector]


@kernel
def _find_loose_stones(board: Board, scratch: Scratch, lifts: Row[Plan], stones: int) -> None:
    """Where each side has a stone outside every mill."""
    for vector in range(width_of(stones)):
        attackers = defenders = every_word(0)
        for number in range(stones):
            own = colour(board, lifts[number].own, vector)
            loose = _of_kind(board, lifts[number], memory.QUIET, vector)
            attackers, defenders = attackers | loose & own, defenders | loose & ~own
        scratch.loose_attackers[vector], scratch.loose_defenders[vector] = attackers, defenders
        scratch.wins[vector] = scratch.holds[vector] = every_word(0)
