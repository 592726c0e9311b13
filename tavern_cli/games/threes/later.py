"""What a pot is worth to one of two seats, counting the bets still to come.

Both keep for the lowest mean, and bet perfectly. A value is what the first seat takes from the pot,
less all that it has yet to pay. Nothing is hidden, so after a round the betting comes to this:

- With no limit, whoever is ahead bets so much that the other must fold, and takes the pot.
- With a purse, either can insist on staking all of it, and either can fold. So the pot is worth
  what staking all is, but at least nothing and at most the whole.
- With a fixed bet, it gains for at most one of them, and the other calls or folds.
"""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from tavern_cli.core.limits import COINS
from .picks import all_rolls, mean_picks
from .rules import FACES, Dice, Scoring, points, total

MOST_LEFT = 5
_COIN = 2 * all_rolls(MOST_LEFT) ** 2  # the parts of a coin, so that every value is whole
_Seat = tuple[int, int]
"""The dice left, and the points so far."""


class Terms(NamedTuple):
    """The size of every later `bet`, if it is fixed; or what both can still pay, if that ends."""

    scoring: Scoring
    bet: int | None = None
    purse: int | None = None


class Duel(NamedTuple):
    """Two seats between rounds. Each `pot` has all that has been called."""

    own: Dice
    rival: Dice
    terms: Terms

    @property
    def seats(self) -> tuple[_Seat, _Seat]:
        dice = self.terms.scoring.dice
        return (dice - len(self.own), total(self.own)), (dice - len(self.rival), total(self.rival))

    @property
    def is_in_reach(self) -> bool:
        return max(self.seats)[0] <= MOST_LEFT

    def worth(self, pot: int) -> Fraction:
        """Once this round's betting is over."""
        return Fraction(_rolling(*self.seats, pot, self.terms), _COIN)

    def worth_after_keeping(self, pot: int, *, rival_rolls: bool) -> Fraction:
        """Before this round's betting, and perhaps before the rival's roll."""
        value = _rival_rolling if rival_rolls else _betting
        return Fraction(value(*self.seats, pot, self.terms), _COIN)

    def least_bet(self, pot: int) -> int:
        """The smallest bet or raise that makes sure of all that one can; 0 if none gains."""
        best, purse = self.worth_after_keeping(pot, rival_rolls=False), self.terms.purse

        def serves(bet: int) -> bool:
            terms = self.terms._replace(purse=purse and purse - bet)
            return self._replace(terms=terms).worth(pot + 2 * bet) - bet >= best

        most = COINS // 4 if purse is None else purse
        return 0 if serves(0) else bisect_left(range(most), True, key=serves)


def worth_against_all(duels: Sequence[Duel], pot: int) -> Fraction:
    """One seat's `worth` with several rivals, roughly: it must come out ahead of each of them."""
    (own, _), scoring, whole = duels[0].seats, duels[0].terms.scoring, pot * _COIN or 1
    parts = (
        n * prod(Fraction(_rival_rolling(seat, d.seats[1], pot, d.terms), whole) for d in duels)
        for seat, n in _keeps(own, scoring)
    )
    return pot * Fraction(sum(parts), len(FACES) ** own[0])


@lru_cache(1 << 16)
def _rolling(own: _Seat, rival: _Seat, pot: int, terms: Terms) -> int:
    scoring, bet, purse = terms
    if pot != 1 and not (bet or purse):  # then a value is in proportion to the pot
        return pot * _rolling(own, rival, 1, terms)
    if not own[0] + rival[0]:
        mine, theirs = scoring.rank(own[1]), scoring.rank(rival[1])
        return pot * _COIN * ((mine < theirs) + (mine <= theirs)) // 2
    later = (n * _rival_rolling(seat, rival, pot, terms) for seat, n in _keeps(own, scoring))
    return int(sum(later) // len(FACES) ** own[0])


@lru_cache(1 << 16)
def _rival_rolling(own: _Seat, rival: _Seat, pot: int, terms: Terms) -> int:
    later = (n * _betting(own, seat, pot, terms) for seat, n in _keeps(rival, terms.scoring))
    return int(sum(later) // len(FACES) ** rival[0])


def _betting(own: _Seat, rival: _Seat, pot: int, terms: Terms) -> int:
    scoring, bet, purse = terms
    dropped = max(min(own[1], rival[1]) - scoring.zero_loses, 0)  # only the gap matters
    own, rival = (own[0], own[1] - dropped), (rival[0], rival[1] - dropped)
    if purse is not None:
        bet, terms = purse, Terms(scoring, bet=0)
    if bet is None:
        twice = 2 * _rolling(own, rival, 1, terms)
        return pot * _COIN * ((twice > _COIN) + (twice >= _COIN)) // 2
    called = _rolling(own, rival, pot + 2 * bet, terms) - bet * _COIN
    return max(0, min(called, pot * _COIN))


@lru_cache(1 << 10)
def _keeps(seat: _Seat, scoring: Scoring) -> list[tuple[_Seat, int]]:
    """Where a round leaves a seat, and in how many of its rolls."""
    left, scored = seat
    picks = mean_picks(left, 0 if scored else scoring.rank(0)) if left else ()
    after = [((left - n, scored + points(face) * n), rolls) for (face, n), rolls in picks]
    return after or [(seat, 1)]
