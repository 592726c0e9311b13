"""A game's rulebook: the sheet, our rulings and the house rules, and which a verdict rests on."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from tavern_cli.core.prose import listed
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.refusals import Source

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


def in_coins(name: str, default: T, called: str = "") -> Setting[int | T]:
    return Setting(name, partial(read_coins, what=f"The {called or name}"), default, is_coins=True)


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


class Ground(NamedTuple):
    """A ruling or a house rule that a verdict rests on, and what it is about."""

    source: Source
    about: str


Grounds = Collection[Ground]
"""None at all means that the sheet alone decides."""


def ruling(about: str) -> Ground:
    return Ground(Source.RULING, about)


def house_rule(about: str) -> Ground:
    return Ground(Source.HOUSE_RULE, about)


def those_that_hold(grounds: Mapping[Ground, object]) -> list[Ground]:
    return [ground for ground, holds in grounds.items() if holds]


def source_of(grounds: Grounds) -> Source:
    return next((ground.source for ground in grounds), Source.SHEET)


def by(grounds: Grounds) -> str:
    """The sheet is named only where it needs no help, for people will quote this in an argument.

    >>> by([]), by([ruling("ties"), house_rule("odd coins")])
    ('by the rule sheet', 'by a ruling on ties and the house rule on odd coins')
    """
    named = []
    for source, one in (Source.RULING, "a ruling"), (Source.HOUSE_RULE, "the house rule"):
        if about := sorted({ground.about for ground in grounds if ground.source is source}):
            named.append(f"{one.removeprefix('a ') + 's' if about[1:] else one} on {listed(about)}")
    return f"by {' and '.join(named) or 'the rule sheet'}"
