"""The showdown between the captain's hand and the dealer's."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from tavern_cli.core.money.pots import award
from tavern_cli.core.reading.cards import JOKER, Card, deck_violations
from tavern_cli.core.refusals import forbid
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.rulebook import Ground, Grounds, house_rule, ruling, those_that_hold
from . import poker
from .rules import Cards, Variant


class Winner(StrEnum):
    """Who takes a showdown, from the worst for the crew to the best."""

    DEALER = "dealer"
    PUSH = "push"
    CAPTAIN = "captain"


DEALER, PUSH, CAPTAIN = RESULTS = tuple(Winner)
CREW = "crew"


class BestHand(NamedTuple):
    """The best five of a side's cards, and their strength as a number."""

    strength: int
    cards: Cards


class Settlement(NamedTuple):
    """The two best hands, who wins, and each side's coins."""

    captain: BestHand
    dealer: BestHand
    winner: Winner
    payouts: Mapping[str, int]
    grounds: Grounds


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
    grounds = _grounds(captain, dealer, variant)
    return Settlement(ours, theirs, won, award(pot, (CREW, DEALER), paid), grounds)


def _grounds(captain: Sequence[Card], dealer: Sequence[Card], variant: Variant) -> list[Ground]:
    hands, wild = (captain, dealer), variant.wild_jokers
    ours, theirs = strengths = [poker.strength(cards, wild) for cards in hands]
    jokers_count = False
    if JOKER in (*captain, *dealer):
        one, other = (poker.strength(cards, not wild) for cards in hands)
        otherwise = winner(one, other, variant)
        jokers_count = wild or otherwise != winner(ours, theirs, variant)
    loser = dealer if ours > theirs else captain
    could_turn = poker.category(max(strengths)) <= poker.STRAIGHT and poker.turns_the_corner(loser)
    is_short = any(0 in poker.deciders(strength) for strength in strengths)
    return those_that_hold(
        {
            house_rule("ties"): ours == theirs,
            house_rule("jokers"): jokers_count,
            ruling("short hands"): is_short,
            ruling("straights"): could_turn or any(map(poker.has_low_ace, strengths)),
        }
    )


def gist(settlement: Settlement) -> Gist:
    told = "it is a push" if settlement.winner == PUSH else f"the {settlement.winner} wins"
    return Gist(settlement.winner, told)
