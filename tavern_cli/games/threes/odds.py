"""Each seat's chance to win, to tie, and its share of the pot."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm, prod
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach, forbid
from .picks import Outlook, outlook
from .rules import Dice, Hands, Play, Scoring, kept_violations, total
from .to_win import play_to_win


class SeatOdds(NamedTuple):
    """One seat's totals, and its chances against the others."""

    name: str
    kept: Dice
    mean: Fraction
    totals: Mapping[int, Fraction]
    win: Fraction
    tie: Fraction
    share: Fraction


class Odds(NamedTuple):
    """Every seat's chances, with the scoring and the way of playing that they assume."""

    seats: Sequence[SeatOdds]
    scoring: Scoring
    play: Play


class Field:
    """The rivals that one player faces. Alike seats are counted, not repeated."""

    def __init__(self, rivals: Mapping[Outlook, int], clock: Clock) -> None:
        self._rivals = sorted(rivals.items(), key=lambda item: -item[1])
        self._clock = clock
        self.sharers = lcm(*range(1, sum(rivals.values()) + 2))
        self.denominator: int = prod(r.denominator**seats for r, seats in self._rivals)

    def ties(self, rank: int) -> list[int]:
        """Item k is the weight of no rival beating `rank`, and exactly k equalling it.

        These are the coefficients of the product of (worse + equal * x) over the rivals.
        """
        factors = [(*_against(rival, rank), seats) for rival, seats in self._rivals]
        if not all(worse or equal for worse, equal, _ in factors):
            return [0]
        ties = [1]
        for worse, equal, seats in factors:
            if len(ties) == 1 and worse:  # the binomial theorem takes the largest group at once
                ties = [ties[0] * worse**seats]
                for k in range(seats if equal else 0):
                    ties.append(ties[k] * (equal * (seats - k)) // (worse * (k + 1)))
                continue
            for _ in range(seats):
                self._clock.check()
                ties = [a * worse + b * equal for a, b in zip([*ties, 0], [0, *ties], strict=True)]
        self._clock.check()
        return ties

    def share(self, ties: Sequence[int]) -> int:
        """The part of the pot that those ties are worth, over `sharers * denominator`."""
        return sum(weight * (self.sharers // (k + 1)) for k, weight in enumerate(ties))


def _against(rival: Outlook, rank: int) -> tuple[int, int]:
    return sum(w for r, w in rival.weights.items() if r > rank), rival.weights.get(rank, 0)


def _without(ties: Sequence[int], worse: int, equal: int) -> list[int]:
    """Divide one seat's factor (worse + equal * x) out again."""
    fewer, carried = [], 0
    for weight in reversed(ties[1:]):
        fewer.append((weight - carried) // equal)
        carried = fewer[-1] * worse
    return fewer[::-1] or [0]


def outlooks(hands: Hands, scoring: Scoring) -> dict[str, Outlook]:
    """Seats with the same total and dice left get the very same object."""
    forbid(kept_violations(hands, scoring.dice, final=False))
    alike = {(len(kept), total(kept)): kept for kept in hands.values()}
    made = {key: outlook(kept, scoring) for key, kept in alike.items()}
    return {name: made[len(kept), total(kept)] for name, kept in hands.items()}


def odds(hands: Hands, scoring: Scoring, clock: Clock, play: Play | None = None) -> Odds:
    forbid(kept_violations(hands, scoring.dice, final=False))
    if (play or _usual_play(hands, scoring)) is Play.MEAN:
        return _for_the_mean(hands, scoring, clock)
    try:
        return _to_win(hands, scoring, clock)
    except OutOfReach as refusal:
        why = f"{refusal.message} --play mean is far cheaper."
        raise OutOfReach(why, refusal.code) from None


def _usual_play(hands: Hands, scoring: Scoring) -> Play:
    """Only a losing 0 sets the two far apart, and playing to win is quick only for two."""
    rolling = [scoring.dice - len(kept) for kept in hands.values() if len(kept) < scoring.dice]
    quick = len(rolling) <= 2 and max(rolling, default=0) <= 5
    return Play.WIN if scoring.zero_loses and len(hands) > 1 and quick else Play.MEAN


def _to_win(hands: Hands, scoring: Scoring, clock: Clock) -> Odds:
    results, whole = play_to_win([*hands.values()], scoring, clock)
    seats = []
    for (name, kept), result in zip(hands.items(), results, strict=True):
        weights = sorted(result.totals.items())
        totals = {scored: Fraction(weight, whole) for scored, weight in weights}
        mean = sum(scoring.in_a_mean(scoring.rank(n)) * w for n, w in weights)
        chances = (Fraction(weight, whole) for weight in (result.win, result.tie, result.share))
        seats.append(SeatOdds(name, kept, Fraction(mean, whole), totals, *chances))
    return Odds(seats, scoring, Play.WIN)


def _for_the_mean(hands: Hands, scoring: Scoring, clock: Clock) -> Odds:
    by_name = outlooks(hands, scoring)
    seats = Counter(by_name.values())
    table = Field(seats, clock)
    win, tie, share = (dict.fromkeys(seats, 0) for _ in range(3))
    ranks = sorted({rank for seat in seats for rank in seat.weights})
    for done, rank in enumerate(ranks):
        clock.tell("Comparing totals", done / len(ranks))
        everyone = table.ties(rank)
        for seat in seats:
            clock.check()
            if weight := seat.weights.get(rank):
                ties = _without(everyone, *_against(seat, rank))
                share[seat] += weight * table.share(ties)
                if rank != scoring.losing_rank:  # a losing 0 may share the pot, but never wins
                    win[seat] += weight * ties[0]
                    tie[seat] += weight * sum(ties[1:])

    def figures(seat: Outlook) -> tuple[dict[int, Fraction], Fraction, Fraction, Fraction]:
        clock.check()
        weights = sorted((rank % scoring.losing_rank, n) for rank, n in seat.weights.items())
        return (
            {scored: Fraction(weight, seat.denominator) for scored, weight in weights},
            Fraction(win[seat], table.denominator),
            Fraction(tie[seat], table.denominator),
            Fraction(share[seat], table.denominator * table.sharers),
        )

    figured = {seat: figures(seat) for seat in seats}
    each = [SeatOdds(name, hands[name], s.mean, *figured[s]) for name, s in by_name.items()]
    return Odds(each, scoring, Play.MEAN)
