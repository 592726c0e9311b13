"""The crew's chance before the deal, estimated by dealing. Neither crew discards, so none swaps."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import deck_violations
from tavern_cli.core.refusals import OutOfReach, Violation, forbid
from .many_hands import DECK, Array, Numbering, heights, strengths
from .rules import DEALT, Cards, Variant, player_violations
from .swaps import Estimate, estimate, results

_AT_A_TIME = 4096  # deals


class Crew(StrEnum):
    """A simple way for a crew to choose its captain and gifts."""

    BLIND = "blind"
    HIGH_CARD = "high-card"


class Edge(NamedTuple):
    """The estimated chances of a crew before the deal, for each way that it may play."""

    players: int
    deals: int
    crews: Mapping[Crew, Estimate]


def edge(
    players: int, mine: Cards | None, deals: int, seed: int, variant: Variant, clock: Clock
) -> Edge:
    """`mine` is the first seat's hand."""
    forbid(_violations(players, mine))
    own, rng = Numbering()(mine or ()), np.random.default_rng(seed)
    deck, wild, shares = DECK[DECK & own.sum() == 0], variant.wild_jokers, np.zeros(len(Crew))
    for dealt in range(0, deals, _AT_A_TIME):
        _check_time(clock, dealt)
        clock.tell("Dealing", dealt / deals)
        rows = min(_AT_A_TIME, deals - dealt), 1
        cards = np.hstack([np.tile(own, rows), rng.permuted(np.tile(deck, rows), axis=1)])
        hands = cards[:, : DEALT * players].reshape(-1, players, DEALT)
        dealer = strengths(cards[:, DEALT * players :][:, : players + 1].sum(1), wild)
        pooled = blindly(hands, rng), by_high_card(hands, wild)
        shares += [results(strengths(hand, wild), dealer, variant).sum() for hand in pooled]
    crews = zip(Crew, shares / deals, strict=True)
    return Edge(players, deals, {crew: estimate(share, deals) for crew, share in crews})


def _check_time(clock: Clock, dealt: int) -> None:
    try:
        clock.check()
    except OutOfReach as refusal:
        why = f"Only {dealt:,} deals were done in time; lower --deals, or raise --time-limit."
        raise OutOfReach(why, refusal.code) from None


def blindly(hands: Array, rng: np.random.Generator) -> Array:
    """The captain's cards in each deal, with any captain and any gifts."""
    deals, players, _ = hands.shape
    return _pooled(hands, rng.integers(players, size=deals), rng.random((deals, players, DEALT)))


def by_high_card(hands: Array, wild: bool) -> Array:
    """The same, if the best hand leads and the others give their highest."""
    return _pooled(hands, strengths(hands.sum(2), wild).argmax(1), heights(hands, wild))


def _pooled(hands: Array, captains: Array, ratings: Array) -> Array:
    gifts = np.take_along_axis(hands, ratings.argmax(2)[..., None], 2).sum((1, 2))
    return np.asarray(gifts | hands[np.arange(len(hands)), captains].sum(1))


def _violations(players: int, mine: Cards | None) -> Iterator[Violation]:
    yield from player_violations(players)
    yield from deck_violations(mine or ())
    if mine is not None and len(mine) != DEALT:
        yield Violation("hand-cards", f"A player is dealt {DEALT} cards, not {len(mine)}.")
