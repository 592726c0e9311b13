"""One call of a verb: who asks, and the house rules and the clock that the verb takes up."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from tavern_cli.cli.output.answers import Answer
from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.house import House, read_rules
from tavern_cli.core.rules.rulebook import Rulebook
from .session import Session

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
            self.clock.notes += reading.notes
            yield self.complete(answer)

    def load_house(
        self, book: Rulebook[V], rules: Sequence[str] | None, house_file: str | None
    ) -> House[V]:
        house = self.session.house(book, house_file, self.games)
        return self.under(replace(house, given=read_rules(book, rules)) if rules else house)

    def under(self, house: House[V]) -> House[V]:
        """Have the answer name these house rules."""
        self.house = house
        return house

    def or_input(self, arguments: list[str] | None) -> list[str]:
        """The arguments, or the lines of standard input if they are just `-`."""
        return self.session.read("-").split("\n") if arguments == ["-"] else arguments or []
