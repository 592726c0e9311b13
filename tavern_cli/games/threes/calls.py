"""What a call is worth in a game in play, pot by pot."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.pots import Stake, divide
from .betting import Betting
from .later import Duel, Terms
from .odds import Odds, odds
from .rules import Hands, Scoring


class Call(NamedTuple):
    """What a call costs, and what it gains on average if nobody bets again.

    `later` counts later bets, where that is worked out.
    """

    coins: int
    value: Fraction
    later: Fraction | None


class Prices(NamedTuple):
    """The odds of a game in play, and the call of each who owes one."""

    odds: Odds
    calls: Mapping[str, Call]


def prices(hands: Hands, betting: Betting, carry: int, scoring: Scoring, clock: Clock) -> Prices:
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
        duels, later = duels_of(caller, hands, betting, scoring), None
        if len(hands) == 2 and duels and duels[0].terms.purse != 0:
            later = duels[0].worth(carry + sum(paid.values())) - owed
        return Call(owed, Fraction(expected) - owed, later)

    return Prices(odds_among(tuple(hands)), {name: call_by(name) for name in betting.owing()})


def duels_of(name: str, hands: Hands, betting: Betting, scoring: Scoring) -> list[Duel]:
    """This seat against each of the others, once the bet is matched; none with too many dice."""

    def against(rival: str) -> Duel:
        spare = [coins for seat in (name, rival) if (coins := betting.spare(seat)) is not None]
        return Duel(hands[name], hands[rival], Terms(scoring, purse=min(spare, default=None)))

    duels = [against(rival) for rival in hands if rival != name]
    return duels if all(duel.is_in_reach for duel in duels) else []
