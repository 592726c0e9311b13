"""What a game's `cli` module hands to the rest of the program."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import typer

from tavern_cli.core.referee.replay import Replay
from tavern_cli.core.referee.rulebook import Rulebook
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.options import example


@dataclass(frozen=True)
class GameCommands:
    """A game's verbs, with its part in `replay`.

    `report_finished` takes the `Replay` and its settlement; `report_unfinished`, it and its odds.
    """

    app: typer.Typer
    replay: type[Replay[Any]]
    report_finished: Callable[[Any, Any], Answer]
    report_unfinished: Callable[[Any, Any], Answer]

    @property
    def book(self) -> Rulebook[Any]:
        return self.replay.book


def game_app(book: Rulebook[Any], about: str, first_example: str) -> typer.Typer:
    return typer.Typer(
        help=f"{book.title}: {about}\n\nFor its rules, run `tavern rules {book.name}`.",
        epilog=example(first_example),
        add_completion=False,
    )
