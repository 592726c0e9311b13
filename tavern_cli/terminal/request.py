"""One call of a verb: its house rules, its clock, and the way to a verdict with its disputes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import typer

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.numbers import read_seconds
from tavern_cli.core.referee.disputes import Outcome, attempt, find_disputes, legality
from tavern_cli.core.referee.house import House, read_rules
from tavern_cli.core.referee.refusals import Illegal
from tavern_cli.core.referee.rulebook import Rulebook, Rules
from tavern_cli.terminal.answers import LEGAL, Answer, against_the_rules
from tavern_cli.terminal.progress import ProgressClock
from tavern_cli.terminal.session import Session

T = TypeVar("T")


class Request(typer.Context):
    rule_texts: Sequence[str] = ()
    house_path: str | None = None
    seconds: float
    house: House

    @property
    def session(self) -> Session:
        session: Session = self.obj
        return session

    @property
    def rules(self) -> Rules:
        return self.house.rules

    @cached_property
    def clock(self) -> Clock:
        kind = ProgressClock if self.session.shows_progress else Clock
        return kind(min(self.seconds, self.session.time_cap))

    def set_time_limit(self, given: str | None, default: float) -> None:
        self.seconds = default if given is None else read_seconds(given)

    def take_up(self, book: Rulebook, games: Collection[str]) -> None:
        """Find the house rules for a game."""
        self.house = self.session.house(book, self.house_path, games)
        self.adopt({})

    def adopt(self, rules: Mapping[str, str]) -> None:
        """Take on a record's own rules, which outrank the house file but not `--rule`."""
        given = read_rules(self.house.book, self.rule_texts)
        self.house = self.house.agreeing(rules).agreeing(given)

    def or_input(self, arguments: Sequence[str] | None) -> Sequence[str]:
        """The arguments, or the lines of standard input if they are just `-`."""
        return self.session.read("-").split("\n") if arguments == ["-"] else arguments or ()

    def referee(
        self,
        judge: Callable[[Rules], T],
        report: Callable[[T], Answer],
        outcome: Callable[[T], Outcome] = legality,
        report_illegal: Callable[[Illegal], Answer] = against_the_rules,
    ) -> Answer:
        """Judge under the rules in force, and say which open house rules would change that."""
        verdict = attempt(judge, self.rules)
        disputed = find_disputes(self.house, verdict, judge, outcome)
        if isinstance(verdict, Illegal):
            return replace(report_illegal(verdict), disputed=disputed)
        answer = report(verdict)
        return replace(answer, fields={**LEGAL, **answer.fields}, disputed=disputed)

    def signed(self, answer: Answer) -> Answer:
        """The answer, with the game and the house rules that it was given under."""
        if not hasattr(self, "house") or "error" in answer.fields:
            return answer
        return answer.adding(game=self.house.book.name, rules=self.rules)
