"""The time limit on long work, and the way that work tells how it is going."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tavern_cli.core.referee.refusals import OutOfReach

QUICK_SECONDS = 2.0  # what nobody asked for is left out if it takes longer


class Clock:
    """Long work calls `check` often. A terminal's clock also shows what it is told."""

    def __init__(self, seconds: float = math.inf) -> None:
        self.seconds = seconds
        self.notes: list[str] = []
        self._deadline = time.monotonic() + seconds

    def at_most(self, seconds: float) -> "Clock":
        """A clock for one part of the work, which also stops when this one does."""
        return _Part(self, seconds)

    def check(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfReach(
                f"No exact answer within {self.seconds:g} s; allow more with --time-limit.", "time"
            )

    def tell(self, doing: str, done: float | None = None) -> None:
        """Say what is being done and, if it is known, what part of it is finished."""

    def note(self, message: str) -> None:
        """Leave a remark that goes out with the answer."""
        if message not in self.notes:
            self.notes.append(message)

    @contextmanager
    def paused(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        finally:
            self._deadline += time.monotonic() - began

    def stop(self) -> None:
        """Take down whatever is on show."""


class _Part(Clock):
    def __init__(self, whole: Clock, seconds: float) -> None:
        super().__init__(seconds)
        self._whole, self.notes = whole, whole.notes

    def check(self) -> None:
        self._whole.check()
        super().check()

    def tell(self, doing: str, done: float | None = None) -> None:
        self._whole.tell(doing, done)

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._whole.paused(), super().paused():
            yield
