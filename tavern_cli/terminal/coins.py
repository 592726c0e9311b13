"""The arithmetic of a settlement or a call, laid out for people."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from tavern_cli.core.money.ledger import Accounts, Transfer
from tavern_cli.core.money.pots import Bet, Division, Pot
from tavern_cli.core.money.ratios import amount, percent
from tavern_cli.core.prose import coins, count, listed
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.page import Page


def pot_fields(division: Division) -> dict[str, object]:
    return {
        "pot": division.coins,
        "payouts": division.payouts,
        "pots": [
            {"coins": pot.coins, "eligible": pot.eligible, "winners": pot.winners}
            for pot in division.pots
        ],
        "returned": division.returned,
    }


def explain_division(page: Page, division: Division, why_odd: str) -> None:
    for name, returned in division.returned.items():
        page.say(f"{name} takes back {coins(returned)} that nobody matched (a ruling).")
    for number, pot in enumerate(division.pots):
        title = "The pot"
        if len(division.pots) > 1:
            title = f"Side pot {number}" if number else "The main pot"
            title += f", open to {listed(pot.eligible)}"
        page.say(f"{title}: {_arithmetic(pot, why_odd)}")


def _arithmetic(pot: Pot, why_odd: str) -> str:
    if len(pot.winners) == 1:
        return f"{coins(pot.coins)}, all to {pot.winners[0]}."
    shares = (
        f"{coins(pot.coins)} / {len(pot.winners)} = {pot.share:,} each to {listed(pot.winners)}"
    )
    if pot.odd:
        return f"{shares}; {count(len(pot.odd), 'odd coin')} to {listed(pot.odd)}, {why_odd}."
    if pot.carry:
        return f"{shares}; {count(pot.carry, 'odd coin')} left on the table, {why_odd}."
    return f"{shares}."


def explain_award(page: Page, payouts: Mapping[str, int]) -> None:
    """A pot that one of two sides takes, or that they halve."""
    (first, more), (second, less) = sorted(payouts.items(), key=lambda item: -item[1])
    if less or more == 1:
        shares = f"{more:,} to {first} and {less:,} to {second}"
        odd = f" The odd coin goes to {first} (a ruling)." if less and more > less else ""
        page.say(f"The pot: {coins(more + less)}, {shares}.{odd}")
    elif more:
        page.say(f"The pot: {coins(more)}, all to {first}.")


def call_advice(bet: Bet, share: Fraction) -> str:
    """A clause that says whether calling pays."""
    value = bet.value(share)
    needs = f"{percent(share)} against the {percent(bet.break_even)} needed"
    if not value:
        return f"calling breaks even ({needs})"
    verdict = "pays: it gains" if value > 0 else "does not pay: it loses"
    return f"calling {verdict} {amount(abs(value))} on average, with {needs}"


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
