"""One call of a verb: who asks, and the house rules and the clock that the verb takes up."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import typer

from tavern_cli.cli.input.session import Session
from tavern_cli.cli.output.answers import Answer
from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.house import House, read_rules
from tavern_cli.core.rules.rulebook import Rulebook

V = TypeVar("V")


@dataclass
class Request:
    """The `obj` of a verb's context. `games` are the names that a house file may have.

    `path` is as much of the command as has been recognised.
    """

    session: Session
    games: Collection[str]
    path: str = "tavern"
    house: House[Any] | None = None
    clock: Clock = field(default_factory=Clock)

    def complete(self, answer: Answer) -> Answer:
        """The answer, with the rules that it was given under and any notes not yet given."""
        if self.clock.notes:
            answer = replace(answer, notes=(*answer.notes, *self.clock.notes))
            self.clock.notes.clear()
        return answer.with_rules(self.house) if self.house else answer

    def complete_each(self, answers: Iterator[Answer]) -> Iterator[Answer]:
        """The same for a stream, which is read only as it is written, and has no time limit."""
        while True:
            with (reading := Clock()).running():
                if (answer := next(answers, None)) is None:
                    return
            yield self.complete(replace(answer, notes=(*answer.notes, *reading.notes)))


def request_of(ctx: typer.Context) -> Request:
    request: Request = ctx.obj
    return request


def session_of(ctx: typer.Context) -> Session:
    return request_of(ctx).session


def load_house(
    ctx: typer.Context, book: Rulebook[V], rules: Sequence[str] | None, house_file: str | None
) -> House[V]:
    """The house rules in force, from `--rule` and the house file. The answer will name them."""
    request = request_of(ctx)
    house = request.session.house(book, house_file, request.games)
    request.house = replace(house, given=read_rules(book, rules)) if rules else house
    return request.house


def answer_under(ctx: typer.Context, house: House[V]) -> House[V]:
    """Have the answer name these house rules, once a file has brought its own."""
    request_of(ctx).house = house
    return house


def start_clock(ctx: typer.Context, seconds: float) -> Clock:
    clock = request_of(ctx).clock
    clock.limit_to(seconds)
    return clock


def or_input(ctx: typer.Context, arguments: list[str] | None) -> list[str]:
    """The arguments, or the lines of standard input if they are just `-`."""
    return session_of(ctx).read("-").split("\n") if arguments == ["-"] else arguments or []
