"""The rolls in which each pick is the best on offer, and the totals that they lead to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from math import comb, gcd
from operator import mul
from typing import Any

from .rules import FACES, LOSING_ZERO, Dice, Scoring, points, total

Pick = tuple[int, int]
"""A face, and how many dice show it."""

Counted = tuple[tuple[Pick, int], ...]

_HALF = 3  # faces in each half


def among_equals(pick: Pick) -> tuple[int, int]:
    """Of picks that are worth the same, the first sets aside most dice, and then scores least."""
    face, shown = pick
    return -shown, points(face)


@cache
def all_picks(dice: int) -> list[Pick]:
    return sorted(((face, n) for face in FACES for n in range(1, dice + 1)), key=among_equals)


def best_picks(dice: int, cost: Callable[[Pick], Any]) -> Counted:
    """Each pick that is ever the cheapest, with the number of the 6^dice rolls in which it is.

    Picks of equal cost stay in the order of `all_picks`.
    """
    return tuple(count_rolls(dice, sorted(all_picks(dice), key=cost)))


def count_rolls(dice: int, picks: Iterable[Pick]) -> Iterator[tuple[Pick, int]]:
    """The same, for picks that are in order already, the best first.

    They are struck out one by one. A pick is best in just those rolls that are lost when
    it is struck out. The rolls left are a convolution over the faces, kept up to date for each
    subset of either half of them, so that striking a pick out takes linear time.
    """
    choose = _binomials(dice)
    # ways[half][faces][n]: the ways to roll n dice on those faces, showing no pick struck out
    ways = [
        [[faces.bit_count() ** n for n in range(dice + 1)] for faces in range(1 << _HALF)]
        for _ in range(2)
    ]
    left = len(FACES) ** dice
    for face, shown in picks:
        half, index = divmod(face - 1, _HALF)
        for faces, row in enumerate(ways[half]):
            if faces >> index & 1:
                without = ways[half][faces ^ 1 << index]
                for n in range(shown, dice + 1):
                    row[n] -= choose[n][shown] * without[n - shown]
        still = sum(map(mul, map(mul, choose[dice], ways[0][-1]), reversed(ways[1][-1])))
        if still < left:
            yield (face, shown), left - still
        if not (left := still):
            return


def all_rolls(dice: int) -> int:
    """A denominator for anything that follows from playing out this many dice."""
    return int(len(FACES) ** (dice * (dice + 1) // 2))


@cache
def _binomials(most: int) -> list[list[int]]:
    return [[comb(n, k) for k in range(n + 1)] for n in range(most + 1)]


@dataclass(frozen=True, eq=False)
class Outlook:
    """The weight of each rank that the player can end on. `zero_rank` is that of a total of 0."""

    weights: Mapping[int, int]
    denominator: int
    zero_rank: int

    @cached_property
    def mean(self) -> Fraction:
        counted = {self.zero_rank: LOSING_ZERO} if self.zero_rank else {}
        weighed = sum(counted.get(rank, rank) * weight for rank, weight in self.weights.items())
        return Fraction(weighed, self.denominator)


def outlook(kept: Dice, scoring: Scoring) -> Outlook:
    scored = total(kept)
    rest = _playing_on(scoring.dice - len(kept), scoring.rank(0) if scored == 0 else 0)
    common = gcd(*rest.weights.values())
    weights = {scored + rank: weight // common for rank, weight in sorted(rest.weights.items())}
    return Outlook(weights, rest.denominator // common, rest.zero_rank)


@cache
def _playing_on(dice: int, zero_rank: int) -> Outlook:
    """What `dice` more dice add. If they score nothing at all, they add `zero_rank`."""
    if dice == 0:
        return Outlook({zero_rank: 1}, 1, zero_rank)
    weights: dict[int, int] = defaultdict(int)
    for pick, rolls in mean_picks(dice, zero_rank):
        scored, rest = _after(pick, dice, zero_rank)
        scale = rolls * all_rolls(dice - 1) // rest.denominator
        for rank, weight in rest.weights.items():
            weights[scored + rank] += scale * weight
    return Outlook(weights, all_rolls(dice), zero_rank)


def mean_picks(dice: int, zero_rank: int) -> Counted:
    """The picks that give the lowest mean, each with the rolls in which it is made."""

    def cost(pick: Pick) -> Fraction:
        scored, rest = _after(pick, dice, zero_rank)
        return scored + rest.mean

    return best_picks(dice, cost)


def _after(pick: Pick, dice: int, zero_rank: int) -> tuple[int, Outlook]:
    scored = points(pick[0]) * pick[1]
    return scored, _playing_on(dice - pick[1], 0 if scored else zero_rank)
