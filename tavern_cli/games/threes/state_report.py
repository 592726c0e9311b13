"""The answers for a record of Threes."""

from tavern_cli.cli.output.accounts import refunded
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.cli.reports.supplied import GameReports
from tavern_cli.core.prose import coins, listed
from tavern_cli.games.threes.calls import Call, Prices
from tavern_cli.games.threes.odds_report import call_fields, odds_answer, whether_a_call_pays
from tavern_cli.games.threes.report import settled
from tavern_cli.games.threes.settle import Settlement
from tavern_cli.games.threes.state import ThreesState
from tavern_cli.night.state import Refund


def finished(game: ThreesState, settlement: Settlement | Refund) -> Answer:
    if isinstance(settlement, Settlement):
        return settled(settlement, game.accounts(settlement))
    kept = f"the carry of {coins(game.carry)} stays on the table" if game.carry else ""
    return refunded(game.accounts(settlement), kept).adding(pot=game.pot, carry=game.carry)


def unfinished(game: ThreesState, prices: Prices | None) -> Answer:
    summary = f"{_who_is_to_act(game)}, and the pot holds {coins(game.pot)}."
    if prices is None:
        return Answer(summary, {"pot": game.pot})
    chances, calls = odds_answer(prices.odds), prices.calls.items()
    fields = {
        "pot": game.pot,
        "odds": chances.fields,
        "calls": {name: _call_fields(call) for name, call in calls},
    }
    advice = [
        f"For {name}, calling {call.coins:,} {whether_a_call_pays(call.value, call.later)}."
        for name, call in calls
    ]

    def explain(page: Page) -> None:
        if chances.explain and page.has_room_for("the odds"):
            chances.explain(page)

    return Answer(summary, fields, explain, prices=advice)


def _call_fields(call: Call) -> dict[str, object]:
    return {"call": call.coins, **call_fields(call.value, call.later, call.coins)}


def _who_is_to_act(game: ThreesState) -> str:
    if owing := game.betting.owing():
        return f"it costs {listed(f'{name} {game.betting.owed(name):,}' for name in owing)} to call"
    if game.rolled:
        return f"{listed(game.rolled)} must keep a face"
    waiting = game.to_keep or game.rollers()
    return f"{listed(waiting)} {'are' if len(waiting) > 1 else 'is'} to roll"


REPORTS = GameReports(ThreesState, finished, unfinished)
