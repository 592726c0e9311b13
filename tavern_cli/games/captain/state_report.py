"""The answers for a record of Captain."""

from dataclasses import replace

from tavern_cli.cli.output.accounts import explain_accounts, refunded
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.cli.reports.game import say_turns, turn_fields
from tavern_cli.cli.reports.supplied import GameReports
from tavern_cli.core.prose import coins, listed
from tavern_cli.games.captain.report import settled, show_hands
from tavern_cli.games.captain.settle import CAPTAIN, PUSH, Settlement
from tavern_cli.games.captain.state import CaptainState
from tavern_cli.night.state import Refund


def finished(game: CaptainState, settlement: Settlement | Refund) -> Answer:
    if isinstance(settlement, Refund):
        return refunded(game.accounts(settlement)).adding(open=[])
    answer, swaps = settled(settlement), [] if game.over else game.turns()
    answer = answer.adding(winners=game.winners(settlement), open=turn_fields(swaps))
    if game.is_hidden:  # who is ahead would tell them whether to swap
        waiting = listed(turn.name for turn in swaps)
        summary = (
            f"If nobody swaps, the hands are final. "
            f"They stay hidden while {waiting} may swap or pass."
        )
        return replace(
            answer, summary=summary, explain=lambda page: say_turns(page, "Still possible", swaps)
        )
    verdict = answer.summary.removesuffix(".")
    if game.stake and settlement.winner is not PUSH:
        way = "wins {} from" if settlement.winner is CAPTAIN else "loses {} to"
        each = f"each of the crew {way.format(coins(game.stake))} {game.dealer}"
        verdict += f"; by a ruling on stakes, {each}"

    def explain(page: Page) -> None:
        show_hands(page, settlement)
        explain_accounts(page, game.accounts(settlement))

    return replace(answer, summary=f"{verdict}.", explain=explain)


def unfinished(game: CaptainState, _: None) -> Answer:
    waiting = listed(dict.fromkeys(turn.name for turn in game.turns()))
    stake = f", for a stake of {coins(game.stake)} each" if game.stake else ""
    return Answer(f"the game is at the {game.stage}{stake}, and waits for {waiting}.")


REPORTS = GameReports(CaptainState, finished, unfinished)
