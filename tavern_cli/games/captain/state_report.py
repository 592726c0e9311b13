"""The answers for a record of Captain."""

from dataclasses import replace

from tavern_cli.core.prose import coins, listed
from tavern_cli.games.captain.report import VERDICTS, settled, show_hands
from tavern_cli.games.captain.settle import CAPTAIN, DEALER, PUSH, Settlement
from tavern_cli.games.captain.state import CaptainState
from tavern_cli.records.reports.game import say_turns, turn_fields
from tavern_cli.records.reports.supplied import GameReports
from tavern_cli.records.state import Refund
from tavern_cli.terminal.output.accounts import explain_accounts, refunded
from tavern_cli.terminal.output.answers import Answer
from tavern_cli.terminal.output.page import Page


def finished(game: CaptainState, settlement: Settlement | Refund) -> Answer:
    if isinstance(settlement, Refund):
        return refunded(game.accounts(settlement)).adding(open=[])
    answer, swaps = settled(settlement), [] if game.over else game.turns()
    verdict = answer.summary.removesuffix(".")
    if swaps:  # the hands are still hidden
        verdict = f"If nobody swaps, {VERDICTS[settlement.winner].lower()}"
    if game.stake and settlement.winner is not PUSH:
        way = "wins {} from" if settlement.winner is CAPTAIN else "loses {} to"
        each = f"each of the crew {way.format(coins(game.stake))} {game.dealer}"
        verdict += f"; by a ruling on stakes, {each}"
    sides = {CAPTAIN: game.players, DEALER: [game.dealer], PUSH: []}
    answer = answer.adding(winners=sides[settlement.winner], open=turn_fields(swaps))

    def explain(page: Page) -> None:
        say_turns(page, "Still possible", swaps)
        show_hands(page, settlement)
        explain_accounts(page, game.accounts(settlement))

    return replace(answer, summary=f"{verdict}.", explain=explain)


def unfinished(game: CaptainState, _: None) -> Answer:
    waiting = listed(dict.fromkeys(turn.name for turn in game.turns()))
    stake = f", for a stake of {coins(game.stake)} each" if game.stake else ""
    return Answer(f"the game is at the {game.stage}{stake}, and waits for {waiting}.")


REPORTS = GameReports(CaptainState, finished, unfinished)
