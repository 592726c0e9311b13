"""`Night`: a sequence of games, with the money and the penalties that pass between them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import NamedTuple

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
from tavern_cli.records.state import AnyGame


@dataclass(frozen=True)
class Halt:
    """The illegal line at which a record stops, with the open rules that would make it legal."""

    refusal: Illegal
    line: Line
    file: str
    disputed: tuple[Dispute, ...] = ()


@dataclass(frozen=True)
class Books:
    """What the games so far have left, besides each person's coins.

    `carried` is by the game's name. Each dispute is kept from the first game in which it arose.
    """

    carried: Mapping[str, Carried] = field(default_factory=dict)
    finished: int = 0
    unproved: int = 0
    disputed: Mapping[str, Dispute] = field(default_factory=dict)

    @property
    def carried_coins(self) -> dict[str, int]:
        return reduce(added, (carried.coins for carried in self.carried.values()), dict[str, int]())


@dataclass(frozen=True)
class GameResult:
    """One game as it stands, and the books after it.

    A finished game has its `settlement` and `accounts`, and an unfinished one may have `odds`.
    One with an illegal line has only its `halt`.
    """

    record: GameRecord
    file: str
    game: AnyGame | None
    books: Books
    disputed: tuple[Dispute, ...] = ()
    settlement: object = None
    accounts: Accounts | None = None
    odds: object = None
    halt: Halt | None = None


@dataclass(frozen=True)
class NightResult:
    """A night as it stands: the `past` games, the `current` one, and each person's coins.

    `net` counts the finished games, and the coins still carried as if they had been paid.
    """

    past: Sequence[GameResult]
    current: GameResult | None
    books: Books
    net: Mapping[str, int]
    halt: Halt | None
    in_a_row: bool

    @property
    def games(self) -> list[GameResult]:
        return [*self.past, self.current] if self.current else [*self.past]

    @property
    def finished(self) -> bool:
        return self.current is not None and self.current.accounts is not None

    @cached_property
    def transfers(self) -> list[Transfer]:
        return square(self.net)


class Halted(Illegal):
    """The refusal of a record's line, with the night as it stood at that line."""

    def __init__(self, halt: Halt, night: NightResult) -> None:
        super().__init__(*halt.refusal.violations, before=halt.refusal.before)
        self.night = night


class _InPlay(NamedTuple):
    record: GameRecord
    file: str
    log: GameLog[AnyGame]


class Night:
    """A sequence of games with running accounts. Its odds are from what `viewer` knows.

    With `in_a_row` false it holds one game, whose carried coins come from its own header.
    """

    def __init__(self, host: Host, viewer: str | None, in_a_row: bool = True) -> None:
        self.host, self.viewer, self.in_a_row = host, viewer, in_a_row
        self.roster: Roster = {}
        self._net: dict[str, int] = {}  # from the past games; a copy for each would be quadratic
        self._past: list[GameResult] = []
        self._current: _InPlay | None = None

    def __len__(self) -> int:
        return len(self._past) + (self._current is not None)

    @property
    def log(self) -> GameLog[AnyGame] | None:
        """The game in play."""
        return self._current.log if self._current else None

    @property
    def _books(self) -> Books:
        return self._past[-1].books if self._past else Books()

    def close_game(self, start_of_next: Line, file: str) -> None:
        """Enter the game in play in the books, and refuse the next game if it is unfinished."""
        if self._current is None:
            return
        record, _, log = self._current
        if log.settlement is None:
            why = f"A game begins, but {record.kind.book.title} is not finished, nor abandoned."
            refusal = illegal("unfinished", why, Source.RULING)
            halt = Halt(refusal.at(log.game, line=start_of_next.number), start_of_next, file)
            raise Halted(halt, self._with(self._standing(self._current, patient=False), halt))
        self._past.append(result := self._settled(self._current))
        self._count(result, +1)
        self._current = None

    def play(self, record: GameRecord, file: str) -> None:
        """Begin the next game, and play all its events."""
        self.close_game(record.section.start, file)
        self.roster |= record.newcomers
        self._net |= dict.fromkeys(record.newcomers.values(), 0)
        carried = self._books.carried.get(record.kind.book.name, Carried())
        headers = replace(record.headers, carried=carried if self.in_a_row else None)
        self._current = _InPlay(record, file, GameLog(record.kind, headers))
        self.push(record.events, record.section.lines)

    def push(self, events: Sequence[Event], lines: Sequence[Line]) -> None:
        """Play more events in the game in play. `lines` are those that they were read from."""
        assert self._current is not None
        record, file, log = self._current
        before = len(log)
        try:
            log.under(log.headers.house.variant)  # this judges the headers
            for event in events:
                log.push(event)
        except Illegal as refusal:
            line = next(line for line in lines if line.number == refusal.violations[0].line)
            halt = Halt(refusal, line, file, log.disputes(events[len(log) - before :]))
            books = self._with_disputes(halt.disputed)
            stopped = GameResult(record, file, None, books, halt.disputed, halt=halt)
            raise Halted(halt, self._with(stopped, halt)) from None

    def rewind(self, games: int) -> None:
        """Keep only that many games."""
        while games < len(self):
            if self._current:
                record, self._current = self._current.record, None
            else:
                self._count(result := self._past.pop(), -1)
                record = result.record
            for spelling in record.newcomers:
                del self._net[self.roster.pop(spelling)]

    def _count(self, result: GameResult, sign: int) -> None:
        assert result.accounts is not None
        for name, coins in result.accounts.net.items():
            self._net[name] += sign * coins

    def result(self, *, patient: bool = False) -> NightResult:
        """The night as it stands. Unless `patient`, odds are left out where they are slow."""
        return self._with(self._current and self._standing(self._current, patient))

    def _with(self, current: GameResult | None, halt: Halt | None = None) -> NightResult:
        books = current.books if current else self._books
        latest = current.accounts.net if current and current.accounts else {}
        net = added(self._net, added(latest, books.carried_coins))
        return NightResult([*self._past], current, books, net, halt, self.in_a_row)

    def _standing(self, playing: _InPlay, patient: bool) -> GameResult:
        result = self._settled(playing)
        return result if result.accounts else replace(result, odds=self._odds(playing, patient))

    def _settled(self, playing: _InPlay) -> GameResult:
        record, file, log = playing
        game, disputed, settlement = log.game, log.disputes(), log.settle(self.host)
        books = self._with_disputes(disputed)
        if settlement is None:
            return GameResult(record, file, game, books, disputed)
        accounts = game.accounts(settlement)
        books = Books(
            {**books.carried, game.book.name: game.carries(settlement)},
            books.finished + 1,
            books.unproved + game.is_unproved(settlement),
            books.disputed,
        )
        return GameResult(record, file, game, books, disputed, settlement, accounts)

    def _with_disputes(self, disputed: Iterable[Dispute]) -> Books:
        books = self._books
        new = {dispute.name: replace(dispute, game=len(self)) for dispute in disputed}
        return replace(books, disputed={**new, **books.disputed}) if new else books

    def _odds(self, playing: _InPlay, patient: bool) -> object:
        record, _, log = playing
        clock = self.host.clock_for(record.kind)
        name = self.roster.get(normalise(self.viewer or ""))
        if patient:
            return log.game.odds(name, clock)
        try:
            return log.game.odds(name, clock.at_most(QUICK_SECONDS))
        except OutOfReach:
            return None
