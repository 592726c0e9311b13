"""The moves of the whole-game player, for one seat of Queen's Ascent."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tavern_cli.core.reading.cards import JOKER_RANK, RANKS, SUITS, Card, without
from tavern_cli.games.ascent.odds import WholeGame
from tavern_cli.games.ascent.rules import Hand, Piece, cards_of
from . import network
from .network import CALL, COLUMNS, JOKER, PLAY, SHOW, Sight

_HIGHER = 2  # the place of that call, after lower


class Rival(NamedTuple):
    """Another seat: how far the one who asks is ahead of it, and how many cards it had left."""

    lead: int
    holds: int


class Seat(NamedTuple):
    """What one seat knows. `rivals` starts with the other side of this challenge.

    `seen` has every card that is face up, or that this seat has put down or drawn. `spent` has
    what it showed, and played, in earlier challenges; and then the same of the first rival.
    """

    hand: Hand
    seen: Hand
    jokers: int
    rivals: Sequence[Rival]
    spent: Sequence[Hand] = ((),) * 4

    def shows(self) -> dict[int, float]:
        return self._moves(SHOW, None)

    def plays(self, shown: Piece) -> dict[int, float]:
        return self._moves(PLAY, shown)

    def calls_higher(self, shown: Piece) -> float:
        """`shown` has left the hand, and is among what is seen."""
        return self._moves(CALL, shown).get(_HIGHER, 0.0)

    def as_monarch(self, shown: Piece | None = None) -> WholeGame:
        """Before a card has left the hand. It is told what to show, if that is `shown`."""
        pieces = {each.value: each for each in self.hand if not shown or each.value == shown.value}
        calls = {value: self._calls_after(pieces[value]) for value in sorted(pieces)}
        return WholeGame({shown.value: 1.0} if shown else self.shows(), calls)

    def _calls_after(self, piece: Piece) -> float | dict[int, float]:
        def higher(shown: Piece) -> float:
            rest = without(tuple(self.hand), piece)
            return self._replace(hand=rest, seen=[*self.seen, shown]).calls_higher(shown)

        if piece.value != JOKER_RANK:
            return higher(piece)
        gone = Counter(card.rank for card in cards_of([*self.hand, *self.seen]))
        left = (rank for rank in RANKS if gone[rank] < len(SUITS))
        return {rank: higher(replace(piece, drawn=(Card(rank),))) for rank in left}

    def _moves(self, act: int, shown: Piece | None) -> dict[int, float]:
        """By place, from 1. The likeliest is first, in whole hundredths that come to 1."""
        known = _counted(cards_of([*self.hand, *self.seen]))
        hand, *spent = (_counted(p.card for p in each) for each in (self.hand, *self.spent))
        best = min(self.rivals, key=lambda rival: (rival.lead, -rival.holds))
        cards = hand, [len(SUITS)] * JOKER + [self.jokers] - known
        column, is_drawn = shown.value - 1 if shown else JOKER, bool(shown and shown.drawn)
        numbers = *reversed(self.rivals[0]), *best, len(self.rivals) - 1
        rows = (np.array([one]) for one in (*cards, column, is_drawn, *numbers, spent))
        mix = network.advice(network.shipped(), Sight(act, *rows))[0].astype(float)
        order = np.argsort(-mix, kind="stable")[: np.count_nonzero(mix)]
        parts = np.diff(np.round(mix[order].cumsum() * 100), prepend=0)
        return {int(place) + 1: float(part) / 100 for place, part in zip(order, parts, strict=True)}


def _counted(cards: Iterable[Card]) -> network.Array:
    return np.bincount([card.rank - 1 for card in cards], minlength=COLUMNS)
