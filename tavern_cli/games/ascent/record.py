"""Both Ascents in a record: their headers and their verbs."""

import re
from dataclasses import replace

from tavern_cli.core.prose import spaced
from tavern_cli.core.reading.cards import JOKERS
from tavern_cli.games.ascent import bot, rules
from tavern_cli.games.ascent.game import (
    Call,
    Challenge,
    Hold,
    KingsGame,
    Play,
    QueensGame,
    Show,
    Terms,
)
from tavern_cli.games.ascent.notation import read_call, read_hand, read_pick
from tavern_cli.games.ascent.rulebook import (
    CHALLENGE,
    FREE,
    KINGS_BOOK,
    QUEENS_BOOK,
    STAKE,
    TARGET,
    WITH_JOKERS,
)
from tavern_cli.games.ascent.rules import CARDS, DICE, Piece
from tavern_cli.night.kinds import Headers, Kind
from tavern_cli.night.verbs import Aside, Notation, Verb

_DRAWS = re.compile(r"(?i),? (?:and )?(?:draws?|drew) (?:an? |the )?(?=\S)")


def _terms(headers: Headers, jokers: int = 0) -> Terms:
    is_free = headers.get(replace(CHALLENGE, default=headers.get(FREE)))
    return Terms(is_free, headers.get(STAKE), headers.get(TARGET), jokers)


def _notation(kind: rules.Kind, takes_up: str, form: str) -> Notation:
    def piece(text: str) -> Piece:
        return read_pick(kind, _DRAWS.sub(":", text))

    return Notation(
        Verb(
            takes_up,
            Hold,
            lambda text: Hold(tuple(read_hand(kind, text))),
            lambda hold: spaced(hold.hand),
            kind.plural.upper(),
            secret=True,
        ),
        Verb(
            "shows",
            Show,
            lambda text: Show(piece(text)),
            lambda show: show.piece,
            form,
            also=("reveals",),
        ),
        Verb(
            "plays",
            Play,
            lambda text: Play(piece(text)),
            lambda play: play.piece,
            form,
            also=("picks",),
            secret=True,
        ),
        Verb(
            "calls",
            Call,
            lambda text: Call(read_call(text)),
            lambda call: call.relation,
            "higher|lower",
            also=("guesses",),
        ),
        Verb("challenges", Challenge, Challenge, lambda challenge: challenge.whom, "NAME"),
        asides=[Aside(": a point to (.+)", lambda game, _: game.last_scorer)],
    )


KINGS = Kind(
    KINGS_BOOK,
    (TARGET, STAKE, CHALLENGE),
    lambda seats, headers, order: KingsGame(seats, order, _terms(headers)),
    _notation(DICE, "rolls", "VALUE"),
    bot.kings_hint,
)
QUEENS = Kind(
    QUEENS_BOOK,
    (WITH_JOKERS, STAKE, CHALLENGE),
    lambda seats, headers, order: QueensGame(
        seats, order, _terms(headers, JOKERS * headers.get(WITH_JOKERS))
    ),
    _notation(CARDS, "holds", "CARD"),
    bot.queens_hint,
)
