"""`Reader`: turns lines into entries, and keeps track of who and what they name."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from tavern_cli.core.game import Seats
from tavern_cli.core.reading.units import check_one_unit
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable, reading_line
from . import headers
from .entries import Claim, Entry, Joins, Leaves, Play, Settled
from .grammar import Grammar
from .headers import HOUSE, NIGHT_KEYS, PLAYERS, REMARK_KEYS, RULE, as_headers, check_format
from .kinds import AnyKind, Settings
from .lines import AGAIN, Line, read_game_name
from .notes import read_note
from .people import People
from .seating import Seating, names_in


class Context(NamedTuple):
    """What the lines so far have settled for those to come.

    `rules` hold for all later games, and `file_rules` for those of this file. `kind`, `seats` and
    the rest are the latest game's: `again` takes its `headers` and `own_rules`. `handed_down` are
    lines that stand above the next game, and are its own.
    """

    seating: Seating = Seating()
    date: str = ""
    unit: str = ""
    bots: tuple[str, ...] = ()
    rules: Mapping[str, str] = {}
    file_rules: Mapping[str, str] = {}
    has_house_file: bool = True
    handed_down: Sequence[Line] = ()
    kind: AnyKind | None = None
    seats: Seats = Seats(())
    headers: Sequence[Line] = ()
    own_rules: Mapping[str, str] = {}
    has_begun: bool = False
    has_result: bool = False
    is_closed: bool = False
    ends_in_headers: bool = False


class Reader:
    """Reads a record from the top. `mark` and `go_back` let any part be read again."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.people = People()
        self.context = Context()

    def mark(self) -> tuple[Context, int]:
        return self.context, len(self.people.names)

    def go_back(self, mark: tuple[Context, int]) -> None:
        self.context = mark[0]
        self.people.keep(mark[1])

    def change(self, **changes: Any) -> None:
        self.context = self.context._replace(**changes)

    @property
    def deals(self) -> bool:
        return self.settings.deals or bool(self.context.bots)

    @property
    def grammar(self) -> Grammar | None:
        context = self.context
        return Grammar(context.kind, context.seats, self.people) if context.kind else None

    def said(self, line: Line, *, in_a_game: bool) -> list[Entry]:
        """What a line that is no header says. Nothing changes until that is taken."""
        if line.key in REMARK_KEYS:
            return []
        if in_a_game and (grammar := self.grammar):
            return grammar.read(line)
        with reading_line(line.number):
            said = read_note(line, self.people)
        return [entry for entry in said if not isinstance(entry, Play)]

    def take(self, line: Line, entries: Sequence[Entry]) -> None:
        """Keep what such a line settles for those to come."""
        with reading_line(line.number):
            if line.key == "format":
                line.read(check_format)
            elif line.key == "date":
                self.change(date=line.value)
            elif line.key == "bots":
                names = self.people.listed_in(line.value)
                self.change(bots=() if normalise(line.value) == "none" else names)
            for entry in entries:
                self._take(entry)

    def _take(self, entry: Entry) -> None:
        context = self.context
        if entry.unit:
            self.change(unit=check_one_unit([context.unit, entry.unit]))
        if isinstance(entry, Claim) and context.has_result:
            raise Unreadable("This game already has its result. Write 'again' to start another.")
        if isinstance(entry, Play):
            has_result = context.has_result or isinstance(entry, Claim)
            self.change(has_begun=True, has_result=has_result, is_closed=False)
        elif isinstance(entry, Settled):
            self.change(is_closed=context.has_begun)
        elif isinstance(entry, Joins | Leaves):
            self.people.seat([entry.name], entry.line.number)
            self.change(seating=context.seating.after(entry, context.has_begun))

    def seat(self, line: Line, beside: tuple[str, ...] = ()) -> tuple[str, ...]:
        with reading_line(line.number):
            return self.people.seat(names_in(line, self.people, beside), line.number)

    def read_opening(self, lines: Sequence[Line], games: int, is_first: bool) -> list[Entry]:
        """What stands above a file's first game. In a file of one game, any line may."""
        lines, entries, rest = as_headers(lines, NIGHT_KEYS, self.people), list[Entry](), []
        ruling = [line for line in lines if line.key == RULE]
        rules = headers.read_rule_headers(ruling, self.settings.any_game) if ruling else {}
        has_house_file = not [line.read(HOUSE.read) for line in lines if line.key == HOUSE.name]
        self.change(file_rules=rules, has_house_file=has_house_file, ends_in_headers=False)
        self.change(rules=rules if is_first else self.context.rules)
        naming = [line for line in lines if line.key == PLAYERS]
        for line in [*naming[:1], *(line for line in lines if line not in naming[:1])]:
            if line.key == PLAYERS:
                self.change(seating=self.context.seating.with_night(self.seat(line)))
            elif line.key not in NIGHT_KEYS:
                try:
                    entries += (said := self.said(line, in_a_game=False))
                except Unreadable:
                    if games != 1:
                        raise
                    said = []
                self.take(line, said)
                rest += [] if said or line.key in REMARK_KEYS else [line]
        if rest and games > 1:
            why = "Above the first game of a night, no header but players, rule and format may"
            raise Unreadable(f"{why} stand. Move it below a 'game:' line.").on_line(rest[0].number)
        self.change(handed_down=rest)
        return entries

    def kind_of(self, start: Line) -> AnyKind:
        if not is_again(start):
            return self.settings.kind_of(start.read(partial(read_game_name, self.settings.games)))
        if self.context.kind is None:
            why = "'again' repeats the last game, and there has been none."
            raise Unreadable(why).on_line(start.number)
        return self.context.kind


def is_again(start: Line) -> bool:
    return normalise(start.value).rstrip(".") == AGAIN
