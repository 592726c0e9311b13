"""Cuts a record into sections, one for each game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tavern_cli.core.refusals import Unreadable
from tavern_cli.records.format.lines import Line, lines_of, read_format

SHARED_KEYS = ("players", "rule", "format")
Shared = Sequence[Sequence[Line]]
"""The headers above the night's first game, then those above the first game of this file."""


@dataclass(frozen=True)
class Section:
    """One game's lines, from its `start`, with the night's headers that it may override."""

    start: Line
    lines: Sequence[Line]
    shared: Shared = ()


def split_at_games(lines: Iterable[Line]) -> list[list[Line]]:
    """What stands above the first `game:` line, then each game from that line on."""
    parts: list[list[Line]] = [[]]
    for line in lines:
        if line.key == "format":
            line.read(read_format)  # a later format is refused before anything else is read
        if line.key == "game":
            parts.append([])
        parts[-1].append(line)
    return parts


def lone_section(above: Sequence[Line], game: Sequence[Line]) -> Section:
    """The section of a record with one `game:` line, to which every line belongs."""
    return Section(game[0], [*above, *game])


def night_sections(
    above: Sequence[Line], games: Sequence[Sequence[Line]], several: bool, inherited: Shared = ()
) -> list[Section]:
    """The sections of one file of a night. `several` says whether it has more than one game."""
    own = [line for line in above if line.key not in SHARED_KEYS]
    if own and several:
        why = "Above the first game of a night, only players, rule and format may stand."
        raise Unreadable(why).on_line(own[0].number)
    shared = [*inherited, [line for line in above if line.key in SHARED_KEYS]]
    return [Section(game[0], [*own, *game], shared) for game in games]


def read_parts(record: str) -> list[list[Line]]:
    if len(parts := split_at_games(lines_of(record))) == 1:
        raise Unreadable("The record does not name its game; start it with, say, 'game: threes'.")
    return parts
