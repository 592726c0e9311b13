"""What the table asks of each game: to take events one by one, and to settle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.prose import coins
from tavern_cli.core.refusals import Illegal, Source, illegal
from tavern_cli.core.rules.disputes import Outcome
from tavern_cli.core.rules.grounds import Grounds
from tavern_cli.core.rules.rulebook import Rulebook, Setting
from tavern_cli.records.format.events import Event, EventReader, Verbs
from tavern_cli.records.format.headers import PLAYERS, Carried, Headers, header_keys

S = TypeVar("S")
Prove = Callable[[Hashable, Callable[[Clock], Any]], Any]
"""Runs a solver on the game's clock, unless it has already been run on that position."""


@dataclass(frozen=True)
class Turn:
    """What one player may do next: the verbs of the record, and the same in words."""

    name: str
    verbs: tuple[str, ...]
    message: str


class Step(NamedTuple):
    """A sentence of a game's account. A `minor` one is summed up by a later one, or is dull."""

    told: str
    minor: bool


def turn(name: str, verbs: str, doing: str) -> Turn:
    return Turn(name, tuple(verbs.split()), f"{name} may {doing}.")


@dataclass(frozen=True)
class Refund:
    """The settlement of an abandoned game in which all coins go back."""


class GameState(ABC, Generic[S]):
    """One game in progress. An illegal event must leave it as it was.

    What it says, in a refusal, a turn or `describe`, may be read out, and so tells no secret.
    """

    book: ClassVar[Rulebook[Any]]
    headers: ClassVar[tuple[Setting[Any], ...]]
    verbs: ClassVar[Verbs]
    seconds: ClassVar[float] = 60.0
    rules_steer_play: ClassVar[bool] = True
    """False where house rules touch only the settlement, so that a dispute need not play again."""

    def __init__(self, headers: Headers, variant: Any) -> None:
        self.players = headers.get(PLAYERS)
        self.variant = variant
        self.carried = headers.carried or Carried()
        self.abandoned = False
        self.history: list[Step] = []

    @classmethod
    def check_headers(cls, headers: Headers) -> None:
        """Refuse headers that cannot stand together."""
        return

    @classmethod
    def check_names(cls, headers: Headers) -> None:
        """Refuse a header that names somebody who is not in the game."""
        return

    def tell(self, sentence: str, minor: bool = False) -> None:
        self.history.append(Step(sentence, minor))

    def describe(self, event: Event) -> str:
        """An event that has just been applied, and that told nothing: a minor step."""
        return f"{event.name} {event.verb}."

    @property
    def over(self) -> bool:
        """Whether any further event would come after the end."""
        return self.abandoned or self.played_out

    @property
    def played_out(self) -> bool:
        """Some games never are: there is always something that may still be written down."""
        return False

    @property
    def end_grounds(self) -> Grounds:
        """Why it is played out, if it is."""
        return ()

    @property
    def may_be_abandoned(self) -> bool:
        return self.settlement() is None

    @abstractmethod
    def apply(self, event: Event) -> None: ...

    @abstractmethod
    def turns(self) -> list[Turn]: ...

    def also_possible(self) -> list[tuple[str, str]]:
        """Names with verbs that may come next, but that the game is not waiting for."""
        return []

    @abstractmethod
    def settlement(self) -> S | None:
        """How it would be settled if the record ended here. It need not be over for that."""

    def adjudicated(self, prove: Prove) -> S | None:
        """The settlement of an abandoned game. Only this may start a solver."""
        return self.settlement()

    @abstractmethod
    def accounts(self, settlement: S) -> Accounts: ...

    @abstractmethod
    def outcome(self, settlement: S) -> Outcome: ...

    def carries(self, settlement: S) -> Carried:
        """What is left for the later games of a night."""
        return self.carried

    def is_unproved(self, settlement: S) -> bool:
        return False

    def odds(self, viewer: str | None, clock: Clock) -> object:
        """The chances from what one person knows, or all know; None if there are none to give."""
        return None


def check_ante(name: str, written: int | None, due: int) -> None:
    if written not in (None, due):
        raise illegal("ante", f"{name}'s ante is {coins(due)}, not {written:,}.", Source.RULING)


def out_of_turn(name: str, due: str, source: Source = Source.SHEET) -> Illegal:
    return illegal("turn", f"It is the turn of {due}, not of {name}.", source)


def event_reader(kind: type[GameState[Any]], headers: Headers) -> EventReader:
    return EventReader(headers.everyone, kind.verbs, header_keys(kind.headers))
