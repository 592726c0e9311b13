"""The fewest expected looks until only one line is left.

Which prime lies in a place, or which of two opposites, says nothing about the rest of the line.
So the search sees only kinds, and holds the shapes that still fit as a bit set. Mirroring the
line and exchanging the two pairs of opposites make up the rest of the 96 symmetries.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import factorial
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from .lines import fitting_lines, legal_shapes
from .notation import Pattern
from .rules import KIND, MoonRule

_TILES_OF = Counter(KIND.values())
_OTHER_PAIR = str.maketrans("AF", "FA")
_HIDDEN = "_"


class Looks(NamedTuple):
    """How many looks it takes, on average, to know the line.

    `by_place` has the expected looks for each first look that can tell anything.
    """

    lines: int
    by_place: dict[int, Fraction]

    @property
    def fewest(self) -> Fraction:
        return min(self.by_place.values(), default=Fraction(0))

    @property
    def best(self) -> list[int]:
        return [place for place, looks in self.by_place.items() if looks == self.fewest]


def solve(pattern: Pattern, moon_rule: MoonRule, clock: Clock) -> Looks:
    lines = len(fitting_lines(pattern, moon_rule))
    search = _search(moon_rule)
    seen = "".join(KIND[tile] if tile else _HIDDEN for tile in pattern)
    totals = search.by_place(seen, search.fitting(seen), lines, clock)
    return Looks(lines, {place + 1: Fraction(total, lines) for place, total in totals.items()})


class _Search:
    def __init__(self, moon_rule: MoonRule) -> None:
        shapes = legal_shapes(moon_rule)
        self._all = (1 << len(shapes)) - 1
        self._having = [
            {kind: sum(1 << i for i, k in enumerate(place) if k == kind) for kind in _TILES_OF}
            for place in zip(*shapes, strict=True)
        ]
        self._totals: dict[str, int] = {}

    def fitting(self, seen: str) -> int:
        shapes = self._all
        for having, kind in zip(self._having, seen, strict=True):
            shapes &= having.get(kind, shapes)
        return shapes

    def by_place(self, seen: str, shapes: int, lines: int, clock: Clock) -> dict[int, int]:
        """For each useful next look, the looks still needed, summed over all lines that fit."""
        clock.check()
        unseen = {kind: tiles - seen.count(kind) for kind, tiles in _TILES_OF.items()}
        per_shape = factorial(unseen["P"]) * factorial(unseen["A"]) * factorial(unseen["F"])
        totals = {}
        for place, having in enumerate(self._having):
            if seen[place] != _HIDDEN:
                continue
            total = lines
            for kind, tiles in unseen.items():
                if left := shapes & having[kind]:
                    lines_left = left.bit_count() * per_shape // tiles
                    if lines_left == lines:
                        break  # the tile here is certain already
                    after = seen[:place] + kind + seen[place + 1 :]
                    total += tiles * self._total(after, left, lines_left, clock)
            else:
                totals[place] = total
        return totals

    def _total(self, seen: str, shapes: int, lines: int, clock: Clock) -> int:
        if lines <= 2:
            return 2 * (lines - 1)  # one look tells two lines apart
        if seen not in self._totals:
            total = min(self.by_place(seen, shapes, lines, clock).values())
            other = seen.translate(_OTHER_PAIR)
            self._totals.update(dict.fromkeys((seen, seen[::-1], other, other[::-1]), total))
        return self._totals[seen]


_search = cache(_Search)
