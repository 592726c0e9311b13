"""The showdown between the captain's hand and the dealer's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tavern_cli.core.money.pots import award
from tavern_cli.core.reading.cards import Card, deck_violations
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.core.referee.refusals import forbid
from tavern_cli.games.captain import poker
from tavern_cli.games.captain.rules import Cards, Variant


class Winner(StrEnum):
    """From the worst for the crew to the best."""

    DEALER = "dealer"
    PUSH = "push"
    CAPTAIN = "captain"


DEALER, PUSH, CAPTAIN = RESULTS = tuple(Winner)
CREW = "crew"


@dataclass(frozen=True)
class BestHand:
    strength: int
    cards: Cards


@dataclass(frozen=True)
class Settlement:
    captain: BestHand
    dealer: BestHand
    winner: Winner
    payouts: Mapping[str, int]


def winner(captain: int, dealer: int, variant: Variant) -> Winner:
    if captain == dealer:
        return DEALER if variant.dealer_takes_ties else PUSH
    return CAPTAIN if captain > dealer else DEALER


def settle(
    captain: Sequence[Card], dealer: Sequence[Card], variant: Variant, pot: int = 0
) -> Settlement:
    forbid(deck_violations([*captain, *dealer]))
    wild = variant.wild_jokers
    ours, theirs = (
        BestHand(poker.strength(cards, wild), poker.best_cards(cards, wild))
        for cards in (captain, dealer)
    )
    won = winner(ours.strength, theirs.strength, variant)
    paid = {CAPTAIN: CREW, DEALER: DEALER, PUSH: None}[won]
    return Settlement(ours, theirs, won, award(pot, (CREW, DEALER), paid))


def outcome(settlement: Settlement) -> Outcome:
    told = "it is a push" if settlement.winner == PUSH else f"the {settlement.winner} wins"
    return Outcome(settlement.winner, told)
