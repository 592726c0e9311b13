"""Each possible captain's chances, with the crew's cards known and the dealer's unseen."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, product

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import Card
from tavern_cli.core.refusals import forbid
from tavern_cli.games.captain import poker
from tavern_cli.games.captain.odds import Odds, odds_of
from tavern_cli.games.captain.rules import Deal, Variant, table_violations
from tavern_cli.games.captain.settle import CAPTAIN


@dataclass(frozen=True)
class Leaders:
    """Each possible captain, with the gifts that make the highest hand, and its odds."""

    gifts: Mapping[str, Mapping[str, Card]]
    odds: Mapping[str, Odds]

    @property
    def best(self) -> list[str]:
        top = max(odds.chances[CAPTAIN] for odds in self.odds.values())
        return [name for name, odds in self.odds.items() if odds.chances[CAPTAIN] == top]


def leaders(table: Deal, variant: Variant, clock: Clock) -> Leaders:
    forbid(table_violations(table, dealer_seen=False))
    gifts = {name: _best_gifts(table, name, variant.wild_jokers, clock) for name in table.hands}
    hands = [(*table.hands[name], *given.values()) for name, given in gifts.items()]
    held = tuple(chain(*table.hands.values()))
    odds = odds_of(hands, held, len(hands), table.discards, variant, clock)
    return Leaders(gifts, dict(zip(gifts, odds, strict=True)))


def _best_gifts(table: Deal, captain: str, wild: bool, clock: Clock) -> dict[str, Card]:
    clock.check()
    givers = {name: hand for name, hand in table.hands.items() if name != captain}
    best = max(
        product(*givers.values()),
        key=lambda gifts: poker.strength(table.hands[captain] + gifts, wild),
    )
    return dict(zip(givers, best, strict=True))
