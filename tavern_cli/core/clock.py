"""The time limit on long work, and the way that work tells how it is going."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .refusals import OutOfReach

_MOST_NOTES = 20
QUICK_SECONDS = 2.0  # what nobody asked for is left out if it takes longer
GRACE = 0.5  # seconds, so that an ordinary input is read under any limit
_running: ContextVar["Clock | None"] = ContextVar("clock", default=None)


def check_deadline() -> None:
    """For a loop over the input, which is not handed a clock."""
    if clock := _running.get():
        clock.check(GRACE)


def note(message: str) -> None:
    """For a reader, to say how it read something that may have been meant otherwise."""
    if clock := _running.get():
        clock.note(message)


@contextmanager
def waiting_for_a_person() -> Iterator[None]:
    """While somebody types, the time limit stands still and no progress is drawn."""
    clock = _running.get() or Clock()
    clock.stop()
    with clock.paused():
        yield
    clock.stop()


class Clock:
    """A time limit, which also collects the notes for an answer.

    Long work calls `check` often. A terminal's clock also shows what it is told. `is_chosen`
    says that the user gave the limit, and so is ready to wait that long for an unlikely proof.
    """

    def __init__(self, seconds: float = math.inf) -> None:
        self.seconds, self.is_chosen = seconds, seconds < math.inf
        self.notes: list[str] = []
        self._deadline = time.monotonic() + seconds

    def at_most(self, seconds: float) -> "Clock":
        """A clock for one part of the work, which also stops when this one does."""
        return _Part(self, seconds)

    def restart(self) -> None:
        """Allow the whole time again, and take down whatever is on show."""
        self.stop()
        self._deadline = time.monotonic() + self.seconds

    def limit_to(self, seconds: float) -> None:
        if seconds < self.seconds:
            self.seconds, self._deadline = seconds, min(self._deadline, time.monotonic() + seconds)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Make this the clock that `check_deadline` and `note` go to, and stop it afterwards."""
        token = _running.set(self)
        try:
            yield
        finally:
            _running.reset(token)
            self.stop()

    def check(self, grace: float = 0) -> None:
        if time.monotonic() > self._deadline + grace:
            why = f"No exact answer within {self.seconds:g} s; allow more with --time-limit."
            raise OutOfReach(why, "time")

    def tell(self, doing: str, done: float | None = None) -> None:
        """Say what is being done and, if it is known, what part of it is finished."""

    def announce(self, message: str) -> None:
        """Say at once, to whoever is waiting, what they are waiting for."""

    def note(self, message: str) -> None:
        """Leave a remark that goes out with the answer."""
        if message not in self.notes and len(self.notes) < _MOST_NOTES:
            self.notes.append(message)

    @contextmanager
    def paused(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        finally:
            self._deadline += time.monotonic() - began

    def stop(self) -> None:
        """Take down whatever is on show. Any further work must prove slow again to be shown."""


class _Part(Clock):
    def __init__(self, whole: Clock, seconds: float) -> None:
        super().__init__(seconds)
        self._whole, self.notes, self.is_chosen = whole, whole.notes, whole.is_chosen

    def check(self, grace: float = 0) -> None:
        self._whole.check(grace)
        super().check(grace)

    def tell(self, doing: str, done: float | None = None) -> None:
        self._whole.tell(doing, done)

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._whole.paused(), super().paused():
            yield
