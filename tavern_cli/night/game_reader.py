"""`GameReader`: reads one game's lines together, since a header may stand below its events."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.units import check_one_unit, without_units
from tavern_cli.core.reading.words import unknown
from tavern_cli.core.refusals import Unreadable, reading_line
from . import headers
from .entries import Begin, Claim, Entry, Play
from .headers import DEALER, HOUSE, PLAYERS, REMARK_KEYS, RULE, as_headers, header_keys
from .kinds import AnyKind, Headers, Incomplete
from .lines import Line
from .reader import Context, Reader, is_again
from .seating import Seating, names_in

_ONLY_ONCE = ("carry", "dealer-ante", "double-ante")  # `again` leaves these out
_ONE_THING = {"pot": "stake"}  # two headers that say the same
_NEXT_GAME = "For the next game, put it below that game's 'game:' line."


class Place(NamedTuple):
    """Where a game stands. `following` has the lines of the next game, if that is in this file.

    A last game `may_wait` for its headers at a live table, and `may_wait_for_players` in any night.
    A lone game's players may be named above it, on its `players_line`.
    """

    following: Sequence[Line] = ()
    in_night: bool = False
    may_wait: bool = False
    may_wait_for_players: bool = False
    players_line: int | None = None


class GameReader:
    """Finds which headers are this game's. Its entries start with a `Begin` that has them all.

    The `early` ones stand above its first event, the `late` ones below that, and the `last` below
    its latest, each with whether `settled` came first. Rules that are `handed_on` hold for later
    games.
    """

    def __init__(self, reader: Reader, start: Line) -> None:
        self._reader, self.start, self.kind = reader, start, reader.kind_of(start)
        self.early: list[Line] = []
        self.late: list[Line] = []
        self.last: list[tuple[Line, bool]] = []
        self.late_rules: dict[str, str] = {}
        self.handed_on: dict[str, str] = {}
        self.first_play: Entry | None = None
        self.date = ""

    def read(self, below: Sequence[Line], place: Place) -> list[Entry]:
        start, last = self.start, self._reader.context
        repeats = is_again(start)
        self._reader.change(
            seating=last.seating.for_again() if repeats else last.seating.for_a_new_game(),
            kind=self.kind,
            headers=[line._replace(number=start.number) for line in last.headers] * repeats,
            own_rules=last.own_rules if repeats else {},
            handed_down=(),
            has_begun=False,
            has_result=False,
            is_closed=False,
        )
        keys, following = header_keys(self.kind), place.following
        next_keys = header_keys(self._reader.kind_of(following[0])) if following else []
        lines = as_headers([*last.handed_down, *below], keys + next_keys, self._reader.people)
        entries = self._read_lines(lines, keys, next_keys)
        for line, is_closed in self.last:
            self._place_between_games(line, is_closed, following)
        begin = self._begin(place, last)
        self._reader.change(ends_in_headers=bool(self.last))
        return [begin, *entries]

    @property
    def _seating(self) -> Seating:
        return self._reader.context.seating

    def _reseat(self, seating: Seating) -> None:
        self._reader.change(seating=seating)

    def _read_lines(self, lines: list[Line], keys: list[str], next_keys: list[str]) -> list[Entry]:
        entries: list[Entry] = []
        seated = self._seat_first(lines, keys)
        for line in lines:
            if line.key in keys and not self.first_play:
                self._take_early(line, seated)
            elif line.key in (*keys, *next_keys) and self.first_play:
                self.last.append((line, self._reader.context.is_closed))
                if line.key == PLAYERS:
                    self._reseat(self._seating.with_night(self._reader.seat(line)))
            else:
                said = self._said_in(line)
                if said and isinstance(said[0], Play):
                    self._play_goes_on(said[0], keys)
                self._reader.take(line, said)
                entries += said
        if not self.first_play:
            self._close_seats()
        self.last = [each for each in self.last if each[0] not in seated or each[0].key == PLAYERS]
        return entries

    def _seat_first(self, lines: Sequence[Line], keys: Sequence[str]) -> list[Line]:
        """Take the seats at the top of the game, and any that it lacks wherever they stand."""
        seating = self._seating
        top = [*takewhile(lambda line: line.key in (*keys, *REMARK_KEYS), lines)]
        firsts = {line.key: line for line in reversed(lines) if line.key in keys}
        lacks = {PLAYERS: seating.players is None, DEALER: seating.dealer is None}
        found = [firsts[k] for k in lacks if k in firsts and (lacks[k] or firsts[k] in top)]
        found.sort()
        for line in found:
            later = (other for other in found if other.number > line.number)
            others = (names_in(other, self._reader.people) for other in later)
            names = self._reader.seat(line, sum(others, ()))
            self._reseat(self._seating.with_header(line.key, names))
        self.early += found
        return found

    def _take_early(self, line: Line, seated: Sequence[Line]) -> None:
        self.early += [line] * (line not in seated)
        if line.key in (PLAYERS, DEALER):
            self._reseat(self._seating.with_header(line.key, self._reader.seat(line)))

    def _close_seats(self) -> None:
        """Who comes or goes before the first event is in time for the game."""
        self._reader.change(seats=replace(self._seating.seats, deals=self._reader.deals))
        self.date = self._reader.context.date

    def _said_in(self, line: Line) -> list[Entry]:
        if self.first_play:
            return self._reader.said(line, in_a_game=True)
        self._close_seats()
        needs = self._lacking(is_a_result=line.key == "result")
        try:
            said = self._reader.said(line, in_a_game=True)
        except Unreadable:
            if needs and not (line.key or self._reader.said(line, in_a_game=False)):
                raise needs from None
            raise
        if needs and said and isinstance(said[0], Play):
            raise needs
        return said

    def _lacking(self, *, is_a_result: bool = False) -> Incomplete | None:
        seating = self._seating
        needs_dealer = self.kind.has_dealer and not is_a_result and not seating.dealer
        if not (missing := [PLAYERS] * (seating.players is None) + [DEALER] * needs_dealer):
            return None
        lines = listed(f"a '{key}:' line" for key in missing)
        anew = ", as somebody has left" if seating.left and is_again(self.start) else ""
        return Incomplete(f"The game needs {lines}{anew}.").on_line(self.start.number)

    def _play_goes_on(self, play: Entry, keys: Sequence[str]) -> None:
        """The headers since the last event turn out to stand inside the game."""
        if not self.first_play and self.kind.is_for_two:
            self._reseat(self._seating._replace(pair=self._reader.context.seats.players))
        for line, _ in self.last:
            if line.key not in keys:
                raise unknown(line.key, "a header of this game", keys).on_line(line.number)
            if line not in self.early:
                self._take_late(line)
        self.first_play, self.last = self.first_play or play, []

    def _take_late(self, line: Line) -> None:
        if line.key == RULE:
            self.late_rules |= headers.read_rule_headers([line], self.kind.book)
            return
        if line.key in (PLAYERS, DEALER):
            seats, names = self._reader.context.seats, names_in(line, self._reader.people)
            same = Seating(own=names, dealer=seats.dealer).seats.players == seats.players
            if not (names == (seats.dealer,) if line.key == DEALER else same):
                why = f"This would change the {line.key} of a game that has begun. {_NEXT_GAME}"
                raise Unreadable(why).on_line(line.number)
        self.late.append(line)

    def _place_between_games(self, line: Line, is_closed: bool, following: Sequence[Line]) -> None:
        """A header below a game's last event. `players` has already become the night's."""
        if line.key == RULE:
            rules = headers.read_rule_headers([line], self._reader.settings.any_game)
            own = {name: rules[name] for name in rules if name in self.kind.book.defaults}
            self.late_rules |= {} if is_closed else own
            if following or is_closed:
                context = self._reader.context
                for_all, for_the_file = {**context.rules, **rules}, {**context.file_rules, **rules}
                self._reader.change(rules=for_all, file_rules=for_the_file)
                self.handed_on |= rules
        elif line.key != PLAYERS:
            is_for_this = not is_closed and _can_take(self.kind, [*self.early, *self.late], line)
            is_for_next = bool(following) and self._next_can_take(following, line)
            if is_for_next and not is_for_this:
                self._reader.change(handed_down=[*self._reader.context.handed_down, line])
            elif (is_for_this and not is_for_next) or not (following or is_closed):
                self._take_late(line)
            else:
                which = "either game" if is_for_this else "neither game"
                raise Unreadable(
                    f"{quoted(line.text)} stands after a game, and {which} could take it. Put it "
                    "below the 'game:' or 'again' line of the one that it is for."
                ).on_line(line.number)

    def _next_can_take(self, following: Sequence[Line], line: Line) -> bool:
        keys = header_keys(kind := self._reader.kind_of(following[0]))
        lines = as_headers(following[1:], keys, self._reader.people)
        top = takewhile(lambda each: each.key in (*keys, *REMARK_KEYS), lines)
        return _can_take(kind, [*self._reader.context.handed_down, *top], line)

    def _begin(self, place: Place, before: Context) -> Begin:
        context, kind, start = self._reader.context, self.kind, self.start
        own: dict[str, Line] = {}
        for line in (line for line in (*self.early, *self.late) if line.key != RULE):
            if own.setdefault(line.key, line) is not line:
                why = f"The header {line.key} is given twice. {_NEXT_GAME}"
                raise Unreadable(why).on_line(line.number)
        replaced = {_ONE_THING.get(key, key) for key in own}
        kept = (h for h in context.headers if _ONE_THING.get(h.key, h.key) not in replaced)
        lines = {line.key: line for line in kept} | own
        values = self._values(kind, lines)

        ruling = [line for line in self.early if line.key == RULE]
        early_rules = headers.read_rule_headers(ruling, kind.book)
        own_rules = {**context.own_rules, **early_rules, **self.late_rules}
        rules = {**before.rules, **before.file_rules, **own_rules}
        has_file = context.has_house_file and HOUSE.name not in values
        in_night = place.in_night or bool(before.file_rules)
        house = self._reader.settings.house(kind.book, rules, in_night=in_night, has_file=has_file)
        from_the_house = [f"{RULE}: {k}={v}" for k, v in house.agreed.items() if k not in rules]
        from_the_house += [f"{k}: {v}" for k, v in house.headers.items() if k not in values]
        from_the_house += [f"{HOUSE.name}: none"] * has_file
        again = [line for key, line in lines.items() if key not in (*_ONLY_ONCE, PLAYERS, DEALER)]
        own_rules = {name: own_rules[name] for name in own_rules if name not in self.handed_on}
        self._reader.change(headers=again, own_rules=own_rules)
        line_of = {PLAYERS: place.players_line or start.number}
        line_of |= {key: line.number for key, line in lines.items()}
        find = partial(self._reader.people.known, among=context.seats.everyone)
        needs = None if self.first_play else self._lacking()
        if needs and not place.may_wait_for_players:
            raise needs
        could_be_set = place.may_wait_for_players and PLAYERS not in own
        return Begin(
            start,
            kind,
            context.seats,
            Headers(house, values, line_of, find),
            self.date,
            is_only_a_result=isinstance(first := self.first_play, Claim) and first.net is not None,
            may_wait=place.may_wait and not self.first_play,
            may_wait_for_players=could_be_set and not self.first_play,
            needs=needs,
            from_the_house=from_the_house,
        )

    def _values(self, kind: AnyKind, lines: Mapping[str, Line]) -> dict[str, Any]:
        values = {}
        for setting in (HOUSE, *kind.headers):
            if line := lines.get(setting.name):
                with reading_line(line.number):
                    text, unit = without_units(line.value) if setting.is_coins else (line.value, "")
                    self._reader.change(unit=check_one_unit([self._reader.context.unit, unit]))
                values[setting.name] = line._replace(value=text).read(setting.read)
        return values


def _can_take(kind: AnyKind, own: Sequence[Line], line: Line) -> bool:
    thing = _ONE_THING.get(line.key, line.key)
    is_new = all(_ONE_THING.get(each.key, each.key) != thing for each in own)
    return line.key in header_keys(kind) and is_new
