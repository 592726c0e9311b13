"""Sigils in a record: its headers and its verbs."""

import re
from functools import partial

from tavern_cli.core.game import Seats
from tavern_cli.core.prose import spaced
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.rules.rulebook import Setting
from tavern_cli.games.sigils import bot
from tavern_cli.games.sigils.game import (
    WITHHELD,
    End,
    Lay,
    Look,
    Open,
    Peek,
    Reveal,
    Seal,
    SigilsGame,
)
from tavern_cli.games.sigils.notation import read_line, read_look
from tavern_cli.games.sigils.rulebook import BOOK
from tavern_cli.games.sigils.rules import Variant
from tavern_cli.games.sigils.seal import read_key, read_seal
from tavern_cli.games.sigils.settle import ANTE
from tavern_cli.night.kinds import Headers, Kind
from tavern_cli.night.verbs import ANTES, Notation, Verb

DEALER_ANTE = Setting("dealer-ante", partial(read_coins, what="The dealer's ante"), ANTE, True)
DOUBLE_ANTE: Setting[list[str]] = Setting("double-ante", re.compile("[,;，、]").split, [])


def _start(seats: Seats, headers: Headers, variant: Variant) -> SigilsGame:
    named = (name.strip() for name in headers.get(DOUBLE_ANTE))
    owing_two = [headers.seat_in(DOUBLE_ANTE, name) for name in named if name]
    return SigilsGame(seats, variant, headers.get(DEALER_ANTE), owing_two)


def _write_look(look: Look) -> str:
    return f"{look.place} {look.tile or ''}"


NOTATION = Notation(
    ANTES,
    Verb(
        "seals",
        Seal,
        lambda text: Seal(read_seal(text)),
        lambda action: action.seal,
        "SEAL",
        as_told=("seals the line as",),
        secret=True,
    ),
    Verb(
        "lays",
        Lay,
        lambda text: Lay(read_line(text)),
        lambda lay: spaced(lay.line),
        "LINE",
        as_told=("writes down",),
        secret=True,
    ),
    Verb(
        "reveals",
        Reveal,
        lambda text: Reveal(*read_look(text)),
        _write_look,
        "PLACE [TILE]",
        also=("flips",),
    ),
    Verb(
        "peeks",
        Peek,
        lambda text: Peek(*read_look(text)),
        _write_look,
        "PLACE [TILE]",
        as_told=("pays a coin to peek",),
        secret=True,
    ),
    Verb("ends", End, as_told=("ends play", "ends the game", "pays a coin to end play")),
    Verb(
        "opens",
        Open,
        lambda text: Open(read_key(text)),
        lambda action: action.key,
        "KEY",
        as_told=(f"will not give the key={WITHHELD}",),
        as_typed=True,
    ),
)
KIND = Kind(BOOK, (DEALER_ANTE, DOUBLE_ANTE), _start, NOTATION, bot.hint, has_dealer=True)
