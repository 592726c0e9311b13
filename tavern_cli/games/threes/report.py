"""Threes answers, for scripts and for people."""

from collections.abc import Callable
from fractions import Fraction

from tavern_cli.core.money.pots import Bet, who_gets_what
from tavern_cli.core.money.ratios import amount, chance_in_full, percent
from tavern_cli.core.prose import listed, spaced, who_wins
from tavern_cli.core.referee.grounds import by
from tavern_cli.games.threes.odds import Odds, SeatOdds
from tavern_cli.games.threes.rules import LOSING_ZERO, Play, Played, Scoring, dice_count, total
from tavern_cli.games.threes.settle import Settlement
from tavern_cli.games.threes.solver import Advice
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.coins import explain_division, pot_fields, with_call
from tavern_cli.terminal.page import Page

_RARE = Fraction(1, 1000)
_MODELS = {
    Play.MEAN: "Everyone is taken to play on for the lowest mean",
    Play.WIN: "Everyone is taken to play on in turn, for the largest share of the pot",
}
_ZERO = f"; a total of 0 loses, and counts as {LOSING_ZERO} in a mean"


def validated(played: Played) -> Answer:
    scored, left = played.total, played.left
    state = f"{scored} so far, with {dice_count(left)} to roll" if left else f"a total of {scored}"
    rows = [
        (str(step), spaced(each.roll), spaced(aside), str(total(aside)))
        for step, (each, aside) in enumerate(zip(played.rounds, played.kept, strict=True), 1)
    ]
    return Answer(
        f"Legal, by the sheet: {state}.",
        {"total": scored, "finished": not left},
        lambda page: page.table(("Round", "Roll", "Set aside", "Points"), rows, "><<>"),
    )


def _seat_fields(seat: SeatOdds) -> dict[str, object]:
    return {
        "name": seat.name,
        "kept": seat.kept,
        "mean": seat.mean,
        "totals": seat.totals,
        "win": seat.win,
        "tie": seat.tie,
        "share": seat.share,
    }


def odds_answer(odds: Odds, bet: Bet | None = None) -> Answer:
    seats, scoring, first = odds.seats, odds.scoring, odds.seats[0]
    model = _MODELS[odds.play] + (_ZERO if scoring.zero_loses else "") + "."
    fields = {"players": [_seat_fields(seat) for seat in seats], "play": odds.play, "model": model}
    if len(seats) == 1:
        summary = f"{first.name} ends on {amount(first.mean)} on average, with best play"
    else:
        summary = (
            f"{first.name} wins alone {percent(first.win)} of the time, "
            f"and can expect {percent(first.share)} of the pot"
        )

    def explain(page: Page) -> None:
        rows = [
            (
                s.name,
                spaced(s.kept) or "-",
                f"{float(s.mean):.2f}",
                *map(percent, (s.win, s.tie, s.share)),
            )
            for s in seats
        ]
        page.table(("Seat", "Set aside", "Mean", "Win", "Tie", "Share"), rows, "<<>>>>")
        _chart_totals(page, first, scoring)
        page.say(model)

    return with_call(Answer(f"{summary}.", fields, explain), bet, first.share)


def _chart_totals(page: Page, seat: SeatOdds, scoring: Scoring) -> None:
    tallest, so_far, rows = max(seat.totals.values()), Fraction(0), []
    longest = max(4, page.width - 40)
    for scored, chance in seat.totals.items():
        if 1 - so_far < _RARE:
            rows.append((f"{scored}+", percent(1 - so_far), "100%", ""))
            break
        so_far += chance
        label = f"{scored} (loses)" if scoring.rank(scored) != scored else str(scored)
        rows.append(
            (label, percent(chance), percent(so_far), page.bar(float(chance / tallest), longest))
        )
    page.say(f"{seat.name}'s final total:")
    page.table(("Total", "Chance", "At most", ""), rows, ">>><")


def for_the_mean(advice: Advice, scoring: Scoring) -> Answer:
    model = "Your later keeps are for the lowest mean too" + (_ZERO if scoring.zero_loses else "")
    return _solved(advice, "the mean total", model, amount)


def to_beat(advice: Advice, target: int) -> Answer:
    return _solved(advice, f"the chance to beat {target}", "Your later keeps serve the same aim")


def against(advice: Advice) -> Answer:
    model = "You play on for the most of the pot, and the others for the lowest mean"
    return _solved(advice, "your share of the pot", model)


def _solved(
    advice: Advice, aim: str, model: str, show: Callable[[Fraction], str] = chance_in_full
) -> Answer:
    def explain(page: Page) -> None:
        rows = [
            (str(face), show(worth), "best" if face in advice.best else "")
            for face, worth in advice.options.items()
        ]
        page.table(("Keep", aim.capitalize(), ""), rows, "><<")
        page.say(f"{model}.")

    best = show(advice.options[advice.best[0]])
    return Answer(
        f"Keep the {listed(advice.best, 'or')}: {aim} is then {best}.",
        {"options": advice.options, "best": advice.best, "model": f"{model}."},
        explain,
    )


def settled(result: Settlement) -> Answer:
    division, winners = result.division, result.winners
    payouts = division.payouts
    if len(result.totals) == 1:
        verdict = f"{winners[0]} wins as the last one left"
    elif winners:
        verdict = f"{who_wins(winners)} with a total of {result.totals[winners[0]]}"
    else:
        verdict = "Everyone left has a losing 0, so they share the pot"
    paying = f"; {by(result.paying_grounds)}," if result.paying_grounds else ":"
    summary = f"{verdict}, {by(result.winning_grounds)}{paying} {who_gets_what(payouts)}."

    def explain(page: Page) -> None:
        rows = [
            (
                name,
                "folded" if kept is None else spaced(kept),
                str(result.totals.get(name, "")),
                f"{payouts[name]:,}",
            )
            for name, kept in result.showdown.hands.items()
        ]
        page.table(("Player", "Dice", "Total", "Gets"), rows, "<<>>")
        why = "by house rule odd=carry" if division.carry else "in seat order (house rule odd=seat)"
        explain_division(page, division, why)

    totals = {name: result.totals.get(name) for name in payouts}
    fields = {"totals": totals, "winners": winners, **pot_fields(division), "carry": division.carry}
    return Answer(summary, fields, explain)
