"""What records need from whoever runs them: the games, the house rules and the time."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.house import House, read_rules
from tavern_cli.core.rules.rulebook import Rulebook, RuleValues
from tavern_cli.night.state import AnyGame


@dataclass
class Host:
    """Whoever runs a record: a command or a program, with its options.

    `kind_of` gives a game's state class by its name, and `read_house` its part of the house file.
    `given_rules` are from `--rule`. `seconds` is the time limit for each game, or None for the
    game's own. Unless it `solves`, an abandoned board game is left unproved.
    """

    games: Collection[str]
    kind_of: Callable[[str], type[AnyGame]]
    read_house: Callable[[str], House[Any]]
    given_rules: Sequence[str] = ()
    seconds: float | None = None
    clock: Clock = field(default_factory=Clock)
    solves: bool = True
    proofs: dict[Hashable, Any] = field(default_factory=dict)
    """The solvers' answers for abandoned games, so that each game is solved once."""
    _houses: dict[Hashable, House[Any]] = field(default_factory=dict)

    @cached_property
    def any_game(self) -> Rulebook[None]:
        """A book with every game's house rules, for those that are set for a whole night."""
        rules = [rule for name in self.games for rule in self.kind_of(name).book.house_rules]
        return Rulebook("", "any game", lambda _: None, (), (), tuple(rules))

    def check_given_rules(self) -> None:
        """Refuse a `--rule` that no game has, without waiting for a game to begin."""
        if self.given_rules:
            read_rules(self.any_game, self.given_rules)

    def house(self, book: Rulebook[Any], in_night: bool, record_rules: RuleValues) -> House[Any]:
        """The rules in force for one game. In a night, it passes over rules that it lacks."""
        key = book.name, in_night, *record_rules.items()
        if key not in self._houses:
            known = self.any_game if in_night and self.given_rules else book
            given, agreed = (
                {name: value for name, value in rules.items() if name in book.defaults}
                for rules in (read_rules(known, self.given_rules), record_rules)
            )
            self._houses[key] = replace(self.read_house(book.name), given=given).with_record_rules(
                agreed
            )
        return self._houses[key]

    def clock_for(self, kind: type[AnyGame]) -> Clock:
        clock = self.clock.at_most(self.seconds or kind.seconds)
        clock.is_chosen |= self.seconds is not None
        return clock
