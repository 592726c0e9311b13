"""`Kind`: all that a night needs to know of one of the games, and the headers that start one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import AnyGame, Hint, Seats
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.rulebook import Rulebook, Setting
from tavern_cli.core.rules.sides import Proof
from tavern_cli.night.verbs import Notation

G = TypeVar("G", bound=AnyGame)
T = TypeVar("T")


class Incomplete(Unreadable):
    """A fault in a game's headers that one more header could still put right."""


@dataclass(frozen=True)
class Headers:
    """The headers of one game, each with its value and the number of its line.

    `house` has the rules in force, and the settings for headers that are left out. `find` gives
    the seat that a name in a header means.
    """

    house: House[Any]
    values: Mapping[str, Any]
    line_of: Mapping[str, int]
    find: Callable[[str], str]

    def get(self, setting: Setting[T]) -> T:
        return self.house.setting(setting, self.values.get(setting.name))

    def seat_in(self, setting: Setting[Any], written: str) -> str:
        try:
            return self.find(written)
        except Unreadable as error:
            raise Incomplete(error.reason, error.code).on_line(self.line_of[setting.name]) from None


@dataclass(frozen=True, eq=False)
class Kind(Generic[G]):
    """One of the games: its rulebook, how it is started and written, and its bot.

    `headers` are those that it has besides every game's. A board game can `prove` who wins from
    where it was abandoned. That, or its odds, may take `seconds` by default.
    """

    book: Rulebook[Any]
    headers: tuple[Setting[Any], ...]
    start: Callable[[Seats, Headers, Any], G]
    notation: Notation
    bot: Callable[[Any, Clock], Hint[Any]]
    has_dealer: bool = False
    prove: Callable[[G, Clock], Proof] | None = None
    seconds: float = 60.0

    @property
    def is_for_two(self) -> bool:
        return self.prove is not None


AnyKind = Kind[Any]
