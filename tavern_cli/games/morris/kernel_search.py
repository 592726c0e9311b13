"""Runs the kernels' forward search, and answers what it asks."""

from collections.abc import Callable, Collection

from tavern_cli.core.clock import Clock
from tavern_cli.core.native.structs import allocate
from tavern_cli.core.refusals import OutOfReach
from .board import EVERYWHERE
from .kernels import search
from .rules import Position, Variant
from .scores import LEAST, MOST

_STEPS = 50_000  # a millisecond or two
_AN_ASKING = 3  # counts as so many positions


class KernelSearch:
    """The memory of one search. A position goes with whether it is an odd ply from the root.

    Where `bounds` knows nothing of a position, it must know nothing of any other with those counts
    of stones, unless that is `marked`.
    """

    def __init__(
        self,
        variant: Variant,
        bounds: Callable[[Position, bool], tuple[int, int]],
        marked: Collection[tuple[Position, bool]],
        clock: Clock,
        most_positions: float,
        is_guided: bool = False,
    ) -> None:
        self._bounds, self._clock, self._most, self._asked = bounds, clock, most_positions, 0
        self._memory = allocate(search.Search, huge_pages=True)
        self._search, self._address = self._memory[0], self._memory.ctypes.data
        self._search["may_decline"], self._search["is_guided"] = variant.may_decline, is_guided
        self._search["most_taken"] = variant.most_taken
        for position, odd in marked:
            search.mark(self._address, _packed(position, odd))

    def bound(self, child: Position, odd: bool, goal: int, depth: int, lean: int) -> int:
        """On the score of the move to a position. It is on the same side of the goal as that."""
        search.begin(self._address, _packed(child, odd), goal, depth, lean)
        while (score := search.go_on(self._address, _STEPS)) >= search.GOING_ON:
            self._check()
            if score == search.ASKING:
                wanted, self._asked = int(self._search["wanted"]), self._asked + 1
                stones = wanted & EVERYWHERE, wanted >> 24 & EVERYWHERE
                position = Position(*stones, wanted >> 48 & 15, wanted >> 52 & 15)
                bounds = self._bounds(position, bool(wanted >> 56))
                search.tell(self._address, *bounds, bounds == (LEAST, MOST))
        self._check()
        return score

    def _check(self) -> None:
        self._clock.check()
        if self._search["spent"] + _AN_ASKING * self._asked > self._most:
            raise OutOfReach(f"No proof among {self._most:,} positions.", "size")


def _packed(position: Position, odd: bool) -> int:
    mover, waiting, hand, other_hand = position
    return mover | waiting << 24 | hand << 48 | other_hand << 52 | odd << 56
