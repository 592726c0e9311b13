"""The answers for a record of Threes."""

from tavern_cli.core.prose import coins
from tavern_cli.core.referee.replay import Refund
from tavern_cli.games.threes.calls import Prices
from tavern_cli.games.threes.replay import ThreesReplay
from tavern_cli.games.threes.report import odds_answer, settled
from tavern_cli.games.threes.settle import Settlement
from tavern_cli.terminal.accounts import refunded
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.coins import whether_it_pays
from tavern_cli.terminal.game_records import GameRecords


def finished(game: ThreesReplay, settlement: Settlement | Refund) -> Answer:
    if isinstance(settlement, Settlement):
        return settled(settlement)
    kept = f"the carry of {coins(game.carry)} stays on the table" if game.carry else ""
    return refunded(game.accounts(settlement), kept).adding(pot=game.pot, carry=game.carry)


def unfinished(game: ThreesReplay, prices: Prices | None) -> Answer:
    summary = f"{len(game.betting.still_in)} players are still in, for a pot of {coins(game.pot)}."
    if prices is None:
        return Answer(summary, {"pot": game.pot})
    chances, calls = odds_answer(prices.odds), prices.calls.items()
    fields = {
        "pot": game.pot,
        "odds": chances.fields,
        "calls": {name: {"call": call.coins, "call_value": call.value} for name, call in calls},
    }
    advice = [
        f"For {name}, calling {call.coins:,} {whether_it_pays(call.value)}." for name, call in calls
    ]
    return Answer(summary, fields, chances.lay_out, prices=advice)


RECORDS = GameRecords(ThreesReplay, finished, unfinished)
