"""Reads one file of a night: what stands above its first game, and then each game."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from tavern_cli.core.refusals import Unreadable
from tavern_cli.night.format.entries import Entry, Joins, Leaves, read_entry
from tavern_cli.night.format.headers import PLAYERS, read_values, with_colons
from tavern_cli.night.format.lines import Line
from tavern_cli.night.format.people import Roster
from tavern_cli.night.format.sections import REMARK_KEYS, SHARED_KEYS, Section
from tavern_cli.night.game_record import GameRecord, has_debts, read_record
from tavern_cli.night.host import Host
from tavern_cli.night.seating import Newcomers, Seating, players_of


@dataclass(frozen=True)
class Opening:
    """What stands above a file's first game: the night's rules, its players, and any entries.

    `rest` are the other lines, which belong to the game of a file that has only one.
    """

    rules: Sequence[Line]
    players_line: Line | None
    entries: Sequence[Entry]
    rest: Sequence[Line]
    newcomers: Roster
    seating: Seating


def read_opening(
    above: Sequence[Line], below: Sequence[Line], roster: dict[str, str], seating: Seating
) -> Opening:
    """`below` is the rest of the file."""
    names = Newcomers(roster)
    lines = with_colons(above, SHARED_KEYS, roster, below)
    shared = [line for line in lines if line.key in SHARED_KEYS]
    players_line, written = read_values(shared, ()).get(PLAYERS.name, (None, ()))
    if players_line:
        named = players_of(players_line, written, [*above, *below], roster)
        players = names.seat(named, players_line.number)
        seating = seating._replace(players=players, left=seating.left - {*players})
    entries: list[Entry] = []
    rest: list[Line] = []
    for line in (line for line in lines if line.key not in SHARED_KEYS):
        if line.key in REMARK_KEYS and line.key not in names.roster:
            seating = seating._replace(date=line.value) if line.key == "date" else seating
        elif entry := _entry_or_none(line, names.roster, bool(below)):
            entries.append(entry)
            if isinstance(entry, Joins | Leaves):
                names.seat([entry.name], entry.line)
                seating = seating.after(entry)
        else:
            rest.append(line)
    rules = [line for line in shared if line.key == "rule"]
    return Opening(rules, players_line, entries, rest, names.newcomers, seating)


def _entry_or_none(line: Line, roster: Roster, may_be_an_event: bool) -> Entry | None:
    with suppress(*[Unreadable] * may_be_an_event):
        return read_entry(line, roster)
    return None


def read_file(
    parts: Sequence[Sequence[Line]],
    host: Host,
    roster: dict[str, str],
    seating: Seating,
    *,
    is_lone: bool,
    inherited_rules: Sequence[Line] = (),
) -> tuple[Opening, list[GameRecord]]:
    """`roster` gains the people who are named. A file that `is_lone` is the only one."""
    above, *games = parts
    opening = read_opening(above, [line for game in games for line in game], roster, seating)
    roster |= opening.newcomers
    if not games and (opening.rest or not has_debts(opening.entries)):
        raise Unreadable("The record does not name its game; start it with, say, 'game: threes'.")
    records, seating = [], opening.seating
    for game in games:
        section = section_of(game, opening, len(games), is_lone, inherited_rules)
        records.append(record := read_record(section, host, roster, seating))
        if record.needs:
            raise record.needs
        roster |= record.newcomers
        seating = record.seating
    return opening, records


def section_of(
    game: Sequence[Line],
    opening: Opening,
    games: int,
    is_lone: bool = False,
    inherited_rules: Sequence[Line] = (),
) -> Section:
    """In a file with one game, all that stands above it and is not the night's is that game's."""
    if opening.rest and games > 1:
        why = "Above the first game of a night, no header but players, rule and format may stand."
        raise Unreadable(why).on_line(opening.rest[0].number)
    is_alone, named_on = is_lone and games == 1, opening.players_line
    return Section(
        game[0],
        [*opening.rest, *game],
        opening.rules,
        inherited_rules,
        in_night=not is_alone or bool(opening.rules),
        players_line=named_on.number if named_on and is_alone else None,
    )
