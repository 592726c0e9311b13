"""The live referee: answers the keeper's lines, and each player's actions and views."""

import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random

from tavern_cli.cli.commands.dispatch import as_refusal
from tavern_cli.cli.commands.nights import report_of, settings_for
from tavern_cli.cli.commands.tree import load_game
from tavern_cli.cli.input.session import Session
from tavern_cli.cli.output.answers import Answer, refused
from tavern_cli.cli.reports import table as guide
from tavern_cli.cli.reports.game import Reporter, told
from tavern_cli.cli.reports.night import night_answer
from tavern_cli.cli.reports.seat import HINT_SECONDS, hint_answer, refused_action, view_answer
from tavern_cli.cli.reports.table import TableReport, what_it_did, with_secrets
from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import count, printable, quoted
from tavern_cli.core.reading.files import as_one_line
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.refusals import Refusal, Unreadable, usage
from tavern_cli.core.rules.house import AnyValues, as_typed, read_rules
from tavern_cli.night.entries import Debt, Joins, Leaves, Settled
from tavern_cli.night.file import RecordFile
from tavern_cli.night.game_log import GameLog
from tavern_cli.night.headers import PLAYERS
from tavern_cli.night.kinds import Settings
from tavern_cli.night.lines import Line
from tavern_cli.night.record import Record
from tavern_cli.night.scribe import is_done
from tavern_cli.night.standings import Halted
from tavern_cli.night.table import Dealing, LiveTable

WORDS = ("undo", "net", "odds", "board", "hint", "hand", "help", "quit")
"""These are answered, and never written."""
_SAME_WORD = {"status": "board", "exit": "quit", "?": "help"}
_WITH_MORE = re.compile(r"(hint|hand|undo|help) (?:for )?(.+)")


