"""`Night`: a sequence of games, with the money and the penalties that pass between them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tavern_cli.core.actions import Leave
from tavern_cli.core.game import Carried
from tavern_cli.core.money.ledger import added, square
from tavern_cli.core.prose import who_wins
from tavern_cli.core.refusals import Illegal, Refusal, Source, illegal
from .debts import Debts
from .entries import Abandoned, Begin, Claim, Debt, Entry, Leaves, Move, NewFile, Settled
from .game_log import GameLog
from .journal import Journal
from .kinds import Incomplete, Settings
from .lines import Line
from .standings import GameResult, Halt, Halted, NightResult, Totals


class Night:
    """The one way in for every record: entries are pushed, and popped again.

    `log` is the game in play, unless its headers will not do yet, as `needs` then says. Unless it
    `is_night`, it holds one game, whose carried coins come from its own header.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings, self._journal = settings, Journal()
        self._marks: list[int] = []
        self.is_night = False
        self.log: GameLog | None = None
        self.needs: Refusal | None = None
        self._file = self._game_file = ""
        self._past: list[GameResult] = []
        self._totals = Totals()  # before the game in play
        self._won: dict[str, int] = {}  # in the past games; a copy for each would be quadratic
        self._debts = Debts(self._journal)

    def __len__(self) -> int:
        return len(self._marks)

    def push(self, entry: Entry) -> None:
        """Take an entry, or refuse it and stay as before."""
        self._marks.append(len(self._journal))
        try:
            self._take(entry)
        except BaseException:
            self.pop()
            raise

    def pop(self) -> None:
        self._journal.undo_to(self._marks.pop())

    def _take(self, entry: Entry) -> None:
        log = self.log
        match entry:
            case NewFile(_, name):
                self._journal.set(self, _file=name)
                self._debts.new_file(self._net())
            case Begin():
                self._begin(entry)
            case Debt(verb="pays"):
                self._debts.pay(entry, self._net())
            case Debt():
                self._debts.owe(entry)
            case Settled():
                self._square_up(entry)
            case Move() if log is not None:
                self._log(log, move := log.with_seat(entry))
                log.check_aside(move)
            case Claim() if log is not None:
                self._claim(entry, log)
            case Abandoned() if log is not None:
                self._log(log, entry)
            case Leaves(line, name) if log and not log.outcome and name in log.begin.seats.everyone:
                self._log(log, Move(line, name, Leave()))

    def _log(self, log: GameLog, entry: Entry) -> None:
        log.push(entry)
        self._journal.append(log.pop)

    def _begin(self, begin: Begin) -> None:
        if self.log is not None:
            self._close(self.log)
        carried = self._totals.carried.get(begin.kind.book.name, Carried())
        log, needs = GameLog(begin, carried if self.is_night else None, self._settings), None
        try:
            if begin.needs:
                raise begin.needs
            log.under(begin.headers.house.variant)  # this judges the headers
        except (Illegal, Incomplete) as refusal:
            lacks_players = begin.may_wait_for_players and refusal.code == "players"
            if not (begin.may_wait or begin.needs or lacks_players):
                raise
            needs = refusal
        self._journal.set(self, log=None if needs else log, needs=needs, _game_file=self._file)

    def _close(self, log: GameLog) -> None:
        """Enter the game in play in the totals. Nothing in it is secret any more."""
        result = self._standing(log, is_past=True)
        if result.outcome is None:
            why = f"A game begins, but {log.kind.book.title} is not finished, nor abandoned."
            raise illegal("unfinished", why, Source.RULING)
        self._past.append(result)
        self._journal.append(self._past.pop)
        self._journal.set(self, log=None, _totals=result.totals)
        for name, coins in result.outcome.accounts.net.items():
            self._journal.add(self._won, name, coins)

    def _claim(self, claim: Claim, log: GameLog) -> None:
        """End the game as a line says; or, if it is finished, see that the line agrees."""
        outcome = log.outcome
        if outcome is None or outcome.is_provisional:
            return self._log(log, claim)
        if claim.net is None and {*claim.winners} != {*outcome.winners}:
            was = who_wins(outcome.winners)
        elif claim.net is not None and _moved(claim.net) != (net := _moved(outcome.accounts.net)):
            square(claim.net)
            was = ", ".join(f"{name} {coins:+,}" for name, coins in net.items()) or "none"
        else:
            return None
        raise illegal("result", f"The game is finished, and ended otherwise: {was}.", Source.RULING)

    def _square_up(self, settled: Settled) -> None:
        """Carried coins are handed out, but for those in the pot of a game in play."""
        self._debts.square_up(self._net(), settled.tonight)
        log = self.log
        in_play = log.kind.book.name if log is not None else ""
        self._journal.set(self, _totals=self._totals.squared(in_play))
        if log is not None and log.outcome and not log.course.is_closed:
            self._log(log, settled)

    def _standing(self, log: GameLog, disputes: bool = True, is_past: bool = False) -> GameResult:
        disputed, outcome = log.disputes() if disputes else (), log.outcome
        if outcome and is_past:
            outcome = replace(outcome, is_hidden=False)
        elif outcome and outcome.is_hidden:
            disputed = tuple(replace(dispute, is_secret=True) for dispute in disputed)
        totals = self._totals.with_disputes(disputed, len(self._past) + 1)
        if outcome:
            totals = replace(
                totals,
                carried={**totals.carried, log.kind.book.name: outcome.carried},
                finished=totals.finished + 1,
                unproved=totals.unproved + outcome.is_unproved,
            )
        totals = totals.squared() if log.course.is_closed else totals
        return GameResult(log.begin, self._game_file, log.course, totals, disputed, outcome)

    def _net(self) -> Mapping[str, int]:
        current = None if self.log is None else self._standing(self.log, disputes=False)
        return self._with(current, (), past=()).net

    def result(self, names: Sequence[str]) -> NightResult:
        """The night as it stands, for these people."""
        current = None if self.log is None else self._standing(self.log)
        return self._with(current, names, [*self._past])

    def _with(
        self, current: GameResult | None, names: Sequence[str], past: Sequence[GameResult]
    ) -> NightResult:
        totals = current.totals if current else self._totals
        latest = current.outcome.accounts.net if current and current.outcome else {}
        won = dict.fromkeys(names, 0) | self._won
        won = added(won, added(latest, added(totals.carried_coins, totals.paid_out)))
        net = added(won, _moved(self._debts.net))
        return NightResult(past, current, totals, won, net, self.is_night, self.needs)

    def halted(
        self, refusal: Illegal, entries: Sequence[Entry], line: Line, names: Sequence[str]
    ) -> Halted:
        """The refusal of the first of these entries. A disputed rule must allow the others too."""
        entry, log = entries[0], self.log
        refusal = refusal.at(None, line=line.number)
        if isinstance(entry, Begin) and refusal.code != "unfinished":  # its headers break a rule
            self._marks.append(len(self._journal))
            if log is not None:
                self._close(log)
            halt = Halt(refusal, line, self._file, entry, None)
            stopped = GameResult(entry, self._file, None, self._totals, halt=halt)
            night = self._with(stopped, names, [*self._past])
            self.pop()
            return Halted(halt, night)
        begin, course = (None, None) if log is None else (log.begin, log.course)
        halt = Halt(refusal, line, self._file, begin, course)
        if log is None or isinstance(entry, Begin | Debt):
            return Halted(halt, replace(self.result(names), is_night=True))
        if isinstance(entry, Move | Abandoned):
            plays = [each for each in entries if isinstance(each, Move | Abandoned)]
            halt = halt._replace(disputed=log.disputes(plays))
        totals = self._totals.with_disputes(halt.disputed, len(self._past) + 1)
        stopped = GameResult(log.begin, self._game_file, None, totals, halt.disputed, halt=halt)
        return Halted(halt, self._with(stopped, names, [*self._past]))


def _moved(net: Mapping[str, int]) -> dict[str, int]:
    return {name: amount for name, amount in net.items() if amount}
