"""Hands, tables and swaps, as people write them."""

import re
from collections.abc import Sequence
from contextlib import suppress

from tavern_cli.core.reading.cards import read_cards
from tavern_cli.core.reading.seats import read_seats
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable
from tavern_cli.games.captain.rules import Cards, Swap

LARGEST_HAND = 10


def read_final_hand(text: str) -> Cards:
    cards = read_cards(text)
    if not 1 <= len(cards) <= LARGEST_HAND:
        raise Unreadable(f"A hand has 1 to {LARGEST_HAND} cards, not {len(cards)}.", "limit")
    return cards


def read_crew(seats: Sequence[str]) -> dict[str, Cards]:
    return {name: read_cards(text) for name, text in read_seats(seats).items()}


def read_some(text: str) -> Cards:
    if not text:
        raise Unreadable("Name the cards, or write 'nothing'.")
    return () if normalise(text) in ("nothing", "none", "0") else read_cards(text)


def read_gift(text: str) -> tuple[Cards, str]:
    """The cards given, and to whom if that is said."""
    cards, *taker = re.split(r"(?i) to ", text, maxsplit=1)
    first, _, last = text.rpartition(" ")
    if not taker and first:
        with suppress(Unreadable):
            return read_some(text), ""
        return read_some(last), first  # as in "gives Ann Qh"
    return read_some(cards), "".join(taker)


def read_swap(text: str) -> Swap:
    sides = [read_cards(side) for side in re.split(r"(?i)\bfor\b", text)]
    if [len(side) for side in sides] != [1, 1]:
        raise Unreadable("A swap is written 'swaps CARD for CARD'.")
    return Swap(sides[0][0], sides[1][0])
