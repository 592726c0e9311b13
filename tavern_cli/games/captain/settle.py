"""The showdown between the captain's hand and the dealer's."""

from dataclasses import dataclass

from tavern_cli.core.reading.cards import deck_violations
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.core.referee.refusals import forbid
from tavern_cli.core.referee.rulebook import Rules
from tavern_cli.games.captain import poker
from tavern_cli.games.captain.rules import Cards

DEALER, PUSH, CAPTAIN = RESULTS = ("dealer", "push", "captain")
"""From the worst for the crew to the best."""


@dataclass(frozen=True)
class BestHand:
    strength: int
    cards: Cards


@dataclass(frozen=True)
class Settlement:
    captain: BestHand
    dealer: BestHand
    winner: str


def are_wild(rules: Rules) -> bool:
    return rules["jokers"] == "wild"


def winner(captain: int, dealer: int, rules: Rules) -> str:
    if captain == dealer:
        return PUSH if rules["tie"] == "push" else DEALER
    return CAPTAIN if captain > dealer else DEALER


def settle(captain: Cards, dealer: Cards, rules: Rules) -> Settlement:
    forbid(deck_violations(captain + dealer))
    wild = are_wild(rules)
    ours, theirs = (
        BestHand(poker.strength(cards, wild), poker.best_cards(cards, wild))
        for cards in (captain, dealer)
    )
    return Settlement(ours, theirs, winner(ours.strength, theirs.strength, rules))


def outcome(settlement: Settlement) -> Outcome:
    told = "it is a push" if settlement.winner == PUSH else f"the {settlement.winner} wins"
    return Outcome(settlement.winner, told)
