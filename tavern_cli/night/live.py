"""`LiveRecord`: a record that grows one line at a time, and is always legal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tavern_cli.core.reading.seats import has_and
from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.refusals import Refusal, Unreadable
from tavern_cli.night.format.claims import RESULT
from tavern_cli.night.format.entries import SETTLED, Debt, Joins, Leaves, Settled
from tavern_cli.night.format.events import ABANDONED, Event
from tavern_cli.night.format.headers import (
    Incomplete,
    header_keys,
    read_rule_headers,
    read_values,
    with_colons,
)
from tavern_cli.night.format.lines import Line, lines_of, read_line, unless_spoken
from tavern_cli.night.format.people import Roster, known_person
from tavern_cli.night.format.sections import AGAIN, SHARED_KEYS, as_start, split_at_games
from tavern_cli.night.game_log import GameLog
from tavern_cli.night.game_record import GameRecord, Step, read_record, read_step
from tavern_cli.night.host import Host
from tavern_cli.night.night import Night
from tavern_cli.night.reading import read_opening, section_of
from tavern_cli.night.seating import Seating, may_split_a_name
from tavern_cli.night.standings import Halted, NightResult
from tavern_cli.night.state import AnyGame


class Happened(NamedTuple):
    """What a line did, in words, and whether it was a debt or a payment."""

    told: Sequence[str]
    is_money: bool


class LiveRecord:
    """The lines written at a live table, and the night that they make. A refused line raises.

    Only the game in play is ever judged again, so a line costs no more late in a night than early.
    `needs` says why its headers will not do yet, which is no fault until its first event.
    """

    def __init__(self, host: Host, text: str, viewer: str | None, file: str) -> None:
        self.written = text.removesuffix("\n").split("\n") if text else []
        self.needs: Refusal | None = None
        self._host, self._viewer, self._file = host, viewer, file
        self._parts = split_at_games(lines_of(text), host.games)
        self._record: GameRecord | None = None
        self._pushed: set[int] = set()  # the lines that were taken without judging their game again
        self._judge(0)

    @property
    def games(self) -> int:
        return len(self._parts) - 1

    @property
    def game(self) -> AnyGame | None:
        """The game in play, once its headers will do."""
        return None if self.needs or self._night.log is None else self._night.log.game

    @property
    def log(self) -> GameLog[AnyGame] | None:
        """That game's events."""
        return self._night.log if self.game else None

    @property
    def roster(self) -> Roster:
        return self._night.roster

    @property
    def kind(self) -> type[AnyGame] | None:
        """The last game's class, even while it lacks a header."""
        return self._record.kind if self._record else None

    @property
    def header_keys(self) -> list[str]:
        """The headers that the next line could be."""
        return header_keys(self.kind.headers) if self.kind else ["game", *SHARED_KEYS]

    @property
    def knows_viewer(self) -> bool:
        return self._viewer is None or self.viewer is not None

    @property
    def viewer(self) -> str | None:
        """Whose knowledge the answers go by, as the record spells them."""
        return self._night.roster.get(normalise(self._viewer or ""))

    @property
    def has_changed_the_past(self) -> bool:
        """Whether the last line is a header that changed the coins of a finished game."""
        return len(self.written) in self._night.changed_by

    def named(self, written: str) -> str:
        """The person meant, of all who have been seated."""
        return known_person(written, self._night.roster)

    def is_event(self, written: str) -> bool:
        """Whether a line can be read as play, as when somebody is named like a table's word."""
        return bool(self._steps_of(read_line(0, written)))

    def may_hold_a_secret(self, written: str) -> bool:
        """Whether a line is, or could be meant as, a move in a game that hides something."""
        if self.game and not self.game.verbs.has_secrets and not self.game.over:
            return False
        line = as_start(read_line(0, written), self._host.games)
        if with_colons([line], self.header_keys, self.roster)[0].key in self.header_keys:
            return False
        steps, kind = self._steps_of(line), self.kind
        is_move = any(isinstance(step, Event) for step in steps)
        return not steps or (is_move and kind is not None and kind.verbs.has_secrets)

    def may_come_next(self) -> dict[str, list[str]]:
        """The words that may follow each start of a line."""
        game = self.game
        settled = game is not None and game.result() is not None
        has_begun = bool(self._night.log)
        keys = (
            [] if has_begun else [key for key in self.header_keys if key not in ("game", "format")]
        )
        if settled or not self.games:
            keys.append("game")
        choices = {"": [f"{key}: " for key in keys], "game: ": list(self._host.games)}
        choices[""] += [AGAIN, SETTLED] * settled
        if game is None or game.over:
            return choices
        moves = [(turn.name, verb) for turn in game.turns() for verb in turn.verbs]
        for name, verb in dict.fromkeys([*moves, *game.also_possible()]):
            choices.setdefault(f"{name} ", []).extend(
                f"{word} " for word in (verb, *game.verbs[verb].other_spellings)
            )
        names = [start for start in choices if start not in ("", "game: ")]
        choices[""] = [*names, *choices[""], *([ABANDONED] if game.may_be_abandoned else [])]
        return choices

    def result(self, *, patient: bool = False) -> NightResult:
        night = self._night.result(patient=patient)
        return replace(night, current=None) if self.needs else night

    def feed(self, written: str) -> Happened:
        line = as_start(read_line(len(self.written) + 1, written), self._host.games)
        if line.key:
            line = unless_spoken(line, self._night.roster if line.text[0] == "@" else ())
        told = len(self.game.history) if self.game and line.key != "game" else 0
        steps = self._steps_of(line)
        if steps and not isinstance(steps[0], Joins | Leaves) and line.key != RESULT:
            self._push(line, steps)
        elif line.text:
            self._add(line)
            steps = self._steps_on(line.number)
        self.written.append(written)
        events = [each.sentence for each in self.game.history[told:]] if self.game else []
        said = [*map(_in_words, steps)]
        if line.key == "game" and self._record:
            said = [f"Game {self.games}: {self._record.kind.book.title}."]
        elif line.text and not steps:
            said = [f"Noted: {line.text.rstrip('.')}."]
        is_money = bool(steps) and isinstance(steps[0], Debt | Settled)
        return Happened([*filter(None, [*said, *events])], is_money)

    def _steps_of(self, line: Line) -> Sequence[Step]:
        """What a line says, if that is sure without reading its whole game again."""
        roster, log = self._night.roster, self._night.log
        if (
            not line.text
            or with_colons([line], self.header_keys, roster)[0].key in self.header_keys
        ):
            return []
        if may_split_a_name(line, self._seated):
            return []
        try:
            return read_step(line, log.reader if log is not None and self.game else None, roster)
        except Unreadable:
            if self.game and line.number and log:
                raise
            return []

    @property
    def _seated(self) -> Sequence[str]:
        log = self._night.log
        return [
            *(self._night.seating.players or ()),
            *(log.headers.everyone if log is not None else ()),
        ]

    def _steps_on(self, number: int) -> list[Step]:
        steps = self._record.steps if self._record else self._opening.entries
        return [step for step in steps[-3:] if step.line == number]

    def undo(self) -> str:
        """Take back the last line, and return it."""
        if not self.written:
            raise Unreadable("The record is empty, so there is nothing to take back.", "usage")
        last, number = self._parts[-1], len(self.written)
        if last and last[-1].number == number:
            if number in self._pushed:
                self._pushed.remove(last.pop().number)
                self._night.take_back(number)
            else:
                self._remove_if_unneeded()
        return self.written.pop()

    def _push(self, line: Line, steps: Sequence[Step]) -> None:
        try:
            self._night.push(steps, [line], self._file)
        except Refusal:
            self._night.take_back(line.number)  # its first half may have been legal
            raise
        self._parts[-1].append(line)
        self._pushed.add(line.number)

    def _add(self, line: Line) -> None:
        """Take a header or a change of seats, or an event that must wait for the headers."""
        if line.key == "game":
            self._parts.append([])
        self._parts[-1].append(line)
        from_the_start = may_split_a_name(line, self._seated)
        try:
            self._judge(0) if from_the_start else self._judge_last()
        except Refusal:
            self._remove(from_the_start)
            raise

    def _remove(self, from_the_start: bool = False) -> None:
        if self._parts[-1].pop().key == "game":
            self._parts.pop()
        self._judge(0) if from_the_start else self._judge_last()

    def _remove_if_unneeded(self) -> None:
        """Remove the last line, unless it is a header that the events above it need."""
        line = self._parts[-1][-1]
        try:
            self._remove(any(map(has_and, self._players_written)))
        except Refusal:
            self._add(line)
            raise Unreadable(
                "The lines above it need the last line, so it stays.", "usage"
            ) from None

    @property
    def _players_written(self) -> list[str]:
        line = self._opening.players_line
        return line.value.split(",") if line else []

    def _judge_last(self) -> None:
        # A second game makes a night of the first, which may then not have carried coins in.
        judged = len(self._night) - (self.needs is not None)
        self._judge(min(judged, self.games - 1) if self.games > 2 else 0)

    def _judge(self, first: int) -> None:
        """Judge the games again, from that one on."""
        self._pushed.clear()
        if first:
            self._night.rewind(first)
        else:
            self._open()
        self._night.changed_by.clear()
        for game in self._parts[first + 1 :]:
            self._play(game, is_last=game is self._parts[-1])

    def _open(self) -> None:
        above, *games = self._parts
        self._night, self._record = Night(self._host, self._viewer, self.games > 1), None
        self._opening = read_opening(
            above, [line for game in games for line in game], {}, Seating()
        )
        if not games:
            self._check_before_any_game(self._opening.rules, self._opening.rest)
            self.needs = Incomplete("The record needs its game, such as 'game: threes'.")
        self._night.open(self._opening, above, self._file)

    def _play(self, lines: Sequence[Line], is_last: bool) -> None:
        night, section = self._night, section_of(lines, self._opening, self.games)
        record = self._record = read_record(section, self._host, night.roster, night.seating)
        night.close_game(section.start, self._file)
        self.needs, games = record.needs, len(night)
        if record.needs and not is_last:
            raise record.needs
        try:
            night.play(record, self._file)
        except Halted as refusal:
            is_for_the_headers = refusal.before is None and not record.needs
            if record.first_play or not (is_last and is_for_the_headers):
                raise
            night.rewind(games)
            night.play(replace(record, needs=Incomplete(refusal.reason)), self._file)
            self.needs = refusal

    def _check_before_any_game(self, rules: Sequence[Line], others: Sequence[Line]) -> None:
        """Refuse any line that is not a header of some game."""
        host = self._host
        if rules:
            read_rule_headers(rules, host.any_game)
        kinds = [host.kind_of(name) for name in host.games] if others else []
        settings = [setting for kind in kinds for setting in kind.headers]
        lines = with_colons(others, header_keys(settings), self._night.roster)
        for line in lines:
            if line.key not in header_keys(settings):
                why = "Name the game first, as in 'game: threes', and seat 'players: Ann, Bob'."
                refusal = (
                    unknown(line.key, "a header", header_keys(settings))
                    if line.key
                    else Unreadable(why)
                )
                raise refusal.on_line(line.number)
        read_values(lines, settings)


def _in_words(step: Step) -> str:
    """What an entry says has happened. A game tells its own events."""
    match step:
        case Debt(_, debtor, creditor, amount, is_payment, _):
            return f"{debtor} {'pays' if is_payment else 'owes'} {creditor} {amount:,}."
        case Settled():
            return "All settled."
        case Joins(_, name, after):
            return f"{name} joins{f' after {after}' if after else ''}."
        case Leaves(_, name):
            return f"{name} leaves."
    return ""
