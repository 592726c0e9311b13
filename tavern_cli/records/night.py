"""Games in a row, with the money and the debts that pass from one to the next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from tavern_cli.core.clock import QUICK_SECONDS
from tavern_cli.core.money.ledger import Accounts, Transfer, added, square
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Illegal, OutOfReach, Source, illegal
from tavern_cli.core.rules.disputes import Dispute
from tavern_cli.records.format.events import Event
from tavern_cli.records.format.headers import Carried
from tavern_cli.records.format.lines import Line
from tavern_cli.records.game_log import GameLog
from tavern_cli.records.game_record import GameRecord, Roster
from tavern_cli.records.host import Host
from tavern_cli.records.state import GameState


class Halt(Illegal):
    """The illegal line at which a record stops, with the open rules that would make it legal."""

    def __init__(self, refusal: Illegal, line: Line, disputed: tuple[Dispute, ...] = ()) -> None:
        super().__init__(*refusal.violations, before=refusal.before)
        self.line, self.disputed = line, disputed
        self.file = ""
        self.night: NightResult | None = None
        """At a live table, the night as it stood before the line was taken back."""


@dataclass(frozen=True)
class Books:
    """The night so far. Of each dispute, only the first game in which it arose is kept."""

    net: Mapping[str, int] = field(default_factory=dict)
    carried: Carried = field(default_factory=Carried)
    finished: int = 0
    unproved: int = 0
    disputed: Mapping[tuple[str, str], tuple[int, Dispute]] = field(default_factory=dict)


@dataclass(frozen=True)
class GameResult:
    """One game as it stands, and the books after it. `game` is None if it could not begin."""

    record: GameRecord
    file: str
    game: GameState[Any] | None
    books: Books
    disputed: tuple[Dispute, ...] = ()
    settlement: Any = None
    accounts: Accounts | None = None
    odds: object = None
    halt: Halt | None = None


@dataclass(frozen=True)
class NightResult:
    """`net` counts the finished games, and the coins still carried as if they had been paid."""

    games: Sequence[GameResult]
    books: Books
    net: Mapping[str, int]
    halt: Halt | None
    in_a_row: bool
    finished: bool

    @cached_property
    def transfers(self) -> list[Transfer]:
        return square(self.net)


class Night:
    """Without `in_a_row` it holds a single record, which answers for its own carried coins."""

    def __init__(self, host: Host, in_a_row: bool = True) -> None:
        self.host, self.in_a_row = host, in_a_row
        self.past: list[GameResult] = []
        self._current: tuple[GameRecord, str, GameLog] | None = None

    def __len__(self) -> int:
        return len(self.past) + (self._current is not None)

    @property
    def table(self) -> GameLog | None:
        """The game in play."""
        return self._current[2] if self._current else None

    @property
    def roster(self) -> Roster:
        if self._current:
            return self._current[0].roster
        return self.past[-1].record.roster if self.past else {}

    @property
    def _books(self) -> Books:
        return self.past[-1].books if self.past else Books()

    def close_game(self, start_of_next: Line) -> None:
        """Only the last game may be unfinished."""
        if self._current is None:
            return
        record, _, table = self._current
        if table.settlement is None:
            why = f"A game begins, but {record.kind.book.title} is not finished, nor abandoned."
            refusal = illegal("unfinished", why, Source.RULING)
            raise Halt(refusal.at(table.game, line=start_of_next.number), start_of_next)
        self.past.append(self._result(*self._current))
        self._current = None

    def play(self, record: GameRecord, file: str = "") -> None:
        self.close_game(record.section.start)
        carried = self._books.carried if self.in_a_row else None
        table = GameLog(record.kind, replace(record.headers, carried=carried))
        self._current = record, file, table
        self.push(record.events, record.section.lines)

    def push(self, events: Sequence[Event], lines: Sequence[Line]) -> None:
        """More events for the game in play. `lines` are those that they were read from."""
        assert self.table is not None
        played = 0
        try:
            self.table.begin()
            for event in events:
                self.table.push(event)
                played += 1
        except Illegal as refusal:
            line = next(line for line in lines if line.number == refusal.violations[0].line)
            raise Halt(refusal, line, self.table.disputes(events[played:])) from None

    def rewind(self, games: int) -> None:
        """Keep only that many games."""
        if games < len(self):
            del self.past[games:]
            self._current = None

    def result(
        self,
        viewer: str | None,
        halt: Halt | None = None,
        *,
        last_only: bool = False,
        patient: bool = False,
    ) -> NightResult:
        """The odds are `viewer`'s. Unless `patient`, they are left out where they are slow."""
        games = [] if last_only else list(self.past)
        books = self._books
        if self._current:
            record, file, table = self._current
            if halt and halt.code != "unfinished":
                books = self._with_disputes(books, halt.disputed)
                last = GameResult(record, file, None, books, halt.disputed, halt=halt)
            else:
                last = self._result(record, file, table)
                if last.settlement is None:
                    last = replace(last, odds=self._odds(record, table, viewer, patient))
            games.append(last)
            books = last.books
        finished = self._current is not None and games[-1].accounts is not None
        net = added(dict.fromkeys(self.roster.values(), 0), added(books.net, books.carried.coins))
        return NightResult(games, books, net, halt, self.in_a_row, finished)

    def _result(self, record: GameRecord, file: str, table: GameLog) -> GameResult:
        game, disputed, settlement = table.game, table.disputes(), table.settle(self.host)
        books = self._with_disputes(self._books, disputed)
        if settlement is None:
            return GameResult(record, file, game, books, disputed)
        accounts = game.accounts(settlement)
        books = Books(
            added(books.net, accounts.net),
            game.carries(settlement),
            books.finished + 1,
            books.unproved + game.is_unproved(settlement),
            books.disputed,
        )
        return GameResult(record, file, game, books, disputed, settlement, accounts)

    def _with_disputes(self, books: Books, disputed: Iterable[Dispute]) -> Books:
        new = {(d.rule, d.value): (len(self), d) for d in disputed}
        return replace(books, disputed={**new, **books.disputed}) if new else books

    def _odds(
        self, record: GameRecord, table: GameLog, viewer: str | None, patient: bool
    ) -> object:
        clock, name = self.host.clock_for(record.kind), record.roster.get(normalise(viewer or ""))
        if patient:
            return table.game.odds(name, clock)
        try:
            return table.game.odds(name, clock.at_most(QUICK_SECONDS))
        except OutOfReach:
            return None
