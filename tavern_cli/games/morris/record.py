"""Morris in a record: its headers and its verbs."""

import re

from tavern_cli.core.game import Seats
from tavern_cli.core.reading.words import look_up
from tavern_cli.night.board_record import POT, RESIGNS, STAKE, pot_of
from tavern_cli.night.kinds import Headers, Kind
from tavern_cli.night.verbs import Notation, Verb
from . import bot
from .game import AcceptDraw, Action, MorrisGame, OfferDraw
from .notation import read_move
from .rulebook import BOOK, doubts_bare_mills
from .rules import Move, Variant
from .settle import adjudicate
from .solver import SECONDS


def _start(seats: Seats, headers: Headers, variant: Variant) -> MorrisGame:
    return MorrisGame(seats, variant, pot_of(headers) or 0, doubts_bare_mills(headers.house))


def _read_play(text: str) -> Move:
    text = re.sub(r"(?i),? (?:and )?(?:takes?|took|taking) ", "x", text)
    text = re.sub(r"(?i)x(?:nothing|none|no stone)$", "x-", text)
    return read_move(re.sub(r"(?i)^(?:from|on) ", "", re.sub("(?i) to ", "-", text)))


def _about_a_draw(word: str, action: Action, *as_told: str) -> Verb[Action]:
    def read(text: str) -> Action:
        return look_up(text, {"draw": action}, "on offer")

    return Verb(f"{word} draw", type(action), read=read, write=lambda _: "draw", as_told=as_told)


KIND = Kind(
    BOOK,
    (POT, STAKE),
    _start,
    Notation(
        Verb("plays MOVE", Move, read=_read_play, write=str, also=("places", "moves", "=")),
        RESIGNS,
        _about_a_draw("offers", OfferDraw()),
        _about_a_draw("accepts", AcceptDraw(), "draw=draw"),
    ),
    bot.hint,
    prove=lambda game, clock: adjudicate(game.play, clock),
    seconds=SECONDS,
)
