"""What a command returns. JSON and the page for people both come from it."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from tavern_cli.core.clock import GRACE, Clock
from tavern_cli.core.money.ratios import ratio_fields
from tavern_cli.core.prose import count, listed, printable
from tavern_cli.core.refusals import Illegal, Refusal, Source, Unreadable, Violation
from tavern_cli.core.rules.disputes import Dispute, Gist, attempt, find_disputes, legality, offered
from tavern_cli.core.rules.house import House
from .page import Page

T = TypeVar("T")
V = TypeVar("V")
Explain = Callable[[Page], None]
GROUNDS: Mapping[Source, str] = {
    Source.SHEET: "by the rule sheet",
    Source.RULING: "by a ruling",
    Source.HOUSE_RULE: "by a house rule",
}
LEGAL: Mapping[str, object] = {"valid": True, "violations": []}


def no_more(_: Page) -> None:
    """The page of an answer that is all in its summary."""


class Answer(NamedTuple):
    """What a command has to say: a summary, fields for scripts, and a page for people.

    `explain` lays out what people see below the summary, and runs only for them.

    People see a `headline` in place of the summary, and `verbatim` in place of the whole page.
    A `short` page has only the headline and what `explain` says. `prices` are sentences on
    what acting is worth now, which even the live table's few lines have. `must_be_seen` would
    be lost for good with the page, so `--brief` gives it as a note.
    """

    summary: str
    fields: Mapping[str, object] = {}
    explain: Explain = no_more
    exit: int = 0
    disputed: tuple[Dispute, ...] | None = None
    notes: tuple[str, ...] = ()
    headline: str = ""
    verbatim: str = ""
    short: bool = False
    prices: Sequence[str] = ()
    must_be_seen: str = ""

    def adding(self, **fields: object) -> "Answer":
        return self._replace(fields={**self.fields, **fields})

    def with_rules(self, house: House[Any]) -> "Answer":
        """With the game, and the house rules that the answer was given under."""
        if "error" in self.fields:
            return self
        return self.adding(game=house.book.name, rules=house.rules)

    def as_dict(self) -> dict[str, object]:
        data = {"summary": printable(self.summary), **self.fields}
        if self.disputed is not None:
            data["disputed"] = [_dispute_fields(dispute) for dispute in self.disputed]
        if self.notes:
            data["notes"] = [printable(note) for note in self.notes]
        return data

    def to_json(self) -> str:
        return _ENCODER.encode(self.as_dict())

    def lay_out(self, page: Page) -> None:
        page.say(self.headline or self.summary, "bold red" if self.exit else "bold")
        self.below_the_headline(page)

    def below_the_headline(self, page: Page) -> None:
        if not self.short:
            say_disputes(page, self.disputed)
            page.gap()
        self.explain(page)


class Stream(NamedTuple):
    """One answer for each line of input, made as the lines arrive.

    In a `conversation`, people get whole pages, and a refused line does not count at the end.
    """

    answers: Iterator[Answer]
    always_json: bool = False
    conversation: bool = False

    def gathered(self, clock: Clock) -> Answer:
        """All of it as one answer, for a caller that gets exactly one."""
        answers = []
        for answer in self.answers:
            clock.check(GRACE)
            answers.append(answer)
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


def say_disputes(page: Page, disputes: Iterable[Dispute] | None) -> None:
    told = offered(disputes)
    if len(told) < 2 or page.has_room_for("each dispute"):
        for dispute in told:
            page.say(dispute.message, "yellow")
    else:
        rules = listed((dispute.name for dispute in told), "or")
        page.say(f"But it would be otherwise with --rule {rules}.", "yellow")


def refused(refusal: Refusal) -> Answer:
    if isinstance(refusal, Illegal):
        return against_the_rules(refusal)
    error: dict[str, object] = {"code": refusal.code, "message": printable(refusal.message)}
    if isinstance(refusal, Unreadable) and refusal.line is not None:
        error["line"] = refusal.line
    if isinstance(refusal, Unreadable) and refusal.file is not None:
        error["file"] = refusal.file
    answer = Answer(refusal.message, {"error": error}, exit=refusal.exit)
    if isinstance(refusal, Unreadable) and refusal.private:
        error["detail"] = printable(refusal.private)
        return answer._replace(headline=f"{refusal.message} {refusal.private}")
    return answer


def against_the_rules(
    refusal: Illegal, explain: Explain = no_more, verdict: str = "Illegal", file: str = ""
) -> Answer:
    first, *others = refusal.violations

    def explain_all(page: Page) -> None:
        for other in others:
            page.say(f"Also, {GROUNDS[other.source]}: {other.message}")
        for violation in refusal.violations:
            if violation.private:
                page.say(violation.private)
        page.gap()
        explain(page)

    where = f" at step {first.step}" if first.step else f" at line {first.line}" * bool(first.line)
    where, in_file = (f"{where} of {file}", {"file": file}) if file else (where, {})
    summary = f"{verdict}{where}, {GROUNDS[first.source]}: {first.message}"
    violations = [_violation_fields(each) | in_file for each in refusal.violations]
    return Answer(summary, {"valid": False, "violations": violations}, explain_all, refusal.exit)


def referee(
    house: House[V],
    judge: Callable[[V], T],
    report: Callable[[T], Answer],
    gist: Callable[[T], Gist] = legality,
    report_illegal: Callable[[Illegal], Answer] = against_the_rules,
    at_issue: Callable[[T], Collection[str]] | None = None,
) -> Answer:
    """Judge under the rules in force, and say which open house rules would change that.

    `at_issue` names the only rules that could, which spares judging under the others.
    """
    verdict = attempt(judge, house.variant)
    rules = at_issue(verdict) if at_issue and not isinstance(verdict, Illegal) else house.rules
    disputed = find_disputes(house, verdict, judge, gist, rules) if rules else ()
    if isinstance(verdict, Illegal):
        return report_illegal(verdict)._replace(disputed=disputed)
    answer = report(verdict)
    return answer._replace(fields={**LEGAL, **answer.fields}, disputed=disputed)


def _violation_fields(violation: Violation) -> dict[str, object]:
    fields: dict[str, object] = {"code": violation.code, "message": printable(violation.message)}
    fields |= {"source": violation.source, "step": violation.step, "line": violation.line}
    return {name: value for name, value in fields.items() if value is not None}


def _dispute_fields(dispute: Dispute) -> dict[str, str]:
    message = printable(dispute.message)
    return {"rule": dispute.rule.name, "value": dispute.value, "message": message}


def _encode(value: object) -> object:
    if isinstance(value, Fraction):
        return ratio_fields(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


# Escaping all but ASCII makes a line safe in any encoding, and on any terminal.
_ENCODER = json.JSONEncoder(default=_encode, allow_nan=False)
