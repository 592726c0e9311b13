"""The 24 points, their lines and their symmetries. A set of points is an integer, a bit for each.

 0--------3--------6       a7       d7       g7     Point = 3 * step + ring, with the steps
 |  1-----4-----7  |          b6    d6    f6        going clockwise, so that turning the
 |  |  2--5--8  |  |             c5 d5 e5           board is a rotation of the bits. The
21-22-23    11-10--9       a4 b4 c4    e4 f4 g4     odd steps are the spokes.
 |  | 20-17-14  |  |             c3 d3 e3
 | 19----16----13  |          b2    d2    f2
18-------15-------12       a1       d1       g1
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from tavern_cli.core.rules.sides import BLACK, WHITE

COLOURS = (WHITE, BLACK)
STONES = 9
FLYING = 3  # with so few stones a side may fly, and with fewer it has lost
NAMES = "a7 b6 c5 d7 d6 d5 g7 f6 e5 g4 f4 e4 g1 f2 e3 d1 d2 d3 a1 b2 c3 a4 b4 c4".split()
POINTS = range(len(NAMES))
EVERYWHERE = (1 << len(NAMES)) - 1
_STEPS, _RINGS = 8, 3


def point_at(step: int, ring: int) -> int:
    return step % _STEPS * _RINGS + ring


def as_set(points: Iterable[int]) -> int:
    return sum({1 << point for point in points})


@lru_cache(1 << 16)
def points_of(stones: int) -> tuple[int, ...]:
    return tuple([point for point in POINTS if stones >> point & 1])


_SIDES = [(step, ring) for step in range(0, _STEPS, 2) for ring in range(_RINGS)]
LINES = [[point_at(step + i, ring) for i in range(3)] for step, ring in _SIDES]
LINES += [[point_at(step, ring) for ring in range(_RINGS)] for step in range(1, _STEPS, 2)]
MILLS = [as_set(line) for line in LINES]
MILLS_THROUGH = [[mill for mill in MILLS if mill >> point & 1] for point in POINTS]
_JOINED = [{*pair} for line in LINES for pair in pairwise(line)]
NEIGHBOURS = [as_set(to for to in POINTS if {point, to} in _JOINED) for point in POINTS]
SYMMETRIES = [
    [point_at(way * (point // _RINGS) + turn, rings[point % _RINGS]) for point in POINTS]
    for rings in ((0, 1, 2), (2, 1, 0))
    for way in (1, -1)
    for turn in range(0, _STEPS, 2)
]
"""Where each point goes under four turns, a mirror, and turning the rings inside out."""


@lru_cache(1 << 16)
def in_mills(stones: int) -> int:
    """The stones that stand in a mill."""
    milled = 0
    for mill in MILLS:
        if stones & mill == mill:
            milled |= mill
    return milled


@lru_cache(1 << 16)
def closing_points(stones: int) -> int:
    """The points on which one more stone would make a mill."""
    gaps = (mill & ~stones for mill in MILLS)
    return sum({gap for gap in gaps if not gap & gap - 1})
