"""The commands and games, each loaded only when it is named, and which one somebody means."""

import threading
from collections.abc import Collection
from functools import cache, lru_cache
from pkgutil import resolve_name
from typing import Annotated

import typer
from typer.core import TyperCommand, TyperGroup

from tavern_cli.cli.input.verbs import App, Words, option
from tavern_cli.cli.reports.supplied import AnyReport
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.words import normalise, one_of
from tavern_cli.core.refusals import Unreadable
from tavern_cli.games import GAMES
from . import TOOLS

Command = TyperCommand | TyperGroup
NAMES = (*GAMES, *TOOLS)
VERSION_WORDS = ("--version", "-v", "version")
_VERSION = typer.Option("--version", "-V", help="Show the version.")
_TAKE_A_GAME = ("rules", "play")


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
    def tavern(version: Annotated[bool, _VERSION] = False) -> None:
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


def in_order(words: list[str]) -> list[str]:
    """With the first two words exchanged, if they are `threes rules` or `settle threes`."""
    if len(words) < 2 or (words[0] in NAMES and words[1] in _verbs(words[0])):
        return words
    first, second = (normalise(whole_game_name(word, NAMES)) for word in words[:2])
    if first in NAMES:
        is_reversed = first in GAMES and second in _TAKE_A_GAME
    else:
        is_reversed = second in NAMES and _usual_word(first) in _verbs(second)
    return [words[1], words[0], *words[2:]] if is_reversed else words


def name_meant(word: str, names: Collection[str], path: str) -> str:
    """Which of `names`, the commands that may follow `path`, a word stands for."""
    if word in names:
        return word
    if (meant := _usual_word(normalise(whole_game_name(word, names)))) in names:
        return meant
    elsewhere = [name for name in NAMES if meant in _verbs(name)]
    try:
        return one_of(word, names, f"a command of `{path}`")
    except Unreadable as unknown:
        why = unknown.reason
        if elsewhere and path == "tavern":
            example = f"`tavern {elsewhere[0]} {meant}`"
            why = f"{quoted(word)} comes after {listed(elsewhere, 'or')}, as in {example}."
        elif meant in NAMES:
            why = f"{quoted(word)} is a command of its own: `tavern {meant}`."
        raise Unreadable(f"{why} For help, run `{path} --help`.", unknown.code) from None


def _usual_word(word: str) -> str:
    return "validate" if word == "check" else word


def _verbs(name: str) -> Collection[str]:
    command = load_command(name)
    return command.commands if isinstance(command, TyperGroup) else ()


@cache
def load_game(name: str) -> AnyReport:
    report: AnyReport = resolve_name(f"tavern_cli.games.{GAMES[name].report}")()
    return report


def whole_game_name(word: str, names: Collection[str]) -> str:
    """The game that a word names, or is the start of and of no other name; or else the word."""
    start = normalise(word).replace("'", "")
    called = [name for name, game in GAMES.items() if start in game.other_names]
    match [name for name in names if name.startswith(start) or name in called]:
        case [name] if name in GAMES:
            return name
    return word


def _all_choices() -> list[str]:
    return [choice for name in GAMES for choice in load_game(name).kind.book.choices]


AnyRule = Annotated[Words, option("--rule NAME=VALUE", "Set a house rule.", tab=_all_choices)]
"""`--rule` for a command that may meet any game."""
