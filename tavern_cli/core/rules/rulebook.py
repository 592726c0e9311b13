"""What a game declares about itself: the sheet's rules, our rulings, and the house rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

T = TypeVar("T")
V = TypeVar("V")
RuleValues = Mapping[str, str]
"""The value of each house rule, as people write it."""


@dataclass(frozen=True)
class HouseRule:
    """A point that tables read differently.

    `values` has the default first. Each one's text completes "If your table ...". A value that
    the sheet does not bear out is in `unfounded`, with the reason; people are never offered it.
    """

    name: str
    question: str
    values: Mapping[str, str]
    unfounded: Mapping[str, str] = field(default_factory=dict)

    @property
    def default(self) -> str:
        return next(iter(self.values))


@dataclass(frozen=True)
class Setting(Generic[T]):
    """Part of a table's set-up: a header of a record, and perhaps a key of the house file.

    In a record, one that `is_coins` may have a unit. One that a record spells otherwise has
    `as_header`, which gives that line.
    """

    name: str
    read: Callable[[str], T]
    default: T
    is_coins: bool = False
    as_header: Callable[[T], str] | None = None


@dataclass(frozen=True, eq=False)
class Rulebook(Generic[V]):
    """A game's rules in words, with the house rules and settings that it takes.

    `variant` turns the house rules into the frozen dataclass that the game's logic takes.
    """

    name: str
    title: str
    variant: Callable[[RuleValues], V]
    sheet: tuple[str, ...]
    rulings: tuple[str, ...]
    house_rules: tuple[HouseRule, ...] = ()
    settings: tuple[Setting[Any], ...] = ()
    how_to_play: str = ""
    """A few sentences, for somebody who has never seen the game."""

    @property
    def defaults(self) -> dict[str, str]:
        return {rule.name: rule.default for rule in self.house_rules}

    @property
    def choices(self) -> list[str]:
        """Each way to set a house rule, as `NAME=VALUE`."""
        return [f"{rule.name}={value}" for rule in self.house_rules for value in rule.values]
