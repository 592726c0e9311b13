"""A game's headers: who plays, under which rules, and with what set-up."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from tavern_cli.core.reading.records import Line, read_name, read_players
from tavern_cli.core.reading.seats import Names
from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.referee.house import House, read_rules
from tavern_cli.core.referee.refusals import Unreadable, reading_line
from tavern_cli.core.referee.rulebook import Setting

T = TypeVar("T")
PLAYERS: Setting[tuple[str, ...]] = Setting("players", read_players, ())
DEALER = Setting("dealer", read_name, "")
_COMMON: tuple[Setting[Any], ...] = (Setting("format", str, ""), Setting("game", str, ""), PLAYERS)


@dataclass(frozen=True)
class Headers:
    """`house` has the record's own rules, and the settings for headers that are left out."""

    house: House[Any]
    values: Mapping[str, Any]
    line_of: Mapping[str, int]

    def get(self, setting: Setting[T]) -> T:
        return self.house.setting(setting, self.values.get(setting.name))

    @property
    def everyone(self) -> tuple[str, ...]:
        """The players, then any dealer."""
        dealer = self.get(DEALER)
        return (*self.get(PLAYERS), dealer) if dealer else self.get(PLAYERS)


def header_keys(own: Iterable[Setting[Any]]) -> list[str]:
    return [*(setting.name for setting in (*_COMMON, *own)), "rule"]


def read_headers(lines: Sequence[Line], own: Sequence[Setting[Any]], house: House[Any]) -> Headers:
    """Read the headers, wherever they stand among a game's lines. `own` are this game's."""
    settings = {setting.name: setting for setting in (*_COMMON, *own)}
    values: dict[str, Any] = {}
    line_of: dict[str, int] = {}
    rules: dict[str, str] = {}
    for line in (line for line in lines if line.key == "rule" or line.key in settings):
        with reading_line(line.number):
            if line.key == "rule":
                rules = read_rules(
                    house.book, [*map("=".join, rules.items()), *line.value.split(",")]
                )
            elif line.key in values:
                raise Unreadable(f"The header {line.key} is given twice.")
            else:
                values[line.key], line_of[line.key] = (
                    settings[line.key].read(line.value),
                    line.number,
                )
    for key in (PLAYERS.name, DEALER.name):
        if key in settings and key not in values:
            raise _missing(key, lines, header_keys(own))
    dealer = values.get(DEALER.name)
    if dealer is not None and (not normalise(dealer) or Names(values[PLAYERS.name]).get(dealer)):
        why = "The dealer needs a name that is not among the players."
        raise Unreadable(why).on_line(line_of[DEALER.name])
    return Headers(house.with_record_rules(rules), values, line_of)


def _missing(key: str, lines: Sequence[Line], known: Collection[str]) -> Unreadable:
    first = next((line for line in lines if line.key not in known), None)
    if first and first.key:
        return unknown(first.key, "a header of this game", known).on_line(first.number)
    return Unreadable(f"The record needs a header '{key}: ...'.")
