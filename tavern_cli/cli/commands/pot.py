"""`tavern pot`: coins without a game."""

import os
import re
from fractions import Fraction
from functools import partial
from typing import Annotated

from tavern_cli.cli.input.options import Call, FlaglessWords, PotBefore
from tavern_cli.cli.input.session import Request
from tavern_cli.cli.input.verbs import App, Words, argument, number, option
from tavern_cli.cli.output import accounts
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.core import limits
from tavern_cli.core.money import ledger, pots
from tavern_cli.core.money.pots import Bet, Division, Stake, who_gets_what
from tavern_cli.core.money.ratios import chance_in_full
from tavern_cli.core.prose import coins
from tavern_cli.core.reading.ledgers import read_ledger, read_net_seats
from tavern_cli.core.reading.numbers import read_call_coins, read_chance, read_coins
from tavern_cli.core.reading.pot_tables import read_pot_file, read_stake_seats
from tavern_cli.core.reading.sharers import read_sharers
from tavern_cli.core.reading.spreadsheets import is_number
from tavern_cli.core.refusals import usage

app = App("Split a pot, price a bet, or say who pays whom.", "pot split 17 Ann Bob Cat")

WHY_ODD = "in the order listed (a ruling)"
_SHARERS = "Who shares them, or how many do. Odd coins go to the first named."
_WAYS = "Share among N people, who need not be named."
_STAKES = (
    "A CSV file or workbook with the columns name, paid, score and, if wanted, folded; or each "
    "player, as NAME=PAID:SCORE."
)
_HIGHEST = "The highest score wins, not the lowest."
_FIGURES = "The pot, the call and the chance, as in 10 2 1/3, in place of those options."
_CHANCE = "Your chance to win: 1/3, 25%, or 3:1 against."
_LEDGER = (
    "A CSV file or workbook with the columns name and net, or from `replay --csv`; or each "
    "person's coins won, with a minus sign if lost."
)
_SHEET = "Which sheet of a workbook, if several would do."
Sheet = Annotated[str | None, option("--sheet NAME", _SHEET)]


@app.verb("pot split 17 Ann Bob Cat")
def split(
    pot: Annotated[int, argument("COINS", "The coins to share.", read_coins)],
    seats: Annotated[Words, argument("NAME", _SHARERS)] = None,
    ways: Annotated[int | None, number("--ways", 1, limits.PLAYERS, _WAYS)] = None,
) -> Answer:
    """Share coins equally."""
    division = pots.share(pot, read_sharers(seats or (), ways))
    explain = partial(accounts.explain_division, division=division, why_odd=WHY_ODD)
    return Answer(_summary(division), accounts.pot_fields(division), explain)


@app.verb("pot settle Ann=9:4 Bob=3:2 Cat=1:fold")
def settle(
    request: Request,
    seats: Annotated[list[str], argument("FILE|SEAT", _STAKES)],
    highest: Annotated[bool, option("--highest", _HIGHEST)] = False,
    sheet: Sheet = None,
) -> Answer:
    """Divide a pot into which the players paid different amounts."""
    data = _file_among(request, seats, sheet)
    stakes = read_stake_seats(seats) if data is None else read_pot_file(data, sheet, highest)
    division = pots.divide(pots.highest_wins(stakes) if highest else stakes)

    def explain(page: Page) -> None:
        payouts = division.payouts
        rows = [(s.name, f"{s.paid:,}", _score(s), f"{payouts[s.name]:,}") for s in stakes]
        page.table(("Player", "Paid", "Score", "Gets"), rows, "<>>>")
        accounts.explain_division(page, division, WHY_ODD)

    return Answer(_summary(division), accounts.pot_fields(division), explain)


@app.verb("pot odds --pot 10 --call 2 --chance 1/3")
def odds(
    figures: Annotated[Words, argument("FIGURE", _FIGURES)] = None,
    pot: PotBefore = None,
    call: Call = None,
    chance: Annotated[Fraction | None, option("--chance CHANCE", _CHANCE, read_chance)] = None,
) -> Answer:
    """Say how often you must win for calling a bet to pay."""
    bare = FlaglessWords(figures)
    pot, call = bare.given_or_next(pot, read_coins), bare.given_or_next(call, read_call_coins)
    bet = Bet(pot or 0, call or 0)
    chance = bare.given_or_rest(chance, read_chance)
    bare.finish()
    check = f"a call of {bet.call:,} for a pot of {bet.pot:,}"
    needed = f"Break-even is {bet.call:,} / ({bet.pot:,} + {bet.call:,})"
    fields = {"pot": bet.pot, "call": bet.call, "break_even": bet.break_even}
    if chance is None:
        summary = f"To break even on {check}, you need to win {chance_in_full(bet.break_even)}."
        return Answer(summary, fields, lambda page: page.say(f"{needed}."))
    fields |= {"chance": chance, "call_value": bet.value(chance)}
    summary, even = f"With {check}, {accounts.call_advice(bet, chance)}.", bet.break_even
    return Answer(summary, fields, lambda page: page.say(f"{needed} = {chance_in_full(even)}."))


@app.verb("pot square Ann=7 Bob=-4 Cat=-3")
def square(
    request: Request,
    seats: Annotated[list[str], argument("FILE|NAME=NET", _LEDGER)],
    sheet: Sheet = None,
) -> Answer:
    """Say who pays whom, in the fewest payments."""
    data = _file_among(request, seats, sheet)
    net = read_net_seats(seats) if data is None else read_ledger(data, sheet)
    transfers = ledger.square(net)
    rows = [(name, accounts.signed(figure)) for name, figure in net.items()]
    summary = f"To square up, {accounts.who_pays_whom(transfers)}."
    fields = {"net": net, "transfers": accounts.transfer_fields(transfers)}
    explain = partial(Page.table, header=("", "Net"), rows=rows, align="<>")
    return Answer(summary if transfers else "Everyone is square.", fields, explain)


def _file_among(request: Request, arguments: list[str], sheet: str | None) -> bytes | None:
    """The file that a lone argument names, unless that is a seat."""
    session, first = request.session, arguments[0]
    is_seat = "=" in first or is_number(re.split("[ :]", first)[-1])
    if len(arguments) == 1 and (not is_seat or (session.files and os.path.isfile(first))):
        return session.read_bytes(first)
    if sheet is not None:
        raise usage("--sheet chooses among the sheets of a workbook.")
    return None


def _summary(division: Division) -> str:
    return f"Of {coins(division.coins)}, {who_gets_what(division.payouts)}, by our ruling on pots."


def _score(stake: Stake) -> str:
    return "folded" if stake.rank is None else f"{float(stake.rank):.15g}"
