"""The three ways in which a request can fail: unreadable, illegal, out of reach."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self


class Source(StrEnum):
    """Whose rule it is."""

    SHEET = "sheet"
    RULING = "ruling"
    HOUSE_RULE = "house-rule"


@dataclass(frozen=True)
class Violation:
    """One broken rule, and whose rule it is.

    The message may be read out at the table. What it cannot say of a record's line without giving
    a secret away goes in `private`, which is shown only beside that line.
    """

    code: str
    message: str
    source: Source = Source.SHEET
    step: int | None = None
    line: int | None = None
    private: str = ""

    def in_secret(self, message: str) -> "Violation":
        return replace(self, message=message, private=self.message)


class Refusal(Exception):
    """Any request that gets no ordinary answer. `exit` is the program's exit code for it."""

    exit: int

    def __init__(self, reason: str, code: str) -> None:
        super().__init__(reason, code)
        self.reason, self.code = reason, code

    @property
    def message(self) -> str:
        """The reason, with whatever is known of where it arose."""
        return self.reason

    def __str__(self) -> str:
        return self.message


class Unreadable(Refusal):
    """Input that cannot be used: wrong usage, an unknown word, a missing file, a passed limit.

    `private` is as in a `Violation`. `within` names what was being read, outermost first, and
    `file` is given to scripts where there were several.
    """

    exit = 2

    def __init__(self, reason: str, code: str = "input", private: str = "") -> None:
        super().__init__(reason, code)
        self.private = private
        self.line: int | None = None
        self.within: tuple[str, ...] = ()
        self.file: str | None = None

    @property
    def message(self) -> str:
        line = [] if self.line is None else [f"Line {self.line}"]
        return ": ".join([*self.within, *line, self.reason])

    def on_line(self, line: int) -> Self:
        """The same refusal with a line number, unless it already has one."""
        placed = copy(self)
        placed.line = line if self.line is None else self.line
        return placed

    def inside(self, what: str, file: str | None = None) -> Self:
        """The same refusal, as part of reading something larger, such as a file."""
        placed = copy(self)
        placed.within, placed.file = (what, *self.within) if what else self.within, file
        return placed


class OutOfReach(Refusal):
    """A question that has no proof within the time or size allowed."""

    exit = 3


class NoSolver(OutOfReach):
    """A question for a solver that is not built for this machine."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "no-solver")


class Illegal(Refusal):
    """Input that breaks a rule of the game. `before` is the last legal state, if there was one."""

    exit = 1

    def __init__(self, *violations: Violation, before: object = None) -> None:
        super().__init__(violations[0].message, violations[0].code)
        self.violations = violations
        self.before = before

    def at(self, before: object, *, step: int | None = None, line: int | None = None) -> "Illegal":
        placed = (replace(each, step=step, line=line or each.line) for each in self.violations)
        return Illegal(*placed, before=before)


def usage(reason: str) -> Unreadable:
    """The refusal of a command that is put together wrongly."""
    return Unreadable(reason, "usage")


def illegal(code: str, message: str, source: Source = Source.SHEET) -> Illegal:
    return Illegal(Violation(code, message, source))


def forbid(violations: Iterable[Violation]) -> None:
    """Refuse a position that breaks any rule, listing each code once."""
    by_code: dict[str, Violation] = {}
    for violation in violations:
        by_code.setdefault(violation.code, violation)
    if by_code:
        raise Illegal(*by_code.values())


@contextmanager
def reading_line(line: int) -> Iterator[None]:
    """Add the line number to whatever turns out to be unreadable."""
    try:
        yield
    except Unreadable as error:
        raise error.on_line(line) from None
