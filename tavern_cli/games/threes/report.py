"""Threes answers, for scripts and for people."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil
from typing import Any

from tavern_cli.cli.output import accounts as money
from tavern_cli.cli.output.accounts import money_columns, pot_fields, whether_it_pays, with_call
from tavern_cli.cli.output.answers import Answer, no_more
from tavern_cli.cli.output.page import Column, Page
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.money.pots import Bet, who_gets_what
from tavern_cli.core.money.ratios import amount, chance_in_full, percent
from tavern_cli.core.prose import listed, spaced, who_wins
from tavern_cli.core.rules.rulebook import by
from .later import Duel
from .odds import Odds, SeatOdds
from .rules import LOSING_ZERO, Dice, Play, Round, Scoring, dice_count, dice_grounds, total
from .settle import Settlement
from .solver import Advice

_COMMON = Fraction(1, 100)
_PICTURE_CELLS, _TICK = 20, 5
_MODELS = {
    Play.MEAN: "Everyone is taken to play on for the lowest mean",
    Play.WIN: "Everyone is taken to play on in turn, for the largest share of the pot",
}


def validated(rounds: Sequence[Round], dice: int, kept: Sequence[Dice]) -> Answer:
    scored, left = sum(map(total, kept)), dice - sum(map(len, kept))
    state = f"{scored} so far, with {dice_count(left)} to roll" if left else f"a total of {scored}"
    rows = [
        (str(step), spaced(each.roll), spaced(aside), str(total(aside)))
        for step, (each, aside) in enumerate(zip(rounds, kept, strict=True), 1)
    ]
    return Answer(
        f"Legal, {by(dice_grounds(dice))}: {state}.",
        {"total": scored, "finished": not left},
        lambda page: page.table(("Round", "Roll", "Set aside", "Points"), rows, "><<>"),
    )


def for_the_mean(advice: Advice, scoring: Scoring) -> Answer:
    model = f"Your later keeps are for the lowest mean too{about_zero(scoring)}"
    return _solved(advice, "the mean total", model, amount)


def to_beat(advice: Advice, target: int) -> Answer:
    answer = _solved(advice, f"the chance to beat {target}", "Your later keeps serve the same aim")
    return _unless_hopeless(answer, advice, f"beat {target}")


def against(advice: Advice) -> Answer:
    model = "You play on for the most of the pot, and the others for the lowest mean"
    answer = _solved(advice, "your share of the pot", model)
    return _unless_hopeless(answer, advice, "win, or even tie")


def _unless_hopeless(answer: Answer, advice: Advice, aim: str) -> Answer:
    if any(advice.options.values()):
        return answer
    return answer._replace(summary=f"Whatever you keep, you cannot {aim}.", explain=no_more)


def _solved(
    advice: Advice, aim: str, model: str, show: Callable[[Fraction], str] = chance_in_full
) -> Answer:
    def explain(page: Page) -> None:
        rows = [(str(f), show(n), "best" * (f in advice.best)) for f, n in advice.options.items()]
        page.table(("Keep", aim.capitalize(), ""), rows, "><<")
        page.say(f"{model}.")

    best = show(advice.options[advice.best[0]])
    fields = {"options": advice.options, "best": advice.best, "model": f"{model}."}
    return Answer(f"Keep the {listed(advice.best, 'or')}: {aim} is then {best}.", fields, explain)


def verdict_on(result: Settlement) -> str:
    if len(result.totals) == 1:
        return f"{who_wins(result.winners)} as the last one left"
    if result.winners:
        return f"{who_wins(result.winners)} with a total of {result.totals[result.winners[0]]}"
    return "Everyone left has a losing 0, so they share the pot"


def settled(result: Settlement, accounts: Accounts | None = None) -> Answer:
    division, winners, verdict = result.division, result.winners, verdict_on(result)
    payouts = division.payouts
    paying = f"; {by(result.paying_grounds)}," if result.paying_grounds else ":"
    summary = f"{verdict}, {by(result.winning_grounds)}{paying} {who_gets_what(payouts)}."

    def explain(page: Page) -> None:
        hands = result.showdown.hands
        dice = {name: "folded" if kept is None else spaced(kept) for name, kept in hands.items()}
        scored = {name: str(points) for name, points in result.totals.items()}
        columns = [Column("Dice", dice, "<"), Column("Total", scored)]
        page.by_name(hands, columns + money_columns(accounts or payouts), "Player")
        why = "by house rule odd=carry" if division.carry else "in seat order (house rule odd=seat)"
        money.explain_division(page, division, why)

    totals = {name: result.totals.get(name) for name in payouts}
    fields = {"totals": totals, "winners": winners, **pot_fields(division), "carry": division.carry}
    return Answer(summary, fields, explain)


def about_zero(scoring: Scoring) -> str:
    """A clause for the end of a model."""
    clause = f"; a total of 0 loses, and counts as {LOSING_ZERO} in a mean"
    return clause if scoring.zero_loses else ""


def _seat_fields(seat: SeatOdds) -> dict[str, object]:
    own = {"name": seat.name, "kept": seat.kept, "mean": seat.mean, "totals": seat.totals}
    return {**own, "win": seat.win, "tie": seat.tie, "share": seat.share}


def whether_a_call_pays(value: Fraction, later: Fraction | None, bet: int | None = None) -> str:
    """The verdict that counts later bets comes first, as that is the one to act on."""
    if later is None:
        return f"{whether_it_pays(value)}, if nobody bets again"
    bets = "later bets" if bet is None else f"later bets of {bet:,}"
    without = f"{'gain' if value >= 0 else 'lose'} {amount(abs(value))}"
    return f"{whether_it_pays(later)}, counting {bets}; if nobody bet again it would {without}"


def call_fields(value: Fraction, later: Fraction | None, bet: int | None = None) -> dict[str, Any]:
    if later is None:
        return {"call_value": value}
    return {"call_value": later, "bet": bet, "if_no_more_bets": {"call_value": value}}


def at_most(answer: Answer, odds: Odds, limit: int) -> Answer:
    """The odds, after the first seat's chance to end on so many or less."""
    first = odds.seats[0]
    chance = sum((p for n, p in _ranking(first, odds.scoring).items() if n <= limit), Fraction(0))
    but = ", and not on a 0 that loses," if odds.scoring.zero_loses else ""
    said = f"{first.name} ends on {limit:,} or less{but} with a chance of {chance_in_full(chance)}."
    return answer.adding(chance=chance)._replace(summary=f"{said} {answer.summary}")


