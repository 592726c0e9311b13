"""Writes answers: JSON and results to stdout, errors for people to stderr."""

import contextlib
import errno
import io
import os
import sys
from typing import TextIO

from tavern_cli.core.prose import printable
from tavern_cli.core.referee.disputes import offered
from tavern_cli.core.referee.refusals import Unreadable
from tavern_cli.terminal.answers import Answer, Stream


def write(result: Answer | Stream, as_json: bool) -> int:
    """Print a result, and return its exit code: for a stream, the highest among its lines."""
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if isinstance(result, Answer):
        _write_one(result, as_json, in_full=True)
        return result.exit
    highest = 0
    for answer in result.answers:
        _write_one(answer, as_json or result.always_json, in_full=result.conversation)
        highest = max(highest, answer.exit)
    return 0 if result.conversation else highest


def give_up(error: OSError) -> int:
    """Say that the answer could not be written, and keep Python from trying again at exit."""
    with contextlib.suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    with contextlib.suppress(OSError):
        _write_line(sys.stderr, f"tavern: Cannot write the answer: {error.strerror}.")
    return Unreadable.exit


def _write_one(answer: Answer, as_json: bool, in_full: bool) -> None:
    for note in answer.notes:
        _write_line(sys.stderr, f"tavern: {printable(note)}")
    if as_json:
        _write_line(sys.stdout, answer.to_json())
    elif "error" in answer.fields:
        _write_line(sys.stderr, f"tavern: {printable(answer.headline or answer.summary)}")
    elif answer.verbatim:
        _write_line(sys.stdout, answer.verbatim.removesuffix("\n"))
    elif in_full:
        from tavern_cli.terminal.screen import show  # scripts do not wait for rich

        show(answer)
    else:
        sentences = [answer.summary, *(dispute.message for dispute in offered(answer.disputed))]
        _write_line(sys.stdout, printable(" ".join(sentences)))


def _write_line(file: TextIO | None, line: str) -> None:
    if file is not None:
        file.write(line + "\n")
        file.flush()
