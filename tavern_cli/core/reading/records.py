"""The lines of a record: `key: value` headers, and one event a line."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.seats import Names
from tavern_cli.core.reading.words import INVISIBLE, normalise, one_of
from tavern_cli.core.referee.refusals import Unreadable, reading_line

FORMAT = "1"
_COMMENT = re.compile(r"(?:^|(?<=\s))#")
_HEADER = re.compile(r"([A-Za-z]+(?:[-_ ][A-Za-z]+)?)\s*[:：](.*)")
_TITLES = {"nine-mens-morris": "morris", "captain-o-captain": "captain"}


class Line(NamedTuple):
    """A line without its comment. `key` and `value` are empty unless it is shaped as a header."""

    number: int
    text: str
    key: str = ""
    value: str = ""


def read_line(number: int, written: str) -> Line:
    """
    >>> read_line(1, "Dealer Ante: 2  # a foul")
    Line(number=1, text='Dealer Ante: 2', key='dealer-ante', value='2')
    """
    text = written.strip().strip(INVISIBLE)
    text = (_COMMENT.split(text, 1)[0] if "#" in text else text).strip()
    if header := _HEADER.fullmatch(text):
        return Line(number, text, re.sub("[_ ]", "-", header[1].lower()), header[2].strip())
    return Line(number, text)


def lines_of(record: str) -> list[Line]:
    """The lines that say something."""
    lines = (read_line(number, text) for number, text in enumerate(record.split("\n"), 1) if text)
    return [line for line in lines if line.text]


def game_of(lines: Sequence[Line], games: Collection[str]) -> str:
    """The game that a record is of. A later format is refused before anything else is read."""
    for line in lines:
        if line.key == "format" and normalise(line.value) != FORMAT:
            why = f"This tavern reads records of format {FORMAT}, not {quoted(line.value)}."
            raise Unreadable(why, "format").on_line(line.number)
    for line in lines:
        if line.key == "game":
            name = normalise(line.value).replace("'", "").replace(",", "").replace(" ", "-")
            with reading_line(line.number):
                return one_of(_TITLES.get(name, name), games, "a game")
    raise Unreadable("The record does not name its game; start it with, say, 'game: threes'.")


def read_name(text: str) -> str:
    return " ".join(text.strip().strip(INVISIBLE).split())


def read_players(text: str) -> tuple[str, ...]:
    players = tuple(filter(None, map(read_name, re.split("[,，、]", text))))
    Names(players)
    return players
