"""What a game declares about itself: the sheet's rules, our rulings, and the house rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

Rules = Mapping[str, str]
"""The value of each house rule."""


@dataclass(frozen=True)
class HouseRule:
    """A point that tables read differently.

    `values` has the default first. Each one's text completes "If your table ...".
    """

    name: str
    question: str
    values: Mapping[str, str]

    @property
    def default(self) -> str:
        return next(iter(self.values))


@dataclass(frozen=True)
class Setting:
    """Part of a table's set-up, which a house file may hold."""

    name: str
    read: Callable[[str], object]


@dataclass(frozen=True)
class Rulebook:
    name: str
    title: str
    sheet: tuple[str, ...]
    rulings: tuple[str, ...]
    house_rules: tuple[HouseRule, ...] = ()
    settings: tuple[Setting, ...] = ()

    @property
    def defaults(self) -> dict[str, str]:
        return {rule.name: rule.default for rule in self.house_rules}
