"""Sigils in a record: its headers and its verbs."""

import re
from typing import Any

from tavern_cli.core.game import Seats
from tavern_cli.core.rules.rulebook import Setting, in_coins
from tavern_cli.night.kinds import PURSE, Headers, Kind
from tavern_cli.night.verbs import ANTES, Notation, Verb
from . import bot
from .game import WITHHELD, End, Lay, Look, Open, Peek, Reveal, Seal, SigilsGame
from .notation import read_line, read_look
from .rulebook import BOOK
from .rules import Variant
from .seal import read_key, read_seal
from .settle import ANTE

DEALER_ANTE = in_coins("dealer-ante", ANTE, "dealer's ante")
DOUBLE_ANTE: Setting[list[str]] = Setting("double-ante", re.compile("[,;，、]").split, [])


def _start(seats: Seats, headers: Headers, variant: Variant) -> SigilsGame:
    named = (name.strip() for name in headers.get(DOUBLE_ANTE))
    owing_two = [headers.seat_in(DOUBLE_ANTE, name) for name in named if name]
    return SigilsGame(seats, variant, headers.get(DEALER_ANTE), owing_two, headers.purses(seats))


def _look(word: str, kind: type[Look], **more: Any) -> Verb[Look]:
    return Verb(f"{word} PLACE [TILE]", kind, read=lambda text: kind(*read_look(text)), **more)


_WITHHOLDS = f"will not give the key={WITHHELD}"
NOTATION = Notation(
    ANTES,
    Verb("seals SEAL", Seal, read_seal, as_told=("seals the line as",), secret=True),
    Verb("lays LINE", Lay, read_line, as_told=("writes down",), secret=True),
    _look("reveals", Reveal, also=("flips",)),
    _look("peeks", Peek, as_told=("pays a coin to peek",), secret=True),
    Verb("ends", End, as_told=("ends play", "ends the game", "pays a coin to end play")),
    Verb("opens KEY", Open, read_key, as_told=(_WITHHOLDS,), as_typed=True),
)
KIND = Kind(BOOK, (DEALER_ANTE, DOUBLE_ANTE, PURSE), _start, NOTATION, bot.hint, has_dealer=True)
