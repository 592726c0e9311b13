"""A game's headers: who plays, under which rules, and with what set-up."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House, read_rules
from tavern_cli.core.rules.rulebook import Rulebook, Setting
from tavern_cli.night.format.lines import (
    Line,
    read_format,
    read_name,
    read_players,
    without_chat_marks,
)
from tavern_cli.night.format.people import Roster

T = TypeVar("T")
PLAYERS: Setting[tuple[str, ...]] = Setting("players", read_players, ())
DEALER = Setting("dealer", read_name, "")
_COMMON: tuple[Setting[Any], ...] = (
    Setting("format", read_format, ""),
    Setting("game", str, ""),
    PLAYERS,
)
_WITHOUT_COLON = re.compile(
    r"(?i)(first to|(?:dealer|double) ante|black joins|[a-z-]+)\s+(?:(?:is|are)\s+)?(?=\S)"
)
_DEALS = re.compile(r"(?i)(?<=\S):? (?:deals|dealt|is the dealer)\.?$")
_LONGEST_NAME = 12  # words


class Incomplete(Unreadable):
    """A fault in a game's headers that one more header could still put right."""


@dataclass(frozen=True)
class Carried:
    """What one kind of game leaves for the next of its kind, in a night.

    `coins` lie on the table, each under the name of whoever gets it if nobody plays for it.
    `penalised` are the people who owe a penalty, which is for the game to define.
    """

    coins: Mapping[str, int] = field(default_factory=dict)
    penalised: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Headers:
    """The headers of one game, each with its value and the number of its line.

    `house` has the rules in force, and the settings for headers that are left out. `carried` is
    None unless the game is part of a night.
    """

    house: House[Any]
    values: Mapping[str, Any]
    line_of: Mapping[str, int]
    carried: Carried | None = None

    def get(self, setting: Setting[T]) -> T:
        return self.house.setting(setting, self.values.get(setting.name))

    @property
    def everyone(self) -> tuple[str, ...]:
        """The players, then any dealer."""
        dealer = self.get(DEALER)
        return (*self.get(PLAYERS), dealer) if dealer else self.get(PLAYERS)


def header_keys(own: Iterable[Setting[Any]]) -> list[str]:
    return [*(setting.name for setting in (*_COMMON, *own)), "rule"]


def with_colons(
    lines: Sequence[Line], keys: Collection[str], roster: Roster, context: Sequence[Line] = ()
) -> list[Line]:
    """The lines, with `ante 2`, `first to 3` and `Mira deals` as the headers that they mean.

    A line that starts with somebody's name is left as an event.
    """
    found = [(line, _as_header(line, keys)) for line in lines]
    if all(line is header for line, header in found):
        return [*lines]
    naming = [line for line in (*context, *(h for _, h in found)) if line.key == PLAYERS.name]
    naming += [line for line in (*context, *lines) if line.key == DEALER.name]
    named = {normalise(name) for line in naming for name in re.split("[,，、]", line.value)}

    def is_spoken(line: Line, header: Line) -> bool:
        said = normalise(without_chat_marks(line.text)[-1]).split()[:_LONGEST_NAME]
        if header.key == DEALER.name and said[0] != DEALER.name:  # it is the whole name that deals
            said = said[:-2]
        starts = (" ".join(said[:length]) for length in range(1, len(said) + 1))
        is_whole = normalise(header.value) in roster or normalise(header.value) in named
        return any(start in roster or start in named for start in starts) and not (
            header.key == DEALER.name and is_whole
        )

    return [line if line is header or is_spoken(line, header) else header for line, header in found]


def _as_header(line: Line, keys: Collection[str]) -> Line:
    if line.key:
        return line
    text = without_chat_marks(line.text)[-1]
    if (found := _WITHOUT_COLON.match(text)) and (key := found[1].lower().replace(" ", "-")):
        key = "to" if key == "first-to" else key
        if key in keys:
            return line._replace(key=key, value=text[found.end() :])
    if DEALER.name in keys and (found := _DEALS.search(text)):
        return line._replace(key=DEALER.name, value=text[: found.start()])
    return line


def read_values(
    lines: Iterable[Line], own: Iterable[Setting[Any]], if_twice: str = ""
) -> dict[str, tuple[Line, Any]]:
    """Read each header but `rule`, wherever it stands. `own` are those that only this game has."""
    settings = {setting.name: setting for setting in (*_COMMON, *own)}
    values: dict[str, tuple[Line, Any]] = {}
    for line in lines:
        if line.key in values:
            why = f"The header {line.key} is given twice. {if_twice}".strip()
            raise Unreadable(why).on_line(line.number)
        if line.key in settings:
            values[line.key] = line, line.read(settings[line.key].read)
    return values


def read_rule_headers(lines: Iterable[Line], book: Rulebook[Any]) -> dict[str, str]:
    rules: dict[str, str] = {}

    def with_these(text: str) -> dict[str, str]:
        return read_rules(book, [*map("=".join, rules.items()), *text.split(",")])

    for line in lines:
        if line.key == "rule":
            rules = line.read(with_these)
    return rules
