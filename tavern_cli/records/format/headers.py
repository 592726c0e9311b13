"""A game's headers: who plays, under which rules, and with what set-up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House, read_rules
from tavern_cli.core.rules.rulebook import Rulebook, Setting
from tavern_cli.records.format.lines import Line, read_format, read_name, read_players

T = TypeVar("T")
PLAYERS: Setting[tuple[str, ...]] = Setting("players", read_players, ())
DEALER = Setting("dealer", read_name, "")
_COMMON: tuple[Setting[Any], ...] = (
    Setting("format", read_format, ""),
    Setting("game", str, ""),
    PLAYERS,
)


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


def read_values(lines: Iterable[Line], own: Iterable[Setting[Any]]) -> dict[str, tuple[Line, Any]]:
    """Read each header but `rule`, wherever it stands. `own` are those that only this game has."""
    settings = {setting.name: setting for setting in (*_COMMON, *own)}
    values: dict[str, tuple[Line, Any]] = {}
    for line in lines:
        if line.key in values:
            raise Unreadable(f"The header {line.key} is given twice.").on_line(line.number)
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
