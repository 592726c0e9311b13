"""The guessing game in every challenge: the Monarch mixes calls, the Contender mixes picks."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from .rules import HIGHER, LOWER, Relation

HALF = Fraction(1, 2)


class Pick(NamedTuple):
    """What the Monarch gets against one pick of the Contender's, under each call."""

    if_lower: Fraction
    if_higher: Fraction

    @classmethod
    def of(
        cls, relation: Relation, won: Fraction = Fraction(1), lost: Fraction = Fraction(0)
    ) -> "Pick":
        return cls(lost if relation == HIGHER else won, lost if relation == LOWER else won)

    @property
    def slope(self) -> Fraction:
        return self.if_higher - self.if_lower

    def worth(self, higher: Fraction) -> Fraction:
        return self.if_lower + self.slope * higher


Hands = Sequence[tuple[Fraction, Sequence[Pick]]]
"""Each hand that the Contender may hold: its chance, and the picks that it offers."""


class Balance(NamedTuple):
    """Best play for both. `higher` is how often the Monarch calls higher.

    The Contender always makes a best reply to that. Where there are several, `steep` is how often
    to take the one that a call of higher catches, so that no other mix of calls does better.
    """

    value: Fraction
    higher: Fraction
    steep: Fraction

    def replies(self, picks: Mapping[int, Pick]) -> dict[int, Fraction]:
        """How often the Contender should pick each value of one hand."""
        play = dict.fromkeys(picks, Fraction(0))
        ends = _best_replies(list(picks.values()), self.higher)
        for reply, often in zip(ends, (1 - self.steep, self.steep), strict=True):
            alike = [value for value, pick in picks.items() if pick == reply]
            for value in alike:
                play[value] += often / len(alike)
        return play


def balance(hands: Hands) -> Balance:
    """The Monarch's result is concave in `higher`, so its peak is where two picks cross."""

    def value(higher: Fraction) -> Fraction:
        return _mean((p, min(pick.worth(higher) for pick in picks)) for p, picks in hands)

    def slope(higher: Fraction, end: int) -> Fraction:
        return _mean((p, _best_replies(picks, higher)[end].slope) for p, picks in hands)

    corners = sorted({Fraction(0), Fraction(1), *(x for _, ps in hands for x in _crossings(ps))})
    peak = corners[bisect_left(corners[:-1], True, key=lambda x: slope(x, 0) <= 0)]
    best = value(peak)
    # Where there is a choice, give the advice that is easiest to follow.
    higher = next(x for x in (Fraction(1), Fraction(0), HALF, peak) if value(x) == best)
    falling, rising = slope(higher, 0), slope(higher, 1)
    if higher in (0, 1) or falling == rising:
        return Balance(best, higher, higher)
    return Balance(best, higher, falling / (falling - rising))


def guarantee(picks: Iterable[Pick]) -> Fraction:
    """The value of `balance` for one known hand, without the strategies, and much sooner.

    The Contender needs at most two picks: one that each call catches.
    """
    frontier: list[Pick] = []
    for pick in sorted(picks):
        if not frontier or pick.if_higher < frontier[-1].if_higher:
            frontier.append(pick)
    best = min(map(max, frontier))
    for rising, falling in combinations(frontier, 2):
        if rising.if_higher > rising.if_lower and falling.if_higher < falling.if_lower:
            best = min(best, rising.worth(_crossing(rising, falling)))
    return best


def _mean(weighted: Iterable[tuple[Fraction, Fraction]]) -> Fraction:
    return sum((chance * value for chance, value in weighted), Fraction(0))


def _best_replies(picks: Sequence[Pick], higher: Fraction) -> tuple[Pick, Pick]:
    """Of the best replies to a mix of calls, those with the least and the greatest slope."""
    least = min(pick.worth(higher) for pick in picks)
    best = sorted((pick for pick in picks if pick.worth(higher) == least), key=lambda p: p.slope)
    return best[0], best[-1]


def _crossing(one: Pick, other: Pick) -> Fraction:
    return (other.if_lower - one.if_lower) / (one.slope - other.slope)


def _crossings(picks: Sequence[Pick]) -> list[Fraction]:
    found = (_crossing(a, b) for a, b in combinations(picks, 2) if a.slope != b.slope)
    return [x for x in found if 0 < x < 1]
