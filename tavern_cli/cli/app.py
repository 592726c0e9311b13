"""The shell's way in: run a command, print its answer, and give the exit code."""

import contextlib
from collections.abc import Sequence

from .commands.dispatch import answer, as_refusal
from .input.command_line import form_of
from .input.session import Session
from .output import writing
from .output.answers import refused


def run(words: Sequence[str]) -> int:
    form = form_of(words)
    try:
        result = answer(words, Session.for_shell(form))
        return 0 if result is None else writing.write(result, form)
    except OSError as error:
        return writing.give_up(error, form)
    except Exception as error:  # a stream is read, and a page laid out, only as it is written
        last = refused(as_refusal(error))
        with contextlib.suppress(OSError):
            writing.write(last, form)
        return last.exit
