"""Asks the dealer for a line at a terminal, without showing it, and seals the line."""

import re

from tavern_cli.cli.output.answers import Answer
from tavern_cli.core.clock import waiting_for_a_person
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable
from . import report
from .notation import read_secret_line
from .rules import Line, MoonRule
from .seal import seal_line

_QUESTION = "Your line (it will not show):"
_TRIES = 3


def seal_unseen(moon_rule: MoonRule) -> Answer:
    sealing = seal_line(_ask_for_line(), moon_rule)
    if sealing.seal is None:
        asked = ask_hidden("Foul. Once the others look away, type y for the reason:")
        if normalise(asked) in ("y", "yes"):
            return report.why_foul(sealing)
    return report.sealed(sealing)


def is_bare_seal(line: str, dealer: str) -> bool:
    name = re.escape(normalise(dealer))
    return bool(re.fullmatch(rf"(?:{name}:? )?seals?(?: the line)?\.?", normalise(line)))


def _ask_for_line() -> Line:
    """A typing mistake cannot be seen, so it gets another try."""
    asking = _QUESTION
    for _ in range(_TRIES - 1):
        typed = ask_hidden(asking)
        try:
            return read_secret_line(typed)
        except Unreadable as error:
            asking = f"{error.message} Try again.\n{_QUESTION}"
    return read_secret_line(ask_hidden(asking))


def ask_hidden(question: str) -> str:
    from getpass import getpass

    try:
        with waiting_for_a_person():
            return getpass(f"{question} ")
    except (EOFError, UnicodeError):
        raise Unreadable("Nothing that could be read was typed.") from None
