"""Loads a game when it is named, which keeps start-up short."""

from functools import cache
from pkgutil import resolve_name
from typing import Annotated

import typer

from tavern_cli.games import GAMES
from tavern_cli.terminal.game_records import GameRecords


@cache
def load_game(name: str) -> GameRecords:
    records: GameRecords = resolve_name(f"tavern_cli.games.{GAMES[name].records}")
    return records


def _all_choices() -> list[str]:
    return [choice for name in GAMES for choice in load_game(name).book.choices]


AnyRule = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="NAME=VALUE", help="Set a house rule.", autocompletion=_all_choices
    ),
]
"""`--rule` for a command that may meet any game."""
