"""`tavern dice`: side bets on one throw, with a chart of it."""

import math
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import partial
from itertools import accumulate, chain, groupby
from typing import Annotated, Any

from tavern_cli.cli.input.options import Priced
from tavern_cli.cli.input.verbs import App, argument, option
from tavern_cli.cli.output.accounts import with_call
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.core.money.pots import Bet
from tavern_cli.core.money.ratios import amount, chance_in_full, percent
from tavern_cli.core.prose import listed
from tavern_cli.core.reading import throws
from tavern_cli.core.reading.throws import Bounds, Spread, Throw
from tavern_cli.core.refusals import usage

app = App()
_CHART_ROWS = 16
_GROUPS = 14  # a bet's bounds may cut two of them in two
_RARE = Fraction(1, 1000)
_MODEL = "The dice are taken to be fair, and are thrown once."


def _bound(flag: str, about: str) -> Any:
    return option(f"{flag} N", f"The bet wins on {about}.", partial(throws.read_bound, flag=flag))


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
    thrown = throws.read_throw(" ".join(throw), zero, counted)
    bounds = throws.read_bounds(at_least, at_most, exactly)
    if bet and bounds is None:
        raise usage("Say what the bet is on, with --at-least, --at-most or --exactly.")
    return throw_answer(thrown, throws.spread_of(thrown), bounds, bet)


def throw_answer(throw: Throw, spread: Spread, bounds: Bounds | None, bet: Bet | None) -> Answer:
    what = f"the total of {throw}"
    fields = {"mean": spread.mean, "totals": spread.totals, "model": _MODEL}
    if throw.counted:
        what = f"the number of {throw} that show {_faces(throw.counted)}"
    elif throw.zero:
        what += f", with nothing for {_faces(throw.zero)},"

    def explain(page: Page) -> None:
        _chart(page, spread, bounds)
        page.say(_MODEL)

    if bounds is None:
        return Answer(f"On average {what} is {amount(spread.mean)}.", fields, explain)
    chance = spread.chance(bounds)
    event = f"that {what} is {_in_words(bounds)}"
    if throw.counted:
        event = f"of rolling {_faces(throw.counted)} on {_in_words(bounds)} of the {throw}"
    summary = f"The chance {event} is {chance_in_full(chance, math.inf)}."
    return with_call(Answer(summary, {**fields, "chance": chance}, explain), bet, chance)


def _faces(faces: Collection[int]) -> str:
    steps = groupby(enumerate(sorted(faces)), lambda item: item[1] - item[0])
    runs = ([str(face) for _, face in run] for _, run in steps)
    parts = ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run for run in runs)
    return listed(chain(*parts), "or")


def _in_words(bounds: Bounds) -> str:
    if bounds.least is None or bounds.most is None:
        return f"at most {bounds.most}" if bounds.least is None else f"at least {bounds.least}"
    least, most = bounds.least, bounds.most
    return f"exactly {least}" if least == most else f"{least} to {most}"


def _chart(page: Page, spread: Spread, bounds: Bounds | None) -> None:
    groups = [*_groups(spread, bounds)]
    if len(groups) < len(spread.totals) and page.shows_in_full("every number"):
        groups = [[number] for number in spread.totals]
    chances = [sum(spread.totals[number] for number in group) for group in groups]
    likeliest = max(chances)
    rows = []
    for (low, *others), chance in zip(groups, chances, strict=True):
        numbers = f"{low}{' to ' if low < 0 else '-'}{others[-1]}" if others else str(low)
        bar = page.bar(float(chance / likeliest), max(4, page.width - 40))
        rows.append((numbers, percent(chance), "wins" if bounds and low in bounds else "", bar))
    page.table(("Number", "Chance", "", ""), rows, ">><<")


def _groups(spread: Spread, bounds: Bounds | None) -> Iterator[list[int]]:
    """Many numbers share a row, with each rare end in one, but never across the bet's bounds."""
    numbers = [*spread.totals]
    up_to = dict(zip(numbers, accumulate(spread.totals.values()), strict=True))
    usual = [n for n in numbers if up_to[n] > _RARE and up_to[n] - spread.totals[n] < 1 - _RARE]
    first, last = (usual[0], usual[-1]) if len(numbers) > _CHART_ROWS else (numbers[0], numbers[-1])
    step = -(-(last - first + 1) // _GROUPS) if len(numbers) > _CHART_ROWS else 1

    def row_of(number: int) -> tuple[int, bool]:
        within = min(max(number, first), last)
        return (within - first) // step, bounds is not None and number in bounds

    return ([*group] for _, group in groupby(numbers, row_of))
