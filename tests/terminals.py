"""Runs tavern on a pseudo-terminal, as a person would."""

import io
import os
import shlex
from contextlib import contextmanager, suppress

import pexpect
import pyte

from tests.asking import TAVERN, needs_unix


@contextmanager
def on_terminal(command):
    """Everything that reached the screen is in `logfile_read`."""
    needs_unix("pseudo-terminal")
    program, *args = [*TAVERN, *shlex.split(command)]
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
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
