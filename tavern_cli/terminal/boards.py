"""What the answers of the two board games share."""

from collections.abc import Callable
from typing import Any

from tavern_cli.core.money.pots import DRAW, Settlement, who_gets_what
from tavern_cli.core.referee.refusals import Illegal
from tavern_cli.core.referee.replay import BoardReplay
from tavern_cli.terminal.answers import Answer, against_the_rules
from tavern_cli.terminal.coins import explain_award
from tavern_cli.terminal.page import Page, Span

STYLES = {"black": "red", "white": "cyan"}  # both show on a dark screen and on a light one


def stone(colour: str | None, stressed: bool) -> Span:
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


def awarded(award: Settlement, grounds: str, standing: str, draw: Callable[[Page], None]) -> Answer:
    """`standing` is a clause that says how the game stands, and `grounds` whose rule that is."""
    verdict = "It is a draw" if award.winner == DRAW else f"{award.winner.title()} wins"
    if award.adjudicated:
        summary = f"{verdict} with best play, which decides an unfinished game by a ruling."
    else:
        summary = f"{verdict}, by {grounds}: {standing}."

    def explain(page: Page) -> None:
        draw(page)
        explain_award(page, {side.title(): coins for side, coins in award.payouts.items()})

    return Answer(summary, vars(award), explain)


def replayed(
    game: BoardReplay, grounds: str, standing: str, draw: Callable[[Page], None]
) -> Answer:
    sides = ", ".join(f"{name} is {side.title()}" for name, side in game.side_of.items())
    award = game.result()

    def explain(page: Page) -> None:
        page.say(f"{sides}.")
        draw(page)
        if award:
            explain_award(page, award.payouts)

    if award is None:
        return Answer(f"{standing}.", explain=explain)
    winners = [] if game.winner == DRAW else [award.winner]
    verdict = f"{award.winner} wins" if winners else "It is a draw"
    paid = f"; {who_gets_what(award.payouts)}" if game.pot else ""
    fields = {"winners": winners, "pot": game.pot, "payouts": award.payouts}
    return Answer(f"{verdict}, by {grounds}: {standing}{paid}.", fields, explain)
