"""`Dealer`: throws the dice, deals the cards and plays the bots. It names no game."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Seat
from tavern_cli.core.reading.words import unknown
from .entries import Move
from .game_log import GameLog
from .record import Record
from .scribe import is_done

Moves = list[tuple[Seat, object]]


class Dealer:
    """Offers moves for a live record, and writes none itself.

    Each throw has chance of its own, which depends on the game, the person and how often they have
    thrown. So a line that is taken back gets the same throw again, whatever is typed in between.
    """

    def __init__(
        self, record: Record, bots: Sequence[str], seed: int | None, waited_on: Seat = ""
    ) -> None:
        self._record, self._bots, self._waited_on = record, bots, waited_on
        self._seed = secrets.token_hex(32) if seed is None else str(seed)
        self.dealt_for = 0
        """The last game for which somebody has typed `deal`."""

    @property
    def deals(self) -> bool:
        return self._record.settings.deals or bool(self._record.reader.context.bots)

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
        return replace(move, action=log.game.complete(move.seat, move.action, rng))

    def hands(self, log: GameLog, seats: Sequence[Seat]) -> Moves:
        rng = Random(f"{self._seed} {self._record.games} {seats}")
        return [] if log.course.is_over else [*log.game.deal(seats, rng)]

    def replies(self, new_clock: Callable[[], Clock]) -> Moves:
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
        for seat in game.to_act():
            if seat in bots:
                hint = log.kind.bot(replace(game.view(seat), bots=frozenset(bots)), new_clock())
                if (action := hint.drawn(self._rng(log, seat, None))) is not None:
                    return [(seat, action)]
                waiting += [f"{seat} does not act: {hint.reason}."] * bool(hint.reason)
            elif seat == self._waited_on and (throw := _secret_throw_due(log, seat)):
                return [(seat, throw)]
        for reason in waiting:
            record.settings.clock.note(reason)
        return []

    def _rng(self, log: GameLog, seat: Seat, kind: type | None) -> Random:
        verb = log.kind.notation.verb_of(kind).word if kind else ""
        return Random(f"{self._seed} {self._record.games} {seat} {verb} {log.times[seat, kind]}")


def _secret_throw_due(log: GameLog, seat: Seat) -> object:
    """The only thing that this seat can do, if that is to throw where nobody watches."""
    first, *others = log.game.legal_actions(seat) or [None]
    is_a_throw = not others and log.game.complete(seat, first, Random(0)) != first
    return first if is_a_throw and log.kind.notation.has_secrets else None
