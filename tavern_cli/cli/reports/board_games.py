"""The answers for a record of Hex or Morris."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tavern_cli.cli.output.accounts import explain_accounts
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.boards import best_move, played_by, say_line
from tavern_cli.cli.output.page import Page
from tavern_cli.core.money.pots import who_gets_what
from tavern_cli.core.prose import coins
from tavern_cli.core.rules.grounds import Grounds, by
from tavern_cli.core.rules.sides import Settlement
from tavern_cli.night.board_games import BoardSettlement, BoardState
from tavern_cli.night.board_record import BoardRecord


def by_name(answer: Answer, settlement: Settlement, record: BoardRecord[Any] | None) -> Answer:
    """A settlement of the two sides, with the people's money if a record names them."""
    if record is None:
        return answer
    accounts = record.accounts(settlement)

    def explain(page: Page) -> None:
        if answer.explain:
            answer.explain(page)
        explain_accounts(page, accounts)

    return replace(answer.adding(net=accounts.net), explain=explain)


def replayed(
    game: BoardState[Any],
    settlement: BoardSettlement | None,
    grounds: Grounds,
    standing: str,
    draw: Callable[[Page], None],
) -> Answer:
    sides = ", ".join(f"{name} is {side.title()}" for name, side in game.side_of.items())
    proof = settlement.proof if settlement else None

    def explain(page: Page) -> None:
        page.say(f"{sides}.")
        if settlement:
            explain_accounts(page, game.accounts(settlement))
        draw(page)
        if proof and len(proof.line) > 2:
            say_line(page, proof.line)

    if settlement is None:
        stakes = f", for a pot of {coins(game.pot)}" if game.pot else ""
        mover = f"{game.player_of[game.turn]} ({game.turn.title()})"
        return Answer(f"{mover} is to move{stakes}.", explain=explain)
    winner = game.player_of.get(settlement.winner)
    verdict = f"{winner} wins" if winner else "It is a draw"
    paid = f"; {who_gets_what(settlement.payouts)}" if game.pot else ""
    fields: dict[str, object] = {
        "winner": settlement.winner,
        "winners": [winner] if winner else [],
        "pot": game.pot,
        "payouts": settlement.payouts,
        "adjudicated": proof is not None,
        "unproved": settlement.winner is None,
    }
    if proof:
        fields |= {"move": proof.move, "best_line": proof.line}
        verdict += f" with best play{best_move(proof, game.player_of[proof.mover])}"
        summary = f"{verdict}, which decides an abandoned game by a ruling"
        summary += f"{played_by(proof, grounds)}{paid}."
    elif settlement.winner is None:
        summary = "The game is abandoned and unproved, so by a ruling the stakes go back. "
        summary += settlement.how_to_prove
    else:
        summary = f"{verdict}, {by(grounds)}: {standing}{paid}."
    return Answer(summary, fields, explain)
