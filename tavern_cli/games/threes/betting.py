"""Betting between rounds, as in poker but in any order of speaking."""

from collections.abc import Mapping, Sequence
from copy import copy

from tavern_cli.core.money.pots import check_coins
from tavern_cli.core.prose import coins, whom, whose
from tavern_cli.core.refusals import Illegal, Source, illegal


class Betting:
    """Who is still in, and what each has bet.

    `paid` counts the whole game, and `bet` and `standing` only this round of betting, in
    which some have `checked`. One who has paid all of their purse is all-in.
    """

    def __init__(self, players: Sequence[str], ante: int, purses: Mapping[str, int] = {}) -> None:
        for name in (name for name in purses if purses[name] < ante):
            why = f"{whose(name)} purse cannot pay the ante of {coins(ante)}."
            raise illegal("ante", why, Source.RULING)
        self.purses = purses
        self.paid = dict.fromkeys(players, ante)
        self.still_in = dict.fromkeys(players)  # a set that keeps the seat order
        self.all_in = {name for name in purses if purses[name] == ante}
        self.bet: dict[str, int] = {}
        self.standing = 0
        self.checked: set[str] = set()

    def copy(self) -> "Betting":
        twin = copy(self)
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Betting) and vars(self) == vars(other)

    def left_in_purse(self, name: str) -> int | None:
        return self.purses[name] - self.paid[name] if name in self.purses else None

    def yet_to_speak(self) -> set[str]:
        """A lone seat with coins left has nobody to bet against."""
        able = self.still_in.keys() - self.all_in
        return able - self.checked - self.bet.keys() if len(able) > 1 else set()

    def owed(self, name: str) -> int:
        return 0 if name in self.all_in else self.standing - self.bet.get(name, 0)

    def cost_of_calling(self, name: str) -> int:
        """What is owed, or all that is left in the purse if that is less."""
        left = self.left_in_purse(name)
        return self.owed(name) if left is None else min(self.owed(name), left)

    def spare(self, name: str) -> int | None:
        """What could still be bet after a call; None if there is no end to that."""
        left = 0 if name in self.all_in else self.left_in_purse(name)
        return left and left - self.cost_of_calling(name)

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
            raise _bad_bet(f"A call costs {whom(name)} {coins(owed)}, not {written:,}.")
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
        more, left = level - self.bet.get(name, 0), self.left_in_purse(name)
        if left is not None and more > left:
            raise _bad_bet(f"{whose(name)} purse has {coins(left)} left, not {more:,}.")
        self.paid[name] = check_coins(self.paid[name] + more)
        self.all_in |= {name} if more == left else set()
        self.bet[name] = level
        self.standing = max(self.standing, level)


def _bad_bet(why: str) -> Illegal:
    return illegal("bet", why, Source.RULING)
