"""Referees records that are already written: one game, or a night in one file or several."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tavern_cli.core.clock import note
from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.refusals import OutOfReach, Unreadable
from tavern_cli.records.format.sections import Shared, lone_section, night_sections, read_parts
from tavern_cli.records.game_record import GameRecord, Roster, read_record
from tavern_cli.records.host import Host
from tavern_cli.records.night import Halted, Night, NightResult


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
    records: list[tuple[GameRecord, str]] = []
    inherited: Shared = ()
    roster: Roster = {}
    for name, text in files:
        with reading_file(name, several):
            above, *games = read_parts(text)
            if several or len(games) > 1:
                sections = night_sections(above, games, len(games) > 1, inherited)
                inherited = sections[0].shared[:1]
            else:
                sections = [lone_section(above, games[0])]
            for section in sections:
                records.append((record := read_record(section, host, roster), name))
                roster |= record.newcomers
    if viewer is not None and normalise(viewer) not in roster:
        raise unknown(viewer, "in this record, as --as must be", roster.values())

    night = Night(host, viewer, in_a_row=len(records) > 1)
    for record, name in records:
        with reading_file(name, several):
            night.play(record, name)
    return night


@contextmanager
def reading_file(name: str, several: bool) -> Iterator[None]:
    """Add the file's name to whatever turns out to be unreadable."""
    try:
        yield
    except Unreadable as error:
        raise error.inside("" if name == "-" else name, name if several else None) from None
