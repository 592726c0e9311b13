"""The live referee: takes a line, keeps it if it is legal, and answers it."""

import math
import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tavern_cli.cli.commands.dispatch import as_refusal
from tavern_cli.cli.commands.games import load_game
from tavern_cli.cli.commands.hosting import host_for
from tavern_cli.cli.commands.table.guide import greeting, help_answer
from tavern_cli.cli.input.session import Session
from tavern_cli.cli.output.answers import Answer, refused
from tavern_cli.cli.reports.hint import hint_answer
from tavern_cli.cli.reports.live import LiveReport, not_read, refused_in_short, with_dealt
from tavern_cli.cli.reports.night import answered, night_answer
from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import count, printable, quoted
from tavern_cli.core.reading.files import as_one_line
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Refusal, Unreadable
from tavern_cli.core.rules.house import rule_value
from tavern_cli.night.dealing import Dealer
from tavern_cli.night.format.file import RecordFile
from tavern_cli.night.hints import SECONDS
from tavern_cli.night.host import Host
from tavern_cli.night.live import LiveRecord
from tavern_cli.night.standings import Halted

WORDS = ("undo", "net", "odds", "board", "hint", "hand", "help", "quit")
"""These are answered, and never written."""
_SAME_WORD = {"status": "board", "exit": "quit", "?": "help"}
_WITH_MORE = re.compile(r"(?i)\s*(hint|hand|undo|help)\s+(?:for\s+)?(.+?)\s*")


class Dealing(NamedTuple):
    """Asks a table to deal, and to play these seats. Without a `seed`, chance is the system's.

    The person who is `waited_on` need not ask for a throw that leaves them no choice.
    """

    bots: Sequence[str] = ()
    seed: int | None = None
    waited_on: str | None = None


