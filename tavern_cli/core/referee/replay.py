"""The driver that referees a written game, and what it asks of each game."""

from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from tavern_cli.core.money.pots import DRAW, Settlement, award
from tavern_cli.core.prose import count, listed
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.reading.records import Event, Readers, Record
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.core.referee.refusals import Illegal, illegal
from tavern_cli.core.referee.rulebook import Rules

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


def out_of_turn(name: str, *due: str) -> Illegal:
    return illegal("turn", f"It is the turn of {listed(due, 'or')}, not of {name}.")


class BoardReplay(Replay[Settlement]):
    """A game for two sides and a pot. The first player listed moves first."""

    def __init__(self, record: Record, rules: Rules, sides: tuple[str, str]) -> None:
        super().__init__(record, rules)
        self.pot = record.header("pot", read_coins, 0)
        if len(self.players) != len(sides):
            raise illegal(
                "players", f"The game is for two, not {count(len(self.players), 'player')}."
            )
        self.side_of = dict(zip(self.players, sides, strict=True))
        self.player_of = dict(zip(sides, self.players, strict=True))

    @property
    @abstractmethod
    def winner(self) -> str | None:
        """The side that has won, or DRAW."""

    @property
    def over(self) -> bool:
        return self.winner is not None

    def check_turn(self, name: str, side_to_move: str) -> None:
        if self.side_of[name] != side_to_move:
            raise out_of_turn(name, self.player_of[side_to_move])

    def result(self) -> Settlement | None:
        if self.winner is None:
            return None
        name = self.player_of.get(self.winner)
        return Settlement(name or DRAW, False, award(self.pot, self.players, name))

    def outcome(self, result: Settlement) -> Outcome:
        return Outcome(
            self.winner, "it is a draw" if self.winner == DRAW else f"{result.winner} wins"
        )
