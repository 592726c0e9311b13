"""`GameLog`: one game's events, to which one can be pushed and from which one can be undone."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy, deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Generic, TypeVar, cast

from tavern_cli.core.clock import Clock, check_deadline
from tavern_cli.core.money.pots import who_gets_what
from tavern_cli.core.refusals import Illegal, Unreadable, illegal
from tavern_cli.core.rules.disputes import Dispute, Gist, attempt, find_disputes
from tavern_cli.night.format.events import Event, EventReader
from tavern_cli.night.format.headers import PLAYERS, Headers
from tavern_cli.night.host import Host
from tavern_cli.night.state import AnyGame, Declared, event_reader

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
        self._settled = self._settled or self.game.result()
        return self._settled

    @cached_property
    def reader(self) -> EventReader:
        return event_reader(self._kind, self.headers)

    def count(self, name: str, verb: str = "") -> int:
        """How often a person has done one thing, or anything."""
        return sum(event.name == name and verb in ("", event.verb) for event in self._events)

    def push(self, event: Event) -> None:
        game = self.game
        _apply(game, event)
        self._events.append(event)
        self._settled = None
        self._games[self.headers.house.variant] = game, len(self._events)

    def undo(self, line: int) -> None:
        """Take back the last line's events. The game is played again when it is next asked for."""
        while self._events and self._events[-1].line == line:
            self._events.pop()
            self._games.clear()
            self._settled = None

    def close(self, line: int) -> None:
        """Let no further event be played."""
        if not self.game.over:
            self.push(Event(line, "", "settled", lambda game, _: setattr(game, "closed", True)))

    def with_headers(self, headers: Headers) -> "GameLog[G]":
        """The same events, yet to be played under other headers."""
        twin = GameLog(self._kind, replace(headers, carried=self.headers.carried))
        twin._events = [*self._events]
        return twin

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

        def judge(variant: Hashable) -> G:
            try:
                return self.under(variant, refused)
            except Unreadable as error:  # a line without a name, which has no one doer here
                raise illegal("turn", error.reason) from None

        house = self.headers.house
        verdict = attempt(judge, house.variant)

        def outcome(game: G) -> Gist:
            settlement = self.settlement if game is verdict and not refused else game.result()
            if settlement is None:
                return Gist("unfinished", "the record is legal and the game is not over")
            if isinstance(settlement, Declared):
                gets = settlement.accounts.gets
                return Gist((settlement.winners, gets), who_gets_what(gets))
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
    check_deadline()
    try:
        game.apply(event)
    except Illegal as refusal:
        raise refusal.at(game, line=event.line) from None
    except Unreadable as error:
        raise error.on_line(event.line) from None
