"""What a seat of Queen's Ascent sees, and the network that turns it into a mix of moves.

Everything takes many positions at once, one a row, as training needs. A card is its column: the
ace is 0, the king 12 and a joker 13. A call is column 0 for lower and 1 for higher.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tavern_cli.games.ascent.rules import CARDS, HIGHER, LOWER, Order

Array = np.ndarray[Any, Any]
FILE = Path(__file__).with_name("weights.npz")
SHOW, PLAY, CALL = range(3)
JOKER, COLUMNS = CARDS.top, CARDS.top + 1
OUTPUTS = 3 * COLUMNS + 2
_LEADS = 4  # a larger lead looks the same
_RAREST = 0.02  # what is rarer than this is left over from training, and is not advised
_MIRROR = np.array([*reversed(range(JOKER)), JOKER])

SIDE = np.zeros((COLUMNS, COLUMNS), np.float32)
"""By the card shown and the card played: 1 if higher, -1 if lower, 0 if equal or a joker."""
for _shown, _played in np.ndindex(JOKER, JOKER):
    _relation = Order(CARDS.top, wraps=True).relation(_shown + 1, _played + 1)
    SIDE[_shown, _played] = (_relation is HIGHER) - (_relation is LOWER)


class Sight(NamedTuple):
    """All that the one who must act knows. The rival is the other side of this challenge."""

    act: int
    hand: Array
    """How many of each card, without one that is already shown."""
    unseen: Array
    shown: Array
    """For a call, what a shown joker drew. Before a card is shown, JOKER."""
    is_drawn: Array
    rival_holds: Array
    lead: Array
    """In points, over the rival."""
    best_lead: Array
    """Over the best of all the others."""
    best_holds: Array
    others: Array
    """How many seats there are besides these two."""
    spent: Array
    """The cards that this seat has shown, and played; and then the rival's. All 0 if not known."""

    def turned(self) -> "Sight":
        """The game is the same with the ranks turned round."""
        cards = {name: getattr(self, name)[..., _MIRROR] for name in ("hand", "unseen", "spent")}
        return self._replace(shown=_MIRROR[self.shown], **cards)


def features(sight: Sight) -> Array:
    rows, side = len(sight.hand), SIDE[sight.shown]
    total = sight.unseen.sum(1, keepdims=True)
    density = sight.unseen / np.maximum(total, 1)
    sides = [side > 0, side < 0]
    beside = [(density * each).sum(1) for each in sides]
    numbers = [
        *(np.minimum((sight.hand * each).sum(1), 2) for each in sides),
        *beside,
        *((1 - part) ** sight.rival_holds * 2 for part in beside),  # that the rival has none there
        sight.is_drawn,
        sight.shown == JOKER,
        total[:, 0] / 25 - 1,
        sight.rival_holds / 4 - 1,
        sight.lead / 2,
        sight.best_lead / 2,
        sight.best_holds / 4 - 1,
        sight.others > 0,
        sight.others / 3,
    ]
    holds = sight.hand.sum(1).astype(int) - (sight.act != CALL)
    parts = [
        np.eye(3)[np.full(rows, sight.act)],
        sight.hand,
        sight.hand > 0,
        (density - 1 / COLUMNS) * 20,
        side / 2,
        np.eye(COLUMNS)[sight.shown],
        np.eye(CARDS.hand_size)[holds],
        np.eye(2 * _LEADS + 1)[sight.best_lead.clip(-_LEADS, _LEADS) + _LEADS],
        np.stack(numbers, 1),
        sight.spent.reshape(rows, -1) / 2,
    ]
    return np.concatenate(parts, 1, dtype=np.float32, casting="unsafe")


def activations(layers: Sequence[Array], inputs: Array) -> list[Array]:
    """The inputs, each hidden layer, and the outputs. A layer's last row is its biases."""
    values = [inputs]
    for layer in layers:
        values.append(values[-1] @ layer[:-1] + layer[-1])
        if layer is not layers[-1]:
            np.maximum(values[-1], 0, out=values[-1])
    return values


def mix(sight: Sight, outputs: Array) -> Array:
    """The chance of each move. The last two outputs favour all higher or all lower cards."""
    side = SIDE[sight.shown] * (sight.act == PLAY)
    scores = outputs[:, sight.act * COLUMNS :][:, :COLUMNS]
    scores = scores + (side > 0) * outputs[:, -2:-1] + (side < 0) * outputs[:, -1:]
    return softmax(scores, np.arange(COLUMNS) < 2 if sight.act == CALL else sight.hand > 0)


def advice(layers: Sequence[Array], sight: Sight) -> Array:
    """The mix that is played: the mean of both ways round, less its rarest moves."""
    straight, turned = (
        mix(each, activations(layers, features(each))[-1]) for each in (sight, sight.turned())
    )
    both = straight + turned[:, [1, 0, *range(2, COLUMNS)] if sight.act == CALL else _MIRROR]
    both *= both >= 2 * _RAREST
    return np.asarray(both / both.sum(1, keepdims=True))


def softmax(scores: Array, allowed: Array) -> Array:
    scores = np.where(allowed, scores, -np.inf)
    weights: Array = np.exp(scores - scores.max(1, keepdims=True))
    weights /= weights.sum(1, keepdims=True)
    return weights


@cache
def shipped() -> list[Array]:
    with np.load(FILE) as file:
        return [layer.astype(np.float32) for layer in file.values()]
