"""What a command returns. JSON and the page for people both come from it."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from tavern_cli.core.money.ratios import ratio_fields
from tavern_cli.core.prose import count, printable
from tavern_cli.core.referee.disputes import Dispute
from tavern_cli.core.referee.refusals import Illegal, Refusal, Source, Unreadable, Violation
from tavern_cli.terminal.page import Page

GROUNDS: Mapping[Source, str] = {
    "sheet": "by the sheet",
    "ruling": "by a ruling",
    "house-rule": "by a house rule",
}
LEGAL: Mapping[str, object] = {"valid": True, "violations": []}
QUICK_SECONDS = 2.0  # odds that nobody asked for are left out if they take longer


@dataclass(frozen=True)
class Answer:
    """`explain` lays out what people see below the summary, and runs only for them."""

    summary: str
    fields: Mapping[str, object] = field(default_factory=dict)
    explain: Callable[[Page], None] | None = None
    exit: int = 0
    disputed: tuple[Dispute, ...] | None = None
    notes: tuple[str, ...] = ()

    def adding(self, **fields: object) -> "Answer":
        return replace(self, fields={**self.fields, **fields})

    def as_dict(self) -> dict[str, object]:
        data = {"summary": printable(self.summary), **self.fields}
        if self.disputed is not None:
            data["disputed"] = [vars(d) | {"message": printable(d.message)} for d in self.disputed]
        if self.notes:
            data["notes"] = [printable(note) for note in self.notes]
        return data

    def to_json(self) -> str:
        return _ENCODER.encode(self.as_dict())

    def lay_out(self, page: Page) -> None:
        page.say(self.summary, "bold red" if self.exit else "bold")
        for dispute in self.disputed or ():
            page.say(dispute.message, "yellow")
        if self.explain:
            page.gap()
            self.explain(page)


@dataclass(frozen=True)
class Stream:
    """One answer for each line of input, made as the lines arrive."""

    answers: Iterator[Answer]
    always_json: bool = False

    def gathered(self) -> Answer:
        """All of it as one answer, for a caller that gets exactly one."""
        answers = list(self.answers)
        if not answers:
            raise Unreadable("The input has no lines.")
        if len(answers) == 1:
            return answers[0]
        legal = sum(answer.exit == 0 for answer in answers)
        each = [answer.as_dict() | {"exit": answer.exit} for answer in answers]
        return Answer(
            f"Legal: {legal:,} of {count(len(answers), 'line')}.",
            {"valid": legal == len(answers), "answers": each},
            exit=max(answer.exit for answer in answers),
        )


def refused(refusal: Refusal) -> Answer:
    if isinstance(refusal, Illegal):
        return against_the_rules(refusal)
    error: dict[str, object] = {"code": refusal.code, "message": printable(refusal.message)}
    if isinstance(refusal, Unreadable) and refusal.line is not None:
        error["line"] = refusal.line
    return Answer(refusal.message, {"error": error}, exit=refusal.exit)


def against_the_rules(
    refusal: Illegal, explain: Callable[[Page], None] | None = None, verdict: str = "Illegal"
) -> Answer:
    first, *others = refusal.violations

    def explain_all(page: Page) -> None:
        for other in others:
            page.say(f"Also, {GROUNDS[other.source]}: {other.message}")
        if explain:
            page.gap()
            explain(page)

    where = (
        f" at step {first.step}" if first.step else f" at line {first.line}" if first.line else ""
    )
    return Answer(
        f"{verdict}{where}, {GROUNDS[first.source]}: {first.message}",
        {"valid": False, "violations": [_violation_fields(v) for v in refusal.violations]},
        explain_all,
        exit=refusal.exit,
    )


def _violation_fields(violation: Violation) -> dict[str, object]:
    known = {name: value for name, value in vars(violation).items() if value is not None}
    return known | {"message": printable(violation.message)}


def _encode(value: object) -> object:
    if isinstance(value, Fraction):
        return ratio_fields(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


# Escaping all but ASCII makes a line safe in any encoding, and on any terminal.
_ENCODER = json.JSONEncoder(default=_encode, allow_nan=False)
