"""The lines that end a game without its play: `Bob wins`, and `result: Ann +5, Bob -5`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tavern_cli.core import limits
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.words import normalise, straighten
from tavern_cli.core.refusals import Unreadable
from tavern_cli.night.format.people import Roster, known_people, known_person, person

RESULT = "result"
_WINS = re.compile(r"(?i)(.+?):? (?:wins?|won)(?: the (?:game|pot))?")
_FIGURE = re.compile(
    r"(?i)\s*(.+?)(?:\s*[:=]\s*|\s+|(?=[-+]))([-+]?) ?([0-9]+)(?: ?(?:coins?|cp))?\s*"
)
_BETWEEN = re.compile(r"[,;，、]|(?<=[0-9]) and (?=\D)")


class Claim(NamedTuple):
    """How a game ended, by the table's word: its `winners`, or else each person's `net`."""

    line: int
    winners: tuple[str, ...] = ()
    net: Mapping[str, int] | None = None


def read_wins(line: int, text: str, roster: Roster, dealer: str) -> Claim | None:
    if not (found := _WINS.fullmatch(text)):
        return None
    side = normalise(found[1]).removeprefix("the ")
    if dealer and side in ("crew", "dealer") and not person(found[1], roster):
        crew = tuple(name for name in roster.values() if name != dealer)
        return Claim(line, crew if side == "crew" else (dealer,))
    winners = known_people(found[1], roster)
    return Claim(line, tuple(name for name in roster.values() if name in winners))


def read_result(line: int, text: str, roster: Roster) -> Claim:
    net: dict[str, int] = {}
    for piece in filter(str.strip, _BETWEEN.split(straighten(text).removesuffix("."))):
        if len(piece) > 2 * limits.NAME_LENGTH or not (found := _FIGURE.fullmatch(piece)):
            why = f"{quoted(piece.strip())} is not a name and its coins, as in 'Ann +5, Bob -5'."
            raise Unreadable(why)
        if (name := known_person(found[1], roster)) in net:
            raise Unreadable(f"The result names {name} twice.")
        coins = whole_number(found[3], f"{name}'s result", 0, limits.COINS)
        net[name] = -coins if found[2] == "-" else coins
    if not net:
        raise Unreadable("A result gives each person's coins, as in 'result: Ann +5, Bob -5'.")
    return Claim(line, net=net)
