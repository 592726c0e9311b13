"""`Night`: a sequence of games, with the money and the penalties that pass between them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace

from tavern_cli.core.clock import QUICK_SECONDS, note
from tavern_cli.core.money.ledger import added, square
from tavern_cli.core.prose import quoted, who_wins
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Illegal, OutOfReach, Refusal, Source, illegal
from tavern_cli.core.rules.disputes import Dispute
from tavern_cli.night.debts import Debts
from tavern_cli.night.format.claims import Claim
from tavern_cli.night.format.entries import Debt, Joins, Leaves, Settled
from tavern_cli.night.format.events import Event
from tavern_cli.night.format.headers import Carried
from tavern_cli.night.format.lines import Line
from tavern_cli.night.game_log import GameLog
from tavern_cli.night.game_record import Doubt, GameRecord, Step
from tavern_cli.night.host import Host
from tavern_cli.night.reading import Opening
from tavern_cli.night.seating import Seating
from tavern_cli.night.standings import Books, GameResult, Halt, Halted, NightResult
from tavern_cli.night.state import AnyGame, Declared
from tavern_cli.night.unplayed import unplayed


@dataclass
class _InPlay:
    """`squared` has each line that settled up, and whether the game was finished by then."""

    record: GameRecord
    file: str
    log: GameLog[AnyGame]
    squared: dict[int, bool] = field(default_factory=dict)


class Night:
    """A sequence of games with running accounts. Its odds are from what `viewer` knows.

    With `in_a_row` false it holds one game, whose carried coins come from its own header. Even so
    it is answered as a night if it `has_debts`. `changed_by` has the late headers that changed
    the coins of a finished game.
    """

    def __init__(self, host: Host, viewer: str | None, in_a_row: bool = True) -> None:
        self.host, self.viewer, self.in_a_row, self.has_debts = host, viewer, in_a_row, False
        self.roster: dict[str, str] = {}
        self.changed_by: set[int] = set()
        self._won: dict[str, int] = {}  # in the past games; a copy for each would be quadratic
        self._debts = Debts()
        self._opening = Seating()
        self._past: list[GameResult] = []
        self._current: _InPlay | None = None

    def __len__(self) -> int:
        return len(self._past) + (self._current is not None)

    @property
    def log(self) -> GameLog[AnyGame] | None:
        """The game in play."""
        return self._current.log if self._current else None

    @property
    def seating(self) -> Seating:
        last = self._current or (self._past[-1] if self._past else None)
        return last.record.seating if last else self._opening

    @property
    def _books(self) -> Books:
        return self._past[-1].books if self._past else Books()

    def open(self, opening: Opening, lines: Sequence[Line], file: str) -> None:
        """Take what stands above a file's first game."""
        self._opening = opening.seating
        self._seat(opening.newcomers)
        self.push(opening.entries, lines, file)

    def _seat(self, newcomers: Mapping[str, str]) -> None:
        self.roster |= newcomers
        self._won |= dict.fromkeys(newcomers.values(), 0)

    def close_game(self, start_of_next: Line, file: str) -> None:
        """Enter the game in play in the books, and refuse the next game if it is unfinished."""
        if (playing := self._current) is None:
            return
        if playing.log.settlement is None:
            title = playing.record.kind.book.title
            why = f"A game begins, but {title} is not finished, nor abandoned."
            refusal = illegal("unfinished", why, Source.RULING)
            halt = Halt(
                refusal.at(playing.log.game, line=start_of_next.number), start_of_next, file
            )
            raise Halted(halt, self._with(self._standing(playing, patient=False), halt))
        game = copy(playing.log.game)
        game.is_past = True
        self._past.append(result := replace(self._settled(playing), game=game))
        self._count(result, +1)
        self._current = None

    def play(self, record: GameRecord, file: str) -> None:
        """Begin the next game, and play all its steps."""
        self.close_game(record.section.start, file)
        self._seat(record.newcomers)
        carried = self._books.carried.get(record.kind.book.name, Carried())
        headers = replace(record.headers, carried=carried if self.in_a_row else None)
        kind = unplayed(record.kind) if record.needs or record.is_only_a_result else record.kind
        self._current = _InPlay(record, file, GameLog(kind, headers))
        self.push(record.steps, record.section.lines, file)
        for doubt in record.doubts:
            self._note_if_it_matters(doubt, self._current.log)

    def push(self, steps: Sequence[Step], lines: Sequence[Line], file: str) -> None:
        """Take more steps. `lines` are those that they were read from."""
        log, step, taken = self.log, None, 0
        try:
            if log is not None:
                log.under(log.headers.house.variant)  # this judges the headers
            for step in steps:
                self._take(step)
                taken += 1
        except Illegal as error:
            refusal = error
            if step and error.violations[0].line is None:
                refusal = error.at(log.game if log is not None else None, line=step.line)
            number = refusal.violations[0].line or 0
            line = next((line for line in lines if line.number == number), Line(number, "", ""))
            events = [each for each in steps[taken:] if isinstance(each, Event)]
            raise self._halted(Halt(refusal, line, file), step, events) from None

    def _halted(self, halt: Halt, refused: Step | None, events: Sequence[Event]) -> Halted:
        """`events` are those from the refused step on, which a disputed rule must allow too."""
        playing = self._current
        if playing is None or isinstance(refused, Debt):
            playing = None if playing and playing.record.needs else playing
            standing = self._standing(playing, patient=False) if playing else None
            return Halted(halt, replace(self._with(standing, halt), is_night=True))
        if not isinstance(refused, Claim | Leaves):
            halt = replace(halt, disputed=playing.log.disputes(events))
        books = self._with_disputes(self._books, halt.disputed)
        stopped = GameResult(playing.record, playing.file, None, books, halt.disputed, halt=halt)
        return Halted(halt, self._with(stopped, halt))

    def _take(self, step: Step) -> None:
        log = self.log
        if isinstance(step, Debt):
            self._debts.enter(step, len(self), self._net_now)
        elif isinstance(step, Settled):
            self._square_up(step.line)
        elif log is None or isinstance(step, Joins):
            return  # the seating has it, for the games to come
        elif isinstance(step, Event):
            log.push(step)
        elif isinstance(step, Claim):
            self._claim(step, log)
        elif len(log) and log.settlement is None and step.name in log.game.everyone:
            log.push(Event(step.line, step.name, "leaves", lambda game, name: game.leave(name)))

    def _claim(self, claim: Claim, log: GameLog[AnyGame]) -> None:
        """End the game as a line says; or, if it is finished, see that the line agrees."""
        game = log.game
        if log.settlement is None or (game.is_provisional and not game.over):
            log.push(Event(claim.line, "", "wins", lambda state, _: state.declare(claim)))
            return
        verdict = game.verdict(log.settle(self.host))
        if claim.net is None and {*claim.winners} != {*verdict.winners}:
            was = who_wins(verdict.winners)
        elif claim.net is not None and _moved(claim.net) != _moved(verdict.accounts.net):
            square(claim.net)
            was = _in_words(verdict.accounts.net)
        else:
            return
        raise illegal("result", f"The game is finished, and ended otherwise: {was}.", Source.RULING)

    def _square_up(self, line: int) -> None:
        self._debts.square_up(line, len(self), self._net_now())
        if playing := self._current:
            is_finished = playing.squared[line] = playing.log.settlement is not None
            if is_finished:
                playing.log.close(line)

    def _net_now(self) -> Mapping[str, int]:
        return self._with(
            self._settled(self._current, disputes=False) if self._current else None
        ).net

    def _note_if_it_matters(self, doubt: Doubt, log: GameLog[AnyGame]) -> None:
        with suppress(Refusal):  # the game needs that line
            logs = log, log.with_headers(doubt.headers)
            results = [each.settle(self.host) for each in logs]
            if None in results:
                return
            now, otherwise = (
                each.game.verdict(result).accounts.net
                for each, result in zip(logs, results, strict=True)
            )
            if now != otherwise:
                where, whose = f"Line {doubt.line.number}", "the game above it"
                if doubt.is_inherited:
                    where, whose = f"{where} of the first file", f"game {len(self)} too"
                else:
                    self.changed_by.add(doubt.line.number)
                note(
                    f"{where}, {quoted(doubt.line.text)}, holds for {whose}, whose coins it "
                    f"changes from {_in_words(otherwise)} to {_in_words(now)}."
                )

    def take_back(self, line: int) -> None:
        """Undo whatever the last line did, if it was neither a header nor a change of seats."""
        self._debts.take_back(lambda posting: posting.line == line)
        if self._current:
            self._current.squared.pop(line, None)
            self._current.log.undo(line)

    def rewind(self, games: int) -> None:
        """Keep only that many games."""
        self._debts.take_back(lambda posting: posting.games > games)
        while games < len(self):
            if self._current:
                record, self._current = self._current.record, None
            else:
                self._count(result := self._past.pop(), -1)
                record = result.record
            for spelling in record.newcomers:
                del self._won[self.roster.pop(spelling)]

    def _count(self, result: GameResult, sign: int) -> None:
        assert result.accounts is not None
        for name, amount in result.accounts.net.items():
            self._won[name] += sign * amount

    def result(self, *, patient: bool = False) -> NightResult:
        """The night as it stands. Unless `patient`, odds are left out where they are slow."""
        return self._with(self._standing(self._current, patient) if self._current else None)

    def _with(self, current: GameResult | None, halt: Halt | None = None) -> NightResult:
        books = current.books if current else self._books
        latest = current.accounts.net if current and current.accounts else {}
        won = added(self._won, added(latest, added(books.carried_coins, books.paid_out)))
        net = added(won, _moved(self._debts.net))
        is_night = self.in_a_row or self.has_debts or bool(self._debts)
        return NightResult([*self._past], current, books, won, net, halt, is_night)

    def _standing(self, playing: _InPlay, patient: bool) -> GameResult:
        result = self._settled(playing)
        return result if result.accounts else replace(result, odds=self._odds(playing, patient))

    def _settled(self, playing: _InPlay, *, disputes: bool = True) -> GameResult:
        record, file, log = playing.record, playing.file, playing.log
        game, settlement = log.game, log.settle(self.host)
        disputed = log.disputes() if disputes else ()
        books = self._with_disputes(self._books, disputed)
        if playing.squared:
            books = books.squared(but=game.book.name)
        if settlement is None:
            return GameResult(record, file, game, books, disputed)
        _, accounts, carried = game.verdict(settlement)
        is_unproved = not isinstance(settlement, Declared) and game.is_unproved(settlement)
        books = replace(
            books,
            carried={**books.carried, game.book.name: carried},
            finished=books.finished + 1,
            unproved=books.unproved + is_unproved,
        )
        books = books.squared() if any(playing.squared.values()) else books
        return GameResult(record, file, game, books, disputed, settlement, accounts)

    def _with_disputes(self, books: Books, disputed: Iterable[Dispute]) -> Books:
        new = {dispute.name: replace(dispute, game=len(self)) for dispute in disputed}
        return replace(books, disputed={**new, **books.disputed}) if new else books

    def _odds(self, playing: _InPlay, patient: bool) -> object:
        clock, game = self.host.clock_for(playing.record.kind), playing.log.game
        name = self.roster.get(normalise(self.viewer or ""))
        if patient:
            return game.odds(name, clock)
        try:
            return game.odds(name, clock.at_most(QUICK_SECONDS))
        except OutOfReach:
            return None


def _moved(net: Mapping[str, int]) -> dict[str, int]:
    return {name: amount for name, amount in net.items() if amount}


def _in_words(net: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {amount:+,}" for name, amount in _moved(net).items()) or "none"
