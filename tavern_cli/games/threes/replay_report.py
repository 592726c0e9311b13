"""The answers for a record of Threes."""

from tavern_cli.core.prose import coins
from tavern_cli.core.referee.replay import Refund
from tavern_cli.games.threes.odds import Odds
from tavern_cli.games.threes.replay import ThreesReplay
from tavern_cli.games.threes.report import odds_answer, settled
from tavern_cli.games.threes.settle import Settlement
from tavern_cli.terminal.accounts import refunded
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.game_records import GameRecords


def finished(game: ThreesReplay, settlement: Settlement | Refund) -> Answer:
    if isinstance(settlement, Settlement):
        return settled(settlement)
    kept = f"the carry of {coins(game.carry)} stays on the table" if game.carry else ""
    return refunded(game.accounts(settlement), kept).adding(pot=game.pot, carry=game.carry)


def unfinished(game: ThreesReplay, odds: Odds | None) -> Answer:
    summary = f"{len(game.betting.still_in)} players are still in, for a pot of {coins(game.pot)}."
    if odds is None:
        return Answer(summary, {"pot": game.pot})
    chances = odds_answer(odds)
    return Answer(summary, {"pot": game.pot, "odds": chances.fields}, chances.lay_out)


RECORDS = GameRecords(ThreesReplay, finished, unfinished)
