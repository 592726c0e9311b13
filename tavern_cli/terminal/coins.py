"""The arithmetic of a settlement or a call, laid out for people."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from tavern_cli.core.money.pots import Bet, Division, Pot
from tavern_cli.core.money.ratios import Ratio, amount, percent, ratio_fields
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


def with_call(answer: Answer, bet: Bet | None, share: Ratio) -> Answer:
    """An answer about chances, with whether a call pays for one who can expect that share."""
    if bet is None:
        return answer
    value = bet.value(Fraction(share))
    answer = answer.adding(
        break_even=bet.break_even,
        call_value=ratio_fields(float(value) if isinstance(share, float) else value),
    )
    return replace(
        answer, summary=f"{answer.summary.removesuffix('.')}; {call_advice(bet, Fraction(share))}."
    )


def call_advice(bet: Bet, share: Fraction) -> str:
    """A clause that says whether calling pays."""
    needs = f"{percent(share)} against the {percent(bet.break_even)} needed"
    return f"calling {whether_it_pays(bet.value(share))}, with {needs}"


def whether_it_pays(value: Fraction) -> str:
    if not value:
        return "breaks even"
    verdict = "pays: it gains" if value > 0 else "does not pay: it loses"
    return f"{verdict} {amount(abs(value))} on average"
