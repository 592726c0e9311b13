"""`Debts`: the coins of a night that no game moves, which are loans, payments and squaring up."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tavern_cli.core.clock import note
from tavern_cli.core.prose import coins
from tavern_cli.core.refusals import Source, illegal
from tavern_cli.night.format.entries import Debt


class Posting(NamedTuple):
    """What one line did to people's coins, with the number of games begun by then."""

    games: int
    line: int
    coins: Mapping[str, int]


class Debts:
    """The postings so far, and the `net` of them for each person."""

    def __init__(self) -> None:
        self.net: dict[str, int] = {}
        self._postings: list[Posting] = []

    def __len__(self) -> int:
        return len(self._postings)

    def enter(self, debt: Debt, games: int, whole_net: Callable[[], Mapping[str, int]]) -> None:
        """`whole_net` gives what each is owed with the games too, which bounds a payment."""
        line, debtor, creditor, amount, is_payment, has_purpose = debt
        if is_payment:
            net = whole_net()
            for name, most, does in (
                (debtor, -net[debtor], "owes"),
                (creditor, net[creditor], "is owed"),
            ):
                if amount > most:
                    why = f"{name} {does} {coins(max(most, 0))} in all, so that is no squaring up."
                    instead = f"For a new debt, write '{debtor} owes {creditor} {amount}'."
                    raise illegal("balance", f"{why} {instead}", Source.RULING)
            if has_purpose:
                note(f"Line {line}: this payment lowers what {debtor} owes; a price is 'owes'.")
        change = amount if is_payment else -amount
        self._post(Posting(games, line, {debtor: change, creditor: -change}))

    def square_up(self, line: int, games: int, whole_net: Mapping[str, int]) -> None:
        self._post(Posting(games, line, {name: -net for name, net in whole_net.items() if net}))

    def take_back(self, is_undone: Callable[[Posting], bool]) -> None:
        """Remove the latest postings, for as long as they are undone."""
        while self._postings and is_undone(self._postings[-1]):
            for name, amount in self._postings.pop().coins.items():
                self.net[name] -= amount

    def _post(self, posting: Posting) -> None:
        self._postings.append(posting)
        for name, amount in posting.coins.items():
            self.net[name] = self.net.get(name, 0) + amount
