"""The deal, the discards and the swaps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tavern_cli.core.actions import Frozen
from tavern_cli.core.prose import count, who
from tavern_cli.core.reading.cards import JOKER, Card, deck_violations, without
from tavern_cli.core.refusals import Source, Violation, forbid
from tavern_cli.core.rules.rulebook import RuleValues

CREW_SIZES = range(4, 9)
DEALT = 3
MOST_DISCARDS = 2
Cards = tuple[Card, ...]


@dataclass(frozen=True)
class Variant:
    """The house rules of Captain."""

    wild_jokers: bool = False
    dealer_takes_ties: bool = False

    @classmethod
    def under(cls, rules: RuleValues) -> "Variant":
        return cls(rules["jokers"] == "wild", rules["tie"] == "dealer")


class Deal(NamedTuple):
    """The cards once everyone has discarded."""

    hands: Mapping[str, Cards]
    dealer: Cards
    discards: Cards
    redraw: bool


class Swap(Frozen):
    """A card given up, and the discard taken for it."""

    gives: Card
    takes: Card

    def __str__(self) -> str:
        return f"{self.gives} for {self.takes}"

    @property
    def moves_joker(self) -> bool:
        return JOKER in (self.gives, self.takes)

    def apply(self, hand: Cards, discards: Cards) -> tuple[Cards, Cards]:
        new_hand = (*without(hand, self.gives), self.takes)
        return new_hand, (*without(discards, self.takes), self.gives)


def player_violations(players: int) -> Iterator[Violation]:
    if players not in CREW_SIZES:
        yield Violation("players", f"A crew has four to eight players, not {players}.")


def dealer_violations(cards: Sequence[Card], players: int) -> Iterator[Violation]:
    if len(cards) != players + 1:
        why = f"Against a crew of {players} the dealer holds {players + 1} cards, not {len(cards)}."
        yield Violation("dealer-cards", why)


def held_violations(name: str, hand: Cards, cards: Sequence[Card]) -> Iterator[Violation]:
    for card in cards:
        if cards.count(card) > hand.count(card):
            times = "" if card not in hand else " that many times"
            yield Violation("not-held", f"{who(name, 'does not hold')} {card}{times}.")


def check_table(table: Deal) -> Deal:
    forbid(table_violations(table))
    return table


def table_violations(table: Deal, *, dealer_seen: bool = True) -> Iterator[Violation]:
    players = len(table.hands)
    crew_cards = [card for hand in table.hands.values() for card in hand]
    yield from player_violations(players)
    yield from deck_violations([*crew_cards, *table.dealer, *table.discards])
    for name, hand in table.hands.items():
        if len(hand) > DEALT or (table.redraw and len(hand) < DEALT):
            too_many = len(hand) > DEALT
            after = "is dealt" if too_many else "draws back up to"
            why = f"{name} holds {count(len(hand), 'card')}, but a player {after} {DEALT}."
            yield Violation("hand-cards", why, Source.SHEET if too_many else Source.RULING)
    if not table.redraw and (total := len(crew_cards) + len(table.discards)) != DEALT * players:
        why = (
            f"Hands and discards come to {count(total, 'card')}, not {DEALT * players}; "
            "discards are not replaced unless the table plays --redraw."
        )
        yield Violation("hand-cards", why, Source.RULING)
    if dealer_seen:
        yield from dealer_violations(table.dealer, players)
    for name in (name for name, hand in table.hands.items() if not hand):
        yield Violation("discard-count", f"{name} has no cards, but may discard only two.")
    if len(table.discards) > MOST_DISCARDS * players:
        why = f"There are {len(table.discards)} discards, but each player may make only two."
        yield Violation("discard-count", why)
