"""Finds the command that somebody means, or else says where they should look."""

from collections.abc import Collection

from typer.core import TyperGroup

from tavern_cli.cli.commands.games import whole_game_name
from tavern_cli.cli.commands.tree import NAMES, load_command
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.words import normalise, one_of
from tavern_cli.core.refusals import Unreadable
from tavern_cli.games import GAMES

VERSION_WORDS = ("--version", "-v", "version")
_TAKE_A_GAME = ("rules", "play")


def in_order(words: list[str]) -> list[str]:
    """With the first two words exchanged, if they are `threes rules` or `settle threes`."""
    if len(words) < 2:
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
            why = (
                f"{quoted(word)} comes after {listed(elsewhere, 'or')}, as in "
                f"`tavern {elsewhere[0]} {meant}`."
            )
        elif meant in NAMES:
            why = f"{quoted(word)} is a command of its own: `tavern {meant}`."
        raise Unreadable(f"{why} For help, run `{path} --help`.", unknown.code) from None


def _usual_word(word: str) -> str:
    return "validate" if word == "check" else word


def _verbs(name: str) -> Collection[str]:
    command = load_command(name)
    return command.commands if isinstance(command, TyperGroup) else ()
