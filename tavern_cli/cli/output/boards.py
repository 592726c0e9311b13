"""What the answers of the two board games share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.prose import spaced
from tavern_cli.core.refusals import Illegal
from tavern_cli.core.rules.rulebook import Grounds, by
from tavern_cli.core.rules.sides import BLACK, DRAW, WHITE, Colour, Proof, Settlement
from .accounts import explain_accounts, explain_award
from .answers import Answer, against_the_rules
from .page import Page, Span

_SHORT_LINE = 6
STYLES = {BLACK: "red", WHITE: "cyan"}  # both show on a dark screen and on a light one


def stone(colour: Colour | None, stressed: bool) -> Span:
    if colour is None:
        return "."
    letter, style = colour[0], STYLES[colour]
    return (letter.upper(), f"bold {style}") if stressed else (letter, style)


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
        verdict += f" with best play{best_move(proof, proof.mover.title())}"
        summary = f"{verdict}, which decides an unfinished game by a ruling"
        summary += f"{played_by(proof, grounds)}."
    else:
        summary = f"{verdict}, {by(grounds)}: {standing}."

    def explain(page: Page) -> None:
        explain_award(page, {side.title(): coins for side, coins in payouts.items()}, name)
        draw(page)

    move = proof and proof.move
    fields = {"winner": winner, "adjudicated": bool(proof), "payouts": payouts, "move": move}
    return Answer(summary, fields, explain)


def by_name(answer: Answer, accounts: Accounts | None) -> Answer:
    """A settlement of the two sides, with the people's money if a record names them."""
    if accounts is None:
        return answer

    def explain(page: Page) -> None:
        if answer.explain:
            answer.explain(page)
        explain_accounts(page, accounts)

    return replace(answer.adding(net=accounts.net), explain=explain)


def say_line(page: Page, line: Sequence[str], endless: bool = False) -> None:
    is_whole = len(line) <= _SHORT_LINE or page.has_room_for("the whole line")
    shown = line if is_whole else line[:_SHORT_LINE]
    page.say(f"One best line: {spaced(shown)}{' ...' if endless or not is_whole else ''}")


def played_by(proof: Proof, grounds: Grounds) -> str:
    """A clause on what the moves so far, and best play after them, rest on besides the sheet."""
    return f"; play goes {by([*grounds, *proof.grounds])}" if grounds or proof.grounds else ""


def best_move(proof: Proof, mover: str) -> str:
    if proof.move:
        return f" ({mover} plays {proof.move})"
    if len(proof.line) > 1:
        return f" (if {mover} tries {proof.line[0]}, the reply is {proof.line[1]})"
    return ""
