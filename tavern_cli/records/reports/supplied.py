"""What a game hands to `replay` and `table`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tavern_cli.core.rules.rulebook import Rulebook
from tavern_cli.terminal.output.answers import Answer

if TYPE_CHECKING:  # a question with no record does not wait for their readers to load
    from tavern_cli.records.state import GameState


@dataclass(frozen=True)
class GameReports:
    """`report_finished` takes the `GameState` and its settlement, and the other, it and its odds.

    A finished game's page shows each person's money. An unfinished one's summary is a clause that
    says whose turn it is, and what acting costs.
    """

    state: "type[GameState[Any]]"
    report_finished: Callable[[Any, Any], Answer]
    report_unfinished: Callable[[Any, Any], Answer]

    @property
    def book(self) -> Rulebook[Any]:
        return self.state.book
