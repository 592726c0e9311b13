"""The kernels that Python calls.

A task on a level takes the addresses of the work and of its thread's scratch, and a range of rows.
"""

from tavern_cli.core.native.kernel import entry, lowest_bit
from . import locating, moves, placing, plans, sweeping, tail
from .memory import POINT_COUNT, board_at, longs_at, plans_at, scratch_at, words_at, work_at


@entry
def list_rows(board: int, stones: int, rows: int) -> int:
    return locating.list_rows(board_at(board)[0], stones, words_at(rows))


@entry
def plan_slides(address: int, own: int, start: int, stop: int) -> int:
    work, scratch = work_at(address)[0], scratch_at(own)[0]
    board = board_at(work.board)[0]
    for row in range(start, stop):
        occupied, number = words_at(work.rows)[row], words_at(work.first_slide)[row]
        for origin in range(POINT_COUNT):
            targets = board.neighbours[origin] & ~occupied & -(occupied >> origin & 1)
            while targets:
                plan = plans_at(work.slides)[number]
                plans.plan_slide(board, scratch, plan, occupied, origin, lowest_bit(targets))
                number, targets = number + 1, targets & targets - 1
    return 0


@entry
def plan_lifts(address: int, own: int, start: int, stop: int) -> int:
    work, scratch = work_at(address)[0], scratch_at(own)[0]
    for row in range(start, stop):
        occupied = origins = words_at(work.rows)[row]
        for number in range(row * work.stones, (row + 1) * work.stones):
            plan = plans_at(work.lifts)[number]
            plans.plan_lift(board_at(work.board)[0], scratch, plan, occupied, lowest_bit(origins))
            origins &= origins - 1
    return 0


@entry
def plan_drops(address: int, own: int, start: int, stop: int) -> int:
    work, scratch = work_at(address)[0], scratch_at(own)[0]
    empty = POINT_COUNT + 1 - work.stones
    for row in range(start, stop):
        rest = words_at(work.rows_below)[row]
        targets = ~rest
        for number in range(row * empty, (row + 1) * empty):
            plan = plans_at(work.drops)[number]
            plans.plan_drop(board_at(work.board)[0], scratch, plan, rest, lowest_bit(targets))
            targets &= targets - 1
    return 0


@entry
def remove(address: int, own: int, start: int, stop: int) -> int:
    for row in range(start, stop):
        moves.remove(work_at(address)[0], scratch_at(own)[0], row)
    return 0


@entry
def land(address: int, own: int, start: int, stop: int) -> int:
    for row in range(start, stop):
        moves.land(work_at(address)[0], scratch_at(own)[0], row)
    return 0


@entry
def seed(address: int, own: int, start: int, stop: int) -> int:
    for row in range(start, stop):
        sweeping.seed(work_at(address)[0], scratch_at(own)[0], row)
    return 0


@entry
def sweep(address: int, own: int, start: int, stop: int, step: int) -> int:
    for row in range(start, stop):
        in_turn = row if step > 0 else start + stop - 1 - row
        sweeping.sweep(work_at(address)[0], scratch_at(own)[0], in_turn)
    return 0


@entry
def pass_on(address: int, own: int, start: int, stop: int, news: int) -> int:
    for number in range(start, stop):
        tail.pass_on(work_at(address)[0], scratch_at(own)[0], longs_at(news)[number])
    return 0


@entry
def begin_search(address: int, stones: int, hand: int, other_hand: int, attacks: int) -> int:
    search = placing.search_at(address)[0]
    search.depth = 0
    placing.enter(search, stones, hand, other_hand, attacks)
    return 0


@entry
def search_on(address: int, steps: int) -> int:
    return placing.go_on(placing.search_at(address)[0], steps)
