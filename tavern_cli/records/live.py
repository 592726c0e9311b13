"""`LiveRecord`: a record that grows one line at a time, and is always legal."""

from collections.abc import Sequence

from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.refusals import Refusal, Unreadable
from tavern_cli.records.format.events import ABANDONED
from tavern_cli.records.format.headers import (
    Incomplete,
    header_keys,
    read_rule_headers,
    read_values,
)
from tavern_cli.records.format.lines import Line, lines_of, read_line, unless_spoken
from tavern_cli.records.format.sections import SHARED_KEYS, night_sections, split_at_games
from tavern_cli.records.game_record import event_lines, kind_named, may_split_a_name, read_record
from tavern_cli.records.host import Host
from tavern_cli.records.night import Halted, Night, NightResult
from tavern_cli.records.state import AnyGame


class LiveRecord:
    """The lines written at a live table, and the night that they make. A refused line raises.

    Only the game in play is ever judged again, so a line costs no more late in a night than early.
    `needs` says why its headers will not do yet, which is no fault until its first event.
    """

    def __init__(self, host: Host, text: str, viewer: str | None, file: str) -> None:
        self.written = text.removesuffix("\n").split("\n") if text else []
        self.needs: Refusal | None = None
        self._viewer, self._file = viewer, file
        self._night = Night(host, viewer)
        self._parts = split_at_games(lines_of(text))
        self._judge(0)

    @property
    def games(self) -> int:
        return len(self._parts) - 1

    @property
    def game(self) -> AnyGame | None:
        """The game in play, once its headers will do."""
        return None if self._night.log is None else self._night.log.game

    @property
    def header_keys(self) -> list[str]:
        """The headers that the next line could be."""
        if not self.games:
            return ["game", *SHARED_KEYS]
        return header_keys(kind_named(self._parts[-1][0], self._night.host).headers)

    @property
    def knows_viewer(self) -> bool:
        return self._viewer is None or normalise(self._viewer) in self._night.roster

    @property
    def viewer(self) -> str | None:
        """Whose knowledge the answers go by, as the record spells them."""
        return self._night.roster.get(normalise(self._viewer or ""))

    def named(self, written: str) -> str:
        """The person meant, of all who have been seated."""
        roster = self._night.roster
        for spelling in map(normalise, (written, written.removeprefix("@"))):
            if spelling in roster:
                return roster[spelling]
        raise unknown(written, "at this table", roster.values())

    def is_event(self, written: str) -> bool:
        """Whether a line can be read as play, as when somebody is named like a table's word."""
        try:
            log = self._night.log
            return log is not None and bool(log.read(read_line(0, written)))
        except Unreadable:
            return False

    def may_come_next(self) -> dict[str, list[str]]:
        """The words that may follow each start of a line."""
        game, host = self.game, self._night.host
        settled = game is not None and game.settlement() is not None
        has_begun = bool(self._night.log)
        keys = (
            [] if has_begun else [key for key in self.header_keys if key not in ("game", "format")]
        )
        if settled or not self.games:
            keys.append("game")
        choices = {"": [f"{key}: " for key in keys], "game: ": list(host.games)}
        if game is None or game.over:
            return choices
        moves = [(turn.name, verb) for turn in game.turns() for verb in turn.verbs]
        for name, verb in [*moves, *game.also_possible()]:
            choices.setdefault(f"{name} ", []).extend(
                f"{word} " for word in (verb, *game.verbs[verb].other_spellings)
            )
        names = [start for start in choices if start not in ("", "game: ")]
        choices[""] = [*names, *choices[""], *([ABANDONED] if game.may_be_abandoned else [])]
        return choices

    def result(self, *, patient: bool = False) -> NightResult:
        return self._night.result(patient=patient)

    def feed(self, written: str) -> str:
        """Take a line, and say what happened if it was an event."""
        line = read_line(len(self.written) + 1, written)
        if line.key:
            line = unless_spoken(line, self._night.roster if line.text[0] == "@" else ())
        happened = ""
        log = self._night.log
        names_are_sure = log is not None and not may_split_a_name(line, log.headers.everyone)
        if names_are_sure and line.text and line.key not in self.header_keys:
            happened = self._push(line)
        elif line.text:
            self._add(line)
        self.written.append(written)
        return happened

    def undo(self) -> str:
        """Take back the last line, and return it."""
        if not self.written:
            raise Unreadable("The record is empty, so there is nothing to take back.", "usage")
        last = self._parts[-1]
        if last and last[-1].number == len(self.written):
            log = self._night.log
            if log and len(log) > 1 and last[-1].key not in self.header_keys:
                last.pop()
                log.undo()
            else:
                self._remove_if_unneeded()
        return self.written.pop()

    def _push(self, line: Line) -> str:
        log = self._night.log
        assert log is not None
        steps = len(log.game.history)
        self._night.push([log.read(line)], [line])
        self._parts[-1].append(line)
        return " ".join(step.told for step in log.game.history[steps:])

    def _add(self, line: Line) -> None:
        """Take a header, or an event that must wait for its game's headers to be judged."""
        if line.key == "game":
            self._parts.append([])
        self._parts[-1].append(line)
        try:
            self._judge_last()
        except Refusal:
            self._remove()
            raise

    def _remove(self) -> None:
        if self._parts[-1].pop().key == "game":
            self._parts.pop()
        self._judge_last()

    def _remove_if_unneeded(self) -> None:
        """Remove the last line, unless it is a header that the events above it need."""
        line = self._parts[-1][-1]
        try:
            self._remove()
        except Refusal:
            self._add(line)
            raise Unreadable(
                "The lines above it need the last line, so it stays.", "usage"
            ) from None

    def _judge_last(self) -> None:
        # A second game makes a night of the first, which may then not have carried coins in.
        self._judge(min(len(self._night), self.games - 1) if self.games > 2 else 0)

    def _judge(self, first: int) -> None:
        """Judge the games again, from that one on."""
        night, above = self._night, self._parts[0]
        night.rewind(first)
        night.in_a_row = self.games > 1
        if not self.games:
            self._check_before_any_game(above)
            self.needs = Incomplete("The record needs its game, such as 'game: threes'.")
            return
        *earlier, last = night_sections(above, self._parts[first + 1 :], self.games > 1)
        for section in earlier:
            night.play(read_record(section, night.host, night.roster), self._file)
        kind = kind_named(last.start, night.host)
        night.close_game(last.start, self._file)
        try:
            night.play(read_record(last, night.host, night.roster), self._file)
            self.needs = None
        except (Incomplete, Halted) as refusal:
            if event_lines(last, kind):
                raise
            night.rewind(self.games - 1)
            self.needs = refusal

    def _check_before_any_game(self, lines: Sequence[Line]) -> None:
        """Refuse any line that is not a header of some game."""
        host = self._night.host
        if any(line.key == "rule" for line in lines):
            read_rule_headers(lines, host.any_game)
        own = [line for line in lines if line.key not in SHARED_KEYS]
        kinds = [host.kind_of(name) for name in host.games] if own else []
        settings = [setting for kind in kinds for setting in kind.headers]
        for line in own:
            if line.key not in header_keys(settings):
                why = "Name the game first, as in 'game: threes'."
                refusal = (
                    unknown(line.key, "a header", header_keys(settings))
                    if line.key
                    else Unreadable(why)
                )
                raise refusal.on_line(line.number)
        read_values(lines, settings)
