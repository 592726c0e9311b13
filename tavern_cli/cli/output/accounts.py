"""Money, for scripts and for people: who pays whom, the arithmetic of a pot, and a call."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from tavern_cli.core.money.ledger import Accounts, Transfer
from tavern_cli.core.money.pots import Bet, Division, Pot
from tavern_cli.core.money.ratios import Ratio, amount, percent, ratio_fields
from tavern_cli.core.prose import coins, count, listed
from .answers import Answer
from .page import Column, Page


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


def pot_fields(division: Division) -> dict[str, object]:
    pots = [{"coins": p.coins, "eligible": p.eligible, "winners": p.winners} for p in division.pots]
    whole = {"pot": division.coins, "payouts": division.payouts}
    return {**whole, "pots": pots, "returned": division.returned}


def explain_division(page: Page, division: Division, why_odd: str) -> None:
    if not page.has_room_for("each pot"):
        return
    for name, returned in division.returned.items():
        page.say(f"{name} takes back {coins(returned)} that nobody matched (a ruling).")
    for number, pot in enumerate(division.pots):
        title = f"The pot of {coins(pot.coins)}"
        if len(division.pots) > 1:
            title = f"Side pot {number}" if number else "The main pot"
            title += f", {coins(pot.coins)} open to {listed(pot.eligible)},"
        page.say(f"{title} {_where_it_goes(pot, why_odd)}.")


def _where_it_goes(pot: Pot, why_odd: str) -> str:
    if len(pot.winners) == 1:
        return f"goes to {pot.winners[0]}"
    shares = f"makes {pot.share:,} each for {listed(pot.winners)}"
    if pot.odd:
        return f"{shares}, with {count(len(pot.odd), 'odd coin')} to {listed(pot.odd)}, {why_odd}"
    if pot.carry:
        return f"{shares}, with {count(pot.carry, 'odd coin')} left on the table, {why_odd}"
    return shares


def explain_award(page: Page, payouts: Mapping[str, int], winner: str | None) -> None:
    """A pot that one of two sides takes, or that they halve. The sides are named as in prose."""
    if not (pot := sum(payouts.values())):
        return
    if winner:
        page.say(f"The pot of {coins(pot)} goes to {winner}.")
    else:
        shares = listed(f"{share:,} to {side}" for side, share in payouts.items())
        odd = f" The odd coin goes to {max(payouts, key=payouts.__getitem__)} (a ruling)."
        page.say(f"The pot of {coins(pot)} is shared: {shares}.{odd if pot % 2 else ''}")


def with_call(answer: Answer, bet: Bet | None, share: Ratio) -> Answer:
    """An answer about chances, with whether a call pays for one who can expect that share."""
    if bet is None:
        return answer
    value = bet.value(Fraction(share))
    call_value = ratio_fields(float(value) if isinstance(share, float) else value)
    answer = answer.adding(break_even=bet.break_even, call_value=call_value)
    advice = call_advice(bet, Fraction(share))
    return answer._replace(summary=f"{answer.summary.removesuffix('.')}; {advice}.")


def call_advice(bet: Bet, share: Fraction) -> str:
    """A clause that says whether calling pays."""
    needs = f"{percent(share)} against the {percent(bet.break_even)} needed"
    return f"calling {whether_it_pays(bet.value(share))}, with {needs}"


def whether_it_pays(value: Fraction) -> str:
    if not value:
        return "breaks even"
    verdict = "pays: it gains" if value > 0 else "does not pay: it loses"
    return f"{verdict} {amount(abs(value))} on average"
