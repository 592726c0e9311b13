"""What a pot is worth to one of two seats, counting the bets still to come.

Both keep for the lowest mean. After each round either may make one bet of a fixed size, and the
other calls or folds, both perfectly. A bet gains for at most one of them, so the order of speaking
does not matter. A value is what the first seat takes from the pot, less all that it has yet to pay.
"""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tavern_cli.games.threes.picks import all_rolls, mean_picks
from tavern_cli.games.threes.rules import FACES, Dice, Scoring, points, total

MOST_LEFT = 5
_COIN = 2 * all_rolls(MOST_LEFT) ** 2  # the parts of a coin, so that every value is whole
_Seat = tuple[int, int]
"""The dice left, and the points so far."""


class Duel(NamedTuple):
    """Two seats between rounds, with the size of any later bet."""

    own: Dice
    rival: Dice
    bet: int
    scoring: Scoring

    @property
    def is_in_reach(self) -> bool:
        return self.scoring.dice - min(len(self.own), len(self.rival)) <= MOST_LEFT

    def worth(self, pot: int) -> Fraction:
        """Once this round's betting is over."""
        seats = [(self.scoring.dice - len(kept), total(kept)) for kept in (self.own, self.rival)]
        return Fraction(_rolling(seats[0], seats[1], pot, self.bet, self.scoring), _COIN)

    def worth_of_calling(self, pot: int, call: int) -> Fraction:
        return self.worth(pot + call) - call

    def worth_of_betting(self, pot: int) -> Fraction:
        return min(Fraction(pot), self.worth_of_calling(pot + self.bet, self.bet))


@lru_cache(1 << 16)
def _rolling(own: _Seat, rival: _Seat, pot: int, bet: int, scoring: Scoring) -> int:
    if not own[0] + rival[0]:
        mine, theirs = scoring.rank(own[1]), scoring.rank(rival[1])
        return pot * _COIN * ((mine < theirs) + (mine <= theirs)) // 2
    later = (n * _rival_rolling(seat, rival, pot, bet, scoring) for seat, n in _keeps(own, scoring))
    return int(sum(later) // len(FACES) ** own[0])


@lru_cache(1 << 16)
def _rival_rolling(own: _Seat, rival: _Seat, pot: int, bet: int, scoring: Scoring) -> int:
    later = (n * _betting(own, seat, pot, bet, scoring) for seat, n in _keeps(rival, scoring))
    return int(sum(later) // len(FACES) ** rival[0])


def _betting(own: _Seat, rival: _Seat, pot: int, bet: int, scoring: Scoring) -> int:
    dropped = max(min(own[1], rival[1]) - scoring.zero_loses, 0)  # only the gap matters
    own, rival = (own[0], own[1] - dropped), (rival[0], rival[1] - dropped)
    checked = _rolling(own, rival, pot, bet, scoring)
    called = _rolling(own, rival, pot + 2 * bet, bet, scoring) - bet * _COIN
    if called > checked:
        return min(called, pot * _COIN)  # the rival may fold instead
    return max(called, 0)


@lru_cache(1 << 10)
def _keeps(seat: _Seat, scoring: Scoring) -> list[tuple[_Seat, int]]:
    """Where a round leaves a seat, and in how many of its rolls."""
    left, scored = seat
    picks = mean_picks(left, 0 if scored else scoring.rank(0)) if left else ()
    after = [((left - n, scored + points(face) * n), rolls) for (face, n), rolls in picks]
    return after or [(seat, 1)]
