"""The crew's chance before the deal, estimated by dealing. Neither crew discards, so none swaps."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import sqrt

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import JOKER, Card, deck_violations
from tavern_cli.core.refusals import OutOfReach, Violation, forbid
from tavern_cli.games.captain import poker
from tavern_cli.games.captain.rules import DEALT, DECK, Cards, Variant, player_violations, without
from tavern_cli.games.captain.settle import CAPTAIN, PUSH, Winner, winner

_Z = 1.96  # for 95 %


class Crew(StrEnum):
    """A simple way for a crew to choose its captain and gifts."""

    BLIND = "blind"
    HIGH_CARD = "high-card"


@dataclass(frozen=True)
class Estimate:
    """The crew's chance, a push counting half. The truth is `within` that much of it, at 95 %."""

    chance: float
    within: float


@dataclass(frozen=True)
class Edge:
    """The estimated chances of a crew before the deal, for each way that it may play."""

    players: int
    deals: int
    crews: Mapping[Crew, Estimate]


def edge(
    players: int, mine: Cards | None, deals: int, seed: int, variant: Variant, clock: Clock
) -> Edge:
    """`mine` is the first seat's hand."""
    forbid(_violations(players, mine))
    chance, wild, deck = random.Random(seed), variant.wild_jokers, DECK
    for card in mine or ():
        deck = without(deck, card)
    results: dict[Crew, Counter[Winner]] = {crew: Counter() for crew in Crew}
    for deal in range(deals):
        if deal % 256 == 0:
            _check_time(clock, deal)
            clock.tell("Dealing", deal / deals)
        cards = (*(mine or ()), *chance.sample(deck, (DEALT + 1) * players + 1 - len(mine or ())))
        hands = [cards[seat * DEALT : (seat + 1) * DEALT] for seat in range(players)]
        dealer = poker.strength(cards[DEALT * players :], wild)
        for crew, hand in (
            (Crew.BLIND, blindly(hands, chance)),
            (Crew.HIGH_CARD, by_high_card(hands, wild)),
        ):
            results[crew][winner(poker.strength(hand, wild), dealer, variant)] += 1
    return Edge(
        players,
        deals,
        {crew: estimate((n[CAPTAIN] + n[PUSH] / 2) / deals, deals) for crew, n in results.items()},
    )


def _check_time(clock: Clock, dealt: int) -> None:
    try:
        clock.check()
    except OutOfReach as refusal:
        why = f"Only {dealt:,} deals were done in time; lower --deals, or raise --time-limit."
        raise OutOfReach(why, refusal.code) from None


def blindly(hands: Sequence[Cards], chance: random.Random) -> Cards:
    """The captain's cards, with any captain and any gifts."""
    captain = chance.randrange(len(hands))
    return (*hands[captain], *(chance.choice(h) for seat, h in enumerate(hands) if seat != captain))


def by_high_card(hands: Sequence[Cards], wild: bool) -> Cards:
    """The captain's cards, if the best hand leads and the others give their highest."""

    def height(card: Card) -> int:
        return (poker.HIGH_ACE + 1 if wild else 0) if card == JOKER else poker.height(card)

    captain = max(range(len(hands)), key=lambda seat: poker.strength(hands[seat], wild))
    return (
        *hands[captain],
        *(max(h, key=height) for seat, h in enumerate(hands) if seat != captain),
    )


def estimate(chance: float, deals: int) -> Estimate:
    """The margin reaches the farther end of Wilson's interval, which holds near 0 and 1 too."""
    chance, pull = float(chance), _Z**2 / deals
    half = sqrt(pull * chance * (1 - chance) + pull**2 / 4)
    return Estimate(round(chance, 4), round((half + pull * abs(chance - 0.5)) / (1 + pull), 4))


def _violations(players: int, mine: Cards | None) -> Iterator[Violation]:
    yield from player_violations(players)
    yield from deck_violations(mine or ())
    if mine is not None and len(mine) != DEALT:
        yield Violation("hand-cards", f"A player is dealt {DEALT} cards, not {len(mine)}.")
