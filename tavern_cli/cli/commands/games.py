"""Loads a game when it is named, which keeps start-up short."""

from collections.abc import Collection
from functools import cache
from pkgutil import resolve_name
from typing import Annotated

from tavern_cli.cli.input.options import Words, option
from tavern_cli.cli.reports.supplied import AnyReport
from tavern_cli.core.reading.words import normalise
from tavern_cli.games import GAMES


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
