"""`tavern pot`: coins without a game."""

import os
import re
from fractions import Fraction
from typing import Annotated

import typer

from tavern_cli.cli.input.options import FlaglessWords, example
from tavern_cli.cli.input.request import session_of
from tavern_cli.cli.output.accounts import signed, transfer_fields, who_pays_whom
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.coins import call_advice, explain_division, pot_fields
from tavern_cli.cli.output.page import Page
from tavern_cli.core import limits
from tavern_cli.core.money import ledger, pots
from tavern_cli.core.money.pots import Bet, Division, Stake, who_gets_what
from tavern_cli.core.money.ratios import chance_in_full
from tavern_cli.core.prose import coins
from tavern_cli.core.reading.ledgers import read_ledger, read_net_seats
from tavern_cli.core.reading.numbers import (
    counting,
    read_call_coins,
    read_chance,
    read_coins,
)
from tavern_cli.core.reading.pot_tables import read_pot_file, read_stake_seats
from tavern_cli.core.reading.sharers import read_sharers
from tavern_cli.core.reading.spreadsheets import is_number
from tavern_cli.core.refusals import Unreadable

app = typer.Typer(
    help="Split a pot, price a bet, or say who pays whom.",
    epilog=example("pot split 17 Ann Bob Cat"),
    add_completion=False,
)
WHY_ODD = "in the order listed (a ruling)"
Sheet = Annotated[
    str | None, typer.Option(metavar="NAME", help="Which sheet of a workbook, if several would do.")
]


@app.command(epilog=example("pot split 17 Ann Bob Cat"))
def split(
    pot: Annotated[
        int, typer.Argument(parser=read_coins, metavar="COINS", help="The coins to share.")
    ],
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME",
            help="Who shares them, or how many do. Odd coins go to the first named.",
        ),
    ] = None,
    ways: Annotated[
        int | None,
        typer.Option(
            parser=counting("--ways", 1, limits.PLAYERS),
            metavar="N",
            help="Share among N people, who need not be named.",
        ),
    ] = None,
) -> Answer:
    """Share coins equally."""
    division = pots.share(pot, read_sharers(seats or (), ways))
    return Answer(
        _summary(division),
        pot_fields(division),
        lambda page: explain_division(page, division, WHY_ODD),
    )


@app.command(epilog=example("pot settle Ann=9:4 Bob=3:2 Cat=1:fold"))
def settle(
    ctx: typer.Context,
    seats: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE|SEAT",
            help="A CSV file or workbook with the columns name, paid, score and, if wanted, "
            "folded; or each player, as NAME=PAID:SCORE.",
        ),
    ],
    highest: Annotated[
        bool, typer.Option("--highest", help="The highest score wins, not the lowest.")
    ] = False,
    sheet: Sheet = None,
) -> Answer:
    """Divide a pot into which the players paid different amounts."""
    data = _file_among(ctx, seats, sheet)
    stakes = read_stake_seats(seats) if data is None else read_pot_file(data, sheet, highest)
    division = pots.divide(pots.highest_wins(stakes) if highest else stakes)

    def explain(page: Page) -> None:
        payouts = division.payouts
        rows = [(s.name, f"{s.paid:,}", _score(s), f"{payouts[s.name]:,}") for s in stakes]
        page.table(("Player", "Paid", "Score", "Gets"), rows, "<>>>")
        explain_division(page, division, WHY_ODD)

    return Answer(_summary(division), pot_fields(division), explain)


@app.command(epilog=example("pot odds --pot 10 --call 2 --chance 1/3"))
def odds(
    figures: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FIGURE",
            help="The pot, the call and the chance, as in 10 2 1/3, in place of those options.",
        ),
    ] = None,
    pot: Annotated[
        int | None,
        typer.Option(parser=read_coins, metavar="COINS", help="The pot before you call."),
    ] = None,
    call: Annotated[
        int | None,
        typer.Option(parser=read_call_coins, metavar="COINS", help="What it costs to call."),
    ] = None,
    chance: Annotated[
        Fraction | None,
        typer.Option(
            parser=read_chance,
            metavar="CHANCE",
            help="Your chance to win: 1/3, 25%, or 3:1 against.",
        ),
    ] = None,
) -> Answer:
    """Say how often you must win for calling a bet to pay."""
    bare = FlaglessWords(figures)
    bet = Bet(
        bare.given_or_next(pot, read_coins) or 0, bare.given_or_next(call, read_call_coins) or 0
    )
    chance = bare.given_or_rest(chance, read_chance)
    bare.finish()
    check = f"a call of {bet.call:,} for a pot of {bet.pot:,}"
    needed = f"Break-even is {bet.call:,} / ({bet.pot:,} + {bet.call:,})"
    fields = {"pot": bet.pot, "call": bet.call, "break_even": bet.break_even}
    if chance is None:
        summary = f"To break even on {check}, you need to win {chance_in_full(bet.break_even)}."
        return Answer(summary, fields, lambda page: page.say(f"{needed}."))
    return Answer(
        f"With {check}, {call_advice(bet, chance)}.",
        fields | {"chance": chance, "call_value": bet.value(chance)},
        lambda page: page.say(f"{needed} = {chance_in_full(bet.break_even)}."),
    )


@app.command(epilog=example("pot square Ann=7 Bob=-4 Cat=-3"))
def square(
    ctx: typer.Context,
    seats: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE|NAME=NET",
            help="A CSV file or workbook with the columns name and net, or from `replay --csv`; "
            "or each person's coins won, with a minus sign if lost.",
        ),
    ],
    sheet: Sheet = None,
) -> Answer:
    """Say who pays whom, in the fewest payments."""
    data = _file_among(ctx, seats, sheet)
    net = read_net_seats(seats) if data is None else read_ledger(data, sheet)
    transfers = ledger.square(net)
    rows = [(name, signed(figure)) for name, figure in net.items()]
    return Answer(
        f"To square up, {who_pays_whom(transfers)}." if transfers else "Everyone is square.",
        {"net": net, "transfers": transfer_fields(transfers)},
        lambda page: page.table(("", "Net"), rows, "<>"),
    )


def _file_among(ctx: typer.Context, arguments: list[str], sheet: str | None) -> bytes | None:
    """The file that a lone argument names, unless that is a seat."""
    session, first = session_of(ctx), arguments[0]
    is_seat = "=" in first or is_number(re.split("[ :]", first)[-1])
    if len(arguments) == 1 and (not is_seat or (session.files and os.path.isfile(first))):
        return session.read_bytes(first)
    if sheet is not None:
        raise Unreadable("--sheet chooses among the sheets of a workbook.", "usage")
    return None


def _summary(division: Division) -> str:
    return f"Of {coins(division.coins)}, {who_gets_what(division.payouts)}, by our ruling on pots."


def _score(stake: Stake) -> str:
    return "folded" if stake.rank is None else f"{float(stake.rank):.15g}"