class Referee:
    """Answers `tavern table`, `tavern play` and `tavern_cli.Table`.

    `has_quit` says that somebody has asked to leave. Unless it `gives_odds`, none are worked out.
    """

    def __init__(
        self,
        settings: Settings,
        session: Session,
        files: Sequence[tuple[str, str]],
        viewer: str | None = None,
        dealing: Dealing | None = None,
        file: RecordFile | None = None,
    ) -> None:
        self._settings, self._session, self._viewer = settings, session, viewer
        self._notes: list[str] = []
        self._rng = Random(dealing and dealing.seed)
        settings.deals = dealing is not None
        with self._timed():
            self.record = Record(settings, files, is_live=True)
            self.table = LiveTable(self.record, dealing or Dealing(), self._hint_clock, file)
        self._notes.clear()
        self._since = 0, 0  # the games, and the facts of the last, before the line being answered
        self._told: list[str] = []
        self.has_quit, self.gives_odds = False, True

    def answer(self, typed: str | Unreadable) -> Answer:
        """The answer to a line of whoever keeps the record."""
        return self._answered(lambda: self._answer(typed))

    def answer_program(self, typed: str | Unreadable) -> Answer:
        """The same, but a line may be a JSON object that asks for an action or a view."""
        asked: object = None
        if isinstance(typed, str) and typed.lstrip().startswith("{"):
            with suppress(ValueError, RecursionError):
                asked = json.loads(typed)
        match asked:
            case {"as": str(name), "act": str(words), **others} if not others:
                return self.act(name, words)
            case {"view": str() | None as name, **others} if not others:
                return self.view(name)
            case dict():
                typed = usage('An object is {"as": NAME, "act": WORDS} or {"view": NAME}.')
        return self.answer(typed)

    def act(self, name: str, words: str) -> Answer:
        def acting() -> Answer:
            if (seat := self._whole(name)) in self.table.dealer.bots:
                raise Unreadable(f"{seat} is a bot, and nobody else acts for it.", "refused")
            if seat not in self._log("act in").begin.seats.everyone:
                raise Unreadable(f"{seat} is not in this game.", "refused")
            self.table.catch_up()
            try:
                self.table.act(seat, as_one_line(words))
            except Halted as halted:
                whole = self._report(halted).refused()
                return refused_action(whole, halted.halt, self._log("act in"), seat)
            return self._in_short()

        return self._answered(acting, seat=name)

    def view(self, name: str | None) -> Answer:
        def viewing() -> Answer:
            seat, log = None if name is None else self._whole(name), self._log("see")
            self.table.catch_up()
            current = self.record.result().current
            verdict = self._reporter(odds=False).game(current).summary if current else ""
            return view_answer(log, report_of(log), seat, verdict)

        return self._for_one_player(viewing)

    def hint(self, name: str | None) -> Answer:
        return self._for_one_player(lambda: self._hint(None if name is None else self._whole(name)))

    def greeting(self) -> Answer:
        def standing() -> Answer:
            self.table.catch_up()
            so_far = self._in_short() if self.record.games else None
            return guide.greeting(so_far, self.table.dealer.deals)

        return self._answered(standing)

    def _for_one_player(self, answering: Callable[[], Answer]) -> Answer:
        """An answer that has nothing of the record's keeper."""
        with self._timed():
            try:
                answer = answering()
            except Exception as error:
                answer = refused(as_refusal(error))
        self._notes.clear()
        if self.table.dealer.deals:
            answer = with_secrets(answer, {}, None).adding(added=[])
        return answer.adding(exit=answer.exit, written=False)

    def _answered(self, answering: Callable[[], Answer], seat: str | None = None) -> Answer:
        record, completed = self.record, self.table.scribe.completed
        known, turns, log = self._secrets(), self.table.turns, record.log
        self._since = record.games, 0 if log is None else len(log.course.facts)
        self._told = []
        completed.clear()
        with self._timed():
            try:
                answer = answering()
            except Halted as halted:
                answer = self._report(halted).refused()
            except Exception as error:
                answer = refused(as_refusal(error))
        if "games" not in answer.fields:
            with self._timed():
                standing = self._report(odds=False)
            answer = standing.not_read(answer) if answer.exit else answer.adding(**standing.money)
        if self.table.dealer.deals:
            new = {n: said for n, said in self._secrets().items() if known.get(n) != said}
            viewer = record.reader.people.whole(seat or self._viewer or "")
            answer = with_secrets(answer, new, viewer).adding(added=[*completed])
        notes, self._notes = tuple(dict.fromkeys([*answer.notes, *self._notes])), []
        is_written = self.table.turns > turns
        fields = {"bots": self.table.dealer.bots, "exit": answer.exit, "written": is_written}
        return answer.adding(**fields)._replace(notes=notes)

    def _answer(self, typed: str | Unreadable) -> Answer:
        if isinstance(typed, Unreadable):
            raise Unreadable(typed.reason, typed.code)
        line = as_one_line(typed)
        word, more = normalise(line), ""
        if (found := _WITH_MORE.fullmatch(word)) and not self._is_an_entry(line):
            word, more = found.groups()
        if word == "undo":
            return self._undo(whole_number(more or 1, "The lines to take back", 1, 10**6))
        self.table.catch_up()
        match _SAME_WORD.get(word, word):
            case "net":
                night, reporter = self.record.result(), self._reporter()
                games = [(game, reporter.game(game)) for game in night.games]
                return night_answer(night, games, reporter)
            case "odds":
                return self._report(is_patient=True).with_odds()
            case "board":
                return self._report().with_picture()
            case "hint":
                return self._hint(self._named(more))
            case "hand":
                return self._hand(self._named(more))
            case "deal" if self.table.dealer.deals:
                return self._in_short(hands=self.table.deal())
            case "help":
                kind = self.record.reader.context.kind
                return guide.help_answer(kind, self._settings.games, self.table.dealer.deals)
            case "quit":
                self.has_quit = True
                return Answer("The record is kept." if self.table.file else "Goodbye.")
        had_ended = self.record.log is not None and is_done(self.record.log)
        first, *others = self.table.write(line)
        key = first.key if isinstance(first, Line) else ""
        if key == "game" and (kind := self.record.reader.context.kind):
            self._told = [f"Game {self.record.games}: {kind.book.title}."]
        else:
            self._told = [*filter(None, map(what_it_did, [first, *others]))]
        is_about_seats = had_ended and (isinstance(first, Joins | Leaves) or key == PLAYERS)
        return self._in_short(is_news=not (is_about_seats or isinstance(first, Debt | Settled)))

    def _is_an_entry(self, typed: str) -> bool:
        """As when somebody is named like a word of the table."""
        with suppress(Unreadable):
            return bool(self.record.reader.said(self.record.line(typed), in_a_game=True))
        return False

    def _undo(self, lines: int) -> Answer:
        kind = self.record.reader.context.kind
        undone = self.table.undo(lines)
        lines_undone = (line.strip() or "an empty line" for line in undone)
        quoted_lines = "; ".join(lines_undone).removesuffix(".")
        counted = count(len(undone), "line")
        # What is typed may be a secret from the room, and what is dealt from the keeper too.
        is_secret = self.table.dealer.deals or (kind is not None and kind.notation.has_secrets)
        self._told = [f"Taken back: {counted if is_secret else quoted_lines}."]
        self._since = -1, 0
        answer = self._in_short().adding(undone="\n".join(undone).strip("\n"))
        headline = answer.headline if self.table.dealer.deals else f"Taken back: {quoted_lines}."
        return answer._replace(headline=headline)

    def _whole(self, name: str) -> str:
        people = self.record.reader.people
        if (seat := people.whole(name)) is None:
            raise unknown(name, "a whole name at this table", people.names)
        return seat

    def _named(self, written: str) -> str | None:
        people = self.record.reader.people
        return people.known(written) if written else people.whole(self._viewer or "")

    def _log(self, purpose: str) -> GameLog:
        if (needs := self.record.needs) or self.record.log is None:
            raise usage(f"There is no game to {purpose}. {needs and needs.reason}")
        return self.record.log

    def _private(self, seat: str) -> str:
        log = self.record.log
        if log is None or log.begin.is_only_a_result or seat not in log.begin.seats.everyone:
            return ""
        return report_of(log).private(log.game.view(seat))

    def _secrets(self) -> dict[str, str]:
        """What each person alone can see, at a table that deals."""
        log, dealer = self.record.log, self.table.dealer
        if log is None or not (dealer.deals and log.kind.notation.has_secrets):
            return {}
        people = (seat for seat in log.begin.seats.everyone if seat not in dealer.bots)
        return {seat: said for seat in people if (said := self._private(seat))}

    def _hand(self, name: str | None) -> Answer:
        if name is None:
            raise usage("Say whose, as in 'hand Ann'.")
        if not (said := self._private(name)):
            return Answer(f"The record has nothing that only {name} can see.")
        fields = {"private": {name: printable(said)}}
        summary = f"{name}'s hand is for {name} alone."
        return Answer(summary, fields, headline=said, must_be_seen=said)

    def _hint_clock(self) -> Clock:
        """Each hint, and each move of a bot, has the whole time limit."""
        self._settings.clock.restart()
        return self._settings.clock.at_most(self._settings.seconds or HINT_SECONDS)

    def _hint(self, name: str | None) -> Answer:
        log, viewer = self._log("give a hint for"), self._named("")
        report, clock = report_of(log), self._hint_clock()
        return hint_answer(log, report, name or viewer, clock, self._rng, viewer)

    def _reporter(self, *, odds: bool = True, is_patient: bool = False) -> Reporter:
        several, odds = self.record.has_earlier_files, odds and self.gives_odds
        return Reporter(load_game, self._settings, self._named(""), is_patient, odds, several)

    def _report(self, halted: Halted | None = None, **options: bool) -> TableReport:
        night = halted.night if halted else self.record.result()
        return TableReport(night, self.record.needs, self._reporter(**options))

    def _in_short(self, *, is_news: bool = True, hands: int = 0) -> Answer:
        self._settings.clock.restart()
        (games, facts), log = self._since, self.record.log
        if log is not None and games >= 0:
            start = facts if games == self.record.games else 0
            self._told += ["Everybody has been dealt a hand."] * (hands > 1)
            history = told(report_of(log), log.course, start + hands * (hands > 1))
            self._told += [each.sentence for each in history]
        if log is not None and self._viewer is not None and not self._named(""):
            why = f"Nobody here is called {quoted(self._viewer)}, so the odds are the table's."
            self._notes.append(why)
        return self._report().in_short(" ".join(self._told), is_news=is_news)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        self._settings.clock = self._session.new_clock(math.inf)
        try:
            with self._settings.clock.running():
                yield
        finally:
            self._notes += self._settings.clock.notes


def referee_for_program(
    text: str, viewer: str | None, seconds: float | None, rules: AnyValues, dealing: Dealing | None
) -> Referee:
    session = Session.for_guest(text, seconds, files=False)
    given = as_typed(rules)
    settings = settings_for(session, given, None, seconds)
    try:
        if given:
            read_rules(settings.any_game, given)
        return Referee(settings, session, [("", text and session.read("-"))], viewer, dealing)
    except Refusal as refusal:
        raise ValueError(refused(refusal).summary) from None
