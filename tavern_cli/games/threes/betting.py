"""Betting between rounds, as in poker but in any order of speaking."""

from collections.abc import Sequence
from typing import NamedTuple

from tavern_cli.core.money.pots import check_coins
from tavern_cli.core.prose import coins
from tavern_cli.core.refusals import Illegal, Source, illegal


class Raise(NamedTuple):
    """A raise: to so many coins, or by so many `on_top` of the standing bet."""

    coins: int
    on_top: bool

    def to(self, standing: int) -> int:
        return standing + self.coins if self.on_top else self.coins


class Betting:
    """Who is still in, and what each has bet.

    `paid` counts the whole game, and `bet` and `standing` only this round of betting, in
    which some have `checked`. `usual_bet` is the last that stood, or else the ante.
    """

    def __init__(self, players: Sequence[str], ante: int) -> None:
        self.paid = dict.fromkeys(players, ante)
        self.still_in = dict.fromkeys(players)  # a set that keeps the seat order
        self.all_in: set[str] = set()
        self.bet: dict[str, int] = {}
        self.standing = 0
        self.checked: set[str] = set()
        self.usual_bet = ante or 1

    def owed(self, name: str) -> int:
        return 0 if name in self.all_in else self.standing - self.bet.get(name, 0)

    def owing(self) -> list[str]:
        return [name for name in self.still_in if self.owed(name)] if self.standing else []

    def close(self) -> None:
        self.bet, self.standing, self.checked = {}, 0, set()

    def check(self, name: str) -> None:
        if self.owed(name):
            raise _bad_bet(f"{name} cannot check, because a bet of {coins(self.standing)} stands.")
        self.checked.add(name)

    def call(self, name: str, written: int | None) -> int:
        """Match the standing bet, and return what that cost."""
        owed = self.owed(name)
        if written not in (None, owed):
            raise _bad_bet(f"A call costs {name} {coins(owed)}, not {written:,}.")
        self._bring_to(name, self.standing)
        return owed

    def open(self, name: str, amount: int) -> None:
        """Make the first bet of this round of betting."""
        if self.standing:
            stands = f"a bet of {coins(self.standing)} stands"
            raise _bad_bet(f"{name} cannot bet, because {stands}; more than that is 'raises to'.")
        self.raise_to(name, amount)

    def raise_to(self, name: str, amount: int) -> None:
        if amount <= self.standing:
            raise _bad_bet(f"{name} must name more than {coins(self.standing)}.")
        self._bring_to(name, amount)

    def go_all_in(self, name: str, more: int) -> None:
        self._bring_to(name, self.bet.get(name, 0) + more)
        self.all_in.add(name)

    def fold(self, name: str) -> None:
        del self.still_in[name]

    def _bring_to(self, name: str, level: int) -> None:
        self.paid[name] = check_coins(self.paid[name] + level - self.bet.get(name, 0))
        self.bet[name] = level
        self.standing = max(self.standing, level)
        self.usual_bet = self.standing or self.usual_bet


def _bad_bet(why: str) -> Illegal:
    return illegal("bet", why, Source.RULING)
