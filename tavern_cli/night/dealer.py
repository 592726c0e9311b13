"""`Dealer`: throws the dice, deals the cards and plays the bots. It names no game."""

import math
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Seat
from tavern_cli.core.reading.words import unknown
from .entries import Move
from .game_log import GameLog
from .record import Record
from .scribe import is_done

Moves = list[tuple[Seat, object]]
NewClock = Callable[[], Clock]


class Level(NamedTuple):
    """How well a bot plays: how often it `slips` from its hint, and its time in a board game.

    One that ever slips also bets modestly, so that a purse lasts.
    """

    slips: float = 0
    seconds: float = math.inf


LEVELS = {"easy": Level(0.5, 0.02), "fair": Level(0.15, 0.02), "hard": Level()}


class Dealer:
    """Offers moves for a live record, and writes none itself.

    Each throw has chance of its own, which depends on the game, the person and how often they have
    thrown. So a line that is taken back gets the same throw again, whatever is typed in between.
    """

    def __init__(self, record: Record, bots: Sequence[str], seed: int | None) -> None:
        self._record, self._bots = record, bots
        self._seed = secrets.token_hex(32) if seed is None else str(seed)
        self.dealt_for = 0
        """The last game for which somebody has typed `deal`."""
        self.throwers: list[Seat] = []
        """Whose were the moves that chance has had a part in."""
        self.levels: Mapping[Seat, Level] = {}
        self.before_a_search: Callable[[], object] = lambda: None

    @property
    def deals(self) -> bool:
        return self._record.reader.deals

    @property
    def bots(self) -> list[Seat]:
        """Those who were given, or else those whom the record remembers."""
        reader = self._record.reader
        return [*filter(None, map(reader.people.whole, self._bots or reader.context.bots))]

    def check_bots(self) -> None:
        people = self._record.reader.people
        for name in self._bots:
            if not people.whole(name):
                raise unknown(name, "at this table, as a bot must be", people.names)

    def complete(self, move: Move) -> Move:
        if not self.deals or (log := self._record.log) is None:
            return move
        rng = self._rng(log, move.seat, type(move.action))
        action = log.game.complete(move.seat, move.action, rng)
        self.throwers += [move.seat] * (action != move.action)
        return replace(move, action=action)

    def hands(self, log: GameLog, seats: Sequence[Seat]) -> Moves:
        rng = Random(f"{self._seed} {self._record.games} {seats}")
        return [] if log.course.is_over else [*log.game.deal(seats, rng)]

    def replies(self, new_clock: NewClock) -> Moves:
        """What the bots do next; nothing if a person is needed, or the game is over."""
        log, record = self._record.log, self._record
        if log is None or not (len(log) or self.dealt_for == record.games):
            return []
        bots = [seat for seat in log.begin.seats.everyone if seat in self.bots]
        if not bots or is_done(log) or not record.is_in_a_game:
            return []
        if hands := self.hands(log, bots):
            return hands
        game, waiting = log.game, list[str]()
        for seat in filter(bots.__contains__, game.to_act()):
            level, clock = self.levels.get(seat, Level()), new_clock()
            if log.kind.is_for_two:
                self.before_a_search()
                clock = clock.at_most(min(level.seconds, clock.seconds))
            hint = log.kind.bot(replace(game.view(seat), bots=frozenset(bots)), clock)
            if (meant := hint.drawn(rng := self._rng(log, seat, None))) is not None:
                return [(seat, _as_played(meant, level, log, seat, rng) if level.slips else meant)]
            waiting += [f"{seat} does not act: {hint.reason}."] * bool(hint.reason)
        for reason in waiting:
            record.settings.clock.note(reason)
        return []

    def _rng(self, log: GameLog, seat: Seat, kind: type | None) -> Random:
        verb = log.kind.notation.verb_of(kind).word if kind else ""
        return Random(f"{self._seed} {self._record.games} {seat} {verb} {log.times[seat, kind]}")


def _as_played(meant: object, level: Level, log: GameLog, seat: Seat, rng: Random) -> object:
    """A slip is any action of the same kind, or else the first of all, which is a mild one."""
    legal, verb = log.game.legal_actions(seat), log.kind.notation.verb_of(type(meant))
    alike = [action for action in legal if type(action) is type(meant)]
    if rng.random() < level.slips and (alike[1:] or legal[0] not in alike):
        return rng.choice(alike) if alike[1:] else legal[0]
    return alike[0] if verb.is_free and verb.takes_coins else meant
