"""What the commands for records share: their options, their help, and their settings."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

from typer.core import TyperCommand

from tavern_cli.cli.input.options import seconds
from tavern_cli.cli.input.session import Session
from tavern_cli.cli.input.verbs import number, option
from tavern_cli.cli.output.page import Page
from tavern_cli.cli.reports.supplied import AnyReport
from tavern_cli.core.reading.words import unknown
from tavern_cli.games import GAMES
from tavern_cli.night.game_log import GameLog
from tavern_cli.night.headers import own_keys
from tavern_cli.night.kinds import Settings
from tavern_cli.night.record import Record, reading_file
from .tree import load_game

_SEED = "Any number; the same one gives the same dice and cards."
_THINK = "The time for each abandoned board game (default 60; 600 in Morris), or hint (2)."
Viewer = Annotated[str | None, option("--as NAME", "Give the odds from what this person knows.")]
Seed = Annotated[int | None, number("--seed", 0, 2**128, _SEED)]
GameTimeLimit = Annotated[float | None, seconds(_THINK)]


def settings_for(
    session: Session, rules: Sequence[str], house_file: str | None, limit: float | None
) -> Settings:
    read_house = cache(lambda name: session.house(load_game(name).kind.book, house_file, GAMES))
    return Settings(GAMES, lambda name: load_game(name).kind, read_house, rules, limit)


def read_files(session: Session, paths: Sequence[str]) -> list[tuple[str, str]]:
    files, several = [], len(paths) > 1
    for path in paths:
        with reading_file(path if several else "-", several):
            files.append((path, session.read_game(path)))
    return files


def report_of(log: GameLog) -> AnyReport:
    return load_game(log.kind.book.name)


def viewer_in(record: Record, name: str | None) -> str | None:
    people = record.reader.people
    if name is not None and not people.whole(name):
        raise unknown(name, "in this record, as --as must be", people.names)
    return name and people.whole(name)


class WithRecordHelp(TyperCommand):
    """A command whose help lists each game's headers and verbs. Only help loads every game."""

    def explain_records(self, page: Page) -> None:
        for name in GAMES:
            kind = load_game(name).kind
            verbs = [
                verb.usage + (f" (or {', '.join(verb.other_spellings)})" if verb.also else "")
                for verb in kind.notation.verbs.values()
            ]
            settings = ", ".join(own_keys(kind))
            page.heading(f"game: {name}")
            page.terms([("headers", settings), ("verbs", "; ".join(verbs))])
