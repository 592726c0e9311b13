"""One game's record: read from end to end, but not yet judged."""

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tavern_cli.core.clock import keep_time, note
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.seats import Names, has_and, split_at_and
from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.refusals import Unreadable, reading_line
from tavern_cli.records.format.events import Event
from tavern_cli.records.format.headers import (
    DEALER,
    PLAYERS,
    Headers,
    Incomplete,
    header_keys,
    read_rule_headers,
    read_values,
)
from tavern_cli.records.format.lines import Line, read_game_name, without_chat_marks
from tavern_cli.records.format.sections import Section
from tavern_cli.records.host import Host
from tavern_cli.records.state import AnyGame, event_reader

Roster = dict[str, str]
"""Everyone named so far, in order and as first spelt, by the normal form of their name."""


@dataclass(frozen=True)
class GameRecord:
    """One game's headers and events, with the class that can play them.

    `newcomers` are the people that no earlier game has named.
    """

    section: Section
    kind: type[AnyGame]
    headers: Headers
    events: Sequence[Event]
    newcomers: Roster


def kind_named(start: Line, host: Host) -> type[AnyGame]:
    return host.kind_of(start.read(partial(read_game_name, host.games)))


def event_lines(section: Section, kind: type[AnyGame]) -> list[Line]:
    keys = header_keys(kind.headers)
    return [line for line in section.lines if line.key not in keys]


def read_record(section: Section, host: Host, roster: Roster) -> GameRecord:
    keep_time()
    kind = kind_named(section.start, host)
    rules: dict[str, str] = {}
    for lines in section.shared:
        if any(line.key == "rule" for line in lines):
            rules |= read_rule_headers(lines, host.any_game)
    rules |= read_rule_headers(section.lines, kind.book)
    house = host.house(kind.book, bool(section.shared), rules)

    layers = [
        *(read_values(lines, ()) for lines in section.shared),
        read_values(section.lines, kind.headers),
    ]
    layers = [_split_joined_players(layer, section, roster) for layer in layers]
    values = {key: value for layer in layers for key, (_, value) in layer.items()}
    # A header that the game only inherits is answered for at its own first line.
    line_of = dict.fromkeys(values, section.start.number)
    line_of |= {key: line.number for key, (line, _) in layers[-1].items()}
    kind.check_headers(Headers(house, values, line_of))
    _check_seats(section, kind, values, line_of)

    newcomers = _newcomers(roster, layers)
    headers = Headers(house, values | _seats(values, ChainMap(newcomers, roster)), line_of)
    kind.check_names(headers)
    reader = event_reader(kind, headers)
    return GameRecord(
        section, kind, headers, [*map(reader.read, event_lines(section, kind))], newcomers
    )


def _split_joined_players(
    layer: dict[str, tuple[Line, Any]], section: Section, roster: Roster
) -> dict[str, tuple[Line, Any]]:
    """Split `Bob and Cat` into two players, if either acts alone or has been seated alone."""
    line, written = layer.get(PLAYERS.name, (section.start, ()))
    if not any(map(has_and, written)):
        return layer
    said = [_as_said(each) for each in section.lines]

    def acts(name: str) -> bool:
        return any(_starts_with(text, name) for text in said)

    players: list[str] = []
    for name in written:
        keep_time()
        others = [part for part in split_at_and(name) if part not in written]
        if not has_and(name) or acts(name):
            players.append(name)
        elif others == split_at_and(name) and any(
            acts(n) or normalise(n) in roster for n in others
        ):
            players += others
        else:
            note(f"{quoted(name)} is read as one name. For several, put commas between them.")
            players.append(name)
    with reading_line(line.number):
        Names(players)
    return layer | {PLAYERS.name: (line, tuple(players))}


def may_split_a_name(line: Line, names: Iterable[str]) -> bool:
    """Whether this line could show that one such as `Bob and Cat` is two people."""
    said = _as_said(line)
    return any(
        _starts_with(said, part) and not _starts_with(said, name)
        for name in filter(has_and, names)
        for part in split_at_and(name)
    )


def _as_said(line: Line) -> str:
    return normalise(without_chat_marks(line.text)[-1])


def _starts_with(said: str, name: str) -> bool:
    return said.startswith((f"{normalise(name)} ", f"{normalise(name)}:"))


def _check_seats(
    section: Section,
    kind: type[AnyGame],
    values: Mapping[str, Any],
    line_of: Mapping[str, int],
) -> None:
    if DEALER.name in values and not normalise(values[DEALER.name]):
        raise Unreadable("The dealer needs a name.").on_line(line_of[DEALER.name])
    needed = [seat.name for seat in (PLAYERS, DEALER) if seat is PLAYERS or seat in kind.headers]
    if missing := [key for key in needed if key not in values]:
        first = next(iter(event_lines(section, kind)), None)
        if first and first.key:
            known = header_keys(kind.headers)
            raise unknown(first.key, "a header of this game", known).on_line(first.number)
        lines = listed(f"a '{key}:' line" for key in missing)
        why = f"The game needs {lines}."
        raise Incomplete(why).on_line(section.start.number)


def _newcomers(roster: Roster, layers: Iterable[Mapping[str, tuple[Line, Any]]]) -> Roster:
    named: list[str] = []
    for layer in layers:
        for key, (_, value) in layer.items():
            if key in (PLAYERS.name, DEALER.name):
                named += value if key == PLAYERS.name else [value]
    newcomers: dict[str, str] = {}
    for name in named:
        if (spelling := normalise(name)) not in roster:
            newcomers.setdefault(spelling, name)
    return newcomers


def _seats(values: Mapping[str, Any], roster: Mapping[str, str]) -> dict[str, Any]:
    """The players and dealer. A dealer leaves the players, who then start at the dealer's left."""
    players = tuple(roster[normalise(name)] for name in values[PLAYERS.name])
    if DEALER.name not in values:
        return {PLAYERS.name: players}
    dealer = roster[normalise(values[DEALER.name])]
    if dealer in players:
        seat = players.index(dealer)
        players = players[seat + 1 :] + players[:seat]
    return {PLAYERS.name: players, DEALER.name: dealer}
