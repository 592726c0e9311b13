"""What the answers of the two board games share."""

from collections.abc import Callable
from typing import Any

from tavern_cli.core.money.pots import who_gets_what
from tavern_cli.core.referee.board_replay import BoardReplay
from tavern_cli.core.referee.refusals import Illegal
from tavern_cli.core.referee.sides import BLACK, DRAW, WHITE, Colour, Settlement
from tavern_cli.terminal.answers import Answer, against_the_rules
from tavern_cli.terminal.coins import explain_award
from tavern_cli.terminal.page import Page, Span

STYLES = {BLACK: "red", WHITE: "cyan"}  # both show on a dark screen and on a light one


def stone(colour: Colour | None, stressed: bool) -> Span:
    if colour is None:
        return "."
    return (
        (colour[0].upper(), f"bold {STYLES[colour]}") if stressed else (colour[0], STYLES[colour])
    )


def illegal(refusal: Illegal, draw: Callable[[Page, Any], None]) -> Answer:
    """An illegal move is shown with the board as it stood before it."""
    if refusal.before is None:
        return against_the_rules(refusal)
    return against_the_rules(refusal, lambda page: draw(page, refusal.before))


def settled(
    settlement: Settlement, grounds: str, standing: str, draw: Callable[[Page], None]
) -> Answer:
    """`standing` is a clause that says how the game stands, and `grounds` whose rule that is."""
    winner, payouts = settlement.winner, settlement.payouts
    verdict = "It is a draw" if winner is DRAW else f"{winner.title()} wins"
    if settlement.adjudicated:
        summary = f"{verdict} with best play, which decides an unfinished game by a ruling."
    else:
        summary = f"{verdict}, by {grounds}: {standing}."

    def explain(page: Page) -> None:
        draw(page)
        explain_award(page, {side.title(): coins for side, coins in payouts.items()})

    fields = {"winner": winner, "adjudicated": settlement.adjudicated, "payouts": payouts}
    return Answer(summary, fields, explain)


def replayed(
    game: BoardReplay,
    settlement: Settlement | None,
    grounds: str,
    standing: str,
    draw: Callable[[Page], None],
) -> Answer:
    sides = ", ".join(f"{name} is {side.title()}" for name, side in game.side_of.items())

    def explain(page: Page) -> None:
        page.say(f"{sides}.")
        draw(page)
        if settlement:
            explain_award(page, settlement.payouts)

    if settlement is None:
        return Answer(f"{standing}.", explain=explain)
    winner = game.player_of.get(settlement.winner)
    verdict = f"{winner} wins" if winner else "It is a draw"
    paid = f"; {who_gets_what(settlement.payouts)}" if game.pot else ""
    fields = {"winners": [winner] if winner else [], "pot": game.pot, "payouts": settlement.payouts}
    return Answer(f"{verdict}, by {grounds}: {standing}{paid}.", fields, explain)
