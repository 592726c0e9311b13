"""The moves of the whole-game player, for one seat of Queen's Ascent."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tavern_cli.core.reading.cards import SUITS
from tavern_cli.games.ascent.player import network
from tavern_cli.games.ascent.player.network import CALL, COLUMNS, JOKER, PLAY, SHOW, Sight
from tavern_cli.games.ascent.rules import CARDS, HIGHER, LOWER, Hand, Piece, cards_of

_RAREST = 0.04  # what is rarer than this is left over from training, and is not advised
_MIRROR = np.array([*reversed(range(JOKER)), JOKER])


class Rival(NamedTuple):
    """Another seat: how far the one who asks is ahead of it, and how many cards it had left."""

    lead: int
    holds: int


class Seat(NamedTuple):
    """What one seat knows. `rivals` starts with the other side of this challenge.

    `seen` has every card that is face up, or that this seat has put down or drawn.
    """

    hand: Hand
    seen: Hand
    jokers: int
    rivals: Sequence[Rival]

    def shows(self) -> dict[str, float]:
        return self._moves(SHOW, None)

    def plays(self, shown: Piece) -> dict[str, float]:
        return self._moves(PLAY, shown)

    def calls(self, shown: Piece) -> dict[str, float]:
        return self._moves(CALL, shown)

    def _moves(self, act: int, shown: Piece | None) -> dict[str, float]:
        """The game is the same with the ranks turned round, so both views are asked."""
        hand = np.bincount([piece.card.rank - 1 for piece in self.hand], minlength=COLUMNS)
        known = [card.rank - 1 for card in cards_of([*self.hand, *self.seen])]
        unseen = [len(SUITS)] * JOKER + [self.jokers] - np.bincount(known, minlength=COLUMNS)
        column = shown.value - 1 if shown else JOKER
        best = min(self.rivals, key=lambda rival: (rival.lead, -rival.holds))
        numbers = (
            bool(shown and shown.drawn),
            *reversed(self.rivals[0]),
            *best,
            len(self.rivals) - 1,
        )
        sight = Sight(
            act,
            np.array([hand, hand[_MIRROR]]),
            np.array([unseen, unseen[_MIRROR]]),
            np.array([column, _MIRROR[column]]),
            *(np.full(2, number) for number in numbers),
        )
        outputs = network.activations(network.shipped(), network.features(sight))[-1]
        straight, turned = network.mix(sight, outputs).astype(float)
        if act == CALL:
            return _tidied([f"calls {LOWER}", f"calls {HIGHER}"], straight[:2] + turned[1::-1])
        verb = "shows" if act == SHOW else "plays"
        lines = [f"{verb} {CARDS.label(rank + 1)}" for rank in range(COLUMNS)]
        return _tidied(lines, straight + turned[_MIRROR])


def _tidied(lines: Sequence[str], weights: network.Array) -> dict[str, float]:
    """The likeliest first, in whole hundredths that come to 1."""
    weights = weights * (weights >= _RAREST * weights.sum())
    order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    parts = np.diff(np.round(weights[order].cumsum() / weights.sum() * 100), prepend=0)
    return {lines[place]: float(part) / 100 for place, part in zip(order, parts, strict=True)}
