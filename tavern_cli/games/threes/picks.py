"""Counts the rolls in which each pick is the best on offer, without listing any roll."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import comb
from operator import mul
from typing import Any

from tavern_cli.games.threes.rules import FACES, points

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
