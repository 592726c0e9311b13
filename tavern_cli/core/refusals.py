"""The three ways in which a request can fail: unreadable, illegal, out of reach."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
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
    exit: int

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.message = message
        self.code = code


class Unreadable(Refusal):
    """Wrong usage, an unknown word, a missing file, or input past a limit.

    `private` is as in a `Violation`. `file` is set only where there are several.
    """

    exit = 2

    def __init__(
        self, message: str, code: str = "input", line: int | None = None, private: str = ""
    ) -> None:
        super().__init__(message, code)
        self.line, self.private = line, private
        self.file: str | None = None

    def on_line(self, line: int) -> Self:
        if self.line is None:
            self.line, self.message = line, f"Line {line}: {self.message}"
        return self

    def __str__(self) -> str:
        return self.message


class OutOfReach(Refusal):
    """No proof within the time or size allowed."""

    exit = 3


class Illegal(Refusal):
    """Readable, but against the rules. `before` is the last legal state, if there was one."""

    exit = 1

    def __init__(self, *violations: Violation, before: object = None) -> None:
        super().__init__(violations[0].message, violations[0].code)
        self.violations = violations
        self.before = before

    def at(self, before: object, *, step: int | None = None, line: int | None = None) -> "Illegal":
        return Illegal(
            *(replace(v, step=step, line=line or v.line) for v in self.violations), before=before
        )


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
