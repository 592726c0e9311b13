"""Every seat plays for its largest share of the pot, seeing all that has been set aside.

Seats act in turn, so each choice follows from the shares after it, by backward induction. A seat
that is sure to be beaten is out: it changes nobody's share, and all its picks are equal to it.
Points that every seat has are dropped, as only the gaps matter.

Then one pass forward, along the picks chosen, gives the chances of winning and of each total.
There a weight is a row of weights in one integer, with a place for each number of points dropped.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from math import lcm, prod
from operator import mul
from sys import getsizeof

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.games.threes.picks import (
    Counted,
    Pick,
    all_picks,
    all_rolls,
    best_picks,
    bytes_held,
)
from tavern_cli.games.threes.rules import FACES, Dice, Scoring, points, total

Seat = int
"""The dice left, times `_DIE`, and the points so far."""
State = int
"""A digit for each seat, and above them whose turn it is. So a pick is one addition."""

_DIE = 183  # more than anyone can score
_BASE = _DIE * 31  # odd, so that states spread evenly in a dict
_OUT: Seat = _DIE - 1
_BACKWARD_BYTES, _FORWARD_BYTES = 190e6, 60e6
_ENTRY_BYTES = 110  # in a dict
_MOST_IN_PLAY = 150  # dice, which bounds the recursion


@dataclass
class Weights:
    """One seat's results, each over the same denominator."""

    win: int = 0
    tie: int = 0
    share: int = 0
    totals: Counter[int] = field(default_factory=Counter)


def play_to_win(hands: Sequence[Dice], scoring: Scoring, clock: Clock) -> tuple[list[Weights], int]:
    seats = [(scoring.dice - len(kept)) * _DIE + total(kept) for kept in hands]
    contest = _Contest(seats, scoring, clock)
    return contest.play_out(), contest.whole


