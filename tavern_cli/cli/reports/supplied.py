"""`GameReports`: what a game hands to `replay` and `table`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page

if TYPE_CHECKING:  # a question with no record does not wait for their readers to load
    from tavern_cli.night.state import AnyGame

G = TypeVar("G", bound="AnyGame")


class GameReports:
    """A game's state class, and its two reports: for a finished game, and for one in progress.

    `finished` gets the state and its settlement, and its page shows each person's money.
    `unfinished` gets the state and its odds, if any. Its summary is a clause that says whose
    turn it is, and what acting costs.

    `ask_unseen` gets the state and a line typed at a terminal. If it has secrets to ask for, it
    returns what to tell the person, and the line to write instead, if any. `draw` draws a board.
    """

    def __init__(
        self,
        state: type[G],
        finished: Callable[[G, Any], Answer],
        unfinished: Callable[[G, Any], Answer],
        ask_unseen: Callable[[G, str], tuple[Answer, str] | None] | None = None,
        draw: Callable[[Page, G], None] | None = None,
    ) -> None:
        self.state: type[AnyGame] = state
        self.book = state.book
        self.draw: Callable[[Page, Any], None] | None = draw
        self.ask_unseen: Callable[[Any, str], tuple[Answer, str] | None] | None = ask_unseen
        self.finished: Callable[[Any, object], Answer] = finished
        self.unfinished: Callable[[Any, object], Answer] = unfinished


ReportsOf = Callable[[str], GameReports]
"""Finds a game's reports by its name."""
