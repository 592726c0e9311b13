"""What `replay` and `table` share: their options, their help on records, and their host."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

import typer
from typer.core import TyperCommand

from tavern_cli.cli.commands.games import load_game
from tavern_cli.cli.input.session import Session
from tavern_cli.cli.output.page import Page
from tavern_cli.core.reading.numbers import counting, read_seconds
from tavern_cli.games import GAMES
from tavern_cli.night.host import Host

Viewer = Annotated[
    str | None,
    typer.Option("--as", metavar="NAME", help="Give the odds from what this person knows."),
]
Seed = Annotated[
    int | None,
    typer.Option(
        parser=counting("--seed", 0, 2**128),
        metavar="N",
        help="Any number; the same one gives the same dice and cards.",
    ),
]
GameTimeLimit = Annotated[
    float | None,
    typer.Option(
        parser=read_seconds,
        metavar="SECONDS",
        help="How long to think about each abandoned board game (default 60; 600 in Morris), or a "
        "hint (2).",
    ),
]


def host_for(
    session: Session, rules: Sequence[str], house_file: str | None, seconds: float | None
) -> Host:
    read_house = cache(lambda name: session.house(load_game(name).book, house_file, GAMES))
    return Host(GAMES, lambda name: load_game(name).state, read_house, rules, seconds)


class WithRecordHelp(TyperCommand):
    """A command whose help lists each game's headers and verbs. Only help loads every game."""

    def explain_records(self, page: Page) -> None:
        for name in GAMES:
            kind = load_game(name).state
            verbs = [
                f"{word} {verb.form}".strip()
                + (f" (or {', '.join(verb.other_spellings)})" if verb.also else "")
                for word, verb in kind.verbs.items()
            ]
            settings = ", ".join(setting.name for setting in kind.headers)
            page.heading(f"game: {name}")
            page.terms([("headers", settings), ("verbs", "; ".join(verbs))])
