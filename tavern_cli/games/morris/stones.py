"""Sets of stones for kernels, all 24 points at a time. See `board` for the numbering."""

from tavern_cli.core.native.kernel import Row, bit_count, inlined, kernel, lowest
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
def _removable(stones: int) -> int:
    return stones & ~completing(stones) or stones


@kernel
def list_children(
    children: Row[int], stones: int, hand: int, may_decline: int, most_taken: int
) -> int:
    """Write the stones after each move, and say how many. The side to move has the low 24 bits."""
    mover, other, found = stones & EVERYWHERE, stones >> 24 & EVERYWHERE, 0
    empty, origins = EVERYWHERE ^ mover ^ other, 1 << 24 if hand else mover
    while origins:
        rest = mover & ~lowest(origins)
        targets = empty if hand or bit_count(mover) == FLYING else empty & beside(lowest(origins))
        one, another = _on_one_line(rest), _on_the_other(rest)
        while targets:
            moved = (rest | lowest(targets)) << 24
            mills = bit_count(one & lowest(targets)) + bit_count(another & lowest(targets))
            due = min(mills, most_taken, bit_count(other))
            if not due or may_decline:
                children[found], found = moved | other, found + 1
            firsts = _removable(other) if due else 0
            while firsts:
                left = other ^ lowest(firsts)
                if due == 1 or may_decline:
                    children[found], found = moved | left, found + 1
                seconds = _removable(left) if due == 2 else 0
                while seconds:
                    children[found], found = moved | left ^ lowest(seconds), found + 1
                    seconds &= seconds - 1
                firsts &= firsts - 1
            targets &= targets - 1
        origins &= origins - 1
    return found


@inlined
def sort_in(children: Row[int], place: int, child: int) -> None:
    """Put a child among the first so many, which are in rising order."""
    while place and children[place - 1] > child:
        children[place] = children[place - 1]
        place -= 1
    children[place] = child
