"""Finds the house rules that the table has yet to agree on, and that would change a verdict."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from tavern_cli.core.referee.house import House
from tavern_cli.core.referee.refusals import Illegal
from tavern_cli.core.referee.rulebook import Rules

T = TypeVar("T")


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


def legality(_: object) -> Outcome:
    """The outcome of a result in which only being legal matters."""
    return Outcome("legal", "it is legal")


def attempt(judge: Callable[[Rules], T], rules: Rules) -> T | Illegal:
    try:
        return judge(rules)
    except Illegal as refusal:
        return refusal


def find_disputes(
    house: House,
    verdict: T | Illegal,
    judge: Callable[[Rules], T],
    outcome: Callable[[T], Outcome],
) -> tuple[Dispute, ...]:
    """Judge again with each open house rule changed, and keep the changes that matter."""

    def weigh(result: T | Illegal) -> Outcome:
        if isinstance(result, Illegal):
            return Outcome("illegal", "it is against the rules")
        return outcome(result)

    standing, rules, disputes = weigh(verdict), house.rules, []
    for rule in house.book.house_rules:
        for value, wish in rule.values.items():
            if rule.name in house.agreed or value == rule.default:
                continue
            other = weigh(attempt(judge, rules | {rule.name: value}))
            if other != standing:
                message = f"But if your table {wish} (--rule {rule.name}={value}), {other.told}."
                disputes.append(Dispute(rule.name, value, message))
    return tuple(sorted(disputes, key=lambda dispute: (dispute.rule, dispute.value)))
