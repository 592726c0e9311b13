"""Cuts a record into sections, one for each game."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from tavern_cli.night.format.lines import Line, as_game_name, read_format, without_chat_marks

SHARED_KEYS = ("players", "rule", "format")
REMARK_KEYS = ("date", "note")
"""These may stand anywhere, and change nothing."""
AGAIN = "again"
_LONGEST_START = 60  # characters, with a time before it


@dataclass(frozen=True)
class Section:
    """One game's lines, from its `start`, with the night's rules that it may override.

    Those are above the first game of its own file, or inherited from the night's first file.
    A game `in_night` passes over a `--rule` that it lacks. `players_line` is where a lone game's
    players are named, if that is above it.
    """

    start: Line
    lines: Sequence[Line]
    night_rules: Sequence[Line] = ()
    inherited_rules: Sequence[Line] = ()
    in_night: bool = False
    players_line: int | None = None


def as_start(line: Line, games: Collection[str]) -> Line:
    """`again`, `game threes` or a game's name alone, as the `game:` line that it means."""
    if line.key or len(line.text) > _LONGEST_START:
        return line
    named = re.sub(r"(?i)^game\s+", "", without_chat_marks(line.text)[-1]).removesuffix(".")
    if (name := as_game_name(named)) in games or name == AGAIN:
        return line._replace(key="game", value=named)
    return line


def split_at_games(lines: Iterable[Line], games: Collection[str]) -> list[list[Line]]:
    """What stands above the first game, then each game from its first line on."""
    parts: list[list[Line]] = [[]]
    for line in (as_start(line, games) for line in lines):
        if line.key == "format":
            line.read(read_format)  # a later format is refused before anything else is read
        if line.key == "game":
            parts.append([])
        parts[-1].append(line)
    return parts
