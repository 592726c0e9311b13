"""One game in progress, fed one line at a time."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy, deepcopy
from functools import partial
from typing import Any

from tavern_cli.core.clock import Clock, keep_time
from tavern_cli.core.refusals import Illegal, Source, Unreadable, illegal
from tavern_cli.core.rules.disputes import Dispute, Outcome, attempt, find_disputes
from tavern_cli.core.rules.grounds import source_of
from tavern_cli.records.format.events import ABANDONED, Event
from tavern_cli.records.format.headers import PLAYERS, Headers
from tavern_cli.records.format.lines import Line
from tavern_cli.records.host import Host
from tavern_cli.records.state import GameState, event_reader


class GameLog:
    """A game from its headers on. A line that is refused leaves it as it was.

    The same events are also played under each house rule that is open to dispute. Those games
    catch up only when they are asked, so a line costs no more late in a game than early.
    """

    def __init__(self, kind: type[GameState[Any]], headers: Headers) -> None:
        self.headers = headers
        self._kind = kind
        self._settled: Any = None
        self._events: list[Event] = []
        self._games: dict[object, tuple[GameState[Any], int]] = {}  # by variant, with events played

    @property
    def game(self) -> GameState[Any]:
        """The game as it stands."""
        return self._under(self.headers.house.variant)

    @property
    def over(self) -> bool:
        """Whether any further event would come after the end."""
        return self.game.over

    @property
    def settlement(self) -> Any:
        """How the game would be settled if its record ended here; None if it would not be."""
        self._settled = self._settled or self.game.settlement()
        return self._settled

    @property
    def events(self) -> int:
        return len(self._events)

    def begin(self) -> None:
        """Judge the headers, which otherwise waits for the first event."""
        self._under(self.headers.house.variant)

    def read(self, line: Line) -> Event:
        return event_reader(self._kind, self.headers).read(line)

    def feed(self, line: Line) -> None:
        self.push(self.read(line))

    def push(self, event: Event) -> None:
        game = self.game
        _apply(game, event)
        self._events.append(event)
        self._settled = None
        self._games[self.headers.house.variant] = game, len(self._events)

    def undo(self) -> None:
        """Take back the last event. The game is played again up to there when next asked for."""
        self._events.pop()
        self._games.clear()
        self._settled = None

    def settle(self, host: Host) -> Any:
        """The settlement, for which an abandoned game may have to be solved."""

        def prove(position: Hashable, solve: Callable[[Clock], Any]) -> Any:
            key = self._kind, self.headers.house.variant, position
            if key not in host.proofs:
                host.proofs[key] = solve(host.clock_for(self._kind))
            return host.proofs[key]

        return self.game.adjudicated(prove) if self.game.abandoned else self.settlement

    def disputes(self, refused: Sequence[Event] = ()) -> tuple[Dispute, ...]:
        """The open rules that would change the verdict, with any events from an illegal one on."""

        judge = partial(self.under, more=refused)
        house = self.headers.house
        verdict = attempt(judge, house.variant)

        def outcome(game: GameState[Any]) -> Outcome:
            settlement = self.settlement if game is verdict and not refused else game.settlement()
            if settlement is None:
                return Outcome("unfinished", "the record is legal and the game is not over")
            return game.outcome(settlement)

        return find_disputes(house, verdict, judge, outcome)

    def under(self, variant: object, more: Sequence[Event] = ()) -> GameState[Any]:
        """The game under other house rules, with more events that are not kept."""
        game = self._under(variant)
        if more:
            game = deepcopy(game, {id(game.history): [*game.history]})  # its steps never change
        for event in more:
            _apply(game, event)
        return game

    def _under(self, variant: object) -> GameState[Any]:
        if not self._kind.rules_steer_play and variant is not self.headers.house.variant:
            game = copy(self.game)
            game.variant = variant
            return game
        if variant not in self._games:
            try:
                self._games[variant] = self._kind(self.headers, variant), 0
            except Illegal as refusal:
                raise refusal.at(
                    None, line=refusal.violations[0].line or self.headers.line_of[PLAYERS.name]
                ) from None
        game, played = self._games[variant]
        for event in self._events[played:]:
            _apply(game, event)
            played += 1
            self._games[variant] = game, played
        return game


def _apply(game: GameState[Any], event: Event) -> None:
    keep_time()
    try:
        if event.verb != ABANDONED:
            if game.over:
                source = Source.RULING if game.abandoned else source_of(game.end_grounds)
                why = f"{event.name} acts, but the game is already over."
                raise illegal("after-end", why, source)
            steps = len(game.history)
            game.apply(event)
            if len(game.history) == steps:
                game.tell(game.describe(event), minor=True)
        elif game.over or not game.may_be_abandoned:
            raise illegal(
                "after-end", "The game has ended, so it cannot be abandoned.", Source.RULING
            )
        else:
            game.abandoned = True
            game.tell("The table abandons the game.")
    except Illegal as refusal:
        raise refusal.at(game, line=event.line) from None
    except Unreadable as error:
        raise error.on_line(event.line) from None
