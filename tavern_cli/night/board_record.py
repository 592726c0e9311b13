"""Records of Hex and Morris: their stakes, and one that `hex` or `morris` takes as a position."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar, cast

from tavern_cli.core.board_game import BoardGame, BoardResult, Resign
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.money.pots import check_coins
from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Illegal, Unreadable, reading_line
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.rulebook import RuleValues, in_coins
from tavern_cli.core.rules.sides import Settlement
from .entries import Abandoned, Begin, Entry, Move
from .game_log import Course, GameLog
from .game_reader import GameReader, Place
from .kinds import Headers, Kind, Settings
from .lines import as_start, lines_of, read_game_name
from .reader import Reader
from .verbs import Verb

POT, STAKE = in_coins("pot", None), in_coins("stake", None)
RESIGNS = Verb("resigns", Resign)
G = TypeVar("G", bound=BoardGame[Any, Any, Any])


def pot_of(headers: Headers) -> int | None:
    if (stake := headers.get(STAKE)) is None:
        return headers.get(POT)
    with reading_line(max(headers.line_of.get(each.name, 0) for each in (POT, STAKE))):
        if headers.get(POT) is not None:
            raise Unreadable("Give the pot or each player's stake, not both.")
        return check_coins(2 * stake)


@dataclass(frozen=True)
class BoardRecord(Generic[G]):
    """The record of one game of Hex or Morris, which can be played under any house rules."""

    log: GameLog
    moves: Sequence[Entry]

    @property
    def headers(self) -> Headers:
        return self.log.begin.headers

    @property
    def rules(self) -> RuleValues:
        return self.headers.house.agreed

    def play(self, variant: Hashable, position_of: Callable[[G], object]) -> G:
        """Play every move. A refusal gets its step, and the position that stood before it."""
        try:
            return cast(G, self.log.under(variant, self.moves).game)
        except Illegal as refusal:
            if not isinstance(course := refusal.before, Course):
                raise
            raise refusal.at(position_of(cast(G, course.game)), step=course.taken + 1) from None

    def pot(self, given: int | None) -> int:
        written = pot_of(self.headers)
        if written is not None and given not in (None, written):
            raise Unreadable(f"--pot disagrees with the record, whose pot is {written:,}.")
        return written or given or 0

    def accounts(self, settlement: Settlement) -> Accounts:
        """The settlement of the two sides, by the names of those who played them."""
        game = cast(G, self.log.game)
        game.pot = sum(settlement.payouts.values())
        paid = game.settled(BoardResult(None)).accounts.paid
        gets = {seat: settlement.payouts[side] for seat, side in game.side_of.items()}
        return Accounts(paid, gets)


def read_board_record(text: str, kind: Kind[G], house: House[Any]) -> BoardRecord[G]:
    name = kind.book.name
    lines = [as_start(line, [name]) for line in lines_of(text)]
    start, *others = (at for at, line in enumerate(lines) if line.key == "game")
    if others:
        why = f"The file holds {len(others) + 1:,} games; `tavern replay` reads a night."
        raise Unreadable(why)
    try:
        lines[start].read(partial(read_game_name, [name]))
    except Unreadable:
        raise Unreadable(f"The record is of {quoted(lines[start].value)}, not of {name}.") from None
    reader = Reader(settings := Settings([name], lambda _: kind, lambda _: house))
    above = reader.read_opening(lines[:start], games=1, is_first=True)
    begin, *moves = GameReader(reader, lines[start]).read(lines[start + 1 :], Place())
    if above or not all(isinstance(move, Move | Abandoned) for move in moves):
        raise Unreadable("The record has more than moves; `tavern replay` reads it.")
    return BoardRecord(GameLog(cast(Begin, begin), None, settings), moves)
