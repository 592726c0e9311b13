"""The lines of a record: `key: value` headers, and one event a line."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple, TypeVar

from tavern_cli.core.clock import check_deadline
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.seats import Names, check_name
from tavern_cli.core.reading.words import DASHES, DIRECTION_MARKS, INVISIBLE, normalise, one_of
from tavern_cli.core.refusals import Unreadable, reading_line

T = TypeVar("T")
FORMAT = "1"
_COMMENT = re.compile(r"(?:^|(?<=\s))#")
_HEADER = re.compile(r"([A-Za-z]+(?:[-_ ][A-Za-z]+)?)\s*[:：](.*)")
_WHEN = r"(?=[^\]]*[0-9][-:/., ][ 0-9A-Za-z])[-0-9A-Za-z:/.,+ ]{3,40}"  # a time or a date
_CHAT_MARK = re.compile(rf"(?:[-@{DASHES}]|\[{_WHEN}\])\s*")
_NO_DIRECTIONS = str.maketrans("", "", DIRECTION_MARKS)
_MOST_CHAT_MARKS = 3
_TITLES = {"nine-mens-morris": "morris", "captain-o-captain": "captain"}


class Line(NamedTuple):
    """One line of a record, as it was `written`, and as `text` without its comment.

    Only a line that is shaped like a header has a `key` and a `value`.
    """

    number: int
    written: str
    text: str
    key: str = ""
    value: str = ""

    def read(self, reader: Callable[[str], T]) -> T:
        """Read a header's value, which may end in a full stop."""
        with reading_line(self.number):
            try:
                return reader(self.value)
            except Unreadable:
                if not self.value.endswith("."):
                    raise
                return reader(self.value[:-1])


def read_line(number: int, written: str) -> Line:
    """
    >>> read_line(1, "[21:04] Dealer Ante: 2  # a foul")[2:]
    ('[21:04] Dealer Ante: 2', 'dealer-ante', '2')
    """
    check_deadline()
    text = written.strip().strip(INVISIBLE)
    text = (_COMMENT.split(text, 1)[0] if "#" in text else text).strip()
    if header := _HEADER.fullmatch(without_chat_marks(text)[-1]):
        key = re.sub("[_ ]", "-", header[1].lower())
        return Line(number, written.strip(), text, key, header[2].strip())
    return Line(number, written.strip(), text)


def without_chat_marks(text: str) -> list[str]:
    """The text, then what is left as each leading `@`, `-` or time is taken off."""
    texts = [text]
    while len(texts) <= _MOST_CHAT_MARKS and (mark := _CHAT_MARK.match(texts[-1])):
        texts.append(texts[-1][mark.end() :])
    return texts


def lines_of(record: str) -> list[Line]:
    """The lines of a record, without those that are blank or only a comment."""
    lines = (read_line(number, text) for number, text in enumerate(record.split("\n"), 1) if text)
    kept = [line for line in lines if line.text]
    handles = handles_in(kept)
    return [unless_spoken(line, handles) for line in kept] if handles else kept


def handles_in(lines: Iterable[Line]) -> set[str]:
    """The names at the table that start with a chat mark, such as `@dealer`."""
    naming = (line for line in lines if line.key in ("players", "dealer"))
    names = (normalise(name) for line in naming for name in re.split("[,，、]", line.value))
    return {name for name in names if _CHAT_MARK.match(name)}


def unless_spoken(line: Line, handles: Collection[str]) -> Line:
    """Take `@dealer: lays …` for an event and not a header, if somebody has that name."""
    if line.key and normalise(line.text).partition(":")[0].strip() in handles:
        return line._replace(key="", value="")
    return line


def read_format(text: str) -> str:
    if normalise(text) != FORMAT:
        why = f"This tavern reads records of format {FORMAT}, not {quoted(text)}."
        raise Unreadable(why, "format")
    return FORMAT


def read_game_name(games: Collection[str], text: str) -> str:
    return one_of(as_game_name(text), games, "a game")


def as_game_name(text: str) -> str:
    name = normalise(text).replace("'", "").replace(",", "").replace(" ", "-")
    return _TITLES.get(name, name)


def read_name(text: str) -> str:
    return check_name(" ".join(text.translate(_NO_DIRECTIONS).strip().strip(INVISIBLE).split()))


def read_players(text: str) -> tuple[str, ...]:
    players = tuple(filter(None, map(read_name, re.split("[,，、]", text))))
    Names(players)
    return players
