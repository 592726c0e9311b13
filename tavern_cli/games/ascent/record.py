"""Both Ascents in a record: their headers and their verbs."""

import re
from dataclasses import replace
from functools import partial

from tavern_cli.core.game import Seats
from tavern_cli.core.reading.cards import JOKERS
from tavern_cli.night.kinds import Headers, Kind
from tavern_cli.night.verbs import Aside, Notation, Verb
from . import bot, rules
from .game import Call, Challenge, Hold, KingsGame, Play, QueensGame, Show, Terms
from .notation import read_call, read_hand, read_pick
from .rulebook import CHALLENGE, FREE, KINGS_BOOK, QUEENS_BOOK, STAKE, TARGET, WITH_JOKERS
from .rules import CARDS, DICE, Order, Piece

_DRAWS = re.compile(r"(?i),? (?:and )?(?:draws?|drew) (?:an? |the )?(?=\S)")


def _terms(headers: Headers, jokers: int = 0) -> Terms:
    is_free = headers.get(replace(CHALLENGE, default=headers.get(FREE)))
    return Terms(is_free, headers.get(STAKE), headers.get(TARGET), jokers)


def _kings(seats: Seats, headers: Headers, order: Order) -> KingsGame:
    return KingsGame(seats, order, _terms(headers))


def _queens(seats: Seats, headers: Headers, order: Order) -> QueensGame:
    return QueensGame(seats, order, _terms(headers, JOKERS * headers.get(WITH_JOKERS)))


def _notation(kind: rules.Kind, takes_up: str, form: str) -> Notation:
    def piece(text: str) -> Piece:
        return read_pick(kind, _DRAWS.sub(":", text))

    return Notation(
        Verb(f"{takes_up} {kind.plural.upper()}", Hold, partial(read_hand, kind), secret=True),
        Verb(f"shows {form}", Show, piece, also=("reveals",)),
        Verb(f"plays {form}", Play, piece, also=("picks",), secret=True),
        Verb("calls higher|lower", Call, read_call, also=("guesses",)),
        Verb("challenges NAME", Challenge, str),
        asides=[Aside(": a point to (.+)", lambda game, _: game.last_scorer)],
    )


_DICE, _CARDS = _notation(DICE, "rolls", "VALUE"), _notation(CARDS, "holds", "CARD")
KINGS = Kind(KINGS_BOOK, (TARGET, STAKE, CHALLENGE), _kings, _DICE, bot.kings_hint)
QUEENS = Kind(QUEENS_BOOK, (WITH_JOKERS, STAKE, CHALLENGE), _queens, _CARDS, bot.queens_hint)
