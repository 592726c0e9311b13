"""Guesses at how a position stands."""

from tavern_cli.core.native.kernel import bit_count, inlined
from tavern_cli.games.morris.board import EVERYWHERE, FLYING
from tavern_cli.games.morris.stones import beside, completing, count_slides

_STONE, _CLOSES, _FORKS, _OPEN, _MILLED, _SLIDE = 100, 70, 50, 8, 2, 8


@inlined
def standing(position: int) -> int:
    """In hundredths of a stone, for the side to move, which takes one if it can close a mill."""
    mover, other = position & EVERYWHERE, position >> 24 & EVERYWHERE
    hand, other_hand, empty = position >> 48 & 15, position >> 52 & 15, EVERYWHERE ^ mover ^ other
    takes = _CLOSES if _closing(mover, empty, hand) else 0
    dangers = _closing(other, empty, other_hand)
    takes -= _FORKS if dangers & dangers - 1 else 0
    return takes + _worth(mover, empty, hand) - _worth(other, empty, other_hand)


@inlined
def _closing(stones: int, empty: int, hand: int) -> int:
    """The points on which a side could close a mill now, or nearly all of them."""
    gaps = completing(stones) & empty
    if hand or bit_count(stones) == FLYING or not gaps:
        return gaps
    return gaps & beside(stones & ~completing(stones | gaps) | stones & completing(stones))


@inlined
def _worth(stones: int, empty: int, hand: int) -> int:
    lines, left = completing(stones), bit_count(stones) + hand
    shape = bit_count(lines & empty) * _OPEN + bit_count(lines & stones) * _MILLED
    return left * _STONE + shape + (count_slides(stones, empty) if left > FLYING else 7) * _SLIDE


@inlined
def promise(child: int, other_hand: int) -> int:
    """Orders the moves of the search into the result tables. It was tuned to read few blocks."""
    other, moved = child & EVERYWHERE, child >> 24
    empty = EVERYWHERE ^ other ^ moved
    room = count_slides(moved, empty) - count_slides(other, empty)
    threats = min(bit_count(completing(moved) & empty), 2)
    dangers = min(bit_count(completing(other) & empty), 2) if other_hand else 0
    return 1024 + room + 5 * threats - 8 * dangers - 12 * min(dangers, 1) - 24 * bit_count(other)
