"""Forward search for a forced result, into whatever tables there are.

It answers only "is the score at least this?". Where it must stop short it counts the position
against whoever needs the proof, so what it proves is certain.
"""

from collections.abc import Callable, Collection
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from tavern_cli.core.clock import Clock
from .rules import Move, Position, Result, Variant, has_lost, legal_moves
from .scores import LEAST, MOST, WIN, before, score_of

if TYPE_CHECKING:
    from .lookahead import KernelSearch

_FOR_EVER = 1 << 20
_BOUNDS = {Result.WIN: (1, MOST), Result.DRAW: (0, 0), Result.LOSS: (LEAST, -1)}


class Search:
    """A forward search, which stops at the positions that the tables hold.

    `probe` gives a distance table's entry, and `look_up` a result that has no distance.

    `drawn` has the positions that occurred twice, each with whether it is an odd ply away.
    """

    def __init__(
        self,
        variant: Variant,
        probe: Callable[[Position], int | None],
        look_up: Callable[[Position], Result | None],
        drawn: Collection[tuple[Position, bool]],
        clock: Clock,
        most_positions: int,
    ) -> None:
        self._variant, self._probe, self.drawn, self._clock = variant, probe, drawn, clock
        self._look_up, self._most = lru_cache(1 << 16)(look_up), most_positions
        # A repetition can only spoil a result that is at least as far from the end.
        entries = [probe(position) for position, _ in drawn]
        self._spoils_from = min((entry or 1 for entry in entries if entry != 0), default=_FOR_EVER)
        counts = (position.stones_left for position, _ in drawn)
        self._spoiled = {frozenset([left, left[::-1]]) for left in counts}
        # It can also only spoil the win of a side that would have won the repeated position.
        self._spoiled_winners = {
            odd_one
            for position, odd in drawn
            for odd_one in (False, True)
            if look_up(position) in (None, Result.WIN if odd == odd_one else Result.LOSS)
        }

    def is_guided(self, root: Position) -> bool:
        """Whether only a repetition keeps the distance tables from answering at once."""
        return bool(self.drawn) and self._probe(root) is not None

    def children(self, position: Position) -> dict[Move, Position]:
        return {move: position.after(move) for move in legal_moves(position, self._variant)}

    def bounds(self, position: Position, odd: bool) -> tuple[int, int]:
        """The least and the greatest score that a position can have, without searching."""
        if has_lost(position):
            return -WIN, -WIN
        if self.drawn and (position, odd) in self.drawn:
            return 0, 0
        if (entry := self._probe(position)) is not None:
            least = most = score_of(entry)
            at_risk = entry > self._spoils_from
        elif result := self._look_up(position):
            least, most = _BOUNDS[result]
            at_risk = (odd if least > 0 else not odd) in self._spoiled_winners
        else:
            return LEAST, MOST
        if at_risk and self.drawn and any(position.stones_left in same for same in self._spoiled):
            return min(least, 0), max(most, 0)
        return least, most

    def move_reaches(
        self, child: Position, odd: bool, goal: int, depth: int, hopeful: bool
    ) -> bool:
        """Whether its score is at least `goal`, taking `hopeful` as the answer beyond `depth`."""
        most, least = map(before, self.bounds(child, not odd))
        if least >= goal or most < goal or depth <= 1:
            return least >= goal or (hopeful and most >= goal)
        return self._kernels.bound(child, not odd, goal, depth, 1 if hopeful else -1) >= goal

    @cached_property
    def _kernels(self) -> "KernelSearch":
        from .lookahead import KernelSearch  # this brings in numpy

        drawn = self.drawn
        return KernelSearch(self._variant, self.bounds, drawn, self._clock, self._most, bool(drawn))
