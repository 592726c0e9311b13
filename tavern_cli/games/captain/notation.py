"""Hands, tables and swaps, as people write them."""

from collections.abc import Sequence

from tavern_cli.core.reading.cards import read_cards
from tavern_cli.core.reading.seats import read_seats
from tavern_cli.core.refusals import Unreadable
from .rules import Cards

LARGEST_HAND = 10


def read_final_hand(text: str) -> Cards:
    cards = read_cards(text)
    if not 1 <= len(cards) <= LARGEST_HAND:
        raise Unreadable(f"A hand has 1 to {LARGEST_HAND} cards, not {len(cards)}.", "limit")
    return cards


def read_crew(seats: Sequence[str]) -> dict[str, Cards]:
    return {name: read_cards(text) for name, text in read_seats(seats).items()}
