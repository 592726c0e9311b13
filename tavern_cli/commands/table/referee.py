"""The live referee: takes a line, keeps it if it is legal, and answers it."""

import math
import random
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from tavern_cli.commands.dispatch import as_refusal
from tavern_cli.commands.games import load_game
from tavern_cli.commands.hosting import host_for
from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.files import as_one_line
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Refusal, Unreadable
from tavern_cli.core.rules.house import rule_value
from tavern_cli.records.format.file import RecordFile
from tavern_cli.records.hints import SECONDS
from tavern_cli.records.host import Host
from tavern_cli.records.live import LiveRecord
from tavern_cli.records.night import Halted
from tavern_cli.records.reports.hint import hint_answer
from tavern_cli.records.reports.live import LiveReport, not_read
from tavern_cli.records.reports.night import answered, night_answer
from tavern_cli.terminal.input.session import Session
from tavern_cli.terminal.output.answers import Answer, refused

WORDS = ("undo", "net", "odds", "hint")
"""These are answered, and never written."""
_HINT = re.compile(r"(?i)\s*hint(?:\s+(?:for\s+)?(?P<name>.*?))?\s*")


class Referee:
    """Answers each line typed at `tavern table` or fed to `tavern_cli.Table`, and keeps the record.

    `new_clock` gives each line a clock of its own. Without a `file`, nothing is stored.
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

    def answer(self, typed: str | Unreadable) -> Answer:
        """The answer to one line, with its `exit` and whether it was `written`."""
        return self._answered(lambda: self._answer(typed))

    def _answered(self, answering: Callable[[], Answer]) -> Answer:
        lines = len(self.record.written)
        with self._timed():
            try:
                answer = answering()
            except Halted as halted:
                answer = LiveReport(halted.night, None, load_game).whole
            except Exception as error:
                answer = not_read(refused(as_refusal(error)), self.record.game)
        answer = replace(answer, notes=(*answer.notes, *self._host.clock.notes))
        return answer.adding(exit=answer.exit, written=len(self.record.written) > lines)

    def greeting(self) -> Answer:
        with self._timed():
            return self._in_short("")

    def _answer(self, typed: str | Unreadable) -> Answer:
        if isinstance(typed, Unreadable):
            raise Unreadable(typed.reason, typed.code)
        line = as_one_line(typed)
        match normalise(line):
            case "undo":
                undone = self._undo()
                return self._in_short(f"Taken back: {undone.strip() or 'an empty line'}").adding(
                    undone=undone
                )
            case "net":
                night = self.record.result()
                return night_answer(night, answered(night.games, load_game))
            case "odds":
                night = self.record.result(patient=True)
                return LiveReport(night, self.record.needs, load_game).with_odds()
        if (asked := _HINT.fullmatch(line)) and not self.record.is_event(line):
            return self._hint(asked["name"])
        happened = self.record.feed(line)
        if self._file:
            try:
                self._file.append(typed.removesuffix("\n").removesuffix("\r"))
            except Unreadable:
                self.record.undo()
                raise
        return self._in_short(happened)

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

    def _in_short(self, happened: str) -> Answer:
        night = self.record.result()
        if self.record.game and not self.record.knows_viewer:
            self._host.clock.note(
                f"Nobody here is called {quoted(self._viewer or '')}, so the odds are the table's."
            )
        return LiveReport(night, self.record.needs, load_game).in_short(happened)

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
