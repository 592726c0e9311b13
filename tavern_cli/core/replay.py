"""The driver that referees a written game, and what it asks of each game."""

from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from tavern_cli.core.disputes import Outcome
from tavern_cli.core.prose import count, listed
from tavern_cli.core.records import Event, Readers, Record
from tavern_cli.core.refusals import Illegal, illegal
from tavern_cli.core.rulebook import Rules

Result = TypeVar("Result")
ACCOUNT_LINES = 12


@dataclass(frozen=True)
class Turn:
    """What one player may do next: the verbs of the record, and the same in words."""

    name: str
    verbs: tuple[str, ...]
    message: str


def turn(name: str, verbs: str, doing: str) -> Turn:
    return Turn(name, tuple(verbs.split()), f"{name} may {doing}.")


class Replay(ABC, Generic[Result]):
    """One game in progress. An illegal event must leave it as it was."""

    headers: ClassVar[tuple[str, ...]]
    readers: Readers

    def __init__(self, record: Record, rules: Rules) -> None:
        self.players = record.players
        self.rules = rules
        self.account: deque[str] = deque(maxlen=ACCOUNT_LINES)
        self.untold = 0

    def tell(self, sentence: str) -> None:
        """Add to the short account of the game, which keeps only its end."""
        self.untold += len(self.account) == ACCOUNT_LINES
        self.account.append(sentence)

    @property
    @abstractmethod
    def over(self) -> bool:
        """Whether any further event would come after the end."""

    @abstractmethod
    def apply(self, event: Event) -> None: ...

    @abstractmethod
    def turns(self) -> list[Turn]: ...

    @abstractmethod
    def result(self) -> Result | None:
        """The settlement, if the game is finished when the record ends here."""

    @abstractmethod
    def outcome(self, result: Result) -> Outcome: ...


def replay(game: type[Replay[Result]], record: Record, rules: Rules) -> Replay[Result]:
    """Play a record through, or refuse it at its first illegal line."""
    try:
        state = game(record, rules)
    except Illegal as refusal:
        raise refusal.at(None, line=record.headers["players"].number) from None
    for event in record.events:
        try:
            if state.over:
                raise illegal("after-end", f"{event.name} acts, but the game is already over.")
            state.apply(event)
        except Illegal as refusal:
            raise refusal.at(state, line=event.line) from None
    return state


def outcome_of(state: Replay[Result]) -> Outcome:
    result = state.result()
    if result is None:
        return Outcome("unfinished", "the record is legal and the game is not over")
    return state.outcome(result)


def seat_two(record: Record, sides: tuple[str, str]) -> dict[str, str]:
    """The side that each player of a board game takes. The first listed moves first."""
    if len(record.players) != 2:
        seated = count(len(record.players), "player")
        raise illegal("players", f"The game is for two, not for {seated}.")
    return dict(zip(record.players, sides, strict=True))


def out_of_turn(name: str, *due: str) -> Illegal:
    return illegal("turn", f"It is the turn of {listed(due, 'or')}, not of {name}.")
