"""What the two board games share: two sides, turn about, and a pot."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

from .actions import Frozen, out_of_turn
from .game import A, Game, Outcome, RulesT, Seat, Seats, View, ViewT, cannot_say
from .money.ledger import Accounts
from .money.pots import award
from .prose import count, who, whom
from .refusals import illegal
from .rules.disputes import Gist
from .rules.sides import Colour, Proof, Winner


class Resign(Frozen):
    """Giving up, which either may do at any time."""


class BoardView(View):
    """Who plays which side, and for what. Nothing in a board game is hidden."""

    side_of: Mapping[Seat, Colour]
    pot: int


class BoardResult(NamedTuple):
    """The side that has won. An abandoned game has a `proof`, or else `how_to_prove` it."""

    winner: Winner | None
    proof: Proof | None = None
    how_to_prove: str = ""


class BoardGame(Game[RulesT, A, ViewT, BoardResult]):
    """A game of Hex or Morris. The first player listed moves first."""

    rules_steer_play = True

    def __init__(self, seats: Seats, variant: RulesT, sides: Sequence[Colour], pot: int) -> None:
        super().__init__(seats, variant)
        if len(self.players) != len(sides):
            why = f"The game is for two, not {count(len(self.players), 'player')}."
            raise illegal("players", why)
        self.pot = pot
        self.side_of = dict(zip(self.players, sides, strict=True))
        self.player_of: dict[Winner | None, Seat] = dict(zip(sides, self.players, strict=True))

    @property
    @abstractmethod
    def winner(self) -> Winner | None:
        """The side that has won, or a draw; None while play goes on."""

    @property
    @abstractmethod
    def mover(self) -> Seat: ...

    def _check_turn(self, seat: Seat) -> None:
        if seat != self.mover:
            raise out_of_turn(seat, whom(self.mover))

    def _leave(self, seat: Seat) -> Sequence[object]:
        return self._play(seat, cast(A, Resign()))

    def settled(self, result: BoardResult) -> Outcome[BoardResult]:
        """Each has paid half the pot, and the first the odd coin. Without a winner it goes back."""
        winner = self.player_of.get(result.winner)
        accounts = Accounts(*(award(self.pot, self.players, taker) for taker in (None, winner)))
        winners = (winner,) if winner else ()
        return Outcome(winners, accounts, self.carried, result, is_unproved=result.winner is None)

    def outcome(self) -> Outcome[BoardResult] | None:
        return self.settled(BoardResult(self.winner)) if self.winner else None

    def if_abandoned(self) -> Outcome[BoardResult] | None:
        return None if self.winner else self.settled(BoardResult(None))

    def if_won_by(self, winners: tuple[Seat, ...]) -> Outcome[BoardResult]:
        if len(winners) > 1:
            raise cannot_say("Only one of the two can win.")
        return self.settled(BoardResult(self.side_of[winners[0]]))

    def gist(self, outcome: Outcome[BoardResult]) -> Gist:
        if outcome.is_unproved:
            return Gist(None, "the game is abandoned, and goes as best play would end it")
        winners = outcome.winners
        return Gist(winners, who(winners[0], "wins") if winners else "it is a draw")
