"""Money by person, and who pays whom, for scripts and for people."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from tavern_cli.core.money.ledger import Accounts, Transfer
from tavern_cli.core.prose import listed
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.page import Page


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


def explain_accounts(page: Page, accounts: Accounts) -> None:
    if any(accounts.paid.values()) or any(accounts.gets.values()):
        rows = [
            (name, f"{accounts.paid[name]:,}", f"{accounts.gets[name]:,}", signed(net))
            for name, net in accounts.net.items()
        ]
        page.table(("", "Paid", "Gets", "Net"), rows, "<>>>")


def refunded(accounts: Accounts, but: str = "") -> Answer:
    """An abandoned game in which all coins go back."""
    summary = f"The game is abandoned, so by a ruling all coins go back{f'; {but}' if but else ''}."
    return Answer(
        summary, {"pot": sum(accounts.paid.values()), "winners": [], "payouts": accounts.gets}
    )
