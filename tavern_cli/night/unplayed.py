"""`Unplayed`: a game that has no play, because it has only a result or still lacks a header."""

from collections.abc import Hashable
from functools import cache
from typing import Any, NoReturn

from tavern_cli.core.clock import Clock
from tavern_cli.night.hints import NOTHING, Hint
from tavern_cli.night.state import AnyGame, GameState, Turn


class Unplayed(GameState[Hashable, None, None]):
    """It seats any number of players, waits for nobody, and ends only by a `result:` line."""

    rules_steer_play = False

    def turns(self) -> list[Turn]:
        return []

    def hint(self, name: str, clock: Clock) -> Hint:
        return NOTHING

    def settlement(self) -> None:
        return None

    def _never(self, _: Any) -> NoReturn:
        raise AssertionError("a game without play is settled only by its result")

    won_by = winners = accounts = outcome = _never  # type: ignore[assignment]


@cache
def unplayed(kind: type[AnyGame]) -> type[AnyGame]:
    """The same with a game's book, headers and verbs."""
    return type(
        "Unplayed", (Unplayed,), {"book": kind.book, "headers": kind.headers, "verbs": kind.verbs}
    )
