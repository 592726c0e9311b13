"""`Record`: the text of a night, in one file or several, and the night that it makes."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field

from tavern_cli.core.reading.words import unknown
from tavern_cli.core.refusals import Illegal, Refusal, Unreadable, usage
from .entries import Debt, Entry, NewFile, Play, Settled
from .game_log import GameLog
from .game_reader import GameReader, Place
from .headers import NIGHT_KEYS, PLAYERS, as_headers, check_format, header_keys
from .kinds import Settings
from .lines import Line, as_start, lines_of, read_line
from .night import Night
from .reader import Context, Reader
from .standings import NightResult

_Mark = tuple[tuple[Context, int], int]
"""How the reader and the night stood, before some line."""


@dataclass
class _Part:
    """A game's lines from its `game:` line on, or else those above a file's first game."""

    file: int
    lines: list[Line] = field(default_factory=list)
    is_game: bool = False
    mark: _Mark = ((Context(), 0), 0)
    has_debts: bool = False


class Record:
    """Some files, each as its name and text. An illegal line raises `Halted`.

    A record that `is_live` can have lines added to its last file, and taken back. It is always
    legal. An event or a debt costs the same however long the night is, and only a header or a
    game's first event has that game read again.
    """

    def __init__(
        self, settings: Settings, files: Sequence[tuple[str, str]], *, is_live: bool = False
    ) -> None:
        self.settings, self._is_live, self._is_open = settings, is_live, False
        self._files = [name for name, _ in files]
        self.reader, self.night = Reader(settings), Night(settings)
        self._parts: list[_Part] = []
        self._marks: dict[int, _Mark] = {}  # by line, for those that were simply pushed
        self._games = [0] * len(files)
        for file, (_, text) in enumerate(files):
            self._parts.append(_Part(file))
            with self._in_file(file):
                for line in lines_of(text):
                    self._file_line(line)
        last = files[-1][1]
        self.written = last.removesuffix("\n").split("\n") if last else []
        """The lines of the last file."""
        self._read_from(0)
        self._is_open = True

    @property
    def games(self) -> int:
        return sum(self._games)

    @property
    def has_earlier_files(self) -> bool:
        return len(self._files) > 1

    @property
    def is_in_a_game(self) -> bool:
        """Whether the next line would stand below a `game:` line of its own file."""
        return self._parts[-1].is_game

    @property
    def log(self) -> GameLog | None:
        return self.night.log

    @property
    def needs(self) -> Refusal | None:
        """Why there is no game in play, if there is none."""
        if self.log is None and self.night.needs is None:
            return Unreadable("The record needs its game, such as 'game: threes'.")
        return self.night.needs

    def result(self) -> NightResult:
        return self.night.result(self.reader.people.names)

    @property
    def header_keys(self) -> list[str]:
        """The headers that the next line could be."""
        kind = self.reader.context.kind
        return header_keys(kind) if kind and self.is_in_a_game else [*NIGHT_KEYS]

    def line(self, written: str, further: int = 0) -> Line:
        """A line as it would be read next."""
        line = as_start(read_line(len(self.written) + 1 + further, written), self.settings.games)
        return as_headers([line], self.header_keys, self.reader.people)[0] if line.text else line

    def said(self, line: Line) -> list[Entry]:
        return self.reader.said(line, in_a_game=self.is_in_a_game)

    def is_header(self, line: Line) -> bool:
        return line.key in ("game", *self.header_keys)

    def append(self, texts: Sequence[str], shown: str = "") -> None:
        """Add some lines together, or refuse them all. A refusal quotes the last as `shown`."""
        lines = [self.line(text, further) for further, text in enumerate(texts)]
        lines[-1] = lines[-1]._replace(written=shown or lines[-1].written)
        length = len(self.written)
        if len(lines) > 1 or not self._push(lines[0]):
            first = self._first_to_read_again(lines)
            try:
                for line, text in zip(lines, texts, strict=True):
                    if line.text:
                        self._file_line(read_line(line.number, text))
                self._read_from(first, shown=lines[-1])
            except Refusal:
                self._drop_lines(length)
                self._read_from(first)
                raise
        elif lines[0].text:
            self._parts[-1].lines.append(lines[0])
        self.written += texts

    def _push(self, line: Line) -> bool:
        """Take a line without reading any other again, if that can be done."""
        context = self.reader.context
        if not line.text or self.is_header(line):
            return not line.text
        in_play = context.has_begun and self.is_in_a_game
        try:
            entries = self.said(line)
        except Unreadable:
            if in_play:
                raise
            return False
        if entries and isinstance(entries[0], Debt | Settled):
            is_simple = self.night.is_night
        elif entries and isinstance(entries[0], Play):
            is_simple = in_play and not context.ends_in_headers
        else:
            is_simple = in_play or line.key == "note"
        if is_simple:
            mark = self._mark()
            try:
                self.reader.take(line, entries)
                self._judge(entries, [line], len(self.reader.people.names))
            except BaseException:
                self._go_back(mark)
                raise
            self._marks[line.number] = mark
        return is_simple

    def undo_to(self, length: int) -> None:
        """Keep only so many lines, unless those need a header that stands below them."""
        if length >= len(self.written):
            return
        dropped = self._lines_from(length)
        if all(line.number in self._marks for line in dropped):
            self._drop_lines(length)
            for line in reversed(dropped):
                self._go_back(self._marks.pop(line.number))
        else:
            self._drop_lines(length)
            try:
                self._read_from(self._first_to_read_again(dropped))
            except Refusal:
                for line in dropped:
                    self._file_line(line)
                self._read_from(0)
                raise usage("The lines above need that line, so it stays.") from None
        del self.written[length:]

    def _lines_from(self, length: int) -> list[Line]:
        found: list[Line] = []
        for part in reversed(self._parts):
            for line in reversed(part.lines):
                if line.number <= length:
                    return found[::-1]
                found.append(line)
            if not part.is_game:
                break
        return found[::-1]

    def _file_line(self, line: Line) -> None:
        line, file = as_start(line, self.settings.games), self._parts[-1].file
        if line.key == "format":
            line.read(check_format)  # a later format is refused before anything else is read
        if line.key == "game":
            self._parts.append(_Part(file, is_game=True))
            self._games[file] += 1
        self._parts[-1].lines.append(line)

    def _drop_lines(self, length: int) -> None:
        for _ in self._lines_from(length):
            part = self._parts[-1]
            part.lines.pop()
            if part.is_game and not part.lines:
                self._games[self._parts.pop().file] -= 1

    def _first_to_read_again(self, changed: Sequence[Line]) -> int:
        """The first part that is read otherwise with these lines at the end, or without them."""
        last = len(self._parts) - 1
        if any(line.key == "game" for line in changed) and self._games[-1] <= 1:
            return 0  # what stands above a lone game is that game's, and a second makes a night
        depends = self._parts[last].is_game and self._parts[last].mark[0][0].ends_in_headers
        return last - depends

    def _mark(self) -> _Mark:
        return self.reader.mark(), len(self.night)

    def _go_back(self, mark: _Mark) -> None:
        self.reader.go_back(mark[0])
        while len(self.night) > mark[1]:
            self.night.pop()

    def _read_from(self, first: int, shown: Line | None = None) -> None:
        """Read these parts, all of them before any is judged."""
        self._go_back(self._parts[first].mark)
        self._marks.clear()
        read = []
        for index, part in enumerate(self._parts[first:], first):
            part.mark = self.reader.mark(), len(self.night)
            with self._in_file(part.file):
                entries = self._read_game(index) if part.is_game else self._read_opening(index)
            part.has_debts = any(isinstance(entry, Debt | Settled) for entry in entries)
            read.append((part, entries, len(self.reader.people.names)))
        is_night = self.games > 1 or any(part.has_debts for part in self._parts)
        if first and is_night != self.night.is_night:
            return self._read_from(0, shown)
        self.night.is_night = is_night
        for index, (part, entries, people) in enumerate(read, first):
            part.mark = part.mark[0], len(self.night)
            above = self._parts[index - 1].lines if part.is_game else []
            quoted = [shown] * (part.file == len(self._files) - 1) if shown else []
            with self._in_file(part.file):
                self._judge(entries, [*quoted, *part.lines, *above], people)
        return None

    def _judge(self, entries: Sequence[Entry], lines: Sequence[Line], people: int) -> None:
        for taken, entry in enumerate(entries):
            try:
                self.night.push(entry)
            except Illegal as refusal:
                number = refusal.violations[0].line or entry.line.number
                line = next((line for line in lines if line.number == number), entry.line)
                names = self.reader.people.names[:people]
                raise self.night.halted(refusal, entries[taken:], line, names) from None

    def _read_opening(self, index: int) -> list[Entry]:
        part = self._parts[index]
        games = self._games[part.file]
        entries = self.reader.read_opening(part.lines, games, is_first=not index)
        if not games and self._is_live and part.file == len(self._files) - 1:
            for line in self.reader.context.handed_down:
                self.as_header_of_no_game(line)
        elif not games:
            has_debts = any(isinstance(entry, Debt | Settled) for entry in entries)
            if self.reader.context.handed_down or not (has_debts or self.has_earlier_files):
                why = "The record does not name its game; start it with, say, 'game: threes'."
                raise Unreadable(why)
        return [NewFile(Line(0, "", ""), self._files[part.file]), *entries]

    def as_header_of_no_game(self, line: Line) -> Line:
        """Before a live record has its game, a line that is no note must be some game's header."""
        kinds = map(self.settings.kind_of, self.settings.games)
        keys = dict.fromkeys(key for kind in kinds for key in header_keys(kind))
        (line,) = as_headers([line], keys, self.reader.people)
        if line.key not in keys:
            why = "Name the game first, as in 'game: threes', and seat 'players: Ann, Bob'."
            refusal = unknown(line.key, "a header", keys) if line.key else Unreadable(why)
            raise refusal.on_line(line.number)
        return line

    def _read_game(self, index: int) -> list[Entry]:
        part, later = self._parts[index], self._parts[index + 1 : index + 2]
        following = later[0].lines if later and later[0].is_game else []
        is_last = not following and not any(self._games[part.file + 1 :])
        is_alone = self.games == 1 and not self.has_earlier_files
        above = self._parts[0].lines if is_alone else []
        goes_on = self._is_live or self.games > 1 or self._parts[0].has_debts
        place = Place(
            following,
            in_night=self._is_live or not is_alone,
            may_wait=is_last and self._is_live,
            may_wait_for_players=is_last and goes_on,
            players_line=next((line.number for line in above if line.key == PLAYERS), None),
        )
        return GameReader(self.reader, part.lines[0]).read(part.lines[1:], place)

    def _in_file(self, file: int) -> AbstractContextManager[None]:
        """Until the record is open, whatever turns out to be unreadable gets its file's name."""
        name, several = self._files[file], self.has_earlier_files
        return nullcontext() if self._is_open else reading_file(name, several)


@contextmanager
def reading_file(name: str, several: bool) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise error.inside("" if name == "-" else name, name if several else None) from None
