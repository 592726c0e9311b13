"""What the table asks of each game: to take events one by one, and to settle."""

from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import listed
from tavern_cli.core.reading.events import Event, Readers
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.core.referee.headers import PLAYERS, Headers
from tavern_cli.core.referee.refusals import Illegal, illegal
from tavern_cli.core.referee.rulebook import Setting

S = TypeVar("S")
ACCOUNT_LINES = 12


@dataclass(frozen=True)
class Turn:
    """What one player may do next: the verbs of the record, and the same in words."""

    name: str
    verbs: tuple[str, ...]
    message: str


def turn(name: str, verbs: str, doing: str) -> Turn:
    return Turn(name, tuple(verbs.split()), f"{name} may {doing}.")


class Replay(ABC, Generic[S]):
    """One game in progress. An illegal event must leave it as it was."""

    headers: ClassVar[tuple[Setting[Any], ...]]
    readers: ClassVar[Readers]

    def __init__(self, headers: Headers, variant: Any) -> None:
        self.players = headers.get(PLAYERS)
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
    def settlement(self) -> S | None:
        """How it would be settled if the record ended here. It need not be over for that."""

    @abstractmethod
    def outcome(self, settlement: S) -> Outcome: ...

    def odds(self, clock: Clock) -> object:
        """The chances from here in an unfinished game, or None if it has none to give."""
        return None


def out_of_turn(name: str, *due: str) -> Illegal:
    return illegal("turn", f"It is the turn of {listed(due, 'or')}, not of {name}.")
