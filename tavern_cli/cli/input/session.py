"""Who is asking, and what they may touch: the shell, or a guest such as a line of `batch`."""

import io
import math
import os
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple, TypeVar

from tavern_cli.cli.output.forms import Form
from tavern_cli.cli.output.progress import ProgressClock, ShellClock
from tavern_cli.core.clock import Clock, waiting_for_a_person
from tavern_cli.core.folders import default_house_file
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.files import as_text, open_file, read_bytes, record_as_text
from tavern_cli.core.reading.words import unquoted
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House, default_house, read_house_file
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
