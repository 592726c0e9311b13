"""Passes news on one position at a time, once a sweep would change too little to pay.

Whatever can still change has a quiet move to a position in the news, so taking moves back from
those finds it. News made in one round is read in the next, when every thread's marks can be seen:
so of two moves that are refuted at the same time, neither misses the other.
"""

from tavern_cli.core.native.kernel import (
    Row,
    add_to_long,
    keep_bits,
    kernel,
    lowest,
    lowest_bit,
    prefetch,
    set_bits,
)
from tavern_cli.games.morris.board import EVERYWHERE
from tavern_cli.games.morris.stones import completing
from .locating import image, is_set, least_image, place_of, place_under, reach_of
from .memory import ANY, NEAR, POINT_COUNT, SYMMETRY_COUNT, Scratch, Work, board_at, longs_at
from .sweeping import LOST, WON, as_news


@kernel
def pass_on(work: Work, scratch: Scratch, news: int) -> None:
    board, variables = board_at(work.board)[0], max(work.stones, NEAR)
    attackers, defenders = news & EVERYWHERE, news >> POINT_COUNT & EVERYWHERE
    planes, lost = work.source, news >> 2 * POINT_COUNT == LOST
    movers = attackers if lost else defenders
    earlier = _take_back(work, scratch.stones, movers, attackers | defenders)

    # All are asked for before any is read, since each lies far from the last.
    for number in range(earlier):
        stones = scratch.stones[number]
        one, other = (stones, defenders) if lost else (attackers, stones)
        place = place_of(board, one, other, variables)
        prefetch(longs_at(planes.wins if lost else planes.holds) + (place >> 6))
        if not lost:
            prefetch(longs_at(work.seeds) + (place >> 6))
        scratch.places[number] = place
    for number in range(earlier):
        stones, place = scratch.stones[number], scratch.places[number]
        if lost:
            if not is_set(planes.wins, place):
                _mark(work, stones, defenders, WON)
        elif (
            is_set(planes.holds, place)
            and not is_set(work.seeds, place)
            and not _can_escape(work, attackers, stones)
        ):
            _mark(work, attackers, stones, LOST)


@kernel
def _take_back(work: Work, earlier: Row[int], stones: int, occupied: int) -> int:
    """List where a side's stones stood before each quiet move, and return how many that is."""
    board, found = board_at(work.board)[0], 0
    arrivals = stones if work.kind == ANY else stones & ~completing(stones)
    while arrivals:
        origins = reach_of(board, stones, lowest_bit(arrivals)) & ~occupied
        while origins:
            earlier[found] = (stones ^ lowest(arrivals)) | lowest(origins)
            found, origins = found + 1, origins & origins - 1
        arrivals &= arrivals - 1
    return found


@kernel
def _can_escape(work: Work, attackers: int, defenders: int) -> bool:
    board, origins = board_at(work.board)[0], defenders
    while origins:
        rest = defenders ^ lowest(origins)
        targets = reach_of(board, defenders, lowest_bit(origins)) & ~(attackers | defenders)
        targets &= EVERYWHERE if work.kind == ANY else ~completing(rest)
        while targets:
            place = place_of(board, attackers, rest | lowest(targets), max(work.stones, NEAR))
            if not is_set(work.source.wins, place):
                return True
            targets &= targets - 1
        origins &= origins - 1
    return False


@kernel
def _mark(work: Work, attackers: int, defenders: int, what: int) -> None:
    """Change every copy of a position, and tell of it unless another thread was first."""
    board, changed = board_at(work.board)[0], 0
    least = least_image(board, attackers | defenders)
    for symmetry in range(least & 15, SYMMETRY_COUNT):
        turned = image(board, symmetry, attackers | defenders)
        if turned >> 4 == least >> 4:
            place = place_under(board, turned, attackers, max(work.stones, NEAR))
            bit = 1 << (place & 63)
            if what == WON:
                changed |= ~set_bits(longs_at(work.source.wins) + (place >> 6), bit) & bit
            else:
                changed |= keep_bits(longs_at(work.source.holds) + (place >> 6), ~bit) & bit
    slot = add_to_long(work.told, 1) if changed else work.room
    if slot < work.room:
        longs_at(work.news)[slot] = as_news(attackers, defenders, what)
