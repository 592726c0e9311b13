"""Reads an event of a record: `NAME VERB …`."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.records import Line
from tavern_cli.core.reading.words import normalise, straighten, unknown
from tavern_cli.core.referee.refusals import Unreadable

Readers = Mapping[str, Callable[[str], Any]]
"""For each verb, what reads the rest of the line."""


class Event(NamedTuple):
    line: int
    name: str
    verb: str
    detail: Any


def nothing_more(text: str) -> None:
    """The reader of a verb that stands alone."""
    if text:
        raise Unreadable(f"Nothing should follow the verb, but {quoted(text)} does.")


class EventReader:
    """`headers` are the game's, so that a misspelt one can be named."""

    def __init__(self, names: Sequence[str], readers: Readers, headers: Collection[str]) -> None:
        self._names = {normalise(name): name for name in names}
        self._lengths = sorted({len(name.split()) for name in self._names}, reverse=True)
        self._readers = readers
        self._headers = headers

    def read(self, line: Line) -> Event:
        try:
            return self._read(line)
        except Unreadable as error:
            raise error.on_line(line.number) from None

    def _read(self, line: Line) -> Event:
        """The longest name that a verb follows is meant."""
        parts = re.sub(r"(?i)\ball[ ]?in\b(?= *[0-9]+$)", "all-in", straighten(line.text)).split()
        verbless = None
        for length in self._lengths:
            said = normalise(" ".join(parts[:length]))
            name = self._names.get(said) or self._names.get(said.rstrip(":,"))
            if name is None or length > len(parts):
                continue
            verb = "".join(parts[length : length + 1]).lower().rstrip(":.")
            if verb in self._readers:
                detail = self._readers[verb](" ".join(parts[length + 1 :]))
                return Event(line.number, name, verb, detail)
            verbless = verbless or (name, verb)
        raise self._diagnose(line, parts, verbless)

    def _diagnose(
        self, line: Line, parts: list[str], verbless: tuple[str, str] | None
    ) -> Unreadable:
        verbs = [at for at, part in enumerate(parts) if at and part.lower() in self._readers]
        if verbless and not verbless[1]:
            return Unreadable(f"Nothing says what {verbless[0]} does.")
        if verbless and not (verbs and self._lengths[0] >= verbs[0]):
            return unknown(verbless[1], "a verb of this game", self._readers)
        if not verbs and line.key:
            return unknown(line.key, "a header of this game", self._headers)
        name = " ".join(parts[: verbs[0] if verbs else 1])
        return unknown(name, "at this table", self._names.values())
