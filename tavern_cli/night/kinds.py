"""What a night is told: the `Kind` of each game, and the `Settings` of whoever runs it."""

import re
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from tavern_cli.core.board_game import BoardResult
from tavern_cli.core.clock import Clock
from tavern_cli.core.game import AnyGame, Hint, Seats
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House, default_house, read_rules
from tavern_cli.core.rules.rulebook import Rulebook, RuleValues, Setting
from tavern_cli.core.rules.sides import Proof
from .verbs import Notation

G = TypeVar("G", bound=AnyGame)
T = TypeVar("T")


def _read_purses(text: str) -> list[tuple[str, int]]:
    """Each name with its coins. A figure alone has no name, and is for everybody."""
    pieces = [piece.strip() for piece in re.split(r"[,;]|(?<=[0-9]) and ", text)]
    purses = [piece.replace("=", " ").rpartition(" ")[::2] for piece in pieces]
    if len(purses) > 1 and not all(name for name, _ in purses):
        raise Unreadable(f"{quoted(text)} is no purse such as '20' or 'Ann 20, Bob 14'.")
    return [(name, read_coins(figure, "A purse")) for name, figure in purses]


PURSE: Setting[list[tuple[str, int]]] = Setting("purse", _read_purses, [], is_coins=True)


class Incomplete(Unreadable):
    """A fault in a game's headers that one more header could still put right."""


class Headers(NamedTuple):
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

    def purses(self, seats: Seats) -> Mapping[str, int]:
        written = self.get(PURSE)
        if written and not written[0][0]:
            return dict.fromkeys(seats.players, written[0][1])
        purses = {self.seat_in(PURSE, name): coins for name, coins in written}
        if len(purses) < len(written):
            raise Unreadable("Somebody has two purses.").on_line(self.line_of[PURSE.name])
        return purses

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


@dataclass
class Settings:
    """The options of the command or program that runs a record.

    `kind_of` gives a game by its name, and `read_house` its part of the house file. `given_rules`
    are from `--rule`. `seconds` is the time limit for each game, or None for the game's own. Unless
    it `solves`, an abandoned board game is left unproved.
    """

    games: Collection[str]
    kind_of: Callable[[str], AnyKind]
    read_house: Callable[[str], House[Any]]
    given_rules: Sequence[str] = ()
    seconds: float | None = None
    clock: Clock = field(default_factory=Clock)
    solves: bool = True
    deals: bool = False
    proofs: dict[Hashable, BoardResult] = field(default_factory=dict)
    """The solvers' answers for abandoned games, so that each is solved once."""
    _houses: dict[Hashable, House[Any]] = field(default_factory=dict)

    @cached_property
    def any_game(self) -> Rulebook[None]:
        """A book with every game's house rules, for those that are set for a whole night."""
        rules = [rule for name in self.games for rule in self.kind_of(name).book.house_rules]
        return Rulebook("", "any game", lambda _: None, (), (), tuple(rules))

    def house(
        self, book: Rulebook[Any], rules: RuleValues, *, in_night: bool, has_file: bool
    ) -> House[Any]:
        """The rules in force for one game. In a night, it passes over rules that it lacks."""
        key = book.name, in_night, has_file, *self.given_rules, *rules.items()
        if key not in self._houses:
            known = self.any_game if in_night and self.given_rules else book
            given, agreed = (
                {name: value for name, value in each.items() if name in book.defaults}
                for each in (read_rules(known, self.given_rules), rules)
            )
            house = self.read_house(book.name) if has_file else default_house(book)
            self._houses[key] = replace(house, given=given).with_record_rules(agreed)
        return self._houses[key]

    def clock_for(self, kind: AnyKind) -> Clock:
        clock = self.clock.at_most(self.seconds or kind.seconds)
        clock.is_chosen |= self.seconds is not None
        return clock
