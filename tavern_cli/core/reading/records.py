"""Reads the notes of a game: `key: value` headers, and one `NAME VERB …` event a line."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.seats import Names
from tavern_cli.core.reading.words import INVISIBLE, normalise, one_of, straighten, unknown
from tavern_cli.core.referee.refusals import Unreadable, reading_line

T = TypeVar("T")
Readers = Mapping[str, Callable[[str], Any]]
"""For each verb, what reads the rest of the line."""

FORMAT = "1"
_COMMON_HEADERS = ("format", "game", "players", "rule")
_COMMENT = re.compile(r"(?:^|(?<=\s))#")
_HEADER = re.compile(r"([A-Za-z]+(?:[-_ ][A-Za-z]+)?)\s*[:：](.*)")


class Line(NamedTuple):
    number: int
    text: str


class Event(NamedTuple):
    line: int
    name: str
    verb: str
    detail: Any


@dataclass(frozen=True)
class Record:
    """`setup` has the house file's settings, which stand in for headers that are left out."""

    headers: Mapping[str, Line]
    rules: tuple[Line, ...]
    players: tuple[str, ...]
    dealer: str
    events: tuple[Event, ...]
    setup: Mapping[str, str]

    def header(self, key: str, read: Callable[[str], T], default: T) -> T:
        if key in self.headers:
            with reading_line(self.headers[key].number):
                return read(self.headers[key].text)
        return read(self.setup[key]) if key in self.setup else default


def nothing_more(text: str) -> None:
    """The reader of a verb that stands alone."""
    if text:
        raise Unreadable(f"Nothing should follow the verb, but {quoted(text)} does.")


def game_of(text: str, games: Collection[str]) -> str:
    """The game that a record is of. A later format is refused before anything else is read."""
    found: dict[str, Line] = {}
    for line in _lines(text):
        if (header := _as_header(line)) and header[0] in ("game", "format"):
            found.setdefault(*header)
    if "format" in found and normalise(found["format"].text) != FORMAT:
        why = f"This tavern reads records of format {FORMAT}, not {quoted(found['format'].text)}."
        raise Unreadable(why, "format").on_line(found["format"].number)
    if "game" not in found:
        raise Unreadable("The record does not name its game; start it with, say, 'game: threes'.")
    with reading_line(found["game"].number):
        name = normalise(found["game"].text).replace("'", "").replace(",", "").replace(" ", "-")
        titles = {"nine-mens-morris": "morris", "captain-o-captain": "captain"}
        return one_of(titles.get(name, name), games, "a game")


def read_record(
    text: str, own_headers: Collection[str], readers: Readers, setup: Mapping[str, str]
) -> Record:
    known = (*_COMMON_HEADERS, *own_headers)
    headers: dict[str, Line] = {}
    rules, rest = [], []
    for line in _lines(text):
        key, value = _as_header(line) or ("", line)
        if key == "rule":
            rules.append(value)
        elif key not in known:
            rest.append(line)
        elif headers.setdefault(key, value) is not value:
            raise Unreadable(f"The header {key} is given twice.").on_line(line.number)
    for key in ("players", "dealer"):
        if key in known and key not in headers:
            raise _missing_header(key, rest, known)

    players = tuple(filter(None, map(_tidy, re.split("[,，、]", headers["players"].text))))
    with reading_line(headers["players"].number):
        Names(players)
    dealer = _tidy(headers["dealer"].text) if "dealer" in headers else ""
    if "dealer" in headers and (not normalise(dealer) or Names(players).get(dealer)):
        why = "The dealer needs a name that is not among the players."
        raise Unreadable(why).on_line(headers["dealer"].number)

    read_event = _EventReader([*players, dealer] if dealer else list(players), readers, known)
    events = []
    for line in rest:
        try:
            events.append(Event(line.number, *read_event(line.text)))
        except Unreadable as error:
            raise error.on_line(line.number) from None
    return Record(headers, tuple(rules), players, dealer, tuple(events), setup)


def _lines(text: str) -> Iterator[Line]:
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip().strip(INVISIBLE)
        if kept := (_COMMENT.split(line, 1)[0] if "#" in line else line).strip():
            yield Line(number, kept)


def _as_header(line: Line) -> tuple[str, Line] | None:
    if match := _HEADER.fullmatch(line.text):
        return re.sub("[_ ]", "-", match[1].lower()), Line(line.number, match[2].strip())
    return None


def _tidy(name: str) -> str:
    return " ".join(name.strip().strip(INVISIBLE).split())


def _missing_header(key: str, rest: list[Line], known: Collection[str]) -> Unreadable:
    if rest and (misspelt := _as_header(rest[0])):
        return unknown(misspelt[0], "a header of this game", known).on_line(rest[0].number)
    return Unreadable(f"The record needs a header '{key}: ...'.")


class _EventReader:
    def __init__(self, names: list[str], readers: Readers, headers: Collection[str]) -> None:
        self._names = {normalise(name): name for name in names}
        self._lengths = sorted({len(name.split()) for name in self._names}, reverse=True)
        self._readers = readers
        self._headers = headers
        self._read_once = lru_cache(4096)(self._read)  # long games repeat themselves

    def __call__(self, text: str) -> tuple[str, str, Any]:
        return self._read_once(text)

    def _read(self, text: str) -> tuple[str, str, Any]:
        """The longest name that a verb follows is meant."""
        parts = re.sub(r"(?i)\ball[ ]?in\b(?= *[0-9]+$)", "all-in", straighten(text)).split()
        verbless = None
        for length in self._lengths:
            said = normalise(" ".join(parts[:length]))
            name = self._names.get(said) or self._names.get(said.rstrip(":,"))
            if name is None or length > len(parts):
                continue
            verb = "".join(parts[length : length + 1]).lower().rstrip(":.")
            if verb in self._readers:
                return name, verb, self._readers[verb](" ".join(parts[length + 1 :]))
            verbless = verbless or (name, verb)
        raise self._diagnose(text, parts, verbless)

    def _diagnose(
        self, text: str, parts: list[str], verbless: tuple[str, str] | None
    ) -> Unreadable:
        verbs = [at for at, part in enumerate(parts) if at and part.lower() in self._readers]
        if verbless and not verbless[1]:
            return Unreadable(f"Nothing says what {verbless[0]} does.")
        if verbless and not (verbs and self._lengths[0] >= verbs[0]):
            return unknown(verbless[1], "a verb of this game", self._readers)
        if not verbs and (header := _as_header(Line(0, text))):
            return unknown(header[0], "a header of this game", self._headers)
        name = " ".join(parts[: verbs[0] if verbs else 1])
        return unknown(name, "at this table", self._names.values())
