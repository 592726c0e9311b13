"""`Debts`: the coins of a night that no game moves, which are loans, payments and squaring up."""

from collections import Counter
from collections.abc import Mapping

from tavern_cli.core.game import Seat
from tavern_cli.core.prose import coins
from tavern_cli.core.refusals import Illegal, Source, illegal
from .entries import Debt
from .journal import Journal

Net = Mapping[Seat, int]
"""What each is owed, with the games too."""


class Debts:
    """What the lines on money have done to each person's `net`.

    It also knows which written debts are still open, and what is owed from earlier files. A payment
    goes to this file's lines first, as it would at a table that had seen no other.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.net: Counter[Seat] = Counter()
        self._earlier: Counter[Seat] = Counter()
        self._open: Counter[tuple[Seat, Seat]] = Counter()  # by debtor and creditor
        self._open_earlier: Counter[tuple[Seat, Seat]] = Counter()

    def new_file(self, net: Net) -> None:
        still_open = self._open_earlier + self._open
        self._journal.set(self, _earlier=Counter(net), _open=Counter(), _open_earlier=still_open)

    def owe(self, debt: Debt) -> None:
        self._move(self.net, debt, -debt.coins)
        self._journal.add(self._open, (debt.debtor, debt.creditor), debt.coins)

    def pay(self, debt: Debt, net: Net) -> None:
        """It may be as much as squares one of the two, or as the debts between them."""
        debtor, creditor = pair = debt.debtor, debt.creditor
        owes, is_owed = -net.get(debtor, 0), net.get(creditor, 0)
        most_tonight = self._open[pair]
        most = written = most_tonight + self._open_earlier[pair]
        if not debt.remark:
            most = max(most, min(owes, is_owed))
            tonight = min(owes + self._earlier[debtor], is_owed - self._earlier[creditor])
            most_tonight = max(most_tonight, tonight)
        if debt.coins > most:
            raise _too_much(debt, most)
        self._move(self.net, debt, debt.coins)
        self._move(self._earlier, debt, max(0, debt.coins - most_tonight))
        repaid_tonight = min(debt.coins, self._open[pair])
        self._journal.add(self._open, pair, -repaid_tonight)
        self._journal.add(self._open_earlier, pair, repaid_tonight - min(debt.coins, written))

    def square_up(self, net: Net, only_tonight: bool) -> None:
        if not only_tonight:
            self._journal.set(self, _earlier=Counter(), _open_earlier=Counter())
        self._journal.set(self, _open=Counter())
        for name, owed in net.items():
            if owed != self._earlier[name]:
                self._journal.add(self.net, name, self._earlier[name] - owed)

    def _move(self, accounts: Counter[Seat], debt: Debt, to_the_debtor: int) -> None:
        self._journal.add(accounts, debt.debtor, to_the_debtor)
        self._journal.add(accounts, debt.creditor, -to_the_debtor)


def _too_much(debt: Debt, most: int) -> Illegal:
    debtor, creditor, amount = debt.debtor, debt.creditor, debt.coins
    why = (
        f"{debtor} can square up {coins(most)} with {creditor} at most. If it repays an earlier "
        f"night, give that file too. If {creditor} now owes it back, write "
        f"'{debtor} lends {creditor} {amount}'."
    )
    if debt.remark:
        why = (
            f"{debtor} has written debts of {most:,} to {creditor}, so this may be a purchase. "
            "If it is, and is paid for, nothing is owed: leave the line out. If it squares up, "
            f"write '{debtor} pays {creditor} {amount}'."
        )
    return illegal("balance", why, Source.RULING)
