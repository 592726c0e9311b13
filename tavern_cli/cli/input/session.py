"""Who is asking, what they may touch, and the house rules and clock of one request."""

import io
import math
import os
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.forms import Form
from tavern_cli.cli.output.stderr import ProgressClock, ShellClock
from tavern_cli.core.clock import Clock, waiting_for_a_person
from tavern_cli.core.folders import default_house_file
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.files import as_text, open_file, read_bytes, record_as_text
from tavern_cli.core.reading.words import unquoted
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House, default_house, read_house_file, read_rules
from tavern_cli.core.rules.rulebook import Rulebook

V = TypeVar("V")


class Session(NamedTuple):
    """Who is asking: their input, the form of answer that they want, and their limits."""

    stdin: io.BufferedIOBase | None
    guest: bool = False
    form: Form = Form.JSON
    shows_progress: bool = False
    can_ask: bool = False
    time_cap: float = math.inf
    files: bool = True

    @classmethod
    def for_shell(cls, form: Form) -> "Session":
        return cls(
            getattr(sys.stdin, "buffer", None),
            form=form,
            shows_progress=sys.stderr is not None and sys.stderr.isatty(),
            can_ask=sys.stdin is not None and sys.stdin.isatty(),
        )

    @classmethod
    def for_guest(cls, text: str | None, time_cap: float | None, files: bool) -> "Session":
        stdin = None if text is None else io.BytesIO(text.encode(errors="replace"))
        return cls(stdin, guest=True, time_cap=time_cap or math.inf, files=files)

    def new_clock(self, seconds: float) -> Clock:
        seconds = min(seconds, self.time_cap)
        if self.guest or self.form is Form.QUIET:
            return Clock(seconds)
        return ProgressClock(seconds) if self.shows_progress else ShellClock(seconds)

    @contextmanager
    def open(self, path: str) -> Iterator[io.BufferedIOBase]:
        path = unquoted(path)
        if path == "-":
            if self.stdin is None:
                raise Unreadable("There is no input for '-' to read.", "file")
            yield self.stdin
        elif not self.files:
            raise Unreadable(f"Files are not allowed here, so not {quoted(path)}.", "refused")
        elif self.guest and os.path.exists(path) and not os.path.isfile(path):
            # A pipe could hang a bot, and /dev/stdin would eat the rest of its batch.
            raise Unreadable(f"{quoted(path)} is not a plain file.", "file")
        else:
            with open_file(path) as stream:
                yield stream

    def read_bytes(self, path: str) -> bytes:
        is_typed = self.can_ask and path == "-"
        with self.open(path) as stream, waiting_for_a_person() if is_typed else nullcontext():
            return read_bytes(stream)

    def read(self, path: str) -> str:
        return as_text(self.read_bytes(path))

    def read_game(self, path: str, decode: Callable[[bytes], str] = record_as_text) -> str:
        """An empty file is more likely a failed export than a game that has not begun."""
        if not (text := decode(self.read_bytes(path))).strip():
            raise Unreadable(f"{quoted(path, 200)} is empty, so it holds no game.", "file")
        return text

    def house(self, book: Rulebook[V], path: str | None, games: Collection[str]) -> House[V]:
        """What the house file says: the one named, else TAVERN_HOUSE, else the user's own."""
        reader = self
        if path is None:
            reader = Session(None)  # the host chose this file, so a guest's limits do not apply
            named = os.environ.get("TAVERN_HOUSE")
            path = named or default_house_file()
            if not named and not os.path.exists(path):
                return default_house(book)
        try:
            return read_house_file(reader.read(path), book, games)
        except Unreadable as error:
            raise error.inside(f"House file {quoted(path, 200)}") from None


@dataclass
class Request:
    """The `obj` of a verb's context. `games` are the names that a house file may have.

    `path` is as much of the command as has been recognised.
    """

    session: Session
    games: Collection[str]
    path: str = "tavern"
    house: House[Any] | None = None
    clock: Clock = field(default_factory=Clock)

    def complete(self, answer: Answer) -> Answer:
        """The answer, with the rules that it was given under and any notes not yet given."""
        if self.clock.notes:
            answer = answer._replace(notes=(*answer.notes, *self.clock.notes))
            self.clock.notes.clear()
        return answer.with_rules(self.house) if self.house else answer

    def complete_each(self, answers: Iterator[Answer]) -> Iterator[Answer]:
        """The same for a stream, which is read only as it is written, and has no time limit."""
        while True:
            with (reading := Clock()).running():
                if (answer := next(answers, None)) is None:
                    return
            self.clock.notes += reading.notes
            yield self.complete(answer)

    def load_house(
        self, book: Rulebook[V], rules: Sequence[str] | None, house_file: str | None
    ) -> House[V]:
        house = self.session.house(book, house_file, self.games)
        return self.under(replace(house, given=read_rules(book, rules)) if rules else house)

    def under(self, house: House[V]) -> House[V]:
        """Have the answer name these house rules."""
        self.house = house
        return house

    def or_input(self, arguments: list[str] | None) -> list[str]:
        """The arguments, or the lines of standard input if they are just `-`."""
        return self.session.read("-").split("\n") if arguments == ["-"] else arguments or []
