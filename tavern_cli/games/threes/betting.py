"""Betting between rounds, as in poker but in any order of speaking."""

from collections.abc import Sequence
from typing import NamedTuple

from tavern_cli.core.money.pots import check_coins
from tavern_cli.core.prose import coins
from tavern_cli.core.refusals import Source, illegal


class Raise(NamedTuple):
    """To so many coins, or by so many `on_top` of the standing bet."""

    coins: int
    on_top: bool

    def to(self, standing: int) -> int:
        return standing + self.coins if self.on_top else self.coins


class Betting:
    """`paid` counts the whole game; `bet` and `standing` only this round of betting."""

    def __init__(self, players: Sequence[str], ante: int) -> None:
        self.paid = dict.fromkeys(players, ante)
        self.still_in = dict.fromkeys(players)  # a set that keeps the seat order
        self.all_in: set[str] = set()
        self.bet: dict[str, int] = {}
        self.standing = 0

    def owed(self, name: str) -> int:
        return 0 if name in self.all_in else self.standing - self.bet.get(name, 0)

    def owing(self) -> list[str]:
        return [name for name in self.still_in if self.owed(name)] if self.standing else []

    def close(self) -> None:
        self.bet, self.standing = {}, 0

    def act(self, name: str, verb: str, said: int | Raise | None) -> None:
        amount = said.to(self.standing) if isinstance(said, Raise) else said or 0
        if name in self.all_in:
            raise illegal(
                "turn", f"{name} is all-in, and has no more say in the betting.", Source.RULING
            )
        standing = f"a bet of {coins(self.standing)} stands"
        if verb == "checks" and self.owed(name):
            raise illegal("bet", f"{name} cannot check, because {standing}.", Source.RULING)
        if verb == "calls" and said not in (None, self.owed(name)):
            why = f"A call costs {name} {coins(self.owed(name))}, not {amount:,}."
            raise illegal("bet", why, Source.RULING)
        if verb == "bets" and self.standing:
            why = f"{name} cannot bet, because {standing}; more than that is 'raises to'."
            raise illegal("bet", why, Source.RULING)
        if verb in ("bets", "raises") and amount <= self.standing:
            raise illegal(
                "bet", f"{name} must name more than {coins(self.standing)}.", Source.RULING
            )

        if verb == "folds":
            del self.still_in[name]
        elif verb == "all-in":
            self._bring_to(name, self.bet.get(name, 0) + amount)
            self.all_in.add(name)
        elif verb != "checks":
            self._bring_to(name, self.standing if verb == "calls" else amount)

    def _bring_to(self, name: str, level: int) -> None:
        self.paid[name] = check_coins(self.paid[name] + level - self.bet.get(name, 0))
        self.bet[name] = level
        self.standing = max(self.standing, level)
