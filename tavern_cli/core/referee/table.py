"""One game in progress, fed one line at a time."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.events import Event, EventReader
from tavern_cli.core.reading.records import Line
from tavern_cli.core.referee.disputes import Dispute, Outcome, attempt, find_disputes
from tavern_cli.core.referee.headers import PLAYERS, Headers, header_keys
from tavern_cli.core.referee.refusals import Illegal, OutOfReach, illegal
from tavern_cli.core.referee.replay import Replay

QUICK_SECONDS = 2.0  # odds that nobody asked for are left out if they take longer


class Table:
    """A game from its headers on. A line that is refused leaves it as it was.

    The same events are also played under each house rule that is open to dispute. Those games
    catch up only when they are asked, so a line costs no more late in a game than early.
    """

    def __init__(self, kind: type[Replay[Any]], headers: Headers) -> None:
        self.headers = headers
        self._kind = kind
        self._reader = EventReader(headers.everyone, kind.readers, header_keys(kind.headers))
        self._events: list[Event] = []
        self._games: dict[object, tuple[Replay[Any], int]] = {}  # by variant, with events played

    @property
    def game(self) -> Replay[Any]:
        """The game as it stands. Headers that break a rule are refused here."""
        return self._under(self.headers.house.variant)

    @property
    def over(self) -> bool:
        """Whether any further event would come after the end."""
        return self.game.over

    @property
    def settlement(self) -> Any:
        """How the game would be settled if its record ended here; None if it would not be."""
        return self.game.settlement()

    def read(self, line: Line) -> Event:
        return self._reader.read(line)

    def feed(self, line: Line) -> None:
        self.push(self.read(line))

    def push(self, event: Event) -> None:
        game = self.game
        _apply(game, event)
        self._events.append(event)
        self._games[self.headers.house.variant] = game, len(self._events)

    def undo(self) -> None:
        """Take back the last event. The game is played again up to there when next asked for."""
        self._events.pop()
        self._games.clear()

    def odds(self, clock: Clock) -> object:
        try:
            return self.game.odds(clock.at_most(QUICK_SECONDS))
        except OutOfReach:
            return None

    def disputes(self, refused: Sequence[Event] = ()) -> tuple[Dispute, ...]:
        """The open rules that would change the verdict, with any events from an illegal one on."""

        def judge(variant: object) -> Replay[Any]:
            game = deepcopy(self._under(variant)) if refused else self._under(variant)
            for event in refused:
                _apply(game, event)
            return game

        house = self.headers.house
        return find_disputes(house, attempt(judge, house.variant), judge, _outcome_of)

    def _under(self, variant: object) -> Replay[Any]:
        if variant not in self._games:
            try:
                self._games[variant] = self._kind(self.headers, variant), 0
            except Illegal as refusal:
                raise refusal.at(None, line=self.headers.line_of[PLAYERS.name]) from None
        game, played = self._games[variant]
        for event in self._events[played:]:
            _apply(game, event)
            played += 1
            self._games[variant] = game, played
        return game


def _apply(game: Replay[Any], event: Event) -> None:
    try:
        if game.over:
            raise illegal("after-end", f"{event.name} acts, but the game is already over.")
        game.apply(event)
    except Illegal as refusal:
        raise refusal.at(game, line=event.line) from None


def _outcome_of(game: Replay[Any]) -> Outcome:
    if (settlement := game.settlement()) is None:
        return Outcome("unfinished", "the record is legal and the game is not over")
    return game.outcome(settlement)
