"""The live referee: takes a line, keeps it if it is legal, and answers it."""

import math
import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from tavern_cli.commands.dispatch import as_refusal
from tavern_cli.commands.games import load_game
from tavern_cli.commands.hosting import host_for
from tavern_cli.commands.table.guide import greeting, help_answer
from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import count, quoted
from tavern_cli.core.reading.files import as_one_line
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Refusal, Unreadable
from tavern_cli.core.rules.house import rule_value
from tavern_cli.records.format.file import RecordFile
from tavern_cli.records.hints import SECONDS
from tavern_cli.records.host import Host
from tavern_cli.records.live import LiveRecord
from tavern_cli.records.reports.hint import hint_answer
from tavern_cli.records.reports.live import LiveReport, not_read, refused_in_short
from tavern_cli.records.reports.night import answered, night_answer
from tavern_cli.records.standings import Halted
from tavern_cli.terminal.input.session import Session
from tavern_cli.terminal.output.answers import Answer, refused

WORDS = ("undo", "net", "odds", "board", "hint", "help", "quit")
"""These are answered, and never written."""
_SAME_WORD = {"status": "board", "exit": "quit", "?": "help"}
_WITH_MORE = re.compile(r"(?i)\s*(hint|undo|help)\s+(?:for\s+)?(.+?)\s*")


class Referee:
    """Answers each line typed at `tavern table` or fed to `tavern_cli.Table`, and keeps the record.

    `new_clock` gives each line a clock of its own. Without a `file`, nothing is stored. `has_quit`
    says that somebody has asked to leave.
    """

    def __init__(
        self,
        host: Host,
        new_clock: Callable[[], Clock],
        text: str = "",
        viewer: str | None = None,
        file: RecordFile | None = None,
    ) -> None:
        self._host, self._new_clock, self._viewer, self._file = host, new_clock, viewer, file
        with self._timed():
            self.record = LiveRecord(host, text, viewer, file.path if file else "")
        self._found = len(self.record.written)
        self._luck = random.Random()
        self._notes: list[str] = []  # for the next answer
        self.has_quit = False

    def answer(self, typed: str | Unreadable) -> Answer:
        """The answer to one line, with its `exit` and whether it was `written`."""
        return self._answered(lambda: self._answer(typed))

    def _answered(self, answering: Callable[[], Answer]) -> Answer:
        lines = len(self.record.written)
        with self._timed():
            try:
                answer = answering()
            except Halted as halted:
                answer = refused_in_short(halted.night, load_game)
            except Exception as error:
                answer = not_read(refused(as_refusal(error)), self.record.game)
        answer = self._with_notes(answer)
        return answer.adding(exit=answer.exit, written=len(self.record.written) > lines)

    def keep_rules(self, rules: Sequence[str]) -> None:
        """Write each `--rule` into a new record, so that it replays by itself."""
        for rule in rules:
            if self.record.games or self.answer(f"rule: {rule}").exit:
                self._notes = [
                    "--rule is not kept in a record that has begun; replay needs it too."
                ]

    def greeting(self) -> Answer:
        with self._timed():
            standing = self._in_short("") if self.record.games else None
        return self._with_notes(greeting(standing))

    def _with_notes(self, answer: Answer) -> Answer:
        notes, self._notes = (*answer.notes, *self._notes, *self._host.clock.notes), []
        return replace(answer, notes=notes)

    def _answer(self, typed: str | Unreadable) -> Answer:
        if isinstance(typed, Unreadable):
            raise Unreadable(typed.reason, typed.code)
        line = as_one_line(typed)
        word, more = normalise(line), ""
        if (found := _WITH_MORE.fullmatch(line)) and not self.record.is_event(line):
            word, more = found[1].lower(), found[2]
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
            case "help":
                return help_answer(self.record.kind, self._host.games)
            case "quit":
                self.has_quit = True
                return Answer("The record is kept." if self._file else "Goodbye.")
        happened = self.record.feed(line)
        if self._file:
            try:
                self._file.append(typed.removesuffix("\n").removesuffix("\r"))
            except Unreadable:
                self.record.undo()
                raise
        return self._in_short(happened.told, is_news=not happened.is_money)

    def _take_back(self, lines: int) -> Answer:
        if lines > max(1, len(self.record.written)):
            why = f"The record has only {count(len(self.record.written), 'line')} to take back."
            raise Unreadable(why, "usage")
        undone = [self._undo()]
        with suppress(Unreadable):  # the answer names those that did go
            while len(undone) < lines:
                undone.append(self._undo())
        said = "; ".join(line.strip() or "an empty line" for line in undone)
        return self._in_short(f"Taken back: {said.removesuffix('.')}.").adding(
            undone="\n".join(reversed(undone))
        )

    def hint(self, name: str | None) -> Answer:
        return self._answered(lambda: self._hint(name))

    def _hint(self, written: str | None) -> Answer:
        if (game := self.record.game) is None:
            assert self.record.needs is not None
            raise Unreadable(
                f"There is no game to give a hint for. {self.record.needs.reason}", "usage"
            )
        name = self.record.named(written) if written else self.record.viewer
        clock = self._host.clock.at_most(self._host.seconds or SECONDS)
        return hint_answer(game, name, clock, self._luck)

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

    def _in_short(self, happened: str, *, is_news: bool = True) -> Answer:
        night = self.record.result()
        if self.record.game and not self.record.knows_viewer:
            self._host.clock.note(
                f"Nobody here is called {quoted(self._viewer or '')}, so the odds are the table's."
            )
        return LiveReport(night, self.record.needs, load_game).in_short(happened, is_news=is_news)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        self._host.clock = self._new_clock()
        with self._host.clock.running():
            yield


def referee_for_program(
    text: str, viewer: str | None, seconds: float | None, rules: Mapping[str, str | bool]
) -> Referee:
    session = Session.for_guest(text, seconds, files=False)
    host = host_for(session, [f"{name}={rule_value(rules[name])}" for name in rules], None, seconds)
    try:
        host.check_given_rules()
        return Referee(
            host, partial(session.new_clock, math.inf), text and session.read("-"), viewer
        )
    except Refusal as refusal:
        raise ValueError(refused(refusal).summary) from None
