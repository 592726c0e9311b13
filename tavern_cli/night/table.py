"""`LiveTable`: a record that people and bots add to, and the file that keeps it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tavern_cli.core.game import Seat
from tavern_cli.core.prose import count
from tavern_cli.core.refusals import Unreadable, usage
from .dealer import Dealer, Moves, NewClock
from .entries import Entry
from .file import RecordFile
from .lines import Line
from .record import Record
from .scribe import Scribe


class Dealing(NamedTuple):
    """Asks a table to deal, and to play these seats. Without a `seed`, chance is the system's."""

    bots: Sequence[str] = ()
    seed: int | None = None


class LiveTable:
    """A person's line and all that bots add to it are written together, or not at all.

    `bot_clock` gives each move of a bot its time. Without a `file`, nothing is stored.
    """

    def __init__(
        self, record: Record, dealing: Dealing, bot_clock: NewClock, file: RecordFile | None
    ) -> None:
        self.record, self.file, self._bot_clock = record, file, bot_clock
        self.dealer = Dealer(record, *dealing)
        self.scribe = Scribe(record, self.dealer.complete, writes_house=file is not None)
        self._typed_at: list[int] = []  # the record's length before each line of this sitting
        self.turns = 0
        """How many lines of people have been written, undone or not."""
        if record.reader.people.names:
            self.dealer.check_bots()

    def agree_on(self, rules: Mapping[str, str], bots: Sequence[str]) -> None:
        """Write what the command line sets, so that the record goes on by itself.

        A finished game keeps its coins. A new record has the rules once, above all its games.
        """
        record = self.record
        with self._together():
            self.scribe.rules = dict(rules)
            if record.log is None or record.log.outcome is None or not record.is_in_a_game:
                self.scribe.write_rules()
            self.scribe.rules = dict(rules) if record.is_in_a_game else {}
            if bots and [*bots] != [*record.reader.context.bots]:
                record.append([f"bots: {', '.join(bots)}"])

    def write(self, typed: str) -> Sequence[Entry | Line]:
        with self._turn():
            said = self.scribe.write(typed)
            if self.record.log:
                self.dealer.check_bots()
        return said

    def act(self, seat: Seat, words: str) -> None:
        with self._turn():
            self.scribe.write_own(seat, words)

    def deal(self) -> int:
        """Give so many a hand. From then on, the bots play in this game."""
        if (log := self.record.log) is None:
            assert self.record.needs is not None
            raise usage(f"There is nothing to deal yet. {self.record.needs.reason}")
        self.dealer.check_bots()
        with self._turn():
            self.dealer.dealt_for = self.record.games
            self._write_moves(hands := self.dealer.hands(log, log.begin.seats.everyone))
        return len(hands)

    def catch_up(self) -> None:
        """Let the bots act, who may have been cut off in the last sitting."""
        with self._together():
            self._let_bots_act()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        before = len(self.record.written)
        with self._together():
            yield
            self._let_bots_act()
        if len(self.record.written) > before:
            self._typed_at.append(before)
            self.turns += 1

    @contextmanager
    def _together(self) -> Iterator[None]:
        before, completed = len(self.record.written), len(self.scribe.completed)
        try:
            yield
            if self.file and len(self.record.written) > before:
                self.file.append(self.record.written[before:])
        except Exception:
            self.record.undo_to(before)
            del self.scribe.completed[completed:]
            raise

    def _let_bots_act(self) -> None:
        while moves := self.dealer.replies(self._bot_clock):
            self._write_moves(moves)

    def _write_moves(self, moves: Moves) -> None:
        for seat, action in moves:
            self.scribe.write_move(seat, action)

    def undo(self, lines: int) -> list[str]:
        """Take back so many of people's lines, with all that was added to them, and give those."""
        written, length = self.record.written, len(self.record.written)
        typed_at = self._typed_at[-lines:]
        length = typed_at[0] if typed_at else length
        for _ in range(lines - len(typed_at)):
            if not length:
                why = f"The record has {count(len(written), 'line')} to take back, and no more."
                raise usage(why)
            length = self._start_of_stored_line(length)
        undone = written[length:]
        self.record.undo_to(length)
        if self.file:
            try:
                self.file.keep(length)
            except Unreadable:
                self.record.append(undone)
                raise
        del self._typed_at[len(self._typed_at) - len(typed_at) :]
        self.dealer.dealt_for = 0  # the bots go on only if the game still has an event
        return [line for at, line in enumerate(undone, length + 1) if at not in self.scribe.unasked]

    def _start_of_stored_line(self, length: int) -> int:
        """In what an earlier sitting wrote, only its name tells a bot's line."""
        bots, written = tuple(f"{bot} " for bot in self.dealer.bots), self.record.written
        typed = (n for n in range(length)[::-1] if written[n].strip())
        return next((n for n in typed if not written[n].startswith(bots)), 0)
