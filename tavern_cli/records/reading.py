"""Reads one file of a night: what stands above its first game, and then each game."""

from collections.abc import Sequence

from tavern_cli.core.refusals import Unreadable
from tavern_cli.records.format.lines import Line
from tavern_cli.records.format.sections import Section
from tavern_cli.records.game_record import GameRecord, Opening, has_debts, read_opening, read_record
from tavern_cli.records.host import Host
from tavern_cli.records.seating import Seating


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
