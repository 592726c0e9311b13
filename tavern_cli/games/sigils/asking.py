"""Asks the dealer for a line and a key at a terminal, without showing them, and seals the line."""

import re
from collections.abc import Callable
from typing import TypeVar

from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable
from tavern_cli.games.sigils import report
from tavern_cli.games.sigils.notation import read_secret_line
from tavern_cli.games.sigils.rules import MoonRule, is_legal_line
from tavern_cli.games.sigils.seal import read_key, seal_line
from tavern_cli.terminal.input.hidden import ask_hidden
from tavern_cli.terminal.output.answers import Answer

T = TypeVar("T")
_TRIES = 3


def seal_unseen(key: str | None, moon_rule: MoonRule) -> Answer:
    line = _until_read("Your line (it will not show):", read_secret_line)
    if not is_legal_line(line, moon_rule):
        asked = ask_hidden("Foul. Once the others look away, type y for the reason:")
        tell = report.why_foul if normalise(asked) in ("y", "yes") else report.sealed
        return tell(seal_line(line, key, moon_rule))
    key = key or _until_read("A key (it will not show; Enter draws one):", _read_twice)
    return report.sealed(seal_line(line, key, moon_rule))


def is_bare_seal(line: str, dealer: str) -> bool:
    name = re.escape(normalise(dealer))
    return bool(re.fullmatch(rf"(?:{name}:? )?seals?(?: the line)?\.?", normalise(line)))


def _read_twice(typed: str) -> str | None:
    if not typed.strip():
        return None
    if (key := read_key(typed)) != read_key(ask_hidden("The same key again:")):
        raise Unreadable("The two keys differ.")
    return key


def _until_read(question: str, read: Callable[[str], T]) -> T:
    """A typing mistake cannot be seen, so it gets another try."""
    asking = question
    for _ in range(_TRIES - 1):
        typed = ask_hidden(asking)
        try:
            return read(typed)
        except Unreadable as error:
            asking = f"{error.message} Try again.\n{question}"
    return read(ask_hidden(asking))
