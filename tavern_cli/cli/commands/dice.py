"""`tavern dice`: side bets on one throw."""

from functools import partial
from typing import Annotated, Any

import typer

from tavern_cli.cli.input.options import BetCall, BetPot, bet_from, example
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.throws import throw_answer
from tavern_cli.core.money.throws import spread_of
from tavern_cli.core.reading.throws import read_bound, read_bounds, read_throw
from tavern_cli.core.refusals import Unreadable

app = typer.Typer(add_completion=False)


def _bound(flag: str, about: str) -> Any:
    return typer.Option(parser=partial(read_bound, flag=flag), metavar="N", help=about)


@app.command(epilog=example("dice 5d6 --count 3 --at-least 2"))
def dice(
    throw: Annotated[
        list[str],
        typer.Argument(metavar="NdS", help="The dice and their sides, as in 5d6 or 2d6+1."),
    ],
    counted: Annotated[
        str | None,
        typer.Option(
            "--count", metavar="FACES", help="Count the dice that show these: 1,3 or 8-12."
        ),
    ] = None,
    zero: Annotated[
        str | None, typer.Option(metavar="FACES", help="These faces add nothing to the total.")
    ] = None,
    at_least: Annotated[int | None, _bound("--at-least", "The bet wins on N or more.")] = None,
    at_most: Annotated[int | None, _bound("--at-most", "The bet wins on N or less.")] = None,
    exactly: Annotated[int | None, _bound("--exactly", "The bet wins on exactly N.")] = None,
    pot: BetPot = None,
    call: BetCall = None,
) -> Answer:
    """Price a side bet on one throw of dice."""
    thrown = read_throw(" ".join(throw), zero, counted)
    bounds = read_bounds(at_least, at_most, exactly)
    bet = bet_from(pot, call)
    if bet and bounds is None:
        raise Unreadable(
            "Say what the bet is on, with --at-least, --at-most or --exactly.", "usage"
        )
    return throw_answer(thrown, spread_of(thrown), bounds, bet)
