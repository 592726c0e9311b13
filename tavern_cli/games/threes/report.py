"""Threes answers, for scripts and for people."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.pots import Bet, who_gets_what
from tavern_cli.core.money.ratios import amount, chance_in_full, percent
from tavern_cli.core.prose import coins, listed, spaced, who_wins
from tavern_cli.core.referee.refusals import OutOfReach
from tavern_cli.games.threes.odds import SeatOdds, odds
from tavern_cli.games.threes.replay import ThreesReplay
from tavern_cli.games.threes.rules import Dice, Round, Scoring, dice_count, total
from tavern_cli.games.threes.settle import Settlement
from tavern_cli.games.threes.solver import Advice
from tavern_cli.terminal.answers import QUICK_SECONDS, Answer
from tavern_cli.terminal.coins import call_advice, explain_division, pot_fields
from tavern_cli.terminal.page import Page

_RARE = Fraction(1, 1000)


def validated(rounds: Sequence[Round], kept: Sequence[Dice], dice: int) -> Answer:
    scored, left = sum(map(total, kept)), dice - sum(map(len, kept))
    state = f"{scored} so far, with {dice_count(left)} to roll" if left else f"a total of {scored}"
    rows = [
        (str(step), spaced(played.roll), spaced(aside), str(total(aside)))
        for step, (played, aside) in enumerate(zip(rounds, kept, strict=True), 1)
    ]
    return Answer(
        f"Legal, by the sheet: {state}.",
        {"total": scored, "finished": not left},
        lambda page: page.table(("Round", "Roll", "Set aside", "Points"), rows, "><<>"),
    )


def odds_answer(seats: Sequence[SeatOdds], scoring: Scoring, bet: Bet | None = None) -> Answer:
    first = seats[0]
    fields: dict[str, object] = {"players": [vars(seat) for seat in seats]}
    if len(seats) == 1:
        summary = f"{first.name} ends on {amount(first.mean)} on average, with best play"
    else:
        summary = (
            f"{first.name} wins alone {percent(first.win)} of the time, "
            f"and can expect {percent(first.share)} of the pot"
        )
    if bet:
        fields["call_value"] = bet.value(first.share)
        summary += f"; {call_advice(bet, first.share)}"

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
        zero = f" A total of 0 loses, and counts as {scoring.losing_rank} in a mean."
        page.say("Everyone is taken to play on for the lowest mean." + zero * scoring.zero_loses)

    return Answer(f"{summary}.", fields, explain)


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


def solved(advice: Advice, aim: str, show: Callable[[Fraction], str] = chance_in_full) -> Answer:
    rows = [
        (str(f), show(worth), "best" * (f in advice.best)) for f, worth in advice.options.items()
    ]
    best = show(advice.options[advice.best[0]])
    return Answer(
        f"Keep the {listed(advice.best, 'or')}: {aim} is then {best}.",
        {"options": advice.options, "best": advice.best},
        lambda page: page.table(("Keep", aim.capitalize(), ""), rows, "><<"),
    )


def settled(result: Settlement) -> Answer:
    division, winners = result.division, result.winners
    payouts = division.payouts
    if len(result.totals) == 1:
        verdict = f"{winners[0]} wins as the last not to fold, by a ruling"
    elif not winners:
        verdict = "Everyone left has a losing 0, so by a ruling they share the pot"
    else:
        grounds = "the sheet" if len(winners) == 1 else "the sheet and a ruling on ties"
        if result.losing_zeros:
            grounds = "the house rule that 0 loses"
        verdict = f"{who_wins(winners)} with a total of {result.totals[winners[0]]}, by {grounds}"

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
    return Answer(f"{verdict}: {who_gets_what(payouts)}.", fields, explain)


def replayed(game: ThreesReplay) -> Answer:
    if result := game.result():
        return settled(result)
    pot = game.carry + sum(game.betting.paid.values())
    summary = f"{len(game.betting.still_in)} players are still in, for a pot of {coins(pot)}."
    if game.rolled:  # the odds would be blind to a roll that lies on the table
        return Answer(summary, {"pot": pot})
    scoring = Scoring.under(game.rules, game.dice)
    hands = {name: game.kept[name] for name in game.betting.still_in}
    try:
        chances = odds_answer(odds(hands, scoring, Clock(QUICK_SECONDS)), scoring)
    except OutOfReach:
        return Answer(summary, {"pot": pot})
    return Answer(summary, {"pot": pot, "odds": chances.fields}, chances.lay_out)
