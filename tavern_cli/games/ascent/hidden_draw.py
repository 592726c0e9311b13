"""A challenge in which the Monarch has shown a joker, and alone knows what it drew.

The Monarch chooses how often to call higher after each draw, and the Contender one mix of picks
for them all. That is a linear program: make the worst pick's result as good as it can be.

The tableau stays in integers: after a pivot, every entry divides by the pivot before (Bareiss).
Bland's rule keeps it from cycling.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from .calls import Pick


class HiddenDraw(NamedTuple):
    """Best play against a shown joker whose draw only the Monarch knows.

    `higher` is by the draw, and `play` in the order of the picks.
    """

    value: Fraction
    higher: Mapping[int, Fraction]
    play: Sequence[Fraction]


def balance_draws(deck: Mapping[int, int], picks: Mapping[int, tuple[Pick, ...]]) -> HiddenDraw:
    """`deck` counts the cards of each draw, and `picks` has what each of them then offers."""
    unit = lcm(*{w.denominator for offered in picks.values() for pick in offered for w in pick})
    floors = [0] * len(next(iter(picks.values())))
    slopes: dict[int, tuple[int, ...]] = {}
    for drawn, offered in picks.items():
        scaled = [[w.numerator * (unit // w.denominator) for w in pick] for pick in offered]
        slopes[drawn] = tuple(higher - lower for lower, higher in scaled)
        sure = min(slopes[drawn]) >= 0  # higher is then right whatever is picked
        floors = [f + deck[drawn] * worth[sure] for f, worth in zip(floors, scaled, strict=True)]

    # Draws that leave the same choice are one variable.
    doubtful: Counter[tuple[int, ...]] = Counter()
    for drawn, slope in slopes.items():
        if min(slope) < 0 < max(slope):
            doubtful[slope] += deck[drawn]
    rows = [[1, *(-n * slope[i] for slope, n in doubtful.items()), f] for i, f in enumerate(floors)]
    rows += [[0, *(int(other == slope) for other in doubtful), 1] for slope in doubtful]
    (value, *chances), prices = maximise([1, *[0] * len(doubtful)], rows)
    mixed = dict(zip(doubtful, chances, strict=True))
    calls = {drawn: mixed.get(slope, Fraction(min(slope) >= 0)) for drawn, slope in slopes.items()}
    return HiddenDraw(value / (unit * sum(deck.values())), calls, prices[: len(floors)])


def maximise(gains: Sequence[int], rows: Sequence[Sequence[int]]) -> tuple[list[Fraction], ...]:
    """The x >= 0 with the most gains . x, and each row's dual value.

    A row is its coefficients, then a bound of 0 or more.
    """
    columns = len(gains)
    tableau, divisor = [*map(list, rows), [*(-gain for gain in gains), 0]], 1
    outside, inside = [*range(columns)], [*range(columns, columns + len(rows))]
    while rising := [j for j in range(columns) if tableau[-1][j] < 0]:
        j = min(rising, key=outside.__getitem__)
        i = _first_to_bind(tableau, j, inside)
        top = tableau[i]
        pivot = top[j]
        for number, row in enumerate(tableau):
            if number != i:
                factor = row[j]
                pairs = zip(row, top, strict=True)
                row[:] = [(a * pivot - factor * b) // divisor for a, b in pairs]
                row[j] = -factor
        top[j], divisor = divisor, pivot
        inside[i], outside[j] = outside[j], inside[i]
    level = {variable: row[-1] for variable, row in zip(inside, tableau, strict=False)}
    price = dict(zip(outside, tableau[-1], strict=False))
    point = [Fraction(level.get(j, 0), divisor) for j in range(columns)]
    return point, [Fraction(price.get(columns + i, 0), divisor) for i in range(len(rows))]


def _first_to_bind(tableau: Sequence[Sequence[int]], j: int, inside: Sequence[int]) -> int:
    binding = (i for i in range(len(inside)) if tableau[i][j] > 0)
    first, *others = sorted(binding, key=inside.__getitem__)
    for i in others:
        if tableau[i][-1] * tableau[first][j] < tableau[first][-1] * tableau[i][j]:
            first = i
    return first