class Referee:
    """Answers each line typed at `tavern table` or fed to `tavern_cli.Table`, and keeps the record.

    `new_clock` gives each line a clock of its own. Without a `file`, nothing is stored. `has_quit`
    says that somebody has asked to leave. `told` has the sentences of the last answer, and `reason`
    why its line was refused.
    """

    def __init__(
        self,
        host: Host,
        new_clock: Callable[[], Clock],
        text: str = "",
        viewer: str | None = None,
        file: RecordFile | None = None,
        dealing: Dealing | None = None,
    ) -> None:
        self._host, self._new_clock, self._viewer, self._file = host, new_clock, viewer, file
        self._notes: list[str] = []  # for the next answer
        with self._timed():
            self.record = LiveRecord(host, text, viewer, file.path if file else "")
        host.clock.notes.clear()
        self._found = len(self.record.written)
        self._rng = random.Random(dealing and dealing.seed)
        self._dealer = Dealer(self.record, *dealing) if dealing else None
        if self._dealer and self.record.roster:
            self._dealer.check_bots()
        self._typed_at: list[int] = []  # the record's length before each line that a person typed
        self._kept = 0
        self._added: list[str] = []
        self._is_written = False
        self.told: list[str] = []
        self.reason = ""
        self.has_quit = False

    def answer(self, typed: str | Unreadable) -> Answer:
        """The answer to one line, with its `exit` and whether it was `written`."""
        return self._answered(lambda: self._answer(typed))

    def _answered(self, answering: Callable[[], Answer]) -> Answer:
        self._added, self.told, self.reason, self._is_written = [], [], "", False
        known = self._secrets()
        with self._timed():
            try:
                answer = answering()
            except Halted as halted:
                answer = refused_in_short(halted.night, load_game)
                self.reason = halted.message
            except Exception as error:
                refusal = as_refusal(error)
                answer = not_read(refused(refusal), self.record.game)
                self.reason = refusal.reason if isinstance(refusal, Unreadable) else ""
        answer = self._with_notes(answer)
        if self._dealer:
            new = {n: said for n, said in self._secrets().items() if known.get(n) != said}
            answer = with_dealt(answer, self._added, self.told, new, self.record.viewer)
        return answer.adding(exit=answer.exit, written=self._is_written)

    def _secrets(self) -> dict[str, str]:
        """What each person alone can see, at a table that deals."""
        if not self._dealer or not (game := self.record.game):
            return {}
        people = (name for name in game.everyone if name not in self._dealer.bots)
        return {name: said for name in people if (said := game.private(name))}

    def keep_all(self) -> None:
        """Let no `undo` reach what has been written so far."""
        self._kept, self._typed_at = len(self.record.written), []

    def keep_rules(self, rules: Sequence[str]) -> None:
        """Write each `--rule` into a new record, so that it replays by itself."""
        for rule in rules:
            if self.record.games or self.answer(f"rule: {rule}").exit:
                self._notes = [
                    "--rule is not kept in a record that has begun; replay needs it too."
                ]

    def greeting(self) -> Answer:
        def standing() -> Answer:
            self._let_bots_act()
            return greeting(self._in_short() if self.record.games else None, bool(self._dealer))

        return self._answered(standing)

    def _with_notes(self, answer: Answer) -> Answer:
        notes, self._notes = (*answer.notes, *self._notes, *self._host.clock.notes), []
        self._host.clock.notes.clear()
        return replace(answer, notes=tuple(dict.fromkeys(notes)))

    def _answer(self, typed: str | Unreadable) -> Answer:
        if isinstance(typed, Unreadable):
            raise Unreadable(typed.reason, typed.code)
        line = as_one_line(typed)
        word, more = normalise(line), ""
        if (found := _WITH_MORE.fullmatch(line)) and not self.record.is_event(line):
            word, more = found[1].lower(), found[2]
        if word != "undo":
            self._let_bots_act()  # who may have been cut off in the last sitting
        match _SAME_WORD.get(word, word):
            case "undo":
                return self._take_back(whole_number(more or 1, "The lines to take back", 1, 10**6))
            case "net":
                night = self.record.result()
                return night_answer(night, answered(night.games, load_game))
            case "odds" | "board":
                night = self.record.result(patient=word == "odds")
                return LiveReport(night, self.record.needs, load_game).in_full(
                    for_odds=word == "odds"
                )
            case "hint":
                return self._hint(more)
            case "hand":
                return self._hand(more)
            case "deal" if self._dealer:
                return self._write(self._dealer.deal(), [])
            case "help":
                return help_answer(self.record.kind, self._host.games, bool(self._dealer))
            case "quit":
                self.has_quit = True
                return Answer("The record is kept." if self._file else "Goodbye.")
        if self._dealer and (whole := self._dealer.completed(line)) != line:
            return self._write([whole], [])
        return self._write([], [typed])

    def _write(self, dealt: Sequence[str], typed: Sequence[str]) -> Answer:
        """Keep a person's line, as it was dealt or typed, and then whatever the bots reply."""
        before, is_money = len(self.record.written), False
        for line in dealt:
            self._keep(line)
            self._added.append(line)
        if len(dealt) > 1:
            self.told = ["Everybody has been dealt a hand."]
        for line in typed:
            is_money = self._keep(line)
        if self._dealer and self.record.log:
            try:
                self._dealer.check_bots()
            except Unreadable:
                self._undo_to(before)
                self._added, self.told = [], []
                raise
        self._is_written = len(self.record.written) > before
        self._let_bots_act()
        self._typed_at += [before] * (len(self.record.written) > before)
        self._is_written |= not typed and len(self.record.written) > before
        with self._timed():
            return self._in_short(is_news=not is_money)

    def _keep(self, line: str) -> bool:
        """Judge one line and store it. Say whether it was a debt or a payment."""
        happened = self.record.feed(as_one_line(line))
        if self._file:
            try:
                self._file.append(line.removesuffix("\n").removesuffix("\r"))
            except Unreadable:
                self.record.undo()
                raise
        self.told += happened.told
        return happened.is_money

    def _let_bots_act(self) -> None:
        while self._dealer:
            with self._timed():  # each move has the whole time limit
                if not (lines := self._dealer.replies(self._hint_clock)):
                    return
                for line in lines:
                    self._keep(line)
                    self._added.append(line)

    def _take_back(self, lines: int) -> Answer:
        if lines > max(1, len(self.record.written)):
            why = f"The record has only {count(len(self.record.written), 'line')} to take back."
            raise Unreadable(why, "usage")
        undone = self._undo_typed()
        with suppress(Unreadable):  # the answer names those that did go
            for _ in range(lines - 1):
                undone += self._undo_typed()
        said = "; ".join(line.strip() or "an empty line" for line in undone)
        # What was dealt may be a secret.
        what = count(len(undone), "line") if self._dealer else said.removesuffix(".")
        self.told = [f"Taken back: {what}."]
        return self._in_short().adding(undone="\n".join(reversed(undone)))

    def _undo_typed(self) -> list[str]:
        """Take back a person's last line, with all that was added to it."""
        if self._kept == len(self.record.written) > 0:
            raise Unreadable("There is nothing of yours to take back.", "usage")
        if not self._dealer:
            return [self._undo()]
        if self._typed_at:
            undone = self._undo_to(self._typed_at.pop())
        else:  # of an earlier sitting, where only its name tells a bot's line
            undone = [self._undo()]
            while undone[-1].startswith(tuple(f"{bot} " for bot in self._dealer.bots)):
                undone.append(self._undo())
        self._dealer.dealt_for = 0  # the bots go on only if the game still has an event
        return undone

    def _undo_to(self, length: int) -> list[str]:
        undone = []
        while len(self.record.written) > length:
            undone.append(self._undo())
        return undone

    def _hand(self, written: str) -> Answer:
        name = self.record.named(written) if written else self.record.viewer
        if name is None:
            raise Unreadable("Say whose, as in 'hand Ann'.", "usage")
        said = self.record.game.private(name) if self.record.game else ""
        if not said:
            return Answer(f"The record has nothing that only {name} can see.")
        fields = {"private": {name: printable(said)}}
        return Answer(
            f"{name}'s hand is for {name} alone.", fields, headline=said, must_be_seen=said
        )

    def _hint_clock(self) -> Clock:
        return self._host.clock.at_most(self._host.seconds or SECONDS)

    def hint(self, name: str | None) -> Answer:
        return self._answered(lambda: self._hint(name))

    def _hint(self, written: str | None) -> Answer:
        if (game := self.record.game) is None:
            assert self.record.needs is not None
            raise Unreadable(
                f"There is no game to give a hint for. {self.record.needs.reason}", "usage"
            )
        name = self.record.named(written) if written else self.record.viewer
        return hint_answer(game, name, self._hint_clock(), self._rng)

    def _undo(self) -> str:
        """Take back the last line, with any empty ones that ended the file when it was opened."""
        while True:
            undone, found = self.record.undo(), self._found
            if self._file:
                try:
                    self._file.drop_last()
                except Unreadable:
                    self.record.feed(undone)
                    raise
            self._found = min(found, len(self.record.written))
            if undone.strip() or self._found == found or not self.record.written:
                return undone

    def _in_short(self, *, is_news: bool = True) -> Answer:
        night = self.record.result()
        if self.record.game and not self.record.knows_viewer:
            self._host.clock.note(
                f"Nobody here is called {quoted(self._viewer or '')}, so the odds are the table's."
            )
        return LiveReport(night, self.record.needs, load_game).in_short(
            " ".join(self.told), is_news=is_news
        )

    @contextmanager
    def _timed(self) -> Iterator[None]:
        self._notes += self._host.clock.notes  # those of the last clock are not given yet
        self._host.clock.stop()
        self._host.clock = self._new_clock()
        try:
            with self._host.clock.running():
                yield
        finally:
            self._host.clock.stop()  # which may by now be a later one


def referee_for_program(
    text: str,
    viewer: str | None,
    seconds: float | None,
    rules: Mapping[str, str | bool],
    dealing: Dealing | None = None,
) -> Referee:
    session = Session.for_guest(text, seconds, files=False)
    host = host_for(session, [f"{name}={rule_value(rules[name])}" for name in rules], None, seconds)
    try:
        host.check_given_rules()
        return Referee(
            host,
            partial(session.new_clock, math.inf),
            text and session.read("-"),
            viewer,
            None,
            dealing,
        )
    except Refusal as refusal:
        raise ValueError(refused(refusal).summary) from None
