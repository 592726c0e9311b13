"""`GameState`: what each game supplies, so that its records can be refereed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ledger import Accounts, square
from tavern_cli.core.prose import coins, listed, who_wins
from tavern_cli.core.refusals import Illegal, Source, Unreadable, illegal
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.grounds import Grounds, source_of
from tavern_cli.core.rules.rulebook import Rulebook, Setting
from tavern_cli.night.format.claims import Claim
from tavern_cli.night.format.events import Event, EventReader, Verbs
from tavern_cli.night.format.headers import DEALER, PLAYERS, Carried, Headers, header_keys
from tavern_cli.night.hints import Hint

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
    dice: int | None = None
    """The number due, for one who may roll."""

    @property
    def message(self) -> str:
        return may_do([self.name], self.doing)


def turn(name: str, verbs: str, doing: str, dice: int | None = None) -> Turn:
    return Turn(name, tuple(verbs.split()), doing, dice)


def may_do(names: list[str], doing: str) -> str:
    return f"{listed(names)} may {doing}."


class Told(NamedTuple):
    """One sentence of a game's history. A `minor` one is summed up by a later one, or is dull."""

    sentence: str
    minor: bool


@dataclass(frozen=True)
class Refund:
    """The settlement of an abandoned game in which all coins go back."""


@dataclass(frozen=True)
class Declared:
    """The settlement of a game whose end was written down without its play.

    `meaning` says what the word was taken to mean, and `fields` are the game's own, for scripts.
    """

    winners: tuple[str, ...]
    accounts: Accounts
    carried: Carried
    meaning: str = ""
    fields: Mapping[str, object] = field(default_factory=dict)


