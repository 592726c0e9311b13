"""Morris in a record: its headers and its verbs."""

import re

from tavern_cli.core.game import Seats
from tavern_cli.core.reading.words import look_up
from tavern_cli.games.morris import bot
from tavern_cli.games.morris.game import AcceptDraw, Action, MorrisGame, OfferDraw
from tavern_cli.games.morris.notation import read_move
from tavern_cli.games.morris.rulebook import BOOK, doubts_bare_mills
from tavern_cli.games.morris.rules import Move, Variant
from tavern_cli.games.morris.settle import adjudicate
from tavern_cli.games.morris.solver import SECONDS
from tavern_cli.night.board_record import POT, RESIGNS, STAKE, pot_of
from tavern_cli.night.kinds import Headers, Kind
from tavern_cli.night.verbs import Notation, Verb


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
