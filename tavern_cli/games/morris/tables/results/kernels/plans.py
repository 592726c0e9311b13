"""Works out how a move renames a row's variables.

A stone that is lifted, to be removed or to fly, is the top variable of a row twice as long as one
of the level below. So is a stone that is about to be dropped.
"""

from tavern_cli.core.native.kernel import bit_count, inlined, kernel, lowest_bit, places_in
from tavern_cli.games.morris.board import EVERYWHERE
from .locating import least_image, variable_of
from .memory import NEAR, NOWHERE, POINT_COUNT, VARIABLES, Board, Plan, Scratch, Work
from .tasks import task


@inlined
def in_the_air(stones_left: int) -> int:
    """The variable of a lifted stone."""
    return max(stones_left, NEAR)


@task
def plan_slides(work: Work, scratch: Scratch, row: int) -> None:
    board, occupied, number = work.board, work.rows[row], work.first_slide[row]
    for origin in places_in(occupied):
        for target in places_in(board.neighbours[origin] & ~occupied):
            plan, rest, number = work.slides[number], occupied ^ 1 << origin, number + 1
            plan.own = variable_of(origin, occupied)
            turned = least_image(board, rest | 1 << target)
            _match_stones(board, scratch, plan, turned, rest | 1 << target, occupied, target)
            _finish(scratch, plan, work.stones, max(work.stones, NEAR))
            _find_partners(board, plan, target, rest, occupied)


@task
def plan_lifts(work: Work, scratch: Scratch, row: int) -> None:
    """The lines of each are those on which the stone stands before it is lifted."""
    board, occupied, top = work.board, work.rows[row], in_the_air(work.stones - 1)
    for variable, origin in enumerate(places_in(occupied)):
        plan, rest = work.lifts[row * work.stones + variable], occupied ^ 1 << origin
        _match_stones(board, scratch, plan, least_image(board, rest), rest, occupied, NOWHERE)
        scratch.wanted[top] = plan.own = variable
        _finish(scratch, plan, work.stones, top + 1)
        _find_partners(board, plan, origin, rest, occupied)


@task
def plan_drops(work: Work, scratch: Scratch, row_below: int) -> None:
    board, rest = work.board, work.rows_below[row_below]
    for number, target in enumerate(places_in(EVERYWHERE ^ rest)):
        plan = work.drops[row_below * (POINT_COUNT + 1 - work.stones) + number]
        plan.own = in_the_air(work.stones - 1)
        turned = least_image(board, rest | 1 << target)
        _match_stones(board, scratch, plan, turned, rest | 1 << target, rest, target)
        _finish(scratch, plan, work.stones - 1, plan.own + 1)
        _find_partners(board, plan, target, rest, rest)


@kernel
def plan_turn(board: Board, scratch: Scratch, plan: Plan, occupied: int, symmetry: int) -> None:
    """For a symmetry that leaves the row's points in place."""
    _match_stones(board, scratch, plan, occupied << 4 | symmetry, occupied, occupied, NOWHERE)
    _finish(scratch, plan, bit_count(occupied), max(bit_count(occupied), NEAR))


@kernel
def _match_stones(
    board: Board, scratch: Scratch, plan: Plan, turned: int, after: int, before: int, target: int
) -> None:
    """For each variable of the source, which one it is to become."""
    for variable in range(VARIABLES):
        scratch.wanted[variable] = NOWHERE
    source, goes_to = turned >> 4, board.goes_to + (turned & 15) * POINT_COUNT
    plan.source = board.row_of[source]
    if target != NOWHERE:
        plan.moved = variable_of(goes_to[target], source)
        scratch.wanted[plan.moved] = plan.own
        after ^= 1 << target
    for point in places_in(after):
        scratch.wanted[variable_of(goes_to[point], source)] = variable_of(point, before)


@kernel
def _finish(scratch: Scratch, plan: Plan, first_padding: int, variables: int) -> None:
    """Match the padding in order, and then sort the near variables by swaps."""
    wanted, holder = scratch.wanted, scratch.holder
    for variable in range(variables):
        if wanted[variable] == NOWHERE:
            wanted[variable] = first_padding
            first_padding += 1
        holder[wanted[variable]] = variable
    for variable in range(NEAR):
        other, displaced = holder[variable], wanted[variable]
        plan.swaps[variable], wanted[other], holder[displaced] = other, displaced, other
    for variable in range(NEAR, variables):
        plan.far[variable - NEAR] = holder[variable] - NEAR


@kernel
def _find_partners(board: Board, plan: Plan, point: int, others: int, before: int) -> None:
    """A single line is written twice, so that one formula serves for one line or two."""
    plan.lines = 0
    for line in range(2):
        pair = board.partners[2 * point + line]
        if pair & others == pair:
            for slot in range(2 * plan.lines, 4, 2):
                plan.partners[slot] = variable_of(lowest_bit(pair), before)
                plan.partners[slot + 1] = variable_of(lowest_bit(pair & pair - 1), before)
            plan.lines += 1
