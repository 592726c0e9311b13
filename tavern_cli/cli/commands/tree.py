"""The tree of commands, built from each game's and each tool's Typer app."""

import threading
from functools import lru_cache
from pkgutil import resolve_name
from typing import Annotated

import typer
from typer.core import TyperCommand, TyperGroup

from tavern_cli.cli.commands import TOOLS
from tavern_cli.cli.input.verbs import App
from tavern_cli.games import GAMES

Command = TyperCommand | TyperGroup
NAMES = (*GAMES, *TOOLS)


def load_command(name: str) -> Command:
    """A game or a tool, built once so that `batch` is quick."""
    return _built(name, threading.get_ident())


@lru_cache(256)
def _built(name: str, thread: int) -> Command:
    """Each thread has its own, because a Typer command keeps a call's values in itself."""
    place = f"games.{GAMES[name].app}" if name in GAMES else f"cli.commands.{name}:app"
    app = resolve_name(f"tavern_cli.{place}")
    command = typer.main.get_command(app)
    assert isinstance(command, Command)
    return command


def whole_tree() -> TyperGroup:
    """`tavern` itself. It loads every command, so only help and completion ask for it."""
    app = App(example="threes settle Ann=33123 Bob=12346 --pot 10")

    @app.callback()
    def tavern(
        version: Annotated[bool, typer.Option("--version", "-V", help="Show the version.")] = False,
    ) -> None:
        """A referee and exact odds calculator for seven tavern games.

        New to them? `tavern play threes` teaches one as you play it. Put `help` before any command
        to see what it takes, as in `tavern help threes settle`.
        """

    root = typer.main.get_command(app)
    assert isinstance(root, TyperGroup)
    for name in NAMES:
        command = load_command(name)
        command.name, command.rich_help_panel = name, "Games" if name in GAMES else "Tools"
        root.add_command(command)
    return root
