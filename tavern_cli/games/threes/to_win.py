"""Every seat plays for its largest share of the pot, seeing all that has been set aside.

Seats act in turn, so each choice follows from the shares after it, by backward induction. Three
things keep the states few. A seat that is sure to be beaten is out: it changes nobody's share, and
all its picks are equal to it. Of the finished seats only the best rank matters, and how many hold
it. Points that every seat has are dropped, as only the gaps matter.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat
from math import lcm, prod
from operator import lshift, mul, rshift
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach
from .picks import all_picks, all_rolls, best_picks, count_rolls
from .rules import FACES, Dice, Scoring, points, total

Seat = int
"""The dice left, times `_DIE`, and the points so far."""
Finished = tuple[int, int]
"""The best rank among the finished seats, and how many hold it."""
Fate = int
"""A seat's weights side by side, so that one sum does for them all: its share, its wins, its ties,
and then each number of points that it has yet to add."""
Fates = Sequence[Fate]
"""One for each seat, and last that of a seat which holds the best finished rank."""

_DIE = 183  # more than anyone can score
_NOBODY: Finished = (_DIE, 0)
_MOST_BYTES = 600e6


class Weights(NamedTuple):
    """One seat's results, each over the same denominator."""

    share: int
    win: int
    tie: int
    totals: dict[int, int]


def play_to_win(hands: Sequence[Dice], scoring: Scoring, clock: Clock) -> tuple[list[Weights], int]:
    seats = [(scoring.dice - len(kept)) * _DIE + total(kept) for kept in hands]
    contest = _Contest(seats, scoring, clock)
    fates = contest.fates(seats, _NOBODY)
    return [*map(contest.unpacked, seats, fates)], contest.whole


