"""What goes to standard error: errors, notes, and progress once the work has proved slow."""

import re
import shutil
import sys
import textwrap
import time
from typing import TYPE_CHECKING

from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import printable
from .page import NARROWEST, WIDEST

_UNBROKEN = "\0"  # cannot be in printable text


def one_line(message: str) -> str:
    return f"tavern: {printable(message)}"


def wrapped(message: str, width: int | None = None) -> list[str]:
    """Broken between words, but not inside a `command`, which people copy."""
    width = width or max(NARROWEST, min(shutil.get_terminal_size().columns, WIDEST))

    def kept_whole(command: re.Match[str]) -> str:
        return command[0].replace(" ", _UNBROKEN) if len(command[0]) < width else command[0]

    text = re.sub("`[^`]*`", kept_whole, one_line(message))
    lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    return [line.replace(_UNBROKEN, " ") for line in lines]


if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE = 0.5  # seconds before anything is shown


class ShellClock(Clock):
    """A clock that writes what it announces to standard error."""

    def announce(self, message: str) -> None:
        if sys.stderr is not None:
            print(*wrapped(message), sep="\n", file=sys.stderr, flush=True)


class ProgressClock(ShellClock):
    """A clock that also draws a progress bar, once the work has proved slow."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self._began = time.monotonic()
        self._display: Progress | None = None
        self._last_said = ""

    def check(self, grace: float = 0) -> None:
        super().check(grace)
        if self._display is None:
            self.tell("Working")

    def tell(self, doing: str, done: float | None = None) -> None:
        if time.monotonic() - self._began < PATIENCE:
            return
        display = self._display = self._display or _start_display()
        display.update(display.task_ids[0], description=doing, completed=done or 0)
        display.tasks[0].total = None if done is None else 1
        # A dumb terminal cannot redraw, so it gets each new stage as a line.
        stage = doing.partition(":")[0]
        if not display.console.is_interactive and stage != self._last_said:
            self._last_said = stage
            display.console.print(doing)

    def stop(self) -> None:
        if self._display:
            self._display.stop()
        self._display, self._began = None, time.monotonic()


def _start_display() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True, markup=False, highlight=False)
    display = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=16),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
        disable=not console.is_interactive,
    )
    display.add_task("", total=None)
    display.start()
    return display
