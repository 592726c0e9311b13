"""Runs the search from a position with stones in hand, and feeds it the blocks that it needs."""

from collections.abc import Callable

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.core.native.structs import allocate
from tavern_cli.games.morris.board import EVERYWHERE
from tavern_cli.games.morris.rules import Position, Result, Variant
from .kernels.memory import POINT_COUNT
from .kernels.placing import UNKNOWN, WANTING, YES, Search, begin, go_on
from .layout import BLOCK_SIZE, HOLDS, WINS, Level, levels_up_to
from .passes import Lookups

_STEPS = 20_000  # some milliseconds
_SLOTS = 1 << 16  # 256 MB of unpacked blocks at most
_PLANE_BLOCKS = 1 << 17  # no plane has more

ReadBlock = Callable[[Level, int, int], bytes]
"""By level, plane and place in the plane."""


class PlacingSearch:
    """The search from a position with stones in hand, into the result tables."""

    def __init__(self, variant: Variant, lookups: Lookups, read: ReadBlock, clock: Clock) -> None:
        self._lookups, self._read, self._clock = lookups, read, clock
        self._memory = allocate(Search)
        search = self._search = self._memory[0]
        planes = len(search["first_block"])
        self._slot_of = allocate("u4", planes * _PLANE_BLOCKS)
        self._unpacked = allocate("u1", _SLOTS * BLOCK_SIZE).data
        self._slots_used = 1  # 0 is for a block that is not there
        search["board"], search["first_block"] = lookups.address, np.arange(planes) * _PLANE_BLOCKS
        search["may_decline"], search["most_taken"] = variant.may_decline, variant.most_taken
        search["slot_of"] = self._slot_of.ctypes.data
        search["unpacked"] = np.asarray(self._unpacked).ctypes.data

    def way_to(self, position: Position, result: Result) -> Position | None:
        """The position after a move that gets the mover at least a win, or a draw, if any does."""
        mover, waiting, hand, other_hand = position
        for level in levels_up_to(sum(position.stones_left)):
            self._lookups.rows(level.stones)
        address, attacks = self._memory.ctypes.data, result is Result.WIN
        begin(address, waiting << POINT_COUNT | mover, hand, other_hand, attacks)
        while (answer := go_on(address, _STEPS)) in (UNKNOWN, WANTING):
            self._clock.check()
            if answer == WANTING:
                self._unpack(int(self._search["wanted"]))
        if answer != YES:
            return None
        root = self._search["frames"][0]
        child = int(root["children"][root["left"] - 1])
        stones = child & EVERYWHERE, child >> POINT_COUNT & EVERYWHERE
        return Position(*stones, other_hand, max(hand - 1, 0))

    def _unpack(self, block: int) -> None:
        if self._slots_used == _SLOTS:
            self._slot_of[:], self._slots_used = 0, 1
        plane, number = divmod(block, _PLANE_BLOCKS)
        data = self._read(Level(plane // 2), WINS if plane % 2 else HOLDS, number)
        start = self._slots_used * BLOCK_SIZE
        self._unpacked[start : start + len(data)] = data
        self._slot_of[block] = self._slots_used
        self._slots_used += 1