def priced(answer: Answer, bet: Bet, share: Fraction, duel: Duel | None) -> Answer:
    """The odds, with a call for the first seat."""
    called = with_call(answer, bet, share)
    if duel is None:
        return called._replace(summary=f"{called.summary[:-1]}, if nobody bets again.")
    later = duel.worth(bet.pot + bet.call) - bet.call
    verdict = whether_a_call_pays(bet.value(share), later, duel.terms.bet)
    called = called.adding(**call_fields(bet.value(share), later, duel.terms.bet))
    return called._replace(summary=f"Calling {verdict}. {answer.summary}")


def odds_answer(odds: Odds) -> Answer:
    seats, scoring, first = odds.seats, odds.scoring, odds.seats[0]
    model = f"{_MODELS[odds.play]}{about_zero(scoring)}."
    fields = {"players": [_seat_fields(seat) for seat in seats], "play": odds.play, "model": model}
    if len(seats) == 1:
        summary = f"{first.name} ends on {amount(first.mean)} on average, with best play"
    elif not first.share:
        summary = f"{first.name} cannot win, or even tie"
    else:
        wins = f"{first.name} wins alone {percent(first.win)} of the time"
        summary = f"{wins}, and can expect {percent(first.share)} of the pot"

    def explain(page: Page) -> None:
        _tabulate(page, seats, scoring)
        page.say(model)
        if page.shows_in_full("each seat's chart"):
            for seat in seats:
                _chart(page, seat, scoring)

    return Answer(f"{summary}.", fields, explain)


def _tabulate(page: Page, seats: Sequence[SeatOdds], scoring: Scoring) -> None:
    columns = [
        Column("Set aside", {s.name: spaced(s.kept) or "-" for s in seats}, "<"),
        Column("Mean", {s.name: f"{float(s.mean):.2f}" for s in seats}),
    ]
    if len(seats) > 1:  # a seat by itself would be told that it always wins
        columns += [
            Column("Win", {s.name: percent(s.win) for s in seats}),
            Column("Tie", {s.name: percent(s.tie) for s in seats}),
            Column("Share", {s.name: percent(s.share) for s in seats}),
        ]
    if scoring.zero_loses:
        columns.append(Column("On 0", {s.name: percent(s.totals.get(0, 0)) for s in seats}))
    names = [seat.name for seat in seats]
    used = max(map(len, ["Seat", *names])) + sum(column.width + 2 for column in columns)
    cells = min(_PICTURE_CELLS, (page.width - used - 2) // _TICK * _TICK)
    pictures = [_pictures(page, seats, scoring, cells)] if cells > 0 else []
    page.by_name(names, columns + pictures, "Seat")
    if pictures:
        which = "pictures show" if len(seats) > 1 else "picture shows"
        page.say(f"The {which} the chance of each final total.", "dim")


def _ranking(seat: SeatOdds, scoring: Scoring) -> dict[int, Fraction]:
    """The totals, without a 0 that loses."""
    return {n: chance for n, chance in seat.totals.items() if scoring.rank(n) == n}


def _pictures(page: Page, seats: Sequence[SeatOdds], scoring: Scoring, cells: int) -> Column:
    """On one scale of totals, which is the column's title. The last cell has all that is beyond."""
    common = (n for seat in seats for n, chance in seat.totals.items() if chance >= _COMMON)
    step = ceil((max(common, default=0) + 1) / cells)
    pictures = {}
    for seat in seats:
        heights = [0.0] * cells
        for scored, chance in _ranking(seat, scoring).items():
            heights[min(scored // step, cells - 1)] += float(chance)
        pictures[seat.name] = page.skyline(heights)
    scale = "".join(str(cell * step).ljust(_TICK) for cell in range(0, cells, _TICK))
    return Column(scale, pictures, "<")


def _chart(page: Page, seat: SeatOdds, scoring: Scoring) -> None:
    tallest, longest = max(seat.totals.values()), max(4, page.width - 40)
    totals = _ranking(seat, scoring)

    def row(label: str, chance: Fraction, at_most: str) -> tuple[str, ...]:
        return label, percent(chance), at_most, page.bar(float(chance / tallest), longest)

    rows = [
        row(str(scored), totals[scored], percent(so_far))
        for scored, so_far in zip(totals, accumulate(totals.values()), strict=True)
    ]
    if len(totals) < len(seat.totals):
        rows.append(row("0 (loses)", seat.totals[0], ""))
    page.heading(f"{seat.name}'s final total")
    page.table(("Total", "Chance", "At most", ""), rows, ">>><")