class Verdict(NamedTuple):
    """What a settlement of any kind comes to."""

    winners: tuple[str, ...]
    accounts: Accounts
    carried: Carried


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
    usual_players: ClassVar[int] = 2
    usual_headers: ClassVar[tuple[str, ...]] = ()
    how_to_type: ClassVar[str]
    """For `tavern play`: its smallest table, its headers, and a sentence on what to type."""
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
        self.claim: Claim | None = None
        """The line that ended the game without its play."""
        self.closed = False
        """Whether the table has squared up since the game was finished."""
        self.is_past = False
        """Whether another game has begun, so that nothing in this one is secret any more."""
        self.history: list[Told] = []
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
            is_agreed = self.abandoned or self.claim or self.closed
            source = Source.RULING if is_agreed else source_of(self.end_grounds)
            why = f"{event.name or 'Somebody'} acts, but the game is already over."
            raise illegal("after-end", why, source)
        elif event.verb in self.verbs:
            name = event.name or self.only_one_who(event.verb)
            self.check_may_act(name, event.verb)
            event.act(self, name)
        else:  # the night's own events, such as leaving, keep no turns
            event.act(self, event.name)

    def only_one_who(self, verb: str) -> str:
        due = [(turn.name, each) for turn in self.turns() for each in turn.verbs]
        match [*dict.fromkeys(n for n, each in (*due, *self.also_possible()) if each == verb)]:
            case [name]:
                return name
            case []:
                raise Unreadable(f"Nobody is due to do that now; write who {verb}.")
            case names:
                raise Unreadable(f"Write who: {listed((f'{n} {verb}' for n in names), 'or')}.")

    def declare(self, claim: Claim) -> None:
        """End the game by the table's word, or refuse a word that cannot say what is paid."""
        self._declared_by(claim)
        self.claim = claim
        self.tell(f"{who_wins(claim.winners)}." if claim.winners else "The result is written down.")

    def _declared_by(self, claim: Claim) -> Declared:
        if claim.net is None:
            return self.won_by(claim.winners)
        square(claim.net)  # which refuses figures that do not come to 0
        net = {name: claim.net.get(name, 0) for name in self.everyone}
        paid, gets = ({n: max(sign * coins, 0) for n, coins in net.items()} for sign in (-1, 1))
        winners = tuple(name for name in net if gets[name])
        return Declared(winners, Accounts(paid, gets), self.carried_past_a_claim())

    @abstractmethod
    def won_by(self, winners: tuple[str, ...]) -> Declared:
        """The settlement if these are said to win. Where it cannot say, raise `cannot_say`."""

    def carried_past_a_claim(self) -> Carried:
        """Coins stay carried, and the penalties of those in the game are paid."""
        return replace(self.carried, penalised=self.carried.penalised - {*self.everyone})

    def leave(self, name: str) -> None:
        """Somebody leaves the table while this game is in play."""
        why = f"{name} cannot leave in the middle of this game; finish it, or write 'abandoned'."
        raise illegal("phase", why, Source.RULING)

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
        self.history.append(Told(sentence, minor))

    @property
    def over(self) -> bool:
        """Whether any further event would come after the end."""
        return self.abandoned or self.claim is not None or self.closed or self.played_out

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

    def bot_hint(self, name: str, bots: Collection[str], clock: Clock) -> Hint:
        """A bot's hint, or nothing while it should leave the next line to somebody else."""
        return self.hint(name, clock)

    def deal(self, names: Collection[str], rng: Random) -> list[str]:
        """The lines that give these people whatever they start with, and do not have yet."""
        return []

    def throw_due(self, name: str) -> str:
        """The verb of a throw that must come before this person can decide anything, if any."""
        return ""

    def is_left_to_chance(self, verb: str, rest: str) -> bool:
        """Whether a line leaves out something that chance decides, and that can be supplied."""
        return False

    def by_chance(self, name: str, verb: str, rest: str, rng: Random) -> str:
        """The whole of what follows the verb in such a line."""
        return rest

    def private(self, name: str) -> str:
        """A sentence with what only this person can see, if there is anything."""
        return ""

    def in_view(self) -> str:
        """A sentence with what lies on the table for all to see, unless that is a board."""
        return ""

    def turned_over(self) -> list[str]:
        """The secrets that the end of the game shows, a sentence each."""
        return []

    @abstractmethod
    def settlement(self) -> SettlementT | None:
        """How it would be settled if the record ended here, or None. It need not be `over`."""

    def result(self) -> SettlementT | Declared | None:
        """The settlement, by the table's word if there is one."""
        return self._declared_by(self.claim) if self.claim else self.settlement()

    @property
    def is_provisional(self) -> bool:
        """Whether a settlement holds only if nothing more is written, so a claim may differ."""
        return False

    @property
    def is_hidden(self) -> bool:
        """Whether telling who is ahead by the settlement would give a secret away."""
        return False

    def verdict(self, result: SettlementT | Declared) -> Verdict:
        if isinstance(result, Declared):
            return Verdict(result.winners, result.accounts, result.carried)
        return Verdict(self.winners(result), self.accounts(result), self.carries(result))

    @abstractmethod
    def winners(self, settlement: SettlementT) -> tuple[str, ...]:
        """Who has won; nobody in a draw or a refund."""

    def adjudicated(self, prove: Prove) -> SettlementT | None:
        """The settlement of an abandoned game. Only this may start a solver."""
        return self.settlement()

    @abstractmethod
    def accounts(self, settlement: SettlementT) -> Accounts:
        """What each person, a dealer too, has paid and gets."""

    @abstractmethod
    def outcome(self, settlement: SettlementT) -> Gist:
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


def cannot_say(why: str) -> Illegal:
    """The refusal of `NAME wins`, with what to write instead."""
    instead = "Write each one's coins instead, as in 'result: Ann +2, Bob -2'."
    return illegal("result", f"{why} {instead}", Source.RULING)


def out_of_turn(name: str, due: str, source: Source = Source.SHEET) -> Illegal:
    return illegal("turn", f"It is the turn of {due}, not of {name}.", source)


def event_reader(kind: type[AnyGame], headers: Headers) -> EventReader:
    return EventReader(headers.everyone, kind.verbs, header_keys(kind.headers), headers.get(DEALER))
