"""`tavern pot`: coins without a game."""

import os
from dataclasses import replace
from typing import Annotated

from tavern_cli.commands import COMMANDS
from tavern_cli.core.money import pots
from tavern_cli.core.money.pots import Bet, Division, Stake, who_gets_what
from tavern_cli.core.money.ratios import chance_in_full
from tavern_cli.core.prose import coins
from tavern_cli.core.reading.numbers import read_chance, read_coins
from tavern_cli.core.reading.pot_tables import read_pot_table, read_stake_seats
from tavern_cli.core.reading.seats import Names, read_seats
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.coins import call_advice, explain_division, pot_fields
from tavern_cli.terminal.page import Page
from tavern_cli.terminal.request import Request
from tavern_cli.terminal.verbs import Verbs, argument, flag, option

app = Verbs("pot", COMMANDS["pot"])
WHY_ODD = "in the order listed (a ruling)"


@app.verb("split 17 Ann Bob Cat")
def split(
    request: Request,
    pot: Annotated[str, argument("COINS", "The coins to share.")],
    seats: Annotated[list[str], argument("NAME...", "Who shares them; odd coins go to the first.")],
) -> Answer:
    """Share coins equally."""
    names = [name.strip() for seat in seats for name in seat.split(",") if name.strip()]
    if len(names) == 1:  # nobody splits a pot with one player, so these are several
        names = names[0].split()
    Names(names or [""])
    division = Division(tuple(names), (pots.split(read_coins(pot), names),), {})
    return Answer(
        _summary(division),
        pot_fields(division),
        lambda page: explain_division(page, division, WHY_ODD),
    )


@app.verb("settle Ann=9:4 Bob=3:2 Cat=1:fold")
def settle(
    request: Request,
    seats: Annotated[
        list[str],
        argument(
            "TABLE | NAME=PAID:SCORE...",
            "A CSV file with the columns name, paid, score and, if wanted, folded; or the seats.",
        ),
    ],
    highest: Annotated[bool, flag("--highest", "The highest score wins, not the lowest.")] = False,
) -> Answer:
    """Settle a main pot and its side pots."""
    only = seats[0] if len(seats) == 1 else None
    if only is not None and ("=" not in only or (request.session.files and os.path.isfile(only))):
        stakes = read_pot_table(request.session.read(only))
    else:
        stakes = read_stake_seats(read_seats(seats))
    sign = -1 if highest else 1
    division = pots.divide(
        [s if s.rank is None else replace(s, rank=sign * s.rank) for s in stakes]
    )

    def explain(page: Page) -> None:
        payouts = division.payouts
        rows = [(s.name, f"{s.paid:,}", _score(s), f"{payouts[s.name]:,}") for s in stakes]
        page.table(("Player", "Paid", "Score", "Gets"), rows, "<>>>")
        explain_division(page, division, WHY_ODD)

    return Answer(_summary(division), pot_fields(division), explain)


@app.verb("odds --pot 10 --call 2 --chance 1/3")
def odds(
    request: Request,
    pot: Annotated[str, option("--pot", "COINS", "The pot before you call.")] = "0",
    call: Annotated[str, option("--call", "COINS", "What it costs to call.")] = "0",
    chance: Annotated[
        str | None, option("--chance", "CHANCE", "Your chance to win: 1/3, 0.25 or 25%.")
    ] = None,
) -> Answer:
    """Price a call."""
    bet = Bet(read_coins(pot), read_coins(call, "The call"))
    check = f"a call of {bet.call:,} for a pot of {bet.pot:,}"
    needed = f"Break-even is {bet.call:,} / ({bet.pot:,} + {bet.call:,})"
    fields = {"pot": bet.pot, "call": bet.call, "break_even": bet.break_even}
    if chance is None:
        summary = f"To break even on {check}, you need to win {chance_in_full(bet.break_even)}."
        return Answer(summary, fields, lambda page: page.say(f"{needed}."))
    share = read_chance(chance)
    return Answer(
        f"With {check}, {call_advice(bet, share)}.",
        fields | {"chance": share, "call_value": bet.value(share)},
        lambda page: page.say(f"{needed} = {chance_in_full(bet.break_even)}."),
    )


def _summary(division: Division) -> str:
    return f"Of {coins(division.coins)}, {who_gets_what(division.payouts)}, by our ruling on pots."


def _score(stake: Stake) -> str:
    return "folded" if stake.rank is None else f"{float(stake.rank):.15g}"