class _Contest:
    def __init__(self, seats: Sequence[Seat], scoring: Scoring, clock: Clock) -> None:
        self._scoring, self._clock = scoring, clock
        self._best, self._worst = _prospects(scoring)
        self._nobody = len(seats)  # whose turn it is at the end
        self._places = [_BASE**number for number in range(len(seats))]
        self._turns: int = _BASE ** len(seats)
        self._start = sum(map(mul, seats, self._places))
        if sum(seat // _DIE for seat in self._seats(self._tidied(self._start)[0])) > _MOST_IN_PLAY:
            raise _too_large()
        self.whole = lcm(*range(1, len(seats) + 1)) * prod(all_rolls(s // _DIE) for s in seats)
        # All seats' shares lie side by side in one integer, so that one sum does for them all.
        self._width = self.whole.bit_length()
        self._room, self._entry_bytes = _BACKWARD_BYTES, _ENTRY_BYTES + getsizeof(self._turns)
        self._shares: dict[State, int] = {}
        self._picks: dict[State, Counted] = {}

    def _seats(self, state: State) -> list[Seat]:
        return [state // place % _BASE for place in self._places]

    def _tidied(self, state: State) -> tuple[State, int]:
        """The same game with the beaten out and the turn passed on, and the points dropped."""
        seats, turn = self._seats(state), state // self._turns
        best, bar = self._best, min(map(self._worst.__getitem__, seats))
        least = min([seat % _DIE for seat in seats if best[seat] <= bar])
        dropped = max(least - self._scoring.zero_loses, 0)  # never down to a losing 0
        seats = [seat - dropped if best[seat] <= bar else _OUT for seat in seats]
        state = sum(map(mul, seats, self._places))
        for asked in range(turn - len(seats), turn):
            if seats[asked] >= _DIE:
                return state + asked % len(seats) * self._turns, dropped
        return state + self._nobody * self._turns, dropped

    def _to_act(self, state: State) -> tuple[int, int]:
        """Whose turn it is, and the dice that they have left."""
        turn = state // self._turns
        return turn, state // self._places[turn] % _BASE // _DIE

    def _solve(self, state: State) -> int:
        self._clock.check()
        known = self._shares
        self._room -= self._entry_bytes
        if self._room < 0:
            raise _too_large()
        if (tidy := self._tidied(state)[0]) != state:
            shares = known.get(tidy) or self._solve(tidy)
        elif state // self._turns == self._nobody:
            sharers = _sharers(self._seats(state))
            shares = sum(self.whole // len(sharers) << seat * self._width for seat in sharers)
            self._room -= getsizeof(shares)
        else:
            turn, left = self._to_act(state)
            own = (1 << self._width) - 1 << turn * self._width
            later = {
                pick: known.get(state + step) or self._solve(state + step)
                for pick, step in _steps(self._nobody, turn, left).items()
            }
            picks = self._picks[state] = best_picks(left, lambda pick: -(later[pick] & own))
            shares = sum([rolls * later[pick] for pick, rolls in picks]) // len(FACES) ** left
            self._room -= _ENTRY_BYTES + getsizeof(shares) + bytes_held(left, picks)
        known[state] = shares
        return shares

    def play_out(self) -> list[Weights]:
        shares = self._unpacked(self._solve(self._start))
        results = [Weights(share=shares[number]) for number in range(self._nobody)]
        for (number, seat, sharers), row in self._endings().items():
            self._clock.check()
            result, (left, scored) = results[number], divmod(seat, _DIE)
            wins = self._scoring.rank(scored) != self._scoring.losing_rank  # a losing 0 only shares
            for dropped, weight in self._unpacked(row).items():
                result.win += weight if wins and sharers == 1 else 0
                result.tie += weight if wins and sharers > 1 else 0
                for more, times in _played_idly(left).items():
                    result.totals[dropped + scored + more] += weight * times // all_rolls(left)
        return results

    def _endings(self) -> Counter[tuple[int, Seat, int]]:
        """How each seat stands when it goes out or the game ends, and how many share with it."""
        endings: Counter[tuple[int, Seat, int]] = Counter()
        reached: dict[State, int] = defaultdict(int, {self._start: self.whole})
        for state in reversed(self._shares):  # each was solved after all that can follow it
            if not (row := reached.pop(state, 0)):
                continue
            self._clock.check()
            if len(reached) * getsizeof(row) > _FORWARD_BYTES:
                raise _too_large()
            if state in self._picks:
                turn, left = self._to_act(state)
                steps, each = _steps(self._nobody, turn, left), row // len(FACES) ** left
                for pick, rolls in self._picks[state]:
                    reached[state + steps[pick]] += each * rolls
                continue
            seats, (tidy, dropped) = self._seats(state), self._tidied(state)
            if tidy == state:
                for number in (sharers := _sharers(seats)):
                    endings[number, seats[number], len(sharers)] += row
            else:
                reached[tidy] += row << dropped * self._width
                for number, kept in enumerate(self._seats(tidy)):
                    if kept == _OUT != seats[number]:
                        endings[number, seats[number], 0] += row
        return endings

    def _unpacked(self, row: int) -> Counter[int]:
        places = range(0, row.bit_length(), self._width)
        mask = (1 << self._width) - 1
        return +Counter({place: row >> at & mask for place, at in enumerate(places)})


def _sharers(seats: Sequence[Seat]) -> list[int]:
    """At the end, whoever is not out has the best rank."""
    return [number for number, seat in enumerate(seats) if seat != _OUT]


@lru_cache(1 << 8)
def _steps(seats: int, turn: int, dice: int) -> dict[Pick, int]:
    """What each pick adds to a state."""
    passing = ((turn + 1) % seats - turn) * _BASE**seats
    return {
        (face, shown): passing + (points(face) - _DIE) * shown * _BASE**turn
        for face, shown in all_picks(dice)
    }


@cache
def _prospects(scoring: Scoring) -> tuple[dict[Seat, int], dict[Seat, int]]:
    """The best and the worst rank that a seat can end on."""
    best, worst = {_OUT: _OUT}, {_OUT: _OUT}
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


def _too_large() -> OutOfReach:
    return OutOfReach("There are too many seats and dice to work out.", "size")
