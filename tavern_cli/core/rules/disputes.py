"""Finds the house rules that the table has yet to agree on, and that would change a verdict."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from tavern_cli.core.refusals import Illegal
from .house import House
from .rulebook import HouseRule

T = TypeVar("T")
V = TypeVar("V")


@dataclass(frozen=True)
class Gist:
    """What matters in a result, and a clause that tells it."""

    matters: object
    told: str = field(compare=False)


@dataclass(frozen=True)
class Dispute:
    """A house rule that nobody has set, and another value of it that would change the verdict.

    `otherwise` is a clause that tells the other verdict. In a night, `game` counts from 1.
    One that `is_secret` would tell who is ahead while that is hidden.
    """

    rule: HouseRule
    value: str
    otherwise: str
    game: int | None = None
    is_secret: bool = False

    @property
    def name(self) -> str:
        return f"{self.rule.name}={self.value}"

    @property
    def message(self) -> str:
        where = f" in game {self.game}," if self.game else ""
        wish = f"your table {self.rule.values[self.value]} (--rule {self.name})"
        reason = self.rule.unfounded.get(self.value)
        caveat = f" That is not what the rule sheet says: {reason}." if reason else ""
        return f"But{where} if {wish}, {self.otherwise}.{caveat}"


def offered(disputes: Iterable[Dispute] | None) -> list[Dispute]:
    """Those that people are told of."""
    return [d for d in disputes or () if not (d.is_secret or d.value in d.rule.unfounded)]


def legality(_: object) -> Gist:
    """The gist of a result in which only being legal matters."""
    return Gist("legal", "it is legal")


def attempt(judge: Callable[[V], T], variant: V) -> T | Illegal:
    try:
        return judge(variant)
    except Illegal as refusal:
        return refusal


def find_disputes(
    house: House[V],
    verdict: T | Illegal,
    judge: Callable[[V], T],
    gist: Callable[[T], Gist],
    rules: Container[str],
) -> tuple[Dispute, ...]:
    """Judge again with each of these rules changed if it is open, and keep what matters."""

    def weigh(result: T | Illegal) -> Gist:
        if isinstance(result, Illegal):
            return Gist("illegal", "it is against the rules")
        return gist(result)

    standing, disputes = weigh(verdict), []
    for rule, value, variant in house.open_changes:
        if rule.name in rules and (other := weigh(attempt(judge, variant))) != standing:
            disputes.append(Dispute(rule, value, other.told))
    return in_order(disputes)


def in_order(disputes: Iterable[Dispute]) -> tuple[Dispute, ...]:
    return tuple(sorted(disputes, key=lambda dispute: (dispute.rule.name, dispute.value)))
