"""Threes answers, for scripts and for people."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from tavern_cli.cli.output.accounts import money_columns
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.coins import explain_division, pot_fields
from tavern_cli.cli.output.page import Column, Page
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.money.pots import who_gets_what
from tavern_cli.core.money.ratios import amount, chance_in_full
from tavern_cli.core.prose import listed, spaced, who_wins
from tavern_cli.core.rules.grounds import by
from tavern_cli.games.threes.odds_report import about_zero
from tavern_cli.games.threes.rules import Played, Scoring, dice_count, dice_grounds, total
from tavern_cli.games.threes.settle import Settlement
from tavern_cli.games.threes.solver import Advice


def validated(played: Played) -> Answer:
    scored, left = played.total, played.left
    state = f"{scored} so far, with {dice_count(left)} to roll" if left else f"a total of {scored}"
    rows = [
        (str(step), spaced(each.roll), spaced(aside), str(total(aside)))
        for step, (each, aside) in enumerate(zip(played.rounds, played.kept, strict=True), 1)
    ]
    return Answer(
        f"Legal, {by(dice_grounds(played.dice))}: {state}.",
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
    return replace(answer, summary=f"Whatever you keep, you cannot {aim}.", explain=None)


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


def settled(result: Settlement, accounts: Accounts | None = None) -> Answer:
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
        hands = result.showdown.hands
        dice = {name: "folded" if kept is None else spaced(kept) for name, kept in hands.items()}
        scored = {name: str(points) for name, points in result.totals.items()}
        columns = [Column("Dice", dice, "<"), Column("Total", scored)]
        page.by_name(hands, columns + money_columns(accounts or payouts), "Player")
        why = "by house rule odd=carry" if division.carry else "in seat order (house rule odd=seat)"
        explain_division(page, division, why)

    totals = {name: result.totals.get(name) for name in payouts}
    fields = {"totals": totals, "winners": winners, **pot_fields(division), "carry": division.carry}
    return Answer(summary, fields, explain)
