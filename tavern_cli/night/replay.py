"""Referees records that are already written: one game, or a night in one file or several."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tavern_cli.core.clock import note
from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.refusals import OutOfReach, Unreadable
from tavern_cli.night.format.lines import Line, lines_of
from tavern_cli.night.format.sections import split_at_games
from tavern_cli.night.game_record import GameRecord, has_debts
from tavern_cli.night.host import Host
from tavern_cli.night.night import Night
from tavern_cli.night.reading import Opening, read_file
from tavern_cli.night.seating import Seating
from tavern_cli.night.standings import Halted, NightResult


def replay_files(files: Sequence[tuple[str, str]], host: Host, viewer: str | None) -> NightResult:
    """Referee files, each given as its name and text, as far as their first illegal line."""
    try:
        night = play_files(files, host, viewer)
    except Halted as halted:
        return halted.night
    if viewer is not None:
        try:
            return night.result(patient=True)
        except OutOfReach as error:  # the verdict on the record stands without them
            note(f"The odds are left out. {error.message}")
    return night.result()


def play_files(files: Sequence[tuple[str, str]], host: Host, viewer: str | None) -> Night:
    """Play every line of these files, or raise `Halted`. All are read before any is judged."""
    several = len(files) > 1
    roster: dict[str, str] = {}
    seating, read = Seating(), list[tuple[str, Sequence[Line], Opening, list[GameRecord]]]()
    for name, text in files:
        with reading_file(name, several):
            lines, rules = lines_of(text), read[0][2].rules if read else ()
            parts = split_at_games(lines, host.games)
            opening, records = read_file(
                parts, host, roster, seating, is_lone=not several, inherited_rules=rules
            )
        # The players that a later file names hold for that file alone.
        players, seating = seating.players, (records[-1] if records else opening).seating
        if read and opening.players_line:
            staying = players and tuple(n for n in players if n not in seating.left)
            seating = seating._replace(players=staying)
        read.append((name, parts[0], opening, records))
    if viewer is not None and normalise(viewer) not in roster:
        raise unknown(viewer, "in this record, as --as must be", roster.values())

    games = [record for *_, records in read for record in records]
    night = Night(host, viewer, in_a_row=len(games) > 1)
    steps = [*(opening.entries for _, _, opening, _ in read), *(game.steps for game in games)]
    night.has_debts = any(map(has_debts, steps))
    for name, above, opening, records in read:
        with reading_file(name, several):
            night.open(opening, above, name)
            for record in records:
                night.play(record, name)
    return night


@contextmanager
def reading_file(name: str, several: bool) -> Iterator[None]:
    """Add the file's name to whatever turns out to be unreadable."""
    try:
        yield
    except Unreadable as error:
        raise error.inside("" if name == "-" else name, name if several else None) from None
