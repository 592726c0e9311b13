"""What the answers of the two board games share."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar, cast

from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.prose import spaced
from tavern_cli.core.refusals import Illegal
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.rulebook import Grounds, by
from tavern_cli.core.rules.sides import BLACK, DRAW, WHITE, Colour, Proof, Settlement
from .accounts import explain_accounts, explain_award
from .answers import Answer, Explain, against_the_rules, no_more, referee
from .page import Page, Span

T = TypeVar("T")
V = TypeVar("V")
_SHORT_LINE = 6
STYLES = {BLACK: "red", WHITE: "cyan"}  # both show on a dark screen and on a light one


def stone(colour: Colour | None, stressed: bool) -> Span:
    if colour is None:
        return "."
    letter, style = colour[0], STYLES[colour]
    return (letter.upper(), f"bold {style}") if stressed else (letter, style)


class Standing(NamedTuple):
    """How a board game stands: as a clause, with the rules that allowed it, and as fields."""

    clause: str
    grounds: Grounds
    fields: Mapping[str, object]
    draw: Explain


def validated(standing: Standing) -> Answer:
    winner = standing.fields["winner"]
    wins = f", so {winner.title()} wins" if isinstance(winner, Colour) else ""
    summary = f"Legal, {by(standing.grounds)}: {standing.clause}{wins}."
    return Answer(summary, standing.fields, standing.draw)


def refereed(
    house: House[V],
    reach: Callable[[V], T],
    standing: Callable[[T], Standing],
    gist: Callable[[T], Gist],
    report: Callable[[T], Answer] | None = None,
) -> Answer:
    """An illegal move is shown with the board as it stood before it."""

    def illegal(refusal: Illegal) -> Answer:
        before = cast(T | None, refusal.before)
        return against_the_rules(refusal, no_more if before is None else standing(before).draw)

    return referee(house, reach, report or (lambda now: validated(standing(now))), gist, illegal)


def settled(settlement: Settlement, standing: Standing, accounts: Accounts | None) -> Answer:
    """There are `accounts` if a record names the people who played the two sides."""
    winner, payouts, proof = settlement.winner, settlement.payouts, settlement.proof
    name = None if winner is DRAW else winner.title()
    verdict = f"{name} wins" if name else "It is a draw"
    if proof:
        verdict += f" with best play{best_move(proof, proof.mover.title())}"
        summary = f"{verdict}, which decides an unfinished game by a ruling"
        summary += f"{played_by(proof, standing.grounds)}."
    else:
        summary = f"{verdict}, {by(standing.grounds)}: {standing.clause}."

    def explain(page: Page) -> None:
        explain_award(page, {side.title(): coins for side, coins in payouts.items()}, name)
        standing.draw(page)
        if accounts:
            explain_accounts(page, accounts)

    move = proof and proof.move
    fields = {"winner": winner, "adjudicated": bool(proof), "payouts": payouts, "move": move}
    net = {"net": accounts.net} if accounts else {}
    return Answer(summary, {**fields, "reason": standing.fields["reason"], **net}, explain)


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
