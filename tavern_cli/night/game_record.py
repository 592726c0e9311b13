"""`GameRecord`: one game's lines, read from end to end but not yet judged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from tavern_cli.core.clock import check_deadline
from tavern_cli.core.prose import listed
from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.refusals import Unreadable, reading_line
from tavern_cli.night.format.claims import RESULT, Claim
from tavern_cli.night.format.entries import Debt, Entry, Joins, Leaves, Settled, read_entry
from tavern_cli.night.format.events import Event, EventReader
from tavern_cli.night.format.headers import (
    DEALER,
    PLAYERS,
    Headers,
    Incomplete,
    header_keys,
    read_rule_headers,
    read_values,
    with_colons,
)
from tavern_cli.night.format.lines import Line, read_game_name
from tavern_cli.night.format.people import Roster
from tavern_cli.night.format.sections import AGAIN, REMARK_KEYS, Section
from tavern_cli.night.host import Host
from tavern_cli.night.seating import Newcomers, Seating, players_of, reseated
from tavern_cli.night.state import AnyGame, event_reader

Step = Event | Claim | Entry
"""One thing that a line says has happened."""
_ONLY_ONCE = ("carry", "dealer-ante", "double-ante")  # `again` leaves these out
_NEXT_GAME = "For the next game, put it below that game's 'game:' line."


class Doubt(NamedTuple):
    """A line that may not be meant for this game, with the headers as they would be without it."""

    line: Line
    headers: Headers
    is_inherited: bool


@dataclass(frozen=True)
class GameRecord:
    """One game's headers and steps, with the class that can play them.

    `newcomers` are the people that no earlier line has named, and `seating` is as the game's
    last line leaves it. `needs` says why the headers will not do yet, if the game has no event.
    """

    section: Section
    kind: type[AnyGame]
    headers: Headers
    steps: Sequence[Step]
    newcomers: Roster
    seating: Seating
    date: str = ""
    doubts: Sequence[Doubt] = ()
    needs: Incomplete | None = None

    @property
    def first_play(self) -> Event | Claim | None:
        return next((step for step in self.steps if isinstance(step, Event | Claim)), None)

    @property
    def is_only_a_result(self) -> bool:
        return isinstance(first := self.first_play, Claim) and first.net is not None


def has_debts(steps: Sequence[Step]) -> bool:
    return any(isinstance(step, Debt | Settled) for step in steps)


def kind_named(start: Line, host: Host) -> type[AnyGame]:
    return host.kind_of(start.read(partial(read_game_name, host.games)))


def read_step(line: Line, reader: EventReader | None, roster: Roster) -> Sequence[Step]:
    """What one line says, if it is no header. A move in the game is the first reading."""
    if reader is None:
        return [entry] if (entry := read_entry(line, roster)) else []
    try:
        return reader.read(line)
    except Unreadable:
        if line.key in REMARK_KEYS:
            return []
        if entry := read_entry(line, roster):
            return [entry]
        raise


def read_record(
    section: Section, host: Host, roster: dict[str, str], seating: Seating
) -> GameRecord:
    """`roster` and `seating` are as the lines above this game leave them."""
    check_deadline()
    return _GameReader(section, host, roster, seating).record()


class _GameReader:
    def __init__(
        self, section: Section, host: Host, roster: dict[str, str], seating: Seating
    ) -> None:
        self._section, self._host, self._seating = section, host, seating
        self._names, self._start = Newcomers(roster), section.start
        repeated = self._repeated() if normalise(self._start.value) == AGAIN else []
        self._kind = kind_named(repeated[0] if repeated else self._start, host)
        self._keys = header_keys(self._kind.headers)
        self._lines = with_colons(section.lines, self._keys, self._names.roster)
        self._own = [line for line in self._lines if line.key in self._keys]
        self._game_line, self._from_last = (repeated or [self._start])[0], repeated[1:]

    def _repeated(self) -> list[Line]:
        """The last game's headers that `again` keeps, as if they were written on its line."""
        if not self._seating.last:
            why = "'again' repeats the last game, and there has been none."
            raise Unreadable(why).on_line(self._start.number)
        return [
            line._replace(number=self._start.number)
            for line in self._seating.last
            if line.key not in _ONLY_ONCE
        ]

    def record(self) -> GameRecord:
        values = self._values(self._own)
        for key, (line, value) in values.items():
            if key == PLAYERS.name:
                named = players_of(line, value, self._lines, self._names.roster)
                values[key] = line, self._names.seat(named, line.number)
            elif key == DEALER.name:
                if not normalise(value):
                    raise Unreadable("The dealer needs a name.").on_line(line.number)
                values[key] = line, self._names.seat([value])[0]
        self._own_players = values.get(PLAYERS.name, (0, None))[1]
        others = [line for line in self._lines if line.key not in self._keys]
        before, date = self._before_play(others, values), self._seating.date
        playing = others[len(before) :]
        first = playing[0].number if playing else None
        self._check_late_seats(values, first)
        headers = self._headers(self._own, values, self._section.inherited_rules)
        self._kind.check_headers(headers)
        needs = self._lacking(headers, playing)
        if needs and playing:
            raise needs

        steps: list[Step] = [step for found in before for step in found]
        reader = event_reader(self._kind, headers)
        for line in playing:
            steps += self._taken(line, read_step(line, reader, self._names.roster))
        played = [step.line for step in steps if isinstance(step, Event | Claim)]
        seated = {*(self._own_players or ()), headers.get(DEALER)}
        gone = {step.name for step in steps if isinstance(step, Leaves)}
        left = self._seating.left - (seated - gone)  # a header may bring one back
        seating = self._seating._replace(left=left, last=self._for_again(values))
        doubts = [*self._doubts(values, played[-1])] if played else []
        return GameRecord(
            self._section,
            self._kind,
            headers,
            steps,
            self._names.newcomers,
            seating,
            date,
            doubts,
            needs,
        )

    def _values(self, own: Sequence[Line]) -> dict[str, tuple[Line, Any]]:
        """The headers by name. A seat that `again` would give to one who has left is dropped."""
        values = read_values(self._from_last, self._kind.headers)
        for key in {PLAYERS.name, DEALER.name} & values.keys():
            named = values[key][1] if key == PLAYERS.name else [values[key][1]]
            if self._seating.left & {*self._names.seat(named)}:
                values[key] = values[key][0], None
        given = read_values(own, self._kind.headers, _NEXT_GAME)
        if given.keys() & {"pot", "stake"}:  # they are two ways to say one thing
            values = {key: value for key, value in values.items() if key not in ("pot", "stake")}
        self._vacated = {key for key, (_, value) in values.items() if value is None} - given.keys()
        self._before = {key: value for key, (_, value) in values.items()}
        return {key: found for key, found in (values | given).items() if key not in self._vacated}

    def _before_play(
        self, others: Sequence[Line], values: dict[str, tuple[Line, Any]]
    ) -> list[Sequence[Step]]:
        """What each line says, up to the first event. Who comes or goes there is in time for it."""
        found: list[Sequence[Step]] = []
        for line in others:
            seated = [*values.get(PLAYERS.name, (0, self._seating.players or ()))[1]]
            dealer = values[DEALER.name][1] if DEALER.name in values else ""
            reader = EventReader([*seated, dealer], self._kind.verbs, self._keys, dealer)
            try:
                steps = read_step(line, reader, self._names.roster)
            except Unreadable:
                read_entry(line, self._names.roster)  # a bad entry is refused as one
                break
            if steps and not isinstance(steps[0], Entry):
                break
            for step in steps:
                if isinstance(step, Joins | Leaves):
                    self._reseat_own(step, values)
            found.append(self._taken(line, steps))
        return found

    def _reseat_own(self, change: Joins | Leaves, values: dict[str, tuple[Line, Any]]) -> None:
        """The game's own seats lose one who leaves. They gain one only if the night has none."""
        is_leaving = isinstance(change, Leaves)
        above = {key: value for key, (line, value) in values.items() if line.number < change.line}
        if PLAYERS.name in above and (is_leaving or self._seating.players is None):
            with reading_line(change.line):
                values[PLAYERS.name] = (
                    values[PLAYERS.name][0],
                    reseated(above[PLAYERS.name], change),
                )
        if is_leaving and above.get(DEALER.name) == change.name:
            del values[DEALER.name]

    def _taken(self, line: Line, steps: Sequence[Step]) -> Sequence[Step]:
        """Enter a line's date, or its change of seats, for the games to come."""
        if not steps and line.key == "date":
            self._seating = self._seating._replace(date=line.value)
        for step in steps:
            if isinstance(step, Joins | Leaves):
                self._names.seat([step.name], step.line)
                if self._seating.players is None:
                    self._seating = self._seating._replace(players=self._own_players)
                self._seating = self._seating.after(step)
        return steps

    def _check_late_seats(self, values: dict[str, tuple[Line, Any]], first: int | None) -> None:
        earlier = {PLAYERS.name: self._seating.players, **self._before}
        for key in sorted(values.keys() & {PLAYERS.name, DEALER.name}):
            line, value = values[key]
            is_late = first and line.number > first and earlier.get(key)
            if is_late and _spelt(earlier[key]) != _spelt(value):
                why = f"This would change the {key} of a game that has begun. {_NEXT_GAME}"
                raise Unreadable(why).on_line(line.number)

    def _headers(
        self, own: Sequence[Line], values: dict[str, tuple[Line, Any]], inherited: Sequence[Line]
    ) -> Headers:
        section, book, rules = self._section, self._kind.book, dict[str, str]()
        for lines in inherited, section.night_rules:
            rules |= read_rule_headers(lines, self._host.any_game) if lines else {}
        rules |= read_rule_headers(self._from_last, book) | read_rule_headers(own, book)
        house = self._host.house(book, section.in_night, rules)
        # A header that the game only inherits is answered for at its own first line.
        line_of = {PLAYERS.name: section.players_line or self._start.number}
        line_of |= {key: line.number for key, (line, _) in values.items()}
        found = {key: value for key, (_, value) in values.items()}
        if self._seating.players is not None and PLAYERS.name not in self._vacated:
            found = {PLAYERS.name: self._seating.players, **found}
        players, dealer = found.get(PLAYERS.name, ()), found.get(DEALER.name)
        if dealer in players:  # the others then start at the dealer's left
            seat = players.index(dealer)
            found[PLAYERS.name] = players[seat + 1 :] + players[:seat]
        return Headers(house, found, line_of)

    def _lacking(self, headers: Headers, playing: Sequence[Line]) -> Incomplete | None:
        is_result = bool(playing) and playing[0].key == RESULT
        seats = [PLAYERS.name, *[DEALER.name] * (DEALER in self._kind.headers and not is_result)]
        if missing := [seat for seat in seats if seat not in headers.values]:
            if playing and playing[0].key and not is_result:
                refusal = unknown(playing[0].key, "a header of this game", self._keys)
                raise refusal.on_line(playing[0].number)
            lines = listed(f"a '{key}:' line" for key in missing)
            anew = ", as somebody has left" if self._vacated else ""
            return Incomplete(f"The game needs {lines}{anew}.").on_line(self._start.number)
        try:
            self._kind.check_names(headers)
        except Incomplete as refusal:
            return refusal
        return None

    def _for_again(self, values: dict[str, tuple[Line, Any]]) -> list[Line]:
        rules = read_rule_headers(self._from_last, self._kind.book)
        rules |= read_rule_headers(self._own, self._kind.book)
        kept = [
            line._replace(value=", ".join(value)) if key == PLAYERS.name else line
            for key, (line, value) in values.items()
            if key != "game"
        ]
        agreed = [self._start._replace(key="rule", value="=".join(each)) for each in rules.items()]
        return [self._game_line, *kept, *agreed]

    def _doubts(self, values: dict[str, tuple[Line, Any]], last: int) -> Iterator[Doubt]:
        """Each header below the last event, and each rule that an earlier file has handed on."""
        inherited = self._section.inherited_rules
        for line in inherited:
            fewer = [each for each in inherited if each is not line]
            yield Doubt(line, self._headers(self._own, values, fewer), is_inherited=True)
        for line in self._own:
            if line.number > last and line.key not in (PLAYERS.name, DEALER.name):
                own = [each for each in self._own if each is not line]
                seats = {key: values[key] for key in values.keys() & {PLAYERS.name, DEALER.name}}
                yield Doubt(line, self._headers(own, self._values(own) | seats, inherited), False)


def _spelt(names: Any) -> list[str]:
    return [*map(normalise, [names] if isinstance(names, str) else names)]
