"""Captain in a record: its headers and its verbs."""

import re
from contextlib import suppress

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Hint, Seats
from tavern_cli.core.prose import spaced
from tavern_cli.core.reading.cards import read_cards
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.rulebook import in_coins
from tavern_cli.night.kinds import Headers, Kind
from tavern_cli.night.verbs import Notation, Verb, optional
from . import game
from .notation import read_final_hand
from .rulebook import BOOK, REDRAW
from .rules import Cards, Swap, Variant

STAKE = in_coins("stake", 0)


def _read_some(text: str) -> Cards:
    if not text:
        raise Unreadable("Name the cards, or write 'nothing'.")
    return () if normalise(text) in ("nothing", "none", "0") else read_cards(text)


def _write_some(action: game.WithCards | game.Draw | game.Give) -> str:
    return "" if action.cards is None else spaced(action.cards) or "nothing"


def _read_gift(text: str) -> game.Give:
    cards, *taker = re.split(r"(?i) to ", text, maxsplit=1)
    first, _, last = text.rpartition(" ")
    if not taker and first:
        with suppress(Unreadable):
            return game.Give("", _read_some(text))
        return game.Give(first, _read_some(last))  # as in "gives Ann Qh"
    return game.Give("".join(taker), _read_some(cards))


def _read_swap(text: str) -> Swap:
    sides = [read_cards(side) for side in re.split(r"(?i)\bfor\b", text)]
    if [len(side) for side in sides] != [1, 1]:
        raise Unreadable("A swap is written 'swaps CARD for CARD'.")
    return Swap(sides[0][0], sides[1][0])


def _hint(view: game.CaptainView, clock: Clock) -> Hint[game.Action]:
    from .bot import hint  # this brings in numpy

    return hint(view, clock)


def _write_gift(gift: game.Give) -> str:
    return _write_some(gift) + f" to {gift.whom}" * bool(gift.whom)


def _start(seats: Seats, headers: Headers, variant: Variant) -> game.CaptainGame:
    return game.CaptainGame(seats, variant, headers.get(STAKE), headers.get(REDRAW))


_KEEPS_ALL, _IS_CAPTAIN = "keeps all=nothing", ("is the captain", "is elected captain")
NOTATION = Notation(
    Verb("holds CARDS", game.Hold, _read_some, write=_write_some, secret=True),
    Verb("discards CARDS|nothing", game.Discard, _read_some, write=_write_some, also=(_KEEPS_ALL,)),
    Verb("passes", game.Pass),
    Verb("shows CARDS", game.Show, read_final_hand),
    Verb("draws CARDS", game.Draw, optional(_read_some), write=_write_some, secret=True),
    Verb("says TEXT", game.Say, str),
    Verb("votes NAME", game.Vote, str, as_told=("votes for",)),
    Verb("leads", game.Lead, also=("is captain",), as_told=_IS_CAPTAIN),
    Verb("gives CARD [to NAME]", game.Give, read=_read_gift, write=_write_gift, secret=True),
    Verb("swaps CARD for CARD", Swap, read=_read_swap, write=str),
)
KIND = Kind(BOOK, (REDRAW, STAKE), _start, NOTATION, _hint, has_dealer=True)
