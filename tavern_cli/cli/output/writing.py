"""Writes answers: JSON and results to stdout, errors for people to stderr."""

import contextlib
import errno
import io
import os
import sys
from typing import TextIO

from tavern_cli.core.prose import printable
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.disputes import offered
from .answers import Answer, Stream
from .forms import Form
from .stderr import one_line, wrapped


def write(result: Answer | Stream, form: Form) -> int:
    """Print a result, and return its exit code: for a stream, the highest among its lines."""
    if form is not Form.QUIET:
        _prepare_stdout()
    if isinstance(result, Answer):
        _write_one(result, form)
        return result.exit
    if result.always_json and form <= Form.FULL:
        form = Form.JSON
    highest = 0
    for answer in result.answers:
        _write_one(answer, form, by_line=not result.conversation)
        highest = max(highest, answer.exit)
    return 0 if result.conversation else highest


def _prepare_stdout() -> None:
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def give_up(error: OSError, form: Form) -> int:
    """Say that the answer could not be written, and keep Python from trying again at exit."""
    with contextlib.suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Windows has no SIGPIPE. There `| more` ends with one of these, which is no news to anyone.
    if error.errno not in (errno.EPIPE, errno.EINVAL):
        with contextlib.suppress(OSError):
            _remark(f"Cannot write the answer: {error.strerror}.", form)
    return Unreadable.exit


def _write_one(answer: Answer, form: Form, by_line: bool = False) -> None:
    """`by_line` is for a stream whose answers should line up with its input."""
    if form is Form.QUIET:
        return
    for note in answer.notes:
        _remark(note, form)
    if form is Form.JSON:
        _write_line(sys.stdout, answer.to_json())
    elif "error" in answer.fields and not (by_line and form is Form.BRIEF):
        _remark(answer.summary if form is Form.BRIEF else answer.headline or answer.summary, form)
    elif form is Form.BRIEF:
        if answer.must_be_seen:
            _remark(answer.must_be_seen, form)
        _write_line(sys.stdout, printable(answer.summary))
    elif answer.verbatim:
        _write_line(sys.stdout, answer.verbatim.removesuffix("\n"))
    elif by_line and form is Form.PAGE:
        sentences = [answer.summary, *(dispute.message for dispute in offered(answer.disputed))]
        _write_line(sys.stdout, printable(" ".join(sentences)))
    else:
        from .screen import show  # scripts do not wait for rich

        show(answer, full=form is Form.FULL)


def _remark(message: str, form: Form) -> None:
    if form is not Form.QUIET:
        lines = [one_line(message)] if form > Form.FULL else wrapped(message)
        _write_line(sys.stderr, "\n".join(lines))


def _write_line(file: TextIO | None, line: str) -> None:
    if file is not None:
        file.write(line + "\n")
        file.flush()
