"""Many games of Queen's Ascent at once, one a row, each with its Monarch in seat 0."""

from typing import NamedTuple

import numpy as np

from tavern_cli.games.ascent.player.network import COLUMNS, JOKER, Array, Sight
from tavern_cli.games.ascent.rules import CARDS, MOST_CARD_PLAYERS

SEATS = MOST_CARD_PLAYERS
_seat = np.arange(SEATS)
_CARD = np.eye(COLUMNS, dtype=np.int8)
_DECK = np.array([*np.repeat(range(JOKER), 4), JOKER, JOKER])
# The parts of the games that have free challenges, begin late, or do not tell who played what.
_FREE, _UNDER_WAY, _UNTOLD = 0.25, 0.05, 0.1


def draw(weights: Array, rng: np.random.Generator) -> Array:
    """A column of each row, by its weight."""
    sums = weights.cumsum(1, dtype=float)
    return np.asarray((sums <= rng.random((len(sums), 1)) * sums[:, -1:]).sum(1))


class Games(NamedTuple):
    """Games that stand between two challenges.

    `hands`, `deck` and `unplayed`, which is both together, count each card. `holds` is by seat.
    `spent` counts each seat's cards shown, and played. `first` is the seat of the first Monarch.
    """

    seats: Array
    is_free: Array
    hands: Array
    holds: Array
    deck: Array
    unplayed: Array
    scores: Array
    spent: Array
    is_told: Array
    first: Array
    contender: Array

    @classmethod
    def dealt(cls, seats: Array, rng: np.random.Generator, *, varied: bool = True) -> "Games":
        """If `varied`, some begin with short hands, or hide who played what, as `odds` does."""
        rows = len(seats)
        cards = np.where(rng.random(rows) < 0.5, 52, 54)
        order = (rng.random((rows, 54)) + (np.arange(54) >= cards[:, None])).argsort(1)
        shuffled = _CARD[_DECK[order]] * (np.arange(54) < cards[:, None])[..., None]
        is_late, is_untold = rng.random((2, rows)) < np.array([[_UNDER_WAY], [_UNTOLD]]) * varied
        size = np.where(is_late, rng.integers(1, 7, rows), CARDS.hand_size)
        is_held = (_seat[:, None] < seats[:, None, None]) & (_seat < size[:, None, None])
        hands = (shuffled[:, :49].reshape(rows, SEATS, 7, COLUMNS) * is_held[..., None]).sum(2)
        scores = rng.binomial((CARDS.hand_size - size)[:, None], 0.5, (rows, SEATS))
        scores = np.where(_seat < seats[:, None], scores, -99)
        every, is_free = shuffled.sum(1), rng.random(rows) < _FREE
        counts = hands.astype(np.int8), hands.sum(2), every - hands.sum(1), every
        history = np.zeros((rows, SEATS, 2, COLUMNS), np.int8), ~is_untold, 0 * seats
        return cls(seats, is_free, *counts, scores, *history, seats)._with_contender(rng)

    @property
    def rows(self) -> Array:
        return np.arange(len(self.seats))

    @property
    def is_over(self) -> Array:
        return np.asarray((self.holds > 0).sum(1) < 2)

    @property
    def shares(self) -> Array:
        """Each seat's part of the win, if the game ended here."""
        leads = self.scores == self.scores.max(1, keepdims=True)
        return np.asarray(leads / leads.sum(1, keepdims=True))

    def sight(self, act: int, seat: Array, rival: Array, shown: Array, face_up: Array) -> Sight:
        """`face_up` counts the cards that this seat has seen leave a hand or the deck."""
        rows, holds = self.rows, self.holds
        hand, own = self.hands[rows, seat], self.scores[rows, seat]
        rivals = np.where(_seat == seat[:, None], -999, self.scores * 8 + holds)
        best = rivals.argmax(1)
        return Sight(
            act,
            hand,
            self.unplayed - hand - face_up,
            shown,
            np.zeros(len(rows)),
            holds[rows, rival],
            own - self.scores[rows, rival],
            own - self.scores[rows, best],
            holds[rows, best],
            self.seats - 2,
            self._spent_by(seat, rival) * self.is_told[:, None, None],
        )

    def _spent_by(self, *seats: Array) -> Array:
        return np.concatenate([self.spent[self.rows, seat] for seat in seats], 1)

    def without(self, shown: Array, played: Array, drawn: Array) -> "Games":
        hands, holds, spent = self.hands.copy(), self.holds.copy(), self.spent.copy()
        for role, (seat, card) in enumerate([(0 * shown, shown), (self.contender, played)]):
            spent[self.rows, seat, role, card] += 1
            hands[self.rows, seat, card] -= 1
            holds[self.rows, seat] -= 1
        unplayed = self.unplayed - drawn - _CARD[shown] - _CARD[played]
        deck = self.deck - drawn
        return self._replace(hands=hands, holds=holds, spent=spent, deck=deck, unplayed=unplayed)

    def scored(self, scorer: Array, rng: np.random.Generator) -> tuple["Games", Array]:
        """The games at their next challenge, and the seat that each seat was before."""
        scores, seats = self.scores + (_seat == scorer[:, None]), self.seats[:, None]
        away = (_seat - self.contender[:, None]) % seats
        monarch = np.where(self.holds > 0, away, SEATS).argmin(1)
        was = np.where(_seat < seats, (_seat + monarch[:, None]) % seats, _seat)
        by_seat = {"hands": self.hands, "holds": self.holds, "spent": self.spent, "scores": scores}
        moved = {name: each[self.rows[:, None], was] for name, each in by_seat.items()}
        turned = self._replace(**moved, first=(self.first - monarch) % self.seats)
        return turned._with_contender(rng), was

    def _with_contender(self, rng: np.random.Generator) -> "Games":
        in_play, own = self.holds > 0, self.scores[:, :1]
        is_lowest = own == np.where(in_play, self.scores, 99).min(1, keepdims=True)
        others = in_play & (_seat > 0)
        allowed = others & ((self.scores <= own) | is_lowest)
        anyone = (allowed * (1 + rng.random(allowed.shape))).argmax(1)
        return self._replace(contender=np.where(self.is_free, anyone, others.argmax(1)))

    def face_up(self) -> Array:
        """Every card and score, as inputs for the critic."""
        holds, rows = self.holds, len(self.seats)
        lead = self.scores[:, 0] - self.scores[self.rows, self.contender]
        parts = [
            self.hands.reshape(rows, -1),
            self.hands[self.rows, self.contender],
            self.deck / 4,
            holds / 4,
            (self.scores - self.scores.max(1, keepdims=True)).clip(-6, 0) / 2 * (self.scores >= 0),
            np.eye(SEATS)[self.seats - 1],
            np.eye(SEATS)[self.contender],
            np.eye(CARDS.hand_size + 1)[holds[:, 0]],
            np.eye(9)[lead.clip(-4, 4) + 4],
            self._spent_by(0 * lead, self.contender).reshape(rows, -1) / 2,
            np.stack([self.is_free, self.is_told], 1),
        ]
        return np.concatenate(parts, 1, dtype=np.float32, casting="unsafe")


def either(first: Array, games: Games, others: Games) -> Games:
    """Each row of `games` where `first` holds, and else that of `others`."""
    return Games(*(np.where(first, a.T, b.T).T for a, b in zip(games, others, strict=True)))
