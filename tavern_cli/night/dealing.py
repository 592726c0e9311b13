"""`Dealer`: throws the dice, deals the cards and plays the bots, in ordinary lines."""

import random
import secrets
from collections.abc import Callable, Sequence

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.refusals import Unreadable
from tavern_cli.night.format.lines import read_line
from tavern_cli.night.game_log import GameLog
from tavern_cli.night.live import LiveRecord
from tavern_cli.night.state import AnyGame


class Dealer:
    """Offers lines for a live record, and writes none itself. It knows no game.

    Each throw has luck of its own, which depends on the game, the person and how often they have
    thrown. So a line that is taken back gets the same throw again, whatever is typed in between.
    """

    def __init__(
        self, record: LiveRecord, bots: Sequence[str], seed: int | None, waited_on: str | None
    ) -> None:
        self._record, self._bots, self._waited_on = record, bots, waited_on
        self._seed = secrets.token_hex(32) if seed is None else str(seed)
        self.dealt_for = 0
        """The last game for which somebody has typed `deal`."""

    @property
    def bots(self) -> list[str]:
        roster = self._record.roster
        return [roster[spelling] for spelling in map(normalise, self._bots) if spelling in roster]

    def check_bots(self) -> None:
        roster = self._record.roster
        for name in self._bots:
            if normalise(name) not in roster:
                raise unknown(name, "at this table, as a bot must be", roster.values())

    def completed(self, typed: str) -> str:
        """The line with whatever chance must decide, or as it is if that is nothing."""
        if (log := self._record.log) is None or log.game.over:
            return typed
        line = read_line(0, typed)
        if (said := log.reader.said(line)) is None:
            return typed
        name, verb, rest = said
        if not log.game.is_left_to_chance(verb, rest):
            return typed
        name = name or log.game.only_one_who(verb)
        whole = log.game.by_chance(name, verb, rest, self._rng(log, name, verb))
        return f"{name} {verb} {whole}{line.written.partition(line.text)[2]}"

    def deal(self) -> list[str]:
        """Everybody's hand, or the dealer's line. From then on, the bots play in this game."""
        if (log := self._record.log) is None:
            assert self._record.needs is not None
            raise Unreadable(f"There is nothing to deal yet. {self._record.needs.reason}", "usage")
        self.check_bots()
        self.dealt_for = self._record.games
        return self._hands(log, log.game.everyone)

    def replies(self, new_clock: Callable[[], Clock]) -> list[str]:
        """What the bots do next; nothing if a person is needed, or the game is over."""
        log = self._record.log
        if log is None or not (len(log) or self.dealt_for == self._record.games):
            return []
        game = log.game
        bots = [name for name in game.everyone if name in self.bots]
        if not bots or game.over or not game.turns():
            return []
        if hands := self._hands(log, bots):
            return hands
        if self._waited_on and (verb := game.throw_due(self._waited_on)):
            return [self.completed(f"{self._waited_on} {verb}")]
        for name in bots:
            rng = self._rng(log, name, "")
            if move := game.bot_hint(name, bots, new_clock()).drawn(rng):
                return [self.completed(f"{name} {move}")]
        return []

    def _hands(self, log: GameLog[AnyGame], names: Sequence[str]) -> list[str]:
        rng = random.Random(f"{self._seed} {self._record.games} {names}")
        return [] if log.game.over else log.game.deal(names, rng)

    def _rng(self, log: GameLog[AnyGame], name: str, verb: str) -> random.Random:
        times = log.count(name, verb)
        return random.Random(f"{self._seed} {self._record.games} {name} {verb} {times}")