class _Contest:
    def __init__(self, seats: Sequence[Seat], scoring: Scoring, clock: Clock) -> None:
        self._scoring, self._clock = scoring, clock
        self._best, self._worst = _prospects(scoring)
        self.whole: int = lcm(*range(1, len(seats) + 1)) * prod(all_rolls(s // _DIE) for s in seats)
        # A sum over the rolls must fit, before it is divided by their number.
        self._width: int = (self.whole * len(FACES) ** scoring.dice).bit_length()
        if self._rough_bytes(seats) > _MOST_BYTES:
            raise OutOfReach("There are too many seats and dice to work out.", "size")
        self._idle = [*map(self._idle_fate, range(max(seats) // _DIE + 1))]
        self._solved: dict[tuple[tuple[Seat, ...], Finished], Fates] = {}
        self._after: dict[tuple[tuple[Seat, ...], Finished], dict[Seat, Fates]] = defaultdict(dict)

    def _rough_bytes(self, seats: Sequence[Seat]) -> int:
        """The memory that it would take, seldom too low and up to five times too high.

        The states are counted for the one bar that leaves most, as the others are much the same
        once points are dropped. Seats with one die are soon finished, and so add few.
        """
        highest = min(map(self._worst.__getitem__, seats))
        live = [divmod(s, _DIE) for s in seats if s >= _DIE and self._best[s] <= highest]

        def ways(dice: int, scored: int, bar: int) -> int:
            """How many ways a seat can be in doubt after it has rolled."""
            most = [min(bar, scored + max(FACES) * (dice - left)) for left in range(dice)]
            least = [max(scored, bar - max(FACES) * left) for left in range(dice)]
            return sum(max(0, most[left] - least[left] + 1) for left in range(1, dice))

        states = max(prod(1 + ways(*seat, bar) for seat in live) for bar in range(highest + 1))
        states *= 1 + sum(dice == 1 for dice, _ in live) ** 2
        lanes: int = sum(3 + 3 * dice for dice, _ in live)
        return states * (600 + lanes * self._width // 8)

    def _idle_fate(self, left: int) -> Fate:
        added, scale = _played_idly(left), self.whole // all_rolls(left)
        return sum(scale * added[more] << (3 + more) * self._width for more in added)

    def fates(self, seats: Sequence[Seat], finished: Finished) -> Fates:
        """What becomes of any seats, which act in this order. Plain loops are quickest here."""
        best, worst, (bar, holders) = self._best, self._worst, finished
        for seat in seats:
            if worst[seat] < bar:
                bar, holders = worst[seat], 0
        live, least = [], _DIE
        for seat in seats:
            if best[seat] <= bar and seat < _DIE:
                holders += 1
            elif best[seat] <= bar:
                live.append(seat)
                least = best[seat] if best[seat] < least else least
        if not live:
            wins = self.whole * (bar != self._scoring.losing_rank)  # a losing 0 only shares
            solved: Fates = [self.whole // holders + (wins << self._width * min(holders, 2))]
        else:
            dropped = least and least - self._scoring.zero_loses  # never down to a losing 0
            state = (
                tuple([seat - dropped for seat in live] if dropped else live),
                (bar - dropped, holders) if holders else _NOBODY,
            )
            solved = self._solved.get(state) or self._solve(*state)
            if len(live) == len(seats):
                return solved
        fates, of_the_live = [], iter(solved)
        for seat in seats:
            if best[seat] > bar:
                fates.append(self._idle[seat // _DIE])
            else:
                fates.append(next(of_the_live) if seat >= _DIE else self._idle[0] + solved[-1])
        fates.append(solved[-1] if bar == finished[0] else 0)
        return fates

    def _solve(self, live: tuple[Seat, ...], finished: Finished) -> Fates:
        """The first seat rolls and picks, and then is last."""
        self._clock.check()
        seat, others, width = live[0], live[1:], self._width
        left, share, results = seat // _DIE, (1 << width) - 1, (1 << 3 * width) - 1
        known, later = self._after[others, finished], []  # many states lead to the same
        for reached in _reached_from(seat):
            if reached not in known:
                known[reached] = self.fates((*others, reached), finished)
            later.append(known[reached])
        shares = [fates[-2] & share for fates in later]
        order = sorted(range(len(later)), key=shares.__getitem__, reverse=True)
        picked, rolls, scored = _picked(left, tuple(order), width)
        *rest, own, held = zip(*map(later.__getitem__, picked), strict=True)
        weighed, every_roll = [*map(mul, rolls, own)], len(FACES) ** left
        added = sum(map(lshift, map(rshift, weighed, repeat(3 * width)), scored))
        solved = self._solved[live, finished] = [
            (added + sum(map(results.__and__, weighed))) // every_roll,
            *[sum(map(mul, rolls, fates)) // every_roll for fates in (*rest, held)],
        ]
        return solved

    def unpacked(self, seat: Seat, fate: Fate) -> Weights:
        places = range(0, (4 + max(FACES) * (seat // _DIE)) * self._width, self._width)
        share, win, tie, *added = (fate >> at & (1 << self._width) - 1 for at in places)
        totals = {scored: weight for scored, weight in enumerate(added, seat % _DIE) if weight}
        return Weights(share, win, tie, totals)


@cache
def _reached_from(seat: Seat) -> list[Seat]:
    """Where each of `all_picks` leaves a seat."""
    return [seat + (points(face) - _DIE) * shown for face, shown in all_picks(seat // _DIE)]


@lru_cache(1 << 12)  # with few dice, the same order comes up again and again
def _picked(dice: int, order: tuple[int, ...], width: int) -> tuple[list[int], ...]:
    """Of the picks that are ever made: their places in `all_picks`, their rolls and their lanes."""
    place_of = {all_picks(dice)[place]: place for place in order}
    picks = list(count_rolls(dice, place_of))
    return (
        [place_of[pick] for pick, _ in picks],
        [rolls for _, rolls in picks],
        [(3 + points(face) * shown) * width for (face, shown), _ in picks],
    )


@cache
def _prospects(scoring: Scoring) -> tuple[dict[Seat, int], dict[Seat, int]]:
    """The best and the worst rank that a seat can end on."""
    best, worst = {}, {}
    for left in range(scoring.dice + 1):
        for scored in range(max(FACES) * (scoring.dice - left) + 1):
            seat = left * _DIE + scored
            best[seat] = scored if left else scoring.rank(scored)
            worst[seat] = max(scoring.rank(scored), scored + max(FACES) * left)
    return best, worst


@cache
def _played_idly(dice: int) -> Counter[int]:
    """The points added, over `all_rolls(dice)`, by a seat to which all picks are equal."""
    added: Counter[int] = Counter({} if dice else {0: 1})
    for (face, shown), rolls in best_picks(dice, lambda _: 0) if dice else ():
        scale = rolls * all_rolls(dice - 1) // all_rolls(dice - shown)
        for more, times in _played_idly(dice - shown).items():
            added[points(face) * shown + more] += scale * times
    return added
