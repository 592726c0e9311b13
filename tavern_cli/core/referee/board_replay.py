"""What the records of the two board games share: two sides, turn about, and a pot."""

from abc import abstractmethod

from tavern_cli.core.money.pots import award
from tavern_cli.core.prose import count
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.core.referee.headers import Headers
from tavern_cli.core.referee.refusals import illegal
from tavern_cli.core.referee.replay import Replay, out_of_turn
from tavern_cli.core.referee.rulebook import Setting
from tavern_cli.core.referee.sides import Colour, Settlement, Winner

POT = Setting("pot", read_coins, 0)


class BoardReplay(Replay[Settlement]):
    """The first player listed moves first."""

    def __init__(self, headers: Headers, variant: object, sides: tuple[Colour, Colour]) -> None:
        super().__init__(headers, variant)
        self.pot = headers.get(POT)
        if len(self.players) != len(sides):
            why = f"The game is for two, not {count(len(self.players), 'player')}."
            raise illegal("players", why)
        self.side_of = dict(zip(self.players, sides, strict=True))
        self.player_of: dict[Winner, str] = dict(zip(sides, self.players, strict=True))

    @property
    @abstractmethod
    def winner(self) -> Winner | None: ...

    @property
    def over(self) -> bool:
        return self.winner is not None

    def check_turn(self, name: str, side_to_move: Colour) -> None:
        if self.side_of[name] != side_to_move:
            raise out_of_turn(name, self.player_of[side_to_move])

    def settlement(self) -> Settlement | None:
        if self.winner is None:
            return None
        payouts = award(self.pot, self.players, self.player_of.get(self.winner))
        return Settlement(self.winner, False, payouts)

    def outcome(self, settlement: Settlement) -> Outcome:
        name = self.player_of.get(settlement.winner)
        return Outcome(settlement.winner, f"{name} wins" if name else "it is a draw")
