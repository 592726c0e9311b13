"""The showdown: totals, winners and pots."""

from collections.abc import Mapping
from typing import NamedTuple

from tavern_cli.core.money.pots import Division, Stake, divide, who_gets_what
from tavern_cli.core.prose import coins
from tavern_cli.core.refusals import forbid
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.rulebook import Ground, house_rule, ruling, those_that_hold
from . import rules
from .rules import SHEET_ANTE, Dice, Scoring, Variant

FOLDING, _TIES = ruling("folding"), ruling("ties")


class Showdown(NamedTuple):
    """Each player's dice and stake at the end of a game.

    A player who has folded has no hand. `dead_coins` are in the pot, but nobody's stake.
    """

    hands: Mapping[str, Dice | None]
    paid: Mapping[str, int]
    dead_coins: int
    dice: int
    ante: int = SHEET_ANTE


class Settlement(NamedTuple):
    """The totals and winners of a game of Threes, and where its coins go."""

    showdown: Showdown
    totals: Mapping[str, int]
    winners: tuple[str, ...]
    losing_zeros: tuple[str, ...]
    division: Division

    @property
    def winning_grounds(self) -> list[Ground]:
        return rules.dice_grounds(self.showdown.dice) + those_that_hold(
            {
                FOLDING: len(self.totals) == 1,
                _TIES: len(self.winners) != 1,
                house_rule("a total of 0"): self.losing_zeros,
            }
        )

    @property
    def paying_grounds(self) -> list[Ground]:
        """What the coins rest on, that who wins does not."""
        pots = self.division.pots
        return those_that_hold(
            {
                ruling("unequal stakes"): len(pots) > 1 or self.division.returned,
                _TIES: len(self.winners) == 1 and any(len(pot.winners) > 1 for pot in pots),
                house_rule("the ante"): self.showdown.ante != SHEET_ANTE,
                house_rule("odd coins"): any(pot.odd or pot.carry for pot in pots),
            }
        )


def settle(showdown: Showdown, variant: Variant) -> Settlement:
    scoring = Scoring(showdown.dice, variant.zero_loses)
    still_in = {name: kept for name, kept in showdown.hands.items() if kept is not None}
    contested = len(still_in) > 1
    miscounts = rules.kept_violations(still_in, showdown.dice, final=contested)
    forbid([*rules.player_violations(len(showdown.hands)), *miscounts])
    totals = {name: rules.total(kept) for name, kept in still_in.items()}
    ranks = {name: scoring.rank(scored) for name, scored in totals.items()}
    stakes = [Stake(name, showdown.paid.get(name, 0), ranks.get(name)) for name in showdown.hands]
    division = divide(stakes, dead_coins=showdown.dead_coins, carry_odd=variant.carry_odd)
    zeros = tuple(name for name in ranks if contested and ranks[name] == scoring.losing_rank)
    best = min(ranks.values())
    winners = tuple(name for name in ranks if ranks[name] == best and name not in zeros)
    return Settlement(showdown, totals, winners, zeros, division)


def rules_at_issue(settlement: Settlement) -> list[str]:
    """The house rules that have anything to bear on."""
    has_odd = any(pot.odd or pot.carry for pot in settlement.division.pots)
    return ["zero"] * (0 in settlement.totals.values()) + ["odd"] * has_odd


def gist(settlement: Settlement) -> Gist:
    payouts, carry = settlement.division.payouts, settlement.division.carry
    told = who_gets_what(payouts) + (f", with {coins(carry)} left over" if carry else "")
    return Gist((settlement.winners, payouts), told)
