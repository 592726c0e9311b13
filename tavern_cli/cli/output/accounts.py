"""Money by person, and who pays whom, for scripts and for people."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Column, Page
from tavern_cli.core.money.ledger import Accounts, Transfer
from tavern_cli.core.prose import listed


def transfer_fields(transfers: Iterable[Transfer]) -> list[dict[str, object]]:
    return [{"from": each.payer, "to": each.payee, "coins": each.coins} for each in transfers]


def who_pays_whom(transfers: Sequence[Transfer]) -> str:
    """A clause such as "Dee pays 3 to Ann and 1 to Bob; Cat pays 2 to Bob"."""
    clauses = [
        f"{payer} pays {listed(f'{each.coins:,} to {each.payee}' for each in own)}"
        for payer, own in groupby(transfers, lambda each: each.payer)
    ]
    return "; ".join(clauses) or "everyone is square"


def signed(net: int) -> str:
    return f"{net:+,}" if net else "0"


def money_columns(money: Accounts | Mapping[str, int]) -> list[Column]:
    """Paid, Gets and Net; or only Gets, from payouts. None where no coins are at stake."""
    if not isinstance(money, Accounts):
        return [_in_coins("Gets", money)]
    if not (any(money.paid.values()) or any(money.gets.values())):
        return []
    net = Column("Net", {name: signed(coins) for name, coins in money.net.items()})
    return [_in_coins("Paid", money.paid), _in_coins("Gets", money.gets), net]


def _in_coins(title: str, coins: Mapping[str, int]) -> Column:
    return Column(title, {name: f"{each:,}" for name, each in coins.items()})


def explain_accounts(page: Page, accounts: Accounts) -> None:
    if columns := money_columns(accounts):
        page.by_name(accounts.net, columns)


def refunded(accounts: Accounts, but: str = "") -> Answer:
    """An abandoned game in which all coins go back."""
    summary = f"The game is abandoned, so by a ruling all coins go back{f'; {but}' if but else ''}."
    fields = {"pot": sum(accounts.paid.values()), "winners": [], "payouts": accounts.gets}
    return Answer(summary, fields, lambda page: explain_accounts(page, accounts))
