"""`GameState`: what each game supplies, so that its records can be refereed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.prose import coins, listed
from tavern_cli.core.refusals import Illegal, Source, illegal
from tavern_cli.core.rules.disputes import Outcome
from tavern_cli.core.rules.grounds import Grounds, source_of
from tavern_cli.core.rules.rulebook import Rulebook, Setting
from tavern_cli.records.format.events import Event, EventReader, Verbs
from tavern_cli.records.format.headers import PLAYERS, Carried, Headers, header_keys
from tavern_cli.records.hints import Hint

T = TypeVar("T")
VariantT = TypeVar("VariantT", bound=Hashable)
SettlementT = TypeVar("SettlementT")
OddsT = TypeVar("OddsT")


class Prove(Protocol):
    """Runs a solver on the game's clock, unless it has already been run on that position."""

    def __call__(self, position: Hashable, solve: Callable[[Clock], T], /) -> T: ...


class Turn(NamedTuple):
    """What one person may do next: the verbs of the record, and the same in words."""

    name: str
    verbs: tuple[str, ...]
    doing: str

    @property
    def message(self) -> str:
        return may_do([self.name], self.doing)


def turn(name: str, verbs: str, doing: str) -> Turn:
    return Turn(name, tuple(verbs.split()), doing)


def may_do(names: list[str], doing: str) -> str:
    return f"{listed(names)} may {doing}."


class Step(NamedTuple):
    """One sentence of a game's history. A `minor` one is summed up by a later one, or is dull."""

    told: str
    minor: bool


@dataclass(frozen=True)
class Refund:
    """The settlement of an abandoned game in which all coins go back."""


class GameState(ABC, Generic[VariantT, SettlementT, OddsT]):
    """One game in progress: it takes events one at a time, and says who is paid.

    Its three types are the game's house rules, its settlement, and its odds. A game declares its
    `book`, `headers` and `verbs`, and supplies the abstract methods; the others have defaults.

    A verb's handler must refuse an illegal event before it changes anything, and must `tell` a
    legal one. Refusals, turns and the history may be read out, so they tell no secret.
    """

    book: ClassVar[Rulebook[Any]]
    headers: ClassVar[tuple[Setting[Any], ...]]
    """Those that this game has besides `game`, `players`, `rule` and `format`."""
    verbs: ClassVar[Verbs]
    seconds: ClassVar[float] = 60.0
    """The default time limit for solving an abandoned game, or for its odds."""
    rules_steer_play: ClassVar[bool] = True
    """False if no event reads `variant`, so that a dispute need not play the events again."""

    def __init__(self, headers: Headers, variant: VariantT) -> None:
        """Set the game up, and refuse headers that break a rule."""
        self.players = headers.get(PLAYERS)
        self.everyone = headers.everyone
        """The players, and any dealer."""
        self.variant = variant
        self.carried = headers.carried or Carried()
        self.abandoned = False
        self.history: list[Step] = []
        self.line = 0
        """The number of the record's line that is being played."""

    @classmethod
    def check_headers(cls, headers: Headers) -> None:
        """Refuse headers that cannot be read together."""
        return

    @classmethod
    def check_names(cls, headers: Headers) -> None:
        """Refuse a header that names somebody who is not in the game."""
        return

    def apply(self, event: Event) -> None:
        """Play one event, or refuse it and stay as before."""
        self.line = event.line
        if event.act is None:
            self._abandon()
        elif self.over:
            source = Source.RULING if self.abandoned else source_of(self.end_grounds)
            raise illegal("after-end", f"{event.name} acts, but the game is already over.", source)
        else:
            self.check_may_act(event.name, event.verb)
            event.act(self, event.name)

    def _abandon(self) -> None:
        if self.over or not self.may_be_abandoned:
            why = "The game has ended, so it cannot be abandoned."
            raise illegal("after-end", why, Source.RULING)
        self.abandoned = True
        self.tell("The table abandons the game.")

    def check_may_act(self, name: str, verb: str) -> None:
        """Refuse an event for who acts or when, where several verbs share that rule."""
        return

    def tell(self, sentence: str, minor: bool = False) -> None:
        """Add what has just happened to the history."""
        self.history.append(Step(sentence, minor))

    @property
    def over(self) -> bool:
        """Whether any further event would come after the end."""
        return self.abandoned or self.played_out

    @property
    def played_out(self) -> bool:
        """Whether play has ended for good. In some games a line may always still be written."""
        return False

    @property
    def end_grounds(self) -> Grounds:
        """The rules that ended play, which a refusal of any later event names."""
        return ()

    @property
    def may_be_abandoned(self) -> bool:
        """Whether the table may still agree to stop."""
        return self.settlement() is None

    @abstractmethod
    def turns(self) -> list[Turn]:
        """Whom the game is waiting for, and what each may do."""

    def also_possible(self) -> list[tuple[str, str]]:
        """Names with verbs that may come next, but that the game is not waiting for."""
        return []

    @abstractmethod
    def hint(self, name: str, clock: Clock) -> Hint:
        """What one person should do now, from what they know and nothing else.

        It is asked only while `turns` has somebody, and answers even if the clock has run out.
        """

    @abstractmethod
    def settlement(self) -> SettlementT | None:
        """How it would be settled if the record ended here, or None. It need not be `over`."""

    def adjudicated(self, prove: Prove) -> SettlementT | None:
        """The settlement of an abandoned game. Only this may start a solver."""
        return self.settlement()

    @abstractmethod
    def accounts(self, settlement: SettlementT) -> Accounts:
        """What each person, a dealer too, has paid and gets."""

    @abstractmethod
    def outcome(self, settlement: SettlementT) -> Outcome:
        """What people would argue about: a house rule that changes this is a dispute."""

    def carries(self, settlement: SettlementT) -> Carried:
        """What is left for the next game of this kind, in a night."""
        return self.carried

    def is_unproved(self, settlement: SettlementT) -> bool:
        """Whether the stakes went back only because a solver found no proof."""
        return False

    def odds(self, viewer: str | None, clock: Clock) -> OddsT | None:
        """The chances from what one person knows, or all know; None if there are none to give."""
        return None


AnyGame = GameState[Any, Any, Any]
"""For code that holds games of every kind, and only hands each its own settlement and odds."""


def check_ante(name: str, written: int | None, due: int) -> None:
    if written not in (None, due):
        raise illegal("ante", f"{name}'s ante is {coins(due)}, not {written:,}.", Source.RULING)


def out_of_turn(name: str, due: str, source: Source = Source.SHEET) -> Illegal:
    return illegal("turn", f"It is the turn of {due}, not of {name}.", source)


def event_reader(kind: type[AnyGame], headers: Headers) -> EventReader:
    return EventReader(headers.everyone, kind.verbs, header_keys(kind.headers))
