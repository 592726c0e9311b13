"""Sets of stones for kernels, all 24 points at a time. See `board` for the numbering."""

from tavern_cli.core.native.kernel import Row, bit_count, bits_in, inlined, kernel
from .board import EVERYWHERE, FLYING

MIDDLES = 0o70707070
CORNERS = 0o07070707
OUTER_MIDDLES = 0o10101010
_OUTER_TWO = 0o30303030
MOST_MOVES = 1024


@inlined
def onward(stones: int) -> int:
    return (stones << 3 | stones >> 21) & EVERYWHERE


@inlined
def back(stones: int) -> int:
    return (stones >> 3 | stones << 21) & EVERYWHERE


@inlined
def _on_one_line(stones: int) -> int:
    """Each point lies on two lines. This has a middle's ring, and the side before a corner."""
    ahead = onward(stones)
    return ahead & back(stones) & MIDDLES | onward(stones & ahead) & CORNERS


@inlined
def _on_the_other(stones: int) -> int:
    outer = stones & OUTER_MIDDLES
    middle, inner = stones >> 1 & OUTER_MIDDLES, stones >> 2 & OUTER_MIDDLES
    spokes = middle & inner | (outer & inner) << 1 | (outer & middle) << 2
    return spokes | back(stones & back(stones)) & CORNERS


@inlined
def completing(stones: int) -> int:
    """The points whose two partners on some line both hold stones."""
    return _on_one_line(stones) | _on_the_other(stones)


@inlined
def beside(stones: int) -> int:
    return onward(stones) | back(stones) | (stones & _OUTER_TWO) << 1 | stones >> 1 & _OUTER_TWO


@inlined
def count_slides(stones: int, empty: int) -> int:
    around = onward(stones) & empty | (back(stones) & empty) << 24
    across = (stones & _OUTER_TWO) << 1 & empty | (stones >> 1 & _OUTER_TWO & empty) << 24
    return bit_count(around) + bit_count(across)


@inlined
def removable(stones: int) -> int:
    return stones & ~completing(stones) or stones


@kernel
def list_children(
    children: Row[int], stones: int, hand: int, may_decline: int, most_taken: int
) -> int:
    """Write the stones after each move, and say how many. The side to move has the low 24 bits."""
    mover, other, found = stones & EVERYWHERE, stones >> 24 & EVERYWHERE, 0
    empty = EVERYWHERE ^ mover ^ other
    for origin in bits_in(1 << 24 if hand else mover):
        rest = mover & ~origin
        one, another = _on_one_line(rest), _on_the_other(rest)
        for to in bits_in(empty if hand or bit_count(mover) == FLYING else empty & beside(origin)):
            moved, mills = (rest | to) << 24, bit_count(one & to) + bit_count(another & to)
            due = min(mills, most_taken, bit_count(other))
            if not due or may_decline:
                children[found], found = moved | other, found + 1
            for first in bits_in(removable(other) if due else 0):
                if due == 1 or may_decline:
                    children[found], found = moved | other ^ first, found + 1
                for second in bits_in(removable(other ^ first) if due == 2 else 0):
                    children[found], found = moved | other ^ first ^ second, found + 1
    return found


@inlined
def sort_in(children: Row[int], place: int, child: int) -> None:
    """Put a child among the first so many, which are in rising order."""
    while place and children[place - 1] > child:
        children[place] = children[place - 1]
        place -= 1
    children[place] = child
