"""What a call is worth in a game in play, pot by pot."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.pots import Stake, divide
from tavern_cli.games.threes.betting import Betting
from tavern_cli.games.threes.later import Duel
from tavern_cli.games.threes.odds import Odds, odds
from tavern_cli.games.threes.rules import Dice, Scoring


@dataclass(frozen=True)
class Call:
    """What a call costs, and what it gains on average if nobody bets again.

    `later` counts later bets of the same size, where that is worked out.
    """

    coins: int
    value: Fraction
    later: Fraction | None


@dataclass(frozen=True)
class Prices:
    """The odds of a game in play, and the call of each who owes one."""

    odds: Odds
    calls: Mapping[str, Call]


def prices(
    hands: Mapping[str, Dice], betting: Betting, carry: int, scoring: Scoring, clock: Clock
) -> Prices:
    """Each call is priced as if nobody else paid more, and each pot among those it is open to."""

    @cache
    def odds_among(names: tuple[str, ...]) -> Odds:
        return odds({name: hands[name] for name in names}, scoring, clock)

    def call_by(caller: str) -> Call:
        owed = betting.cost_of_calling(caller)
        paid = betting.paid | {caller: betting.paid[caller] + owed}
        stakes = [Stake(name, coins, 0 if name in hands else None) for name, coins in paid.items()]
        division = divide(stakes, dead_coins=carry)
        expected = sum(
            pot.coins * odds_among(pot.eligible).seats[pot.eligible.index(caller)].share
            for pot in division.pots
            if caller in pot.eligible
        )
        duel = duel_of(caller, hands, betting, owed, scoring)
        pot = carry + sum(betting.paid.values())
        is_last_bet = owed == betting.left_in_purse(caller)
        later = duel.worth_of_calling(pot, owed) if duel and not is_last_bet else None
        return Call(owed, Fraction(expected) - owed, later)

    return Prices(odds_among(tuple(hands)), {name: call_by(name) for name in betting.owing()})


def duel_of(
    name: str, hands: Mapping[str, Dice], betting: Betting, bet: int, scoring: Scoring
) -> Duel | None:
    """This seat against the only other one, if both can still bet and have few enough dice."""
    if len(hands) != 2 or betting.all_in:
        return None
    (rival,) = hands.keys() - {name}
    duel = Duel(hands[name], hands[rival], bet, scoring)
    return duel if duel.is_in_reach else None
