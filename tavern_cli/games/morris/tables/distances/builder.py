"""Solves one ending with the kernels, on all cores."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tavern_cli.core.clock import Clock
from tavern_cli.core.native.structs import allocate
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.games.morris.board import NEIGHBOURS
from tavern_cli.games.morris.tables.distances.indexing import Material
from tavern_cli.games.morris.tables.distances.kernels import retrograde
from tavern_cli.games.morris.tables.distances.kernels.memory import BLOCK_BITS, LONGEST, NEVER, Work
from tavern_cli.games.morris.tables.distances.symmetry_classes import classes, images, ranks
from tavern_cli.games.morris.tables.distances.table_file import (
    BLOCK,
    DistanceTable,
    pack_block,
    table_parts,
)
from tavern_cli.games.morris.tables.workers import Workers

Entries = NDArray[np.uint16]
TASK = 32 * BLOCK  # entries; small enough for Ctrl-C and the clock to act at once
_SEEDING, _PASSING = 0.4, 0.5  # rough parts of the whole time, for the progress bar


class _Grid:
    """One table in memory."""

    def __init__(self, material: Material) -> None:
        self.material = material
        self.size = len(classes(material.waiting).row_stones) * material.columns
        self.entries: Entries = allocate("u2", self.size, huge_pages=True)
        self.due: Entries = allocate(
            "u2", 2 * (self.size + (1 << BLOCK_BITS) - 1 >> BLOCK_BITS)
        ).reshape(2, -1)

    def describe(self, grid: Any) -> None:
        rows = classes(self.material.waiting)
        grid["movers"], grid["waiting"], grid["columns"] = *self.material, self.material.columns
        grid["entries"], grid["due"] = (
            self.entries.ctypes.data,
            [due.ctypes.data for due in self.due],
        )
        grid["column_stones"] = classes(self.material.movers).sets.ctypes.data
        for name in ("row_stones", "row_symmetries", "row_of"):
            grid[name] = getattr(rows, name).ctypes.data


class Builder:
    """The maker of distance tables, one ending at a time."""

    def __init__(self, may_decline: bool, clock: Clock) -> None:
        self._may_decline, self._clock = may_decline, clock
        self._memory = allocate(Work)
        work = self._memory[0]
        work["may_decline"], work["neighbours"], work["images"] = (
            may_decline,
            NEIGHBOURS,
            images().ravel(),
        )
        work["low_ranks"] = ranks(0, 0)
        work["high_ranks"] = np.concatenate([ranks(12, below) for below in range(13)])

    def solve(
        self,
        material: Material,
        read: Callable[[Material], DistanceTable],
        tell: Callable[[float], None],
    ) -> Iterator[tuple[Material, list[bytes]]]:
        """The files of an ending, with either side to move. `read` gives the smaller tables."""
        # The one that needs the larger table to look things up in goes first, to save memory.
        ways = sorted(material.both_ways, key=lambda way: -(way.after_removal or way).rough_size)
        grids = [_Grid(way) for way in ways]
        with Workers(self._clock) as self._workers:
            for number, grid in enumerate(grids):
                smaller = grid.material.after_removal
                below = self._load(read(smaller)) if smaller else grid
                for done in self._run(retrograde.seed, [grid, grid, below]):
                    tell(_SEEDING * (number + done) / len(grids))
                del below
            while (plies := min(int(grid.due.min()) for grid in grids)) != NEVER:
                if plies >= LONGEST:
                    raise OutOfReach(f"{material} has a win of over {LONGEST:,} plies.", "size")
                for grid, other in zip(grids, reversed(grids), strict=True):
                    if grid.due[plies & 1].min() == plies:
                        for _ in self._run(retrograde.pass_on, [grid, other], plies):
                            tell(_SEEDING + _PASSING * (1 - math.exp(-plies / 25)))
            files = [(grid.material, self._pack(grid)) for grid in grids]
        yield from files

    def _run(
        self, kernel: Callable[..., int], grids: Sequence[_Grid], *more: int
    ) -> Iterator[float]:
        """Run a kernel over the first grid, giving the part done as it goes."""
        for grid, described in zip(grids, self._memory[0]["grids"], strict=False):
            grid.describe(described)
        size, address = grids[0].size, self._memory.ctypes.data
        starts = range(0, size, TASK)
        tasks = self._workers.share(
            lambda start: kernel(address, start, min(start + TASK, size), *more), starts
        )
        return ((done + 1) / len(starts) for done, _ in enumerate(tasks))

    def _load(self, table: DistanceTable) -> _Grid:
        grid = _Grid(table.material)
        for block in range(table.blocks):
            self._clock.check()
            low, high = (np.frombuffer(plane, np.uint8) for plane in table.planes(block))
            entries = grid.entries[block * BLOCK : (block + 1) * BLOCK]
            entries[:] = low
            if len(high):
                entries |= high.astype(np.uint16) << 8
        return grid

    def _pack(self, grid: _Grid) -> list[bytes]:
        list(self._run(retrograde.finish, [grid]))
        tasks = self._workers.share(partial(pack_entries, grid.entries), range(0, grid.size, TASK))
        blocks = [block for task in tasks for block in task]
        rows = classes(grid.material.waiting).row_stones.tolist()
        return table_parts(grid.material, self._may_decline, rows, blocks)


def pack_entries(entries: Entries, start: int) -> list[bytes]:
    blocks = []
    for first in range(start, min(start + TASK, len(entries)), BLOCK):
        block = entries[first : first + BLOCK]
        high = (block >> 8).astype(np.uint8).tobytes() if block.max() > 0xFF else b""
        blocks.append(pack_block(block.astype(np.uint8).tobytes(), high))
    return blocks
