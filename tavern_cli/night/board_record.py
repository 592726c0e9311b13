"""One of our own records, given to `hex` or `morris` as a position."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Illegal, Unreadable
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.rulebook import RuleValues
from tavern_cli.core.rules.sides import Settlement
from tavern_cli.night.board_games import BoardState, halves, pot_of
from tavern_cli.night.format.events import Event
from tavern_cli.night.format.lines import lines_of, read_game_name
from tavern_cli.night.format.sections import split_at_games
from tavern_cli.night.game_log import GameLog
from tavern_cli.night.game_record import GameRecord
from tavern_cli.night.host import Host
from tavern_cli.night.reading import read_file
from tavern_cli.night.seating import Seating

G = TypeVar("G", bound=BoardState[Any])


@dataclass(frozen=True)
class BoardRecord(Generic[G]):
    """The record of one game of Hex or Morris, which can be played under any house rules."""

    kind: type[G]
    record: GameRecord
    events: Sequence[Event]

    @property
    def rules(self) -> RuleValues:
        return self.record.headers.house.agreed

    def play(self, variant: Hashable, position_of: Callable[[G], object]) -> G:
        """Play every event. A refusal gets its step, and the position that stood before it."""
        log = GameLog(self.kind, self.record.headers)
        try:
            return log.under(variant, self.events)
        except Illegal as refusal:
            if not isinstance(refusal.before, self.kind):
                raise
            lines = [event.line for event in self.events]
            step = lines.index(refusal.violations[0].line or 0) + 1
            raise refusal.at(position_of(refusal.before), step=step) from None

    def pot(self, given: int | None) -> int:
        written = pot_of(self.record.headers)
        if written is not None and given not in (None, written):
            raise Unreadable(f"--pot disagrees with the record, whose pot is {written:,}.")
        return written or given or 0

    def accounts(self, settlement: Settlement) -> Accounts:
        """The settlement of the two sides, by the names of those who played them."""
        side_of = GameLog(self.kind, self.record.headers).game.side_of
        gets = {name: settlement.payouts[side] for name, side in side_of.items()}
        return Accounts(halves(sum(gets.values()), list(gets)), gets)


def is_record(text: str) -> bool:
    if text.lstrip().startswith("(") or "game" not in text.lower():
        return False
    return any(line.key == "game" for line in lines_of(text))


def read_board_record(text: str, kind: type[G], house: House[Any]) -> BoardRecord[G]:
    above, *games = split_at_games(lines_of(text), [kind.book.name])
    if len(games) > 1:
        raise Unreadable(f"The file holds {len(games):,} games; `tavern replay` reads a night.")
    name = kind.book.name
    try:
        games[0][0].read(partial(read_game_name, [name]))
    except Unreadable:
        raise Unreadable(f"The record is of {quoted(games[0][0].value)}, not of {name}.") from None
    host = Host([name], lambda _: kind, lambda _: house)
    _, (record,) = read_file([above, *games], host, {}, Seating(), is_lone=True)
    events = [step for step in record.steps if isinstance(step, Event)]
    if len(events) < len(record.steps):
        raise Unreadable("The record has more than moves; `tavern replay` reads it.")
    return BoardRecord(kind, record, events)
