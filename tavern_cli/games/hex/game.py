"""A game of Hex between two people."""

from collections.abc import Sequence

from tavern_cli.core.actions import Did, Frozen, Leave
from tavern_cli.core.board_game import BoardGame, BoardView, Resign
from tavern_cli.core.game import Seat, Seats, Turn
from tavern_cli.core.rules.rulebook import Grounds
from tavern_cli.core.rules.sides import Colour, opponent
from . import rules
from .board import Cell
from .rules import Act, Move, Position, Setup, Variant


class Place(Frozen):
    """Placing a stone."""

    cell: Cell


class Swap(Frozen):
    """Mirroring the first stone into the other colour."""


class Pass(Frozen):
    """Placing nothing."""


Action = Place | Swap | Pass | Resign
_ACTS = {Swap: Act.SWAP, Pass: Act.PASS, Resign: Act.RESIGN}


class HexView(BoardView):
    """The whole position."""

    variant: Variant
    position: Position


class HexGame(BoardGame[Variant, Action, HexView]):
    """A position, with who plays each colour."""

    def __init__(self, seats: Seats, variant: Variant, setup: Setup, pot: int) -> None:
        super().__init__(seats, variant, (setup.first, opponent(setup.first)), pot)
        self.position = rules.start(setup)
        self._has_conceded = False

    @property
    def winner(self) -> Colour | None:
        return self.position.winner

    @property
    def mover(self) -> Seat:
        return self.player_of[self.position.turn]

    def ended_by(self) -> Grounds | None:
        return self.position.end_grounds if self.winner else None

    def push(self, seat: Seat, action: Action | Leave) -> Sequence[object]:
        """The loser may still give up once the sides are joined, which changes nothing."""
        if self.winner and Turn(seat, (type(action),), is_awaited=False) in self.turns():
            self._has_conceded = True
            return [Did(seat, action)]
        return super().push(seat, action)

    def _play(self, seat: Seat, action: Action) -> Sequence[Did[Action]]:
        made = action.cell if isinstance(action, Place) else _ACTS[type(action)]
        if made is not Act.RESIGN:
            self._check_turn(seat)
        self.position = rules.play(self.position, Move(made, self.side_of[seat]), self.variant)
        return [Did(seat, action)]

    def turns(self) -> list[Turn]:
        if self.winner:
            may_concede = bool(self.position.path) and not self._has_conceded
            return [Turn(self.mover, (Resign,), is_awaited=False)] * may_concede
        swap = (Swap,) * rules.may_swap(self.position, self.variant)
        resigning = (Turn(seat, (Resign,), is_awaited=False) for seat in self.players)
        return [Turn(self.mover, (Place, *swap, Resign)), *resigning]

    def legal_actions(self, seat: Seat) -> list[Action]:
        if self.winner or seat != self.mover:
            return [] if self.winner else [Resign()]
        swap = [Swap()] * rules.may_swap(self.position, self.variant)
        return [*map(Place, self.position.empty_cells()), *swap, Pass(), Resign()]

    def check_seat(self, seat: Seat, action: Action) -> None:
        if not isinstance(action, Swap):  # whose own refusal names the house rule
            super().check_seat(seat, action)

    def view(self, seat: Seat | None) -> HexView:
        return HexView(seat, self._due(seat), self.side_of, self.pot, self.variant, self.position)
