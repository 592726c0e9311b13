"""Passes news on one position at a time, once a sweep would change too little to pay.

Whatever can still change has a quiet move to a position in the news, so taking moves back from
those finds it. News made in one round is read in the next, when every thread's marks can be seen:
so of two moves that are refuted at the same time, neither misses the other.
"""

from tavern_cli.core.native.kernel import Row, bits_in, kernel, lowest_bit, places_in
from tavern_cli.core.native.structs import add_to_long, keep_bits, prefetch, set_bits
from tavern_cli.core.native.vectors import in_words
from tavern_cli.games.morris.board import EVERYWHERE
from tavern_cli.games.morris.stones import completing
from .locating import image, is_set, least_image, place_of, place_under, reach_of
from .memory import ANY, NEAR, POINT_COUNT, SYMMETRY_COUNT, Scratch, Work
from .sweeping import LOST, WON, as_news
from .tasks import task


@task
def pass_on(work: Work, scratch: Scratch, item: int) -> None:
    board, variables, news = work.board, max(work.stones, NEAR), work.old_news[item]
    attackers, defenders = news & EVERYWHERE, news >> POINT_COUNT & EVERYWHERE
    planes, lost = work.source, news >> 2 * POINT_COUNT == LOST
    movers = attackers if lost else defenders
    earlier = _take_back(work, scratch.stones, movers, attackers | defenders)

    # All are asked for before any is read, since each lies far from the last.
    for number in range(earlier):
        stones = scratch.stones[number]
        one, other = (stones, defenders) if lost else (attackers, stones)
        place = place_of(board, one, other, variables)
        prefetch(in_words(planes.wins if lost else planes.holds) + (place >> 6))
        if not lost:
            prefetch(in_words(work.seeds) + (place >> 6))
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
    board, found = work.board, 0
    for arrival in bits_in(stones if work.kind == ANY else stones & ~completing(stones)):
        for origin in bits_in(reach_of(board, stones, lowest_bit(arrival)) & ~occupied):
            earlier[found], found = stones ^ arrival | origin, found + 1
    return found


@kernel
def _can_escape(work: Work, attackers: int, defenders: int) -> bool:
    for origin in places_in(defenders):
        rest = defenders ^ 1 << origin
        targets = reach_of(work.board, defenders, origin) & ~(attackers | defenders)
        for target in bits_in(targets if work.kind == ANY else targets & ~completing(rest)):
            place = place_of(work.board, attackers, rest | target, max(work.stones, NEAR))
            if not is_set(work.source.wins, place):
                return True
    return False


@kernel
def _mark(work: Work, attackers: int, defenders: int, what: int) -> None:
    """Change every copy of a position, and tell of it unless another thread was first."""
    board, changed = work.board, 0
    least = least_image(board, attackers | defenders)
    for symmetry in range(least & 15, SYMMETRY_COUNT):
        turned = image(board, symmetry, attackers | defenders)
        if turned >> 4 == least >> 4:
            place = place_under(board, turned, attackers, max(work.stones, NEAR))
            bit = 1 << (place & 63)
            if what == WON:
                changed |= ~set_bits(in_words(work.source.wins) + (place >> 6), bit) & bit
            else:
                changed |= keep_bits(in_words(work.source.holds) + (place >> 6), ~bit) & bit
    slot = add_to_long(work.told, 1) if changed else work.room
    if slot < work.room:
        work.news[slot] = as_news(attackers, defenders, what)
