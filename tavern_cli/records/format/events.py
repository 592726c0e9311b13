"""Reads an event of a record, `NAME VERB …`: first as the format has it, then as people write."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar

from tavern_cli.core.clock import keep_time
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.reading.words import normalise, straighten, unknown
from tavern_cli.core.refusals import Unreadable
from tavern_cli.records.format.lines import Line, without_chat_marks

G = TypeVar("G")
T = TypeVar("T")

ABANDONED = "abandoned"
_ALL_IN = re.compile(r"(?i)\ball[ ]?in\b(?= *[0-9]+$)")
_LONGEST_PHRASE = 3


Act = Callable[[Any, str], None]
"""Plays an event, given the game's state and the name of who acts."""


class Event(NamedTuple):
    """One line of play that has been read, and not yet judged.

    `abandoned` is said by the whole table, so it has no name and no `act` of the game's own.
    """

    line: int
    name: str
    verb: str
    act: Act | None


class Verb:
    """One thing that a person can do in a game: how it is written, read and played.

    `read` takes the rest of the line, and `play` is the method of the game's state that gets the
    name and what was read. `form` shows people what to write after the verb.

    `also` has other spellings; `passes=nothing` is one that implies the rest of the line. If the
    verb is `secret`, a refusal does not quote the line. With `as_typed`, the reader gets the
    rest without its quotes and dashes made plain, which a key needs.
    """

    def __init__(
        self,
        read: Callable[[str], T],
        play: Callable[[G, str, T], None],
        form: str = "",
        *,
        also: tuple[str, ...] = (),
        secret: bool = False,
        as_typed: bool = False,
    ) -> None:
        def bind(rest: str) -> Act:
            said = read(rest)
            return lambda game, name: play(game, name, said)

        self.read: Callable[[str], Act] = bind
        self.form, self.also, self.secret, self.as_typed = form, also, secret, as_typed

    @property
    def other_spellings(self) -> list[str]:
        return [spelling.partition("=")[0] for spelling in self.also]


class Verbs(dict[str, Verb]):
    """A game's verbs. The reader, the help and the prompt's completions all come from here."""

    @cached_property
    def exactly(self) -> dict[str, tuple[str, str]]:
        return {verb: (verb, "") for verb in self}

    @cached_property
    def loosely(self) -> dict[str, tuple[str, str]]:
        """Each way to write a verb, with the verb and whatever else it says."""
        phrases = dict(self.exactly)
        for verb in self:
            for spelling in (verb, *self[verb].also):
                phrase, _, implied = spelling.partition("=")
                without_s = re.sub(r"^(\w+?)(?:(?<=ss)es|(?<=o)es|s)\b", r"\1", phrase)
                phrases = {without_s: (verb, implied), phrase: (verb, implied), **phrases}
        return phrases


def nothing_more(text: str) -> None:
    """The reader of a verb that stands alone."""
    if text:
        raise Unreadable(f"Nothing should follow the verb, but {quoted(text)} does.")


def read_antes(text: str) -> int | None:
    return read_coins(re.sub(r"(?i) coins?$", "", text), "An ante") if text else None


class _Miss(NamedTuple):
    """A failed reading. Of several, the one that understood most is reported."""

    understood: int
    refusal: Callable[[], Unreadable]


class EventReader:
    """Reads the events of one game. It is given the game's `headers` to name a misspelt one."""

    def __init__(self, names: Sequence[str], verbs: Verbs, headers: Collection[str]) -> None:
        self._names = {normalise(name): name for name in names}
        # A full stop that closed the list of players has become part of the last name.
        self._loose_names = {normalise(name).rstrip("."): name for name in names} | self._names
        self._lengths = sorted({len(name.split()) for name in self._names}, reverse=True)
        self._verbs = verbs
        self._headers = headers

    def read(self, line: Line) -> Event:
        keep_time()
        found = self._read(line, line.text, self._names, self._verbs.exactly)
        if isinstance(found, Event):
            return found
        misses = [found]
        for plainer in without_chat_marks(line.text):
            for text in dict.fromkeys([plainer, plainer.removesuffix(".")]):
                if normalise(text) == ABANDONED:
                    return Event(line.number, "", ABANDONED, None)
                found = self._read(line, text, self._loose_names, self._verbs.loosely)
                if isinstance(found, Event):
                    return found
                misses.append(found)
        raise max(reversed(misses), key=lambda miss: miss.understood).refusal().on_line(line.number)

    def _read(
        self,
        line: Line,
        text: str,
        names: Mapping[str, str],
        phrases: Mapping[str, tuple[str, str]],
    ) -> Event | _Miss:
        """Read one spelling of a line. The longest name that a verb follows is meant."""
        parts = _ALL_IN.sub("all-in", straighten(text)).split()
        verbless, longest = None, 1 if phrases is self._verbs.exactly else _LONGEST_PHRASE
        for length in self._lengths:
            said = normalise(" ".join(parts[:length]))
            name = names.get(said) or names.get(said.rstrip(":,"))
            if name is None or length > len(parts):
                continue
            for end in range(min(len(parts), length + longest), length, -1):
                if meant := phrases.get(" ".join(parts[length:end]).lower().rstrip(":.")):
                    verb, implied = meant
                    typed = (
                        [w for w in text.split() if straighten(w)]
                        if self._verbs[verb].as_typed
                        else parts
                    )
                    return self._event(line, name, verb, " ".join([implied, *typed[end:]]).strip())
            verbless = verbless or (name, "".join(parts[length : length + 1]).lower().rstrip(":."))
        return _Miss(1 if verbless else 0, partial(self._diagnose, line, parts, verbless))

    def _event(self, line: Line, name: str, verb: str, rest: str) -> Event | _Miss:
        try:
            return Event(line.number, name, verb, self._verbs[verb].read(rest))
        except Unreadable as error:
            refusal = error
        if self._verbs[verb].secret:
            why = f"What {name} {verb} cannot be read; write '{verb} {self._verbs[verb].form}'."
            refusal = Unreadable(why, refusal.code, private=refusal.message)
        return _Miss(2, lambda: refusal)

    def _diagnose(
        self, line: Line, parts: list[str], verbless: tuple[str, str] | None
    ) -> Unreadable:
        verbs = [at for at, part in enumerate(parts) if at and part.lower() in self._verbs.loosely]
        if verbless and not verbless[1]:
            return Unreadable(f"Nothing says what {verbless[0]} does.")
        if verbless and not (verbs and self._lengths[0] >= verbs[0]):
            return unknown(verbless[1], "a verb of this game", self._verbs)
        if not verbs and line.key:
            return unknown(line.key, "a header of this game", self._headers)
        if len(parts) == 1:
            return unknown(parts[0], "an event", [ABANDONED], "write a name and a verb")
        return unknown(
            " ".join(parts[: verbs[0] if verbs else 1]), "at this table", self._names.values()
        )
