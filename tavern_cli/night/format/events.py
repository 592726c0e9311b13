"""Reads an event of a record, `NAME VERB …`: first as the format has it, then as people write."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from copy import copy
from difflib import get_close_matches
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar

from tavern_cli.core.clock import check_deadline
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.reading.words import normalise, straighten, unknown, words
from tavern_cli.core.refusals import Unreadable, reading_line
from tavern_cli.night.format.claims import RESULT, Claim, read_result, read_wins
from tavern_cli.night.format.lines import Line, read_line, without_chat_marks
from tavern_cli.night.format.people import person
from tavern_cli.night.format.spellings import tenses, without_idle_words, without_remark

G = TypeVar("G")
T = TypeVar("T")

ABANDONED = "abandoned"
_ALL_IN = re.compile(r"(?i)\ball[ ]?in\b(?= *[0-9]+$)")
_LONGEST_PHRASE = 6
_ABANDONING = (ABANDONED, "the table abandons the game")
_BETWEEN_DEEDS = re.compile(r"(?i); |,? and ")
_MOST_DEEDS = 3

Phrases = dict[str, tuple[str, str]]
"""Each way to write a verb, with the verb and whatever else it says."""


Act = Callable[[Any, str], None]
"""Plays an event, given the game's state and the name of who acts."""


class Event(NamedTuple):
    """One line of play that has been read, and not yet judged.

    `abandoned` is said by the whole table, so it has no name and no `act` of the game's own. Any
    other event without a name is by whoever alone could do it.
    """

    line: int
    name: str
    verb: str
    act: Act | None
    rest: str = ""
    """What followed the verb."""


class Verb:
    """One thing that a person can do in a game: how it is written, read and played.

    `read` takes the rest of the line, and `play` is the method of the game's state that gets the
    name and what was read. `form` shows people what to write after the verb.

    `also` has other spellings; `keeps all=nothing` is one that implies the rest of the line, and
    `=` lets the verb be left out. `as_told` has more, which no help lists. If the verb is `secret`,
    a refusal does not quote the line. With `as_typed`, the reader gets the rest without its
    quotes and dashes made plain, which a key needs.
    """

    def __init__(
        self,
        read: Callable[[str], T],
        play: Callable[[G, str, T], None],
        form: str = "",
        *,
        also: tuple[str, ...] = (),
        as_told: tuple[str, ...] = (),
        secret: bool = False,
        as_typed: bool = False,
    ) -> None:
        def bind(rest: str) -> Act:
            said = read(rest)
            return lambda game, name: play(game, name, said)

        self.read: Callable[[str], Act] = bind
        self.form, self.also, self.as_told = form, also, as_told
        self.secret, self.as_typed = secret, as_typed

    @property
    def other_spellings(self) -> list[str]:
        return [spelling.partition("=")[0] for spelling in self.also if spelling != "="]


class Verbs(dict[str, Verb]):
    """A game's verbs. The reader, the help and the prompt's completions all come from here."""

    @cached_property
    def exactly(self) -> Phrases:
        return {verb: (verb, "") for verb in self}

    @cached_property
    def loosely(self) -> Phrases:
        phrases = dict(self.exactly)
        for verb in self:
            for spelling in (verb, *self[verb].also, *self[verb].as_told):
                phrase, _, implied = spelling.partition("=")
                phrases = dict.fromkeys(tenses(phrase), (verb, implied)) | phrases
        return phrases

    @cached_property
    def unread(self) -> "Verbs":
        """The same spellings, with anything at all after them."""
        twins = {word: copy(verb) for word, verb in self.items()}
        for verb in twins.values():
            verb.read = lambda rest: lambda game, name: None
        return Verbs(twins)

    @cached_property
    def has_secrets(self) -> bool:
        return any(verb.secret for verb in self.values())


def nothing_more(text: str) -> None:
    """The reader of a verb that stands alone."""
    if text:
        raise Unreadable(f"Nothing should follow the verb, but {quoted(text)} does.")


def read_antes(text: str) -> int | None:
    return read_coins(text, "An ante") if text else None


class _Miss(NamedTuple):
    """A failed reading. Of several, the one that understood most is reported."""

    understood: int
    refusal: Callable[[], Unreadable]


