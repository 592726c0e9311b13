"""What the answers of the two board games share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tavern_cli.core.money.pots import who_gets_what
from tavern_cli.core.prose import coins, spaced
from tavern_cli.core.referee.board_record import BoardRecord
from tavern_cli.core.referee.board_replay import BoardReplay, BoardSettlement
from tavern_cli.core.refusals import Illegal
from tavern_cli.core.rules.grounds import Grounds, by
from tavern_cli.core.rules.sides import BLACK, DRAW, WHITE, Colour, Proof, Settlement
from tavern_cli.terminal.accounts import explain_accounts
from tavern_cli.terminal.answers import Answer, against_the_rules
from tavern_cli.terminal.coins import explain_award
from tavern_cli.terminal.page import Page, Span

_SHORT_LINE = 6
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
    settlement: Settlement, grounds: Grounds, standing: str, draw: Callable[[Page], None]
) -> Answer:
    """`standing` is a clause that says how the game stands, and `grounds` whose rule that is."""
    winner, payouts, proof = settlement.winner, settlement.payouts, settlement.proof
    name = None if winner is DRAW else winner.title()
    verdict = f"{name} wins" if name else "It is a draw"
    if proof:
        verdict += f" with best play{_how(proof, proof.mover.title())}"
        summary = f"{verdict}, which decides an unfinished game by a ruling."
    else:
        summary = f"{verdict}, {by(grounds)}: {standing}."

    def explain(page: Page) -> None:
        explain_award(page, {side.title(): coins for side, coins in payouts.items()}, name)
        draw(page)

    fields = {
        "winner": winner,
        "adjudicated": proof is not None,
        "payouts": payouts,
        "move": proof and proof.move,
    }
    return Answer(summary, fields, explain)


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
    game: BoardReplay,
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
        verdict += f" with best play{_how(proof, game.player_of[proof.mover])}"
        summary = f"{verdict}, which decides an abandoned game by a ruling{paid}."
    elif settlement.winner is None:
        summary = "The game is abandoned and unproved, so by a ruling the stakes go back. "
        summary += settlement.wanting
    else:
        summary = f"{verdict}, {by(grounds)}: {standing}{paid}."
    return Answer(summary, fields, explain)


def say_line(page: Page, line: Sequence[str], endless: bool = False) -> None:
    is_whole = len(line) <= _SHORT_LINE or page.has_room_for("the whole line")
    shown = line if is_whole else line[:_SHORT_LINE]
    page.say(f"One best line: {spaced(shown)}{' ...' if endless or not is_whole else ''}")


def _how(proof: Proof, mover: str) -> str:
    if proof.move:
        return f" ({mover} plays {proof.move})"
    if len(proof.line) > 1:
        return f" (if {mover} tries {proof.line[0]}, the reply is {proof.line[1]})"
    return ""
