"""A game of Morris between two people."""

from collections import deque
from collections.abc import Sequence

from tavern_cli.core.actions import Did, Frozen
from tavern_cli.core.board_game import BoardGame, BoardView, Resign
from tavern_cli.core.game import Seat, Seats, Turn
from tavern_cli.core.refusals import Source, illegal
from tavern_cli.core.rules.rulebook import Grounds
from tavern_cli.core.rules.sides import DRAW, Colour, Winner, opponent
from .board import COLOURS
from .play import Concession, Game, Setup
from .rules import Move, Position, Variant

_RECENT = 60  # plies


class OfferDraw(Frozen):
    """An offer, which stands until the other has moved."""


class AcceptDraw(Frozen):
    """Agreeing to a draw."""


Action = Move | Resign | OfferDraw | AcceptDraw


class MorrisView(BoardView):
    """The whole position, with the `recent` ones, and who has a draw `offered` to them."""

    play: Game
    plies: int
    recent: tuple[tuple[Position, Colour], ...]
    offered: Seat


class MorrisGame(BoardGame[Variant, Action, MorrisView]):
    """The play between the two colours, with who has each."""

    def __init__(self, seats: Seats, variant: Variant, pot: int, doubts_bare_mills: bool) -> None:
        super().__init__(seats, variant, COLOURS, pot)
        self.play = Game(Setup(doubts_bare_mills=doubts_bare_mills), variant)
        self._recent: deque[tuple[Position, Colour]] = deque(maxlen=_RECENT)
        self._offered = ""

    @property
    def winner(self) -> Winner | None:
        return self.play.winner

    @property
    def mover(self) -> Seat:
        return self.player_of[self.play.turn]

    def ended_by(self) -> Grounds | None:
        return self.play.end_grounds if self.winner else None

    def _play(self, seat: Seat, action: Action) -> Sequence[Did[Action]]:
        rival = opponent(self.side_of[seat])
        match action:
            case Move():
                self._check_turn(seat)
                self.play.play(action)
                self._recent.append((self.play.position, self.play.turn))
                self._offered = "" if self._offered == seat else self._offered
                action = self.play.played[-1]
            case Resign():
                self.play.play(Concession(rival))
            case OfferDraw():
                self._offered = self.player_of[rival]
            case AcceptDraw():
                self.play.play(Concession(DRAW))
        return [Did(seat, action)]

    def turns(self) -> list[Turn]:
        others = [Turn(seat, (Resign, OfferDraw), is_awaited=False) for seat in self.players]
        return [] if self.winner else [Turn(self.mover, (Move, Resign, AcceptDraw)), *others]

    def to_act(self) -> list[Seat]:
        return [] if self.winner else [*filter(None, dict.fromkeys([self.mover, self._offered]))]

    def legal_actions(self, seat: Seat) -> list[Action]:
        if self.winner:
            return []
        moves = sorted(self.play.legal_moves(), key=str) if seat == self.mover else []
        draw = [AcceptDraw()] * (self._offered == seat) if self._offered else [OfferDraw()]
        return [*moves, *draw, Resign()]

    def check_seat(self, seat: Seat, action: Action) -> None:
        if isinstance(action, AcceptDraw) and self._offered != seat:
            raise illegal("phase", "No draw has been offered.", Source.RULING)
        super().check_seat(seat, action)

    def view(self, seat: Seat | None) -> MorrisView:
        play = self.play
        standing = play.as_it_stands(), len(play.played), tuple(self._recent)
        return MorrisView(seat, self._due(seat), self.side_of, self.pot, *standing, self._offered)
