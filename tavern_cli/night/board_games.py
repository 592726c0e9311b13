"""What the records of the two board games share: two sides, turn about, and their stakes."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.money.pots import award, check_coins
from tavern_cli.core.prose import count
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.refusals import OutOfReach, Unreadable, illegal, reading_line
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.rulebook import Setting
from tavern_cli.core.rules.sides import Colour, Proof, Winner
from tavern_cli.night.format.headers import Headers
from tavern_cli.night.state import Declared, GameState, Prove, VariantT, cannot_say, out_of_turn

POT: Setting[int | None] = Setting("pot", read_coins, None)
STAKE: Setting[int | None] = Setting("stake", partial(read_coins, what="The stake"), None)


@dataclass(frozen=True)
class BoardSettlement:
    """The winner of a board game, and each player's coins.

    An abandoned game without a `proof` has no winner; `how_to_prove` says what would bring one.
    """

    winner: Winner | None
    payouts: Mapping[str, int]
    proof: Proof | None = None
    how_to_prove: str = ""


def halves(pot: int, players: Sequence[str]) -> dict[str, int]:
    """What each has paid into a pot: half, and the first player the odd coin."""
    return award(pot, players, None)


def pot_of(headers: Headers) -> int | None:
    stake = headers.get(STAKE)
    return headers.get(POT) if stake is None else check_coins(2 * stake)


class BoardState(GameState[VariantT, BoardSettlement, None]):
    """A game of Hex or Morris in progress. The first player listed moves first."""

    def __init__(self, headers: Headers, variant: VariantT, sides: tuple[Colour, Colour]) -> None:
        super().__init__(headers, variant)
        self.pot = pot_of(headers) or 0
        if len(self.players) != len(sides):
            why = f"The game is for two, not {count(len(self.players), 'player')}."
            raise illegal("players", why)
        self.side_of = dict(zip(self.players, sides, strict=True))
        self.player_of: dict[Winner | None, str] = dict(zip(sides, self.players, strict=True))

    @classmethod
    def check_headers(cls, headers: Headers) -> None:
        if POT.name in headers.values and STAKE.name in headers.values:
            later = max(headers.line_of[POT.name], headers.line_of[STAKE.name])
            raise Unreadable("Give the pot or each player's stake, not both.").on_line(later)
        if STAKE.name in headers.values:
            with reading_line(headers.line_of[STAKE.name]):
                pot_of(headers)

    @property
    @abstractmethod
    def winner(self) -> Winner | None:
        """The side that has won, or a draw; None while play goes on."""

    @property
    @abstractmethod
    def turn(self) -> Colour:
        """The side to move."""

    @property
    @abstractmethod
    def standing(self) -> Hashable:
        """All of the position that best play depends on."""

    @abstractmethod
    def prove(self, clock: Clock) -> Proof:
        """Who wins from here with best play. It raises `OutOfReach` without a proof."""

    @property
    def played_out(self) -> bool:
        return self.winner is not None

    def check_turn(self, name: str) -> None:
        if self.side_of[name] != self.turn:
            raise out_of_turn(name, self.player_of[self.turn])

    def settlement(self) -> BoardSettlement | None:
        return self._won_by(self.winner) if self.over else None

    def adjudicated(self, prove: Prove) -> BoardSettlement:
        found = prove(self.standing, self._try_to_prove)
        if isinstance(found, Proof):
            return replace(self._won_by(found.winner), proof=found)
        return replace(self._won_by(None), how_to_prove=found)

    def _try_to_prove(self, clock: Clock) -> Proof | str:
        try:
            return self.prove(clock)
        except OutOfReach as refusal:
            return refusal.message

    def _won_by(self, winner: Winner | None) -> BoardSettlement:
        """The settlement for a result. Without a winner, each takes back what they paid."""
        return BoardSettlement(winner, award(self.pot, self.players, self.player_of.get(winner)))

    def won_by(self, winners: tuple[str, ...]) -> Declared:
        if len(winners) > 1:
            raise cannot_say("Only one of the two can win.")
        settlement = self._won_by(side := self.side_of[winners[0]])
        return Declared(winners, self.accounts(settlement), self.carried, fields={"winner": side})

    def winners(self, settlement: BoardSettlement) -> tuple[str, ...]:
        return tuple(name for name in self.players if self.side_of[name] == settlement.winner)

    def leave(self, name: str) -> None:
        self.verbs["resigns"].read("")(self, name)

    def also_possible(self) -> list[tuple[str, str]]:
        return [(name, "resigns") for name in self.players]

    def accounts(self, settlement: BoardSettlement) -> Accounts:
        return Accounts(halves(self.pot, self.players), settlement.payouts)

    def is_unproved(self, settlement: BoardSettlement) -> bool:
        return settlement.winner is None

    def outcome(self, settlement: BoardSettlement) -> Gist:
        if settlement.winner is None:
            return Gist(None, "the game is abandoned, and goes as best play would end it")
        name = self.player_of.get(settlement.winner)
        return Gist(settlement.winner, f"{name} wins" if name else "it is a draw")
