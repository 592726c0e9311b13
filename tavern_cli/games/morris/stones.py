"""Sets of stones for kernels, all 24 points at a time. See `board` for the numbering."""

from tavern_cli.core.native.kernel import bit_count, inlined
from tavern_cli.games.morris.board import EVERYWHERE

MIDDLES = 0o70707070
CORNERS = 0o07070707
OUTER_MIDDLES = 0o10101010


@inlined
def onward(stones: int) -> int:
    return (stones << 3 | stones >> 21) & EVERYWHERE


@inlined
def back(stones: int) -> int:
    return (stones >> 3 | stones << 21) & EVERYWHERE


@inlined
def completing(stones: int) -> int:
    """The points whose two partners on some line both hold stones."""
    ahead, behind = onward(stones), back(stones)
    sides = ahead & behind & MIDDLES | (onward(stones & ahead) | back(stones & behind)) & CORNERS
    outer = stones & OUTER_MIDDLES
    middle, inner = stones >> 1 & OUTER_MIDDLES, stones >> 2 & OUTER_MIDDLES
    return sides | middle & inner | (outer & inner) << 1 | (outer & middle) << 2


@inlined
def count_slides(stones: int, empty: int) -> int:
    around = onward(stones) & empty | (back(stones) & empty) << 24
    across = (stones & 0o30303030) << 1 & empty | ((stones & 0o60606060) >> 1 & empty) << 24
    return bit_count(around) + bit_count(across)
