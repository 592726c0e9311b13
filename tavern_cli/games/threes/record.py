"""Threes in a record: its headers and its verbs."""

import re
from functools import partial

from tavern_cli.core.game import Seats
from tavern_cli.core.prose import spaced
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.rulebook import in_coins
from tavern_cli.night.kinds import PURSE, Headers, Kind
from tavern_cli.night.verbs import ANTES, Aside, Notation, Verb, optional
from . import bot
from .game import AllIn, Bet, Call, Check, Fold, Keep, Raise, Roll, ThreesGame
from .notation import read_keep, read_roll
from .rulebook import ANTE, BOOK, DICE
from .rules import Variant, total

_read_bet = partial(read_coins, what="A bet")
CARRY = in_coins("carry", None)


def _start(seats: Seats, headers: Headers, variant: Variant) -> ThreesGame:
    setup = headers.get(ANTE), headers.get(DICE), headers.get(CARRY), headers.purses(seats)
    return ThreesGame(seats, variant, *setup)


def _read_raise(text: str) -> Raise:
    way, _, amount = text.lower().partition(" ")
    if way in ("to", "by"):
        return Raise(_read_bet(amount), on_top=way == "by")
    n = way if way.isdecimal() and len(way) < 20 else "N"
    ways = f"'raises to {n}' for a bet of {n} in all, or 'raises by {n}' for {n} more"
    raise Unreadable(f"Write {ways}.")


def _read_all_in(text: str) -> int:
    return _read_bet(re.sub(r"(?i)^(?:with|for) | more$", "", text))


def _write_roll(roll: Roll) -> str:
    return spaced([*roll.dice, *(["keeps", *roll.keep] if roll.keep else ())])


def _write_raise(wager: Raise) -> str:
    return f"{'by' if wager.on_top else 'to'} {wager.coins}"


_GOES, _IS = ("goes all in", "goes all-in", "all in"), ("is all in", "is all-in")
_IN_ALL = r", and ha(?:s|ve) paid ([0-9,]+) coins? in all"
NOTATION = Notation(
    ANTES,
    Verb("rolls DICE [keeps FACE]", Roll, None, lambda text: Roll(*read_roll(text)), _write_roll),
    Verb("keeps FACE", Keep, read_keep, also=("removes",), as_told=("sets aside",)),
    Verb("checks", Check),
    Verb("bets N", Bet, _read_bet, takes_coins=True),
    Verb("calls [N]", Call, optional(_read_bet), takes_coins=True),
    Verb("raises to N|by N", Raise, read=_read_raise, write=_write_raise, takes_coins=True),
    Verb("all-in N", AllIn, optional(_read_all_in), also=_GOES, as_told=_IS, takes_coins=True),
    Verb("folds", Fold),
    asides=[
        Aside(_IN_ALL, lambda game, seat: game.betting.paid[seat]),
        Aside(r", for ([0-9]+) (?:so far|in all)", lambda game, seat: total(game.kept[seat])),
    ],
)
KIND = Kind(BOOK, (ANTE, DICE, CARRY, PURSE), _start, NOTATION, bot.hint)
