"""Who scores in one challenge, and takes what was staked on it."""

from collections.abc import Mapping
from typing import NamedTuple

from tavern_cli.core.money.pots import award
from tavern_cli.core.rules.disputes import Gist
from . import rules
from .rules import Challenge, Kind, Order, Piece, Relation, Role


class Settlement(NamedTuple):
    """One challenge, and each role's coins."""

    challenge: Challenge
    payouts: Mapping[str, int]


def settle(
    kind: Kind, shown: Piece, played: Piece, call: Relation, pot: int, jokers: int, order: Order
) -> Settlement:
    rules.check_table(
        kind, {}, rules.by_role(rules.require_draw(shown), rules.require_draw(played)), jokers
    )
    challenge = rules.judge(shown, played, call, order)
    return Settlement(challenge, award(pot, tuple(Role), challenge.winner))


def gist(settlement: Settlement) -> Gist:
    winner = settlement.challenge.winner
    return Gist(winner, f"the {winner.title()} scores")
