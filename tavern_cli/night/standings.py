"""How a night stands: each game's result, the totals that they leave, and any illegal line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

from tavern_cli.core.game import Carried, Outcome
from tavern_cli.core.money.ledger import Transfer, added, square
from tavern_cli.core.refusals import Illegal, Refusal
from tavern_cli.core.rules.disputes import Dispute
from .entries import Begin
from .game_log import Course
from .lines import Line


class Halt(NamedTuple):
    """The illegal line at which a record stops, with the open rules that would make it legal.

    `course` is the game as it stood, if there was one.
    """

    refusal: Illegal
    line: Line
    file: str
    begin: Begin | None
    course: Course | None
    disputed: tuple[Dispute, ...] = ()


@dataclass(frozen=True)
class Totals:
    """What the games so far have left, besides each person's coins.

    `carried` is by the game's name, and `paid_out` has the carried coins that squaring up has
    handed out. Each dispute is kept from the first game in which it arose.
    """

    carried: Mapping[str, Carried] = field(default_factory=dict)
    paid_out: Mapping[str, int] = field(default_factory=dict)
    finished: int = 0
    unproved: int = 0
    disputed: Mapping[str, Dispute] = field(default_factory=dict)

    @property
    def carried_coins(self) -> dict[str, int]:
        return reduce(added, (carried.coins for carried in self.carried.values()), dict[str, int]())

    def squared(self, but: str = "") -> "Totals":
        """With the carried coins handed out, but for those in the pot of one kind of game."""
        paid = [each.coins for kind, each in self.carried.items() if kind != but]
        left = {k: c if k == but else replace(c, coins={}) for k, c in self.carried.items()}
        return replace(self, carried=left, paid_out=reduce(added, paid, self.paid_out))

    def with_disputes(self, disputed: Sequence[Dispute], game: int) -> "Totals":
        new = {dispute.name: replace(dispute, game=game) for dispute in disputed}
        return replace(self, disputed={**new, **self.disputed}) if new else self


class GameResult(NamedTuple):
    """One game as it stands, and the totals after it. An illegal one has only its `halt`."""

    begin: Begin
    file: str
    course: Course | None
    totals: Totals
    disputed: tuple[Dispute, ...] = ()
    outcome: Outcome[Any] | None = None
    halt: Halt | None = None


@dataclass(frozen=True)
class NightResult:
    """A night as it stands: the `past` games, the `current` one, and each person's coins.

    `won` counts the finished games, and the coins still carried as if they had been paid. `net`
    adds the debts and payments, so it is what is still owed. Unless it `is_night`, it is one game.
    `needs` says why the headers of a last game will not do yet.
    """

    past: Sequence[GameResult]
    current: GameResult | None
    totals: Totals
    won: Mapping[str, int]
    net: Mapping[str, int]
    is_night: bool
    needs: Refusal | None
    halt: Halt | None = None

    @property
    def games(self) -> list[GameResult]:
        return [*self.past, self.current] if self.current else [*self.past]

    @property
    def finished(self) -> bool:
        return self.current.outcome is not None if self.current else not (self.past or self.needs)

    @property
    def as_told(self) -> "NightResult":
        """The night as people may see it: without the coins of a last game that is still hidden."""
        last = self.current
        if not (last and last.outcome and last.outcome.is_hidden):
            return self
        back = {name: -coins for name, coins in last.outcome.accounts.net.items()}
        return replace(
            self,
            current=last._replace(outcome=None),
            totals=replace(self.totals, finished=self.totals.finished - 1),
            won=added(self.won, back),
            net=added(self.net, back),
        )

    @cached_property
    def transfers(self) -> list[Transfer]:
        """Coins that a lone game carries in are nobody's: its winners take them off the table."""
        net, spare = dict(self.net), sum(self.net.values())
        for name in sorted(net, key=net.__getitem__, reverse=True) if spare else ():
            taken = min(spare, max(net[name], 0))
            net[name], spare = net[name] - taken, spare - taken
        return square(net)


class Halted(Illegal):
    """The refusal of a record's line, with the night as it stood at that line."""

    def __init__(self, halt: Halt, night: NightResult) -> None:
        super().__init__(*halt.refusal.violations, before=halt.course)
        self.halt, self.night = halt, replace(night, halt=halt)
