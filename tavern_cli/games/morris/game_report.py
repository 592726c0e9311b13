"""The report on a game of Morris between two people."""

from tavern_cli.cli.output.boards import Standing
from tavern_cli.cli.output.page import Page
from tavern_cli.cli.reports.board_games import BoardReport
from tavern_cli.cli.reports.supplied import Fields, Told
from tavern_cli.core.actions import Did
from tavern_cli.core.game import Turn
from tavern_cli.core.prose import count, spaced, who, whom
from .board import COLOURS, NAMES, points_of
from .game import AcceptDraw, Action, MorrisGame, MorrisView, OfferDraw
from .prompter import MorrisPrompter
from .record import KIND
from .report import standing

_MOST_LISTED = 24
_ON_DRAWS: dict[type, str] = {OfferDraw: "offers a draw", AcceptDraw: "accepts the draw"}


class MorrisReport(BoardReport[MorrisGame, MorrisView]):
    """The words for Morris."""

    kind = KIND

    def prompter(self) -> MorrisPrompter:
        return MorrisPrompter(KIND.notation)

    def standing(self, view: MorrisView) -> Standing:
        return standing(view.play)

    def tell(self, fact: Did[Action], view: MorrisView) -> Told:
        said = _ON_DRAWS.get(type(fact.action))
        return Told(f"{who(fact.seat, said)}.") if said else super().tell(fact, view)

    def doing(self, turn: Turn, view: MorrisView) -> str:
        moves = sorted(map(str, view.play.legal_moves()))
        choice = spaced(moves) if len(moves) <= _MOST_LISTED else count(len(moves), "move")
        return f"play one of {choice}; resign; or accept a draw"

    def fields(self, view: MorrisView) -> Fields:
        play = view.play
        stones = {side: sorted(NAMES[p] for p in points_of(play.stones(side))) for side in COLOURS}
        hands = {side: play.hand(side) for side in COLOURS}
        fields = {"sides": view.side_of, "pot": view.pot, "stones": stones, "in_hand": hands}
        return {**fields, "draw_offered_to": view.offered or None, **standing(play).fields}

    def draw(self, page: Page, view: MorrisView) -> None:
        super().draw(page, view)
        if view.offered and not view.play.winner:
            page.say(f"A draw is offered to {whom(view.offered)}.")
