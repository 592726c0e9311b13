"""One player's final total, playing on for the lowest mean."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from math import gcd

from tavern_cli.games.threes.picks import Counted, Pick, all_rolls, best_picks
from tavern_cli.games.threes.rules import LOSING_ZERO, Dice, Scoring, points, total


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
