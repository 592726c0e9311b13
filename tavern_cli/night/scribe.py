"""`Scribe`: writes what is typed at a live table into its record, each line in its plain form.

What is stored then depends on no loose reading, and on no house file.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from tavern_cli.core.actions import after_the_end
from tavern_cli.core.game import Seat
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Illegal, Unreadable
from .entries import Entry, Move, Play, Settled
from .game_log import GameLog
from .headers import DEALER, HOUSE, PLAYERS, REMARK_KEYS, RULE
from .lines import AGAIN, Line, read_line
from .notes import write_note
from .record import Record
from .seating import names_in

_NO_WORD = re.compile(r"\b(?:(?:10|[2-9atjqk])[cdhs♣♦♥♠])+(?!\w)|(?<=[0-9]) to ")
Complete = Callable[[Move], Move]
"""Fills in what a move leaves to chance."""


class Scribe:
    """With `writes_house`, a game gets what the house file sets as headers, at its first event.

    `rules` are written under each game that has them. `unasked` are the numbers of all such lines.
    """

    def __init__(self, record: Record, complete: Complete, writes_house: bool) -> None:
        self._record, self._complete, self._writes_house = record, complete, writes_house
        # Somebody else's record gets no such line, unless a house file does set something.
        keys = (read_line(0, text).key for text in record.written)
        self._is_its_own = not record.is_in_a_game or HOUSE.name in keys
        self.rules: dict[str, str] = {}
        self.unasked: set[int] = set()
        self.completed: list[str] = []
        """The lines that chance has had a part in, until the caller clears them."""

    def write(self, typed: str) -> Sequence[Entry | Line]:
        """Add a keeper's line, and give its entries, or else the line. It may be left half done."""
        record, line = self._record, self._record.line(typed)
        if not line.text or line.key in REMARK_KEYS:
            record.append([typed])
            return [line]
        if record.is_header(line):
            self._write_header(line, typed)
            return [line]
        if line.key not in ("", "result") and not record.reader.people.find(line.key.split("-")[0]):
            self._check_is_in_time(line)
        try:
            entries = record.said(line)
        except Unreadable:
            if record.log is not None or not record.is_in_a_game:
                raise
            entries = []
        if not entries and not record.is_in_a_game:
            self._write_header(record.as_header_of_no_game(line), typed)
            return [line]
        if not entries or (record.log is None and isinstance(entries[0], Move)):
            record.append([typed])  # which says what the record needs first
            return [line]
        whole = typed if len(entries) == 1 else ""
        return [self._write_entry(entry, whole, entry is entries[-1]) for entry in entries]

    def write_own(self, seat: Seat, words: str) -> None:
        """Add one action of a player, who may do only what a seat may."""
        record, line = self._record, self._record.line(words)
        log, grammar = record.log, record.reader.grammar
        assert log is not None and grammar is not None
        move = grammar.read_own(line, seat)
        try:
            if is_done(log) or not record.is_in_a_game:
                raise after_the_end(seat)
            log.game.check_seat(seat, move.action)
        except Illegal as refusal:
            halted = record.night.halted(refusal, [Entry(line)], line, record.reader.people.names)
            raise halted from None
        self._write_entry(move)

    def write_move(self, seat: Seat, action: object) -> None:
        """Add a line of tavern's own."""
        self._write_entry(Move(self._record.line(""), seat, action))

    def _write_entry(self, entry: Entry, typed: str = "", has_comment: bool = True) -> Entry:
        record, line, log = self._record, entry.line, self._record.log
        is_ours = not line.text
        if isinstance(entry, Move) and log is not None:
            named = log.with_seat(entry)
            entry = named if log.course.is_over else self._complete(named)
            is_ours |= entry != named
        if isinstance(entry, Settled) and not record.has_earlier_files:
            entry = replace(entry, tonight=True)  # it cannot wipe a night that it never saw
        grammar = record.reader.grammar
        plain = grammar.write(entry) if grammar else write_note(entry)
        if typed and not is_ours and _is_plain(line.text, plain):
            text = typed
        else:
            text = line.in_place_of(plain) if has_comment and line.text else plain
            self._check_reads_back(text, entry)
        before = log.begin.from_the_house if log is not None and isinstance(entry, Play) else ()
        is_needed = len(before) > 1 or self._is_its_own
        self._append(before if self._writes_house and is_needed else (), text, line.written)
        if isinstance(entry, Move) and entry.aside and record.log is not None:
            self._check_aside(replace(entry, line=line._replace(number=len(record.written))))
        self.completed += [text] * is_ours
        return entry

    def _check_reads_back(self, text: str, entry: Entry) -> None:
        """Names that run into each other, or into a verb, could make it another's line."""
        record, line = self._record, self._record.line(text)
        if record.is_header(line) or record.said(line) != [entry]:
            raise Unreadable("With the names at this table, that line could be misread.")

    def _check_aside(self, move: Move) -> None:
        record = self._record
        assert record.log is not None
        try:
            record.log.check_aside(move)
        except Illegal as refusal:
            record.undo_to(move.line.number - 1)
            names = record.reader.people.names
            raise record.night.halted(refusal, [Entry(move.line)], move.line, names) from None

    def _append(self, unasked: Sequence[str], text: str, shown: str) -> None:
        first = len(self._record.written) + 1
        self._record.append([*unasked, text], shown)
        self.unasked.difference_update([len(self._record.written)])
        self.unasked.update(range(first, first + len(unasked)))

    def _write_header(self, line: Line, typed: str) -> None:
        record, value = self._record, line.value.removesuffix(".")
        if line.key not in ("game", PLAYERS, RULE):
            self._check_is_in_time(line)
        elif line.key == PLAYERS and record.is_in_a_game and record.log and not record.log.outcome:
            why = "This game has begun with its players. Finish it first, or write who joins."
            raise Unreadable(why).on_line(line.number)
        if line.key in (PLAYERS, DEALER):
            value = ", ".join(names_in(line, record.reader.people))
        elif line.key == "game":
            value = AGAIN if normalise(value) == AGAIN else record.reader.kind_of(line).book.name
        plain = AGAIN if value == AGAIN and line.key == "game" else f"{line.key}: {value}"
        is_plain = _is_plain(line.text, plain) and line.text.count(",") == plain.count(",")
        self._append((), typed if is_plain else line.in_place_of(plain), line.written)
        if line.key == "game":
            self.write_rules()

    def write_rules(self) -> None:
        """Put `rules` under the game in play, or above the first game."""
        record = self._record
        context = record.reader.context
        known = context.kind.book.defaults if context.kind and record.is_in_a_game else self.rules
        in_force = {**context.rules, **context.file_rules, **context.own_rules}
        for name, value in self.rules.items():
            if name in known and in_force.get(name) != value:
                record.append([f"{RULE}: {name}={value}"])
                self.unasked.add(len(record.written))

    def _check_is_in_time(self, line: Line) -> None:
        log = self._record.log
        if self._record.is_in_a_game and log is not None and is_done(log):
            why = "The game has ended, and takes no header but players and rule."
            raise Unreadable(f"{why} Start the next game first, or undo.").on_line(line.number)


def is_done(log: GameLog) -> bool:
    """Whether no player has anything left to do."""
    return log.outcome is not None and not log.outcome.is_provisional


def _is_plain(text: str, plain: str) -> bool:
    """Whether a line has the words of its plain form. Figures and cards have several spellings."""

    def words(said: str) -> list[str]:
        return sorted(re.findall(r"[^\W\d_]+|&|;", _NO_WORD.sub(" ", normalise(said))))

    starts_alike = normalise(text).split()[0] == normalise(plain).split()[0]
    has_no_stop = plain.endswith(".") or not text.endswith(".")
    return starts_alike and has_no_stop and words(text) == words(plain)
