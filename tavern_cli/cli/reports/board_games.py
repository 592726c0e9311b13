"""What the reports on records of Hex and Morris share."""

from abc import abstractmethod
from typing import Any, TypeVar

from tavern_cli.cli.output.accounts import explain_accounts
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.boards import Standing, best_move, played_by, say_line
from tavern_cli.cli.output.page import Page
from tavern_cli.core.actions import Did
from tavern_cli.core.board_game import BoardGame, BoardResult, BoardView
from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Outcome
from tavern_cli.core.money.pots import who_gets_what
from tavern_cli.core.prose import coins, spaced, who
from tavern_cli.core.rules.rulebook import by
from .supplied import Fields, GameReport, Told

G = TypeVar("G", bound=BoardGame[Any, Any, Any])
V = TypeVar("V", bound=BoardView)


class BoardReport(GameReport[G, V, Did[Any]]):
    """The report of either board game, which adds how it stands and draws its board."""

    usual_headers, at_risk = ("stake: 2",), 2

    @abstractmethod
    def standing(self, view: V) -> Standing: ...

    def draw(self, page: Page, view: V) -> None:
        sides = (f"{who(seat, 'is')} {side.title()}." for seat, side in view.side_of.items())
        page.say(spaced([*sides, *[f"The pot holds {coins(view.pot)}."] * bool(view.pot)]))
        self.standing(view).draw(page)

    def who_won(self, game: G, outcome: Outcome[BoardResult]) -> str:
        return f"{_verdict(outcome)}: {self.standing(game.view(None)).clause}"

    def tell(self, fact: Did[Any], view: V) -> Told:
        return Told(f"{who(fact.seat, self.kind.notation.write(fact.action))}.")

    def _explain(self, page: Page, game: G, outcome: Outcome[BoardResult] | None) -> None:
        self.draw(page, game.view(None))
        if outcome:
            explain_accounts(page, outcome.accounts)
        proof = outcome and outcome.settlement and outcome.settlement.proof
        if proof and len(proof.line) > 2:
            say_line(page, proof.line)

    def unfinished(self, game: G, viewer: str | None, clock: Clock | None) -> Answer:
        stakes = f", for a pot of {coins(game.pot)}" if game.pot else ""
        summary = f"{game.mover} ({game.side_of[game.mover].title()}) is to move{stakes}."
        fields = self.standing(game.view(None)).fields
        return Answer(summary, fields, lambda page: self._explain(page, game, None))

    def finished(self, game: G, outcome: Outcome[BoardResult], is_abandoned: bool) -> Answer:
        assert outcome.settlement is not None
        winner, proof, how_to_prove = outcome.settlement
        verdict, standing = _verdict(outcome), self.standing(game.view(None))
        paid = f"; {who_gets_what(outcome.accounts.gets)}" if game.pot else ""
        fields = {
            **standing.fields,
            "winner": winner,
            "winners": outcome.winners,
            "pot": game.pot,
            "payouts": outcome.accounts.gets,
            "adjudicated": proof is not None,
            "unproved": outcome.is_unproved,
        }
        if proof:
            fields |= {"move": proof.move, "best_line": proof.line}
            verdict += f" with best play{best_move(proof, game.player_of[proof.mover])}"
            summary = f"{verdict}, which decides an abandoned game by a ruling"
            summary += f"{played_by(proof, standing.grounds)}{paid}."
        elif outcome.is_unproved:
            summary = "The game is abandoned and unproved, so by a ruling the stakes go back. "
            summary += how_to_prove
        else:
            summary = f"{verdict}, {by(standing.grounds)}: {standing.clause}{paid}."
        return Answer(summary, fields, lambda page: self._explain(page, game, outcome))

    def declared(self, game: G, outcome: Outcome[BoardResult]) -> tuple[str, Fields]:
        return "", {"winner": game.side_of[outcome.winners[0]]}


def _verdict(outcome: Outcome[BoardResult]) -> str:
    return who(outcome.winners[0], "wins") if outcome.winners else "It is a draw"
