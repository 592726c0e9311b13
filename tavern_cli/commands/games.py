"""Loads a game when it is named, which keeps start-up short."""

from functools import cache
from importlib import import_module
from typing import Annotated

import typer

from tavern_cli.games import GAMES
from tavern_cli.terminal.game import GameCommands


@cache
def load_game(name: str) -> GameCommands:
    commands: GameCommands = import_module(f"tavern_cli.games.{GAMES[name]}").COMMANDS
    return commands


def _all_choices() -> list[str]:
    return [choice for name in GAMES for choice in load_game(name).book.choices]


AnyRule = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="NAME=VALUE", help="Set a house rule.", autocompletion=_all_choices
    ),
]
"""`--rule` for a command that may meet any game."""
