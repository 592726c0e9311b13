"""`Game`: the one small interface behind which each game stands.

A game knows no text, file, clock or terminal. It must run with hands that nobody has written down,
since a real table is the main case. So it has two doors: `push` takes whatever a record may say,
and `check_seat` narrows that to what a player may do.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from .actions import Frozen, Leave, after_the_end, out_of_turn
from .money.ledger import Accounts
from .prose import listed, whom
from .refusals import Illegal, Source, illegal
from .rules.disputes import Gist
from .rules.rulebook import Grounds, source_of

A = TypeVar("A")
S = TypeVar("S")
RulesT = TypeVar("RulesT", bound=Hashable)
ViewT = TypeVar("ViewT", bound="View")
Seat = str


@dataclass(frozen=True)
class Carried:
    """What one kind of game leaves for the next of its kind, in a night.

    `coins` lie on the table, each under the name of whoever gets it if nobody plays for it.
    `penalised` are the people who owe a penalty, which is for the game to define.
    """

    coins: Mapping[Seat, int] = field(default_factory=dict)
    penalised: frozenset[Seat] = frozenset()


@dataclass(frozen=True)
class Seats:
    """Who plays, clockwise. `carried` is None outside a night.

    With `deals`, chance is tavern's to decide, and no player's.
    """

    players: tuple[Seat, ...]
    dealer: Seat = ""
    carried: Carried | None = None
    deals: bool = False

    @property
    def everyone(self) -> tuple[Seat, ...]:
        return (*self.players, self.dealer) if self.dealer else self.players


class Turn(NamedTuple):
    """The kinds of action that a record may next give to one seat, and if the game waits for it."""

    seat: Seat
    kinds: tuple[type, ...]
    is_awaited: bool = True


class View(Frozen):
    """What one seat may know, or without a `seat` what the room may. Each game adds its own.

    `due` are the kinds of action that the game awaits from this seat. A bot is told which seats
    are `bots`, so that it can leave to people what is theirs to decide.
    """

    seat: Seat | None
    due: frozenset[type]
    bots: frozenset[Seat] = field(default=frozenset(), kw_only=True)


@dataclass(frozen=True)
class Outcome(Generic[S]):
    """Who has won and is paid. `settlement` has the game's own detail, if it was played out.

    One that `is_provisional` holds only if nothing more is written, and one that `is_hidden` would
    give a secret away. One that `is_unproved` hands the stakes back for want of a proof.
    """

    winners: tuple[Seat, ...]
    accounts: Accounts
    carried: Carried
    settlement: S | None = None
    is_provisional: bool = False
    is_hidden: bool = False
    is_unproved: bool = False


class Basis(StrEnum):
    """How far a hint can be trusted. `EXACT` is only for what is best against any play."""

    EXACT = "exact"
    PROVED = "proved"
    ESTIMATE = "estimate"


@dataclass(frozen=True)
class Hint(Generic[A]):
    """What a bot makes of a view: the actions that it mixes, each with its chance.

    `reason` is a clause. With no `options`, it says why nothing can be done. A hint that
    `is_secret` would tell the others something about what they cannot see.
    """

    options: Mapping[A, float] = field(default_factory=dict)
    basis: Basis = Basis.EXACT
    reason: str = ""
    is_secret: bool = False

    def drawn(self, rng: Random) -> A | None:
        return rng.choices([*self.options], [*self.options.values()])[0] if self.options else None


def do(action: A, basis: Basis, reason: str, *, is_secret: bool = False) -> Hint[A]:
    """A hint of one action."""
    return Hint({action: 1.0}, basis, reason, is_secret)


class Game(ABC, Generic[RulesT, A, ViewT, S]):
    """One game in progress. Its types are its house rules, actions, view and settlement.

    Facts, turns and the messages of refusals may be read out, so they tell no secret.
    """

    rules_steer_play: ClassVar[bool] = False
    """Whether an action reads `variant`, so that a dispute must play them all again."""

    def __init__(self, seats: Seats, variant: RulesT) -> None:
        self.seats, self.variant = seats, variant
        self.players = seats.players
        self.carried = seats.carried or Carried()

    def push(self, seat: Seat, action: A | Leave) -> Sequence[object]:
        """Play an action and give its facts, or refuse it before anything has changed."""
        if (grounds := self.ended_by()) is not None:
            raise after_the_end(seat, source_of(grounds))
        return self._leave(seat) if isinstance(action, Leave) else self._play(seat, action)

    @abstractmethod
    def _play(self, seat: Seat, action: A) -> Sequence[object]: ...

    def _leave(self, seat: Seat) -> Sequence[object]:
        why = f"{seat} cannot leave in the middle of this game; finish it, or write 'abandoned'."
        raise illegal("phase", why, Source.RULING)

    def ended_by(self) -> Grounds | None:
        """The rules that have ended play for good; None while an action may still be written."""
        return None

    @abstractmethod
    def turns(self) -> list[Turn]:
        """What a record may say next."""

    @abstractmethod
    def legal_actions(self, seat: Seat) -> list[A]:
        """What this player may do now. Where there is a free choice, one example stands for all."""

    def to_act(self) -> list[Seat]:
        """Whom the game is waiting for, if each acts only as a player may."""
        return [*dict.fromkeys(turn.seat for turn in self.turns() if turn.is_awaited)]

    def check_seat(self, seat: Seat, action: A) -> None:
        """Refuse what only the keeper of the record may write."""
        if type(action) not in map(type, self.legal_actions(seat)):
            if seat in (waiting := self.to_act()):
                raise illegal("phase", f"That is not open to {whom(seat)} now.", Source.RULING)
            raise out_of_turn(seat, listed(map(whom, waiting)), Source.RULING)

    def deal(self, seats: Collection[Seat], rng: Random) -> list[tuple[Seat, A]]:
        """The actions that give these seats whatever they start with, and do not have yet."""
        return []

    def complete(self, seat: Seat, action: A, rng: Random) -> A:
        """The action with whatever it leaves to chance."""
        return action

    @abstractmethod
    def view(self, seat: Seat | None) -> ViewT: ...

    def _due(self, seat: Seat | None) -> frozenset[type]:
        own = (turn for turn in self.turns() if turn.seat == seat and turn.is_awaited)
        return frozenset(kind for turn in own for kind in turn.kinds)

    @abstractmethod
    def outcome(self) -> Outcome[S] | None:
        """How the game is settled if nothing more is written; None while it cannot be."""

    @abstractmethod
    def if_abandoned(self) -> Outcome[S] | None:
        """How it is settled if the table stops here; None if it is too late to."""

    @abstractmethod
    def if_won_by(self, winners: tuple[Seat, ...]) -> Outcome[S]:
        """How it is settled by the table's word. Where that cannot say, it raises `cannot_say`."""

    def staked(self) -> Mapping[Seat, int]:
        """What each is out of pocket, while the game goes on."""
        standing = self.if_abandoned()
        return standing.accounts.paid if standing else {}

    def carried_on(self) -> Carried:
        """What is left after a game that the table's word has ended: its penalties are paid."""
        return replace(self.carried, penalised=self.carried.penalised - {*self.seats.everyone})

    def gist(self, outcome: Outcome[S]) -> Gist:
        """What people would argue about: a house rule that changes this is a dispute."""
        return Gist(None, "all coins go back")


AnyGame = Game[Any, Any, Any, Any]
"""For code that holds games of every kind, and only hands each its own actions."""


def cannot_say(why: str) -> Illegal:
    """The refusal of `NAME wins`, with what to write instead."""
    instead = "Write each one's coins instead, as in 'result: Ann +2, Bob -2'."
    return illegal("result", f"{why} {instead}", Source.RULING)
