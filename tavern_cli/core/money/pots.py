"""Splitting pots and side pots, and the price of a call. No coin is made or lost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tavern_cli.core import limits
from tavern_cli.core.prose import listed, who
from tavern_cli.core.refusals import Unreadable


class Stake(NamedTuple):
    """What one player has paid, and how their hand ranks.

    The lowest rank wins. A player who has folded has none.
    """

    name: str
    paid: int
    rank: Fraction | int | None


class Pot(NamedTuple):
    """One pot, split: each winner gets `share`, and each name in `odd` one coin more."""

    coins: int
    eligible: tuple[str, ...]
    winners: tuple[str, ...]
    share: int
    odd: tuple[str, ...]

    @property
    def carry(self) -> int:
        return self.coins - self.share * len(self.winners) - len(self.odd)


class Division(NamedTuple):
    """Where every coin went. `returned` is the part of the largest stake that nobody matched."""

    names: tuple[str, ...]
    pots: tuple[Pot, ...]
    returned: Mapping[str, int]

    @property
    def payouts(self) -> dict[str, int]:
        payouts = {name: self.returned.get(name, 0) for name in self.names}
        for pot in self.pots:
            for name in pot.winners:
                payouts[name] += pot.share + (name in pot.odd)
        return payouts

    @property
    def carry(self) -> int:
        return sum(pot.carry for pot in self.pots)

    @property
    def carry_by_seat(self) -> dict[str, int]:
        """Who would have got the carried coins, had they gone one each in the order listed."""
        return Counter(name for pot in self.pots for name in pot.winners[: pot.carry])

    @property
    def coins(self) -> int:
        return sum(pot.coins for pot in self.pots) + sum(self.returned.values())


def check_coins(total: int) -> int:
    if total > limits.COINS:
        raise Unreadable(f"A pot can hold {limits.COINS:,} coins at most, not {total:,}.", "limit")
    return total


def split(
    coins: int, winners: Sequence[str], eligible: Sequence[str] = (), *, carry_odd: bool = False
) -> Pot:
    """Share equally. Odd coins go one each in the order listed, or stay on the table."""
    each, odd = divmod(coins, len(winners))
    names = tuple(winners)
    return Pot(coins, tuple(eligible) or names, names, each, () if carry_odd else names[:odd])


def share(coins: int, names: Sequence[str]) -> Division:
    return Division(tuple(names), (split(coins, names),), {})


def award(coins: int, names: Sequence[str], winner: str | None) -> dict[str, int]:
    """The payouts when one side takes the pot, or else all share it."""
    return Division(tuple(names), (split(coins, [winner] if winner else names),), {}).payouts


def divide(stakes: Sequence[Stake], *, dead_coins: int = 0, carry_odd: bool = False) -> Division:
    """Settle a main pot and its side pots. `dead_coins` belong to nobody, and join the main pot."""
    check_coins(dead_coins + sum(stake.paid for stake in stakes))
    ranks = {stake.name: stake.rank for stake in stakes if stake.rank is not None}
    if not ranks:
        raise Unreadable("Everybody has folded, so nobody can win the pot.")
    paid = {stake.name: stake.paid for stake in stakes}
    matched = sorted([0, *paid.values()])[-2]
    returned = {name: coins - matched for name, coins in paid.items() if coins > matched}
    paid = {name: min(coins, matched) for name, coins in paid.items()}

    levels = sorted({paid[name] for name in ranks})
    pots, floor = [], 0
    for level in levels:
        ceiling = matched if level == levels[-1] else level
        coins = dead_coins + sum(max(0, min(stake, ceiling) - floor) for stake in paid.values())
        eligible = tuple(name for name in ranks if paid[name] >= level)
        best = min(ranks[name] for name in eligible)
        winners = [name for name in eligible if ranks[name] == best]
        if coins or len(levels) == 1:
            pots.append(split(coins, winners, eligible, carry_odd=carry_odd))
        floor, dead_coins = level, 0
    return Division(tuple(paid), tuple(pots), returned)


def highest_wins(stakes: Sequence[Stake]) -> list[Stake]:
    return [stake if stake.rank is None else stake._replace(rank=-stake.rank) for stake in stakes]


def who_gets_what(payouts: Mapping[str, int]) -> str:
    """
    >>> who_gets_what({"Ann": 4, "Bob": 0, "Cat": 3})
    'Ann gets 4 and Cat gets 3'
    """
    paid = [f"{who(name, 'gets')} {coins:,}" for name, coins in payouts.items() if coins]
    return listed(paid) if paid else "nobody is paid"


@dataclass(frozen=True)
class Bet:
    """A call of `call` coins for a pot that holds `pot`."""

    pot: int
    call: int

    def __post_init__(self) -> None:
        if not self.pot + self.call:
            raise Unreadable("With no pot and nothing to call, there is no bet to price.")

    @property
    def break_even(self) -> Fraction:
        return Fraction(self.call, self.pot + self.call)

    def value(self, share: Fraction) -> Fraction:
        """The coins that calling gains on average."""
        return share * (self.pot + self.call) - self.call