class EventReader:
    """Reads the events of one game. It is given the game's `headers` to name a misspelt one."""

    def __init__(
        self, names: Sequence[str], verbs: Verbs, headers: Collection[str], dealer: str = ""
    ) -> None:
        self._names = {normalise(name): name for name in names if name}
        # A full stop that closed the list of players has become part of the last name.
        self._loose_names = {n.rstrip("."): name for n, name in self._names.items()} | self._names
        self._lengths = sorted({len(name.split()) for name in self._names}, reverse=True)
        self._verbs, self._headers, self._dealer = verbs, headers, dealer

    def read(self, line: Line) -> Sequence[Event | Claim]:
        """What a line says, which is several events if it joins them with `and`."""
        check_deadline()
        found = self._read(line, line.text, self._names, self._verbs.exactly)
        if isinstance(found, Event):
            return [found]
        misses = [found]
        texts = [
            t for plain in without_chat_marks(line.text) for t in (plain, plain.removesuffix("."))
        ]
        for text in dict.fromkeys(texts):
            if normalise(text) in _ABANDONING:
                return [Event(line.number, "", ABANDONED, None)]
            found = self._read(line, text, self._loose_names, self._verbs.loosely)
            if isinstance(found, Event):
                return [found]
            misses.append(found)
        with reading_line(line.number):
            if line.key == RESULT:
                return [read_result(line.number, line.value, self._names)]
            for text in dict.fromkeys(texts[1::2]):
                if events := self._read_freely(line, without_remark(text), misses):
                    return events
            if claim := read_wins(line.number, texts[-1], self._names, self._dealer):
                return [claim]
        raise max(reversed(misses), key=lambda miss: miss.understood).refusal().on_line(line.number)

    def said(self, line: Line) -> tuple[str, str, str] | None:
        """The name, the verb and the rest of a line that may not be complete."""
        reader = copy(self)
        reader._verbs = self._verbs.unread
        with suppress(Unreadable):
            if isinstance(event := reader.read(line)[0], Event) and event.act:
                return event.name, event.verb, event.rest
        return None

    def can_read(self, text: str) -> bool:
        with suppress(Unreadable):
            return bool(self.read(read_line(0, text)))
        return False

    def _read(
        self, line: Line, text: str, names: Mapping[str, str], phrases: Phrases
    ) -> Event | _Miss:
        """Read one spelling of a line. The longest name that a verb follows is meant."""
        parts, verbless = _parts(text), None
        for length in self._lengths:
            said = normalise(" ".join(parts[:length]))
            name = names.get(said) or names.get(said.rstrip(":,"))
            if name is None or length > len(parts):
                continue
            if found := self._deed(line, text, parts, length, name, phrases):
                return found
            verbless = verbless or (name, "".join(parts[length : length + 1]).lower().rstrip(":."))
        return _Miss(1 if verbless else 0, partial(self._diagnose, line, parts, verbless))

    def _deed(
        self, line: Line, text: str, parts: list[str], start: int, name: str, phrases: Phrases
    ) -> Event | _Miss | None:
        """Read the verb at one place, and all that follows it. None if there is no verb."""
        is_exact = phrases is self._verbs.exactly
        for end in range(min(len(parts), start + (1 if is_exact else _LONGEST_PHRASE)), start, -1):
            if meant := phrases.get(" ".join(parts[start:end]).lower().rstrip(":.")):
                verb, implied = meant
                if self._verbs[verb].as_typed:
                    parts = [word for word in text.split() if straighten(word)]
                return self._event(line, name, verb, " ".join([implied, *parts[end:]]).strip())
        return None

    def _read_freely(self, line: Line, text: str, misses: list[_Miss]) -> list[Event]:
        """Read deeds whose name is short or left out. A later one goes on with the last name."""
        for deeds in dict.fromkeys([(text,), (*_BETWEEN_DEEDS.split(text, _MOST_DEEDS),)]):
            events: list[Event] = []
            for deed in deeds:
                found = self._read(line, deed, self._loose_names, self._verbs.loosely)
                if isinstance(found, _Miss) and found.understood < 2:
                    found = self._short(line, deed, events[-1].name if events else "") or found
                if isinstance(found, _Miss):
                    misses += [found] * (found.understood > max(m.understood for m in misses))
                    break
                events.append(found)
            else:
                return events
        return []

    def _short(self, line: Line, text: str, name: str) -> Event | _Miss | None:
        parts, phrases = _parts(text), self._verbs.loosely
        starts = [(0, name)]
        for length in dict.fromkeys([*self._lengths, 1]):
            if length < len(parts) and (short := person(" ".join(parts[:length]), self._names)):
                starts.insert(-1, (length, short))
        for start, doer in starts:
            if found := self._deed(line, text, parts, start, doer, phrases):
                return found
        for start, doer in starts if "" in phrases else ():
            found = self._event(line, doer, phrases[""][0], " ".join(parts[start:]))
            if isinstance(found, Event):
                return found
        return None

    def _event(self, line: Line, name: str, verb: str, rest: str) -> Event | _Miss:
        meant, refusals = self._verbs[verb], []
        for text in [rest] if meant.as_typed else without_idle_words(rest):
            try:
                return Event(line.number, name, verb, meant.read(text), text)
            except Unreadable as error:
                refusals.append(error)
        refusal = refusals[0]
        # A long rest after an open verb is most often a hand or a line, under the wrong verb.
        if meant.secret or (self._verbs.has_secrets and len(words(rest)) > 4):
            why = f"What {name or 'somebody'} {verb} cannot be read; write '{verb} {meant.form}'."
            refusal = Unreadable(why, refusal.code, private=refusal.message)
        return _Miss(2, lambda: refusal)

    def _diagnose(
        self, line: Line, parts: list[str], verbless: tuple[str, str] | None
    ) -> Unreadable:
        verbs = [at for at, part in enumerate(parts) if at and part.lower() in self._verbs.loosely]
        if verbless and not verbless[1]:
            return Unreadable(f"Nothing says what {verbless[0]} does.")
        if verbless and not (verbs and self._lengths[0] >= verbs[0]):
            refusal = unknown(verbless[1], "a verb of this game", self._verbs)
        elif not verbs and line.key:
            return unknown(line.key, "a header of this game", self._headers)
        elif len(parts) == 1:
            refusal = unknown(parts[0], "an event", [ABANDONED], "write a name and a verb")
        else:
            written = " ".join(parts[: verbs[0] if verbs else 1])
            refusal = unknown(written, "at this table", self._names.values())
        word = verbless[1] if verbless else "".join(parts[:1]).lower()
        is_a_slip = get_close_matches(word[:40], [*self._verbs, *self._names, ABANDONED], 1, 0.7)
        if verbs or is_a_slip or not self._verbs.has_secrets:
            return refusal
        # With no verb at all, what stands there may well be a secret.
        why = f"A line needs a name and then a verb: {listed(self._verbs, 'or')}."
        return Unreadable(why, refusal.code)


def _parts(text: str) -> list[str]:
    return _ALL_IN.sub("all-in", straighten(text)).split()
