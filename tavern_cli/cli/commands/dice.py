"""`tavern dice`: side bets on one throw."""

from functools import partial
from typing import Annotated, Any

from tavern_cli.cli.input.options import Priced, argument, option
from tavern_cli.cli.input.verbs import App
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.throws import throw_answer
from tavern_cli.core.money.throws import spread_of
from tavern_cli.core.reading.throws import read_bound, read_bounds, read_throw
from tavern_cli.core.refusals import usage

app = App()


def _bound(flag: str, about: str) -> Any:
    return option(f"{flag} N", f"The bet wins on {about}.", partial(read_bound, flag=flag))


_COUNT = "Count the dice that show these: 1,3 or 8-12."
_ZERO = "These faces add nothing to the total."


@app.verb("dice 5d6 --count 3 --at-least 2")
def dice(
    bet: Priced,
    throw: Annotated[list[str], argument("NdS", "The dice and their sides, as in 5d6 or 2d6+1.")],
    counted: Annotated[str | None, option("--count FACES", _COUNT)] = None,
    zero: Annotated[str | None, option("--zero FACES", _ZERO)] = None,
    at_least: Annotated[int | None, _bound("--at-least", "N or more")] = None,
    at_most: Annotated[int | None, _bound("--at-most", "N or less")] = None,
    exactly: Annotated[int | None, _bound("--exactly", "exactly N")] = None,
) -> Answer:
    """Price a side bet on one throw of dice."""
    thrown = read_throw(" ".join(throw), zero, counted)
    bounds = read_bounds(at_least, at_most, exactly)
    if bet and bounds is None:
        raise usage("Say what the bet is on, with --at-least, --at-most or --exactly.")
    return throw_answer(thrown, spread_of(thrown), bounds, bet)
