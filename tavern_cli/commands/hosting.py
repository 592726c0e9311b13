"""What `replay` and `table` share: their options, their help on records, and their host."""

import textwrap
from collections.abc import Sequence
from copy import copy
from functools import cache
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from tavern_cli.commands.games import load_game
from tavern_cli.core.reading.numbers import counting, read_seconds
from tavern_cli.games import GAMES
from tavern_cli.records.host import Host
from tavern_cli.terminal.input.session import Session

Viewer = Annotated[
    str | None,
    typer.Option("--as", metavar="NAME", help="Give the odds from what this person knows."),
]
Seed = Annotated[
    int | None,
    typer.Option(
        parser=counting("--seed", 0, 2**128),
        metavar="N",
        help="Make what is left to chance repeatable.",
    ),
]
GameTimeLimit = Annotated[
    float | None,
    typer.Option(
        parser=read_seconds,
        metavar="SECONDS",
        help="For solving each abandoned game (default 60; 600 in Morris), and for a hint (2).",
    ),
]


def host_for(
    session: Session, rules: Sequence[str], house_file: str | None, seconds: float | None
) -> Host:
    read_house = cache(lambda name: session.house(load_game(name).book, house_file, GAMES))
    return Host(GAMES, lambda name: load_game(name).state, read_house, rules, seconds)


class WithRecordHelp(TyperCommand):
    """A command whose help lists each game's headers and verbs. Only help loads every game."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        full = copy(self)
        full.help = "\n\n".join([self.help or "", *map(_record_help, GAMES)])
        TyperCommand.format_help(full, ctx, formatter)


def _record_help(name: str) -> str:
    kind = load_game(name).state
    verbs = []
    for word, verb in kind.verbs.items():
        also = f" (or {', '.join(verb.other_spellings)})" if verb.also else ""
        verbs.append(f"{word} {verb.form}".strip() + also)
    lines = [
        f"headers: {', '.join(setting.name for setting in kind.headers)}",
        f"verbs: {'; '.join(verbs)}",
    ]
    wrapped = (
        textwrap.fill(
            line, 76, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
        )
        for line in lines
    )
    return "\n".join([f"game: {name}", *wrapped]).replace("[", "\\[")
