"""Runs tavern on a pseudo-terminal, as a person would."""

import io
import os
import shlex
from contextlib import contextmanager, suppress

import pexpect
import pyte

from tests.asking import TAVERN, needs_unix


@contextmanager
def on_terminal(command, kind="xterm"):
    """Everything that reached the screen is in `logfile_read`."""
    needs_unix("pseudo-terminal")
    program, *args = [*TAVERN, *shlex.split(command)]
    env = os.environ | {"TERM": kind}
    with pexpect.spawn(program, args, env=env, encoding="utf-8", timeout=60) as screen:
        screen.logfile_read = io.StringIO()
        yield screen


def finish(screen):
    """The exit code, and all that was shown."""
    screen.expect(pexpect.EOF)
    return screen.wait(), screen.logfile_read.getvalue()


def on_screen(screen):
    """The lines that a person would see now, after all that has been drawn over."""
    with suppress(pexpect.TIMEOUT, pexpect.EOF):
        screen.expect("(?!)", timeout=0.2)
    emulator = pyte.Screen(80, 24)
    pyte.Stream(emulator).feed(screen.logfile_read.getvalue())
    return [line.rstrip() for line in emulator.display if line.strip()]


class Player:
    """Somebody at `tavern play`, who sees only what a terminal of 80 x 24 shows."""

    def __init__(self, terminal):
        self.terminal, self._fed = terminal, 0
        self.emulator = pyte.HistoryScreen(80, 24, history=1000)
        self._stream = pyte.Stream(self.emulator)
        self._wait()

    def _wait(self):
        """For the next prompt, which turns on bracketed paste, or for the end."""
        if not self.terminal.expect([r"\x1b\[\?2004h", pexpect.EOF]):
            self.terminal.expect(r"\x1b\[\?25h")
        shown = self.terminal.logfile_read.getvalue()
        self._stream.feed(shown[self._fed :])
        self._fed = len(shown)

    def types(self, line):
        self.terminal.send(f"{line}\r")
        self._wait()
        return self.screen

    @property
    def screen(self):
        return "\n".join(line.rstrip() for line in self.emulator.display).rstrip()

    @property
    def words(self):
        return " ".join(self.screen.split())

    @property
    def scrolled_off(self):
        return ["".join(line[x].data for x in range(80)) for line in self.emulator.history.top]
