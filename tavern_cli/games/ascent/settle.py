"""Who scores in one challenge, and takes what was staked on it."""

from collections.abc import Mapping
from dataclasses import dataclass

from tavern_cli.core.money.pots import award
from tavern_cli.core.rules.disputes import Gist
from .rules import (
    Challenge,
    Kind,
    Order,
    Piece,
    Relation,
    Role,
    by_role,
    check_table,
    judge,
    require_draw,
)


@dataclass(frozen=True)
class Settlement:
    """One challenge, and each role's coins."""

    challenge: Challenge
    payouts: Mapping[str, int]


def settle(
    kind: Kind, shown: Piece, played: Piece, call: Relation, pot: int, jokers: int, order: Order
) -> Settlement:
    check_table(kind, {}, by_role(require_draw(shown), require_draw(played)), jokers)
    challenge = judge(shown, played, call, order)
    return Settlement(challenge, award(pot, tuple(Role), challenge.winner))


def gist(settlement: Settlement) -> Gist:
    winner = settlement.challenge.winner
    return Gist(winner, f"the {winner.title()} scores")
