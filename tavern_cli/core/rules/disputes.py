"""Finds the house rules that the table has yet to agree on, and that would change a verdict."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from tavern_cli.core.refusals import Illegal
from tavern_cli.core.rules.house import House

T = TypeVar("T")
V = TypeVar("V")


@dataclass(frozen=True)
class Outcome:
    """What matters in a result, and a clause that tells it."""

    matters: object
    told: str = field(compare=False)


@dataclass(frozen=True)
class Dispute:
    rule: str
    value: str
    message: str
    offered: bool = True


def offered(disputes: Iterable[Dispute] | None) -> list[Dispute]:
    """Those that people are told of."""
    return [dispute for dispute in disputes or () if dispute.offered]


def legality(_: object) -> Outcome:
    """The outcome of a result in which only being legal matters."""
    return Outcome("legal", "it is legal")


def attempt(judge: Callable[[V], T], variant: V) -> T | Illegal:
    try:
        return judge(variant)
    except Illegal as refusal:
        return refusal


def find_disputes(
    house: House[V],
    verdict: T | Illegal,
    judge: Callable[[V], T],
    outcome: Callable[[T], Outcome],
) -> tuple[Dispute, ...]:
    """Judge again with each open house rule changed, and keep the changes that matter."""

    def weigh(result: T | Illegal) -> Outcome:
        if isinstance(result, Illegal):
            return Outcome("illegal", "it is against the rules")
        return outcome(result)

    standing, disputes = weigh(verdict), []
    for rule, value, variant in house.open_changes:
        if (other := weigh(attempt(judge, variant))) != standing:
            wish = f"your table {rule.values[value]} (--rule {rule.name}={value})"
            message = f"But if {wish}, {other.told}."
            if reason := rule.unfounded.get(value):
                message += f" That is not the sheet's reading: {reason}."
            disputes.append(Dispute(rule.name, value, message, offered=not reason))
    return tuple(sorted(disputes, key=lambda dispute: (dispute.rule, dispute.value)))
