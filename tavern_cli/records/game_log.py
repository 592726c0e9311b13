"""`GameLog`: one game's events, to which one can be pushed and from which one can be undone."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy, deepcopy
from functools import partial
from typing import Generic, TypeVar, cast

from tavern_cli.core.clock import Clock, keep_time
from tavern_cli.core.refusals import Illegal, Unreadable
from tavern_cli.core.rules.disputes import Dispute, Outcome, attempt, find_disputes
from tavern_cli.records.format.events import Event
from tavern_cli.records.format.headers import PLAYERS, Headers
from tavern_cli.records.format.lines import Line
from tavern_cli.records.host import Host
from tavern_cli.records.state import AnyGame, event_reader

G = TypeVar("G", bound=AnyGame)
T = TypeVar("T")


class GameLog(Generic[G]):
    """The events of one game, and the state that they lead to. A refused event is not kept.

    The same events are also played under each house rule that is open to dispute. Those games
    catch up only when they are asked, so a line costs no more late in a game than early.
    """

    def __init__(self, kind: type[G], headers: Headers) -> None:
        self.headers = headers
        self._kind = kind
        self._settled: object = None
        self._events: list[Event] = []
        self._games: dict[Hashable, tuple[G, int]] = {}  # by variant, with the events played

    def __len__(self) -> int:
        return len(self._events)

    @property
    def game(self) -> G:
        """The game as it stands. Asking for it first judges the headers."""
        return self._under(self.headers.house.variant)

    @property
    def settlement(self) -> object:
        """How the game would be settled if its record ended here; None if it would not be."""
        self._settled = self._settled or self.game.settlement()
        return self._settled

    def read(self, line: Line) -> Event:
        return event_reader(self._kind, self.headers).read(line)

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

    def settle(self, host: Host) -> object:
        """The settlement, for which an abandoned game may have to be solved."""

        def prove(position: Hashable, solve: Callable[[Clock], T]) -> T:
            key = self._kind, self.headers.house.variant, position
            if key not in host.proofs:
                host.proofs[key] = solve(host.clock_for(self._kind))
            return cast(T, host.proofs[key])

        is_solved = self.game.abandoned and host.solves
        return self.game.adjudicated(prove) if is_solved else self.settlement

    def disputes(self, refused: Sequence[Event] = ()) -> tuple[Dispute, ...]:
        """The open rules that would change the verdict, with any events from an illegal one on."""
        judge = partial(self.under, more=refused)
        house = self.headers.house
        verdict = attempt(judge, house.variant)

        def outcome(game: G) -> Outcome:
            settlement = self.settlement if game is verdict and not refused else game.settlement()
            if settlement is None:
                return Outcome("unfinished", "the record is legal and the game is not over")
            return game.outcome(settlement)

        return find_disputes(house, verdict, judge, outcome)

    def under(self, variant: Hashable, more: Sequence[Event] = ()) -> G:
        """The game under other house rules, with more events that are not kept."""
        game = self._under(variant)
        if more:
            game = deepcopy(game, {id(game.history): [*game.history]})  # its steps never change
        for event in more:
            _apply(game, event)
        return game

    def _under(self, variant: Hashable) -> G:
        if not self._kind.rules_steer_play and variant is not self.headers.house.variant:
            game = copy(self.game)
            game.variant = variant
            return game
        if variant not in self._games:
            try:
                self._games[variant] = self._kind(self.headers, variant), 0
            except Illegal as refusal:
                line = refusal.violations[0].line or self.headers.line_of[PLAYERS.name]
                raise refusal.at(None, line=line) from None
        game, played = self._games[variant]
        for event in self._events[played:]:
            _apply(game, event)
            played += 1
            self._games[variant] = game, played
        return game


def _apply(game: AnyGame, event: Event) -> None:
    """Play an event, and give any refusal its line."""
    keep_time()
    try:
        game.apply(event)
    except Illegal as refusal:
        raise refusal.at(game, line=event.line) from None
    except Unreadable as error:
        raise error.on_line(event.line) from None
