"""Solves one ending with the kernels, on all cores."""

import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavern_cli.core.clock import check_deadline
from tavern_cli.core.native.structs import allocate
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.games.morris.board import NEIGHBOURS, POINTS, SYMMETRIES
from tavern_cli.games.morris.tables.block_file import BlockFile, file_parts, packed
from tavern_cli.games.morris.tables.workers import Workers
from .indexing import BLOCK, HIGH, LOW, Material
from .kernels import retrograde
from .kernels.memory import BLOCK_BITS, HALF, LONGEST, NEVER, Work

Entries = NDArray[np.uint16]
TASK = 32 * BLOCK  # entries; small enough for Ctrl-C and the clock to act at once
_SEEDING, _PASSING = 0.4, 0.5  # rough parts of the whole time, for the progress bar
Sets = NDArray[np.uint32]
_HALF_BITS = np.arange(HALF)[:, None] >> np.arange(12) & 1


class _Grid:
    """One table in memory."""

    def __init__(self, material: Material) -> None:
        self.material = material
        self.size = len(classes(material.waiting).row_stones) * material.columns
        self.entries: Entries = allocate("u2", self.size, huge_pages=True)
        blocks = self.size + (1 << BLOCK_BITS) - 1 >> BLOCK_BITS
        self.due: Entries = allocate("u2", 2 * blocks).reshape(2, -1)

    def describe(self, grid: Any) -> None:
        rows = classes(self.material.waiting)
        grid["movers"], grid["waiting"], grid["columns"] = *self.material, self.material.columns
        grid["entries"] = self.entries.ctypes.data
        grid["due"] = [due.ctypes.data for due in self.due]
        grid["column_stones"] = classes(self.material.movers).sets.ctypes.data
        for name in ("row_stones", "row_symmetries", "row_of"):
            grid[name] = getattr(rows, name).ctypes.data


class Builder:
    """The maker of distance tables, one ending at a time."""

    def __init__(self, may_decline: bool, workers: Workers) -> None:
        self._may_decline, self._workers = may_decline, workers
        self._memory = allocate(Work)
        work = self._memory[0]
        work["may_decline"], work["neighbours"] = may_decline, NEIGHBOURS
        work["images"] = images().ravel()
        work["low_ranks"] = ranks(0, 0)
        work["high_ranks"] = np.concatenate([ranks(12, below) for below in range(13)])

    def solve(
        self, material: Material, read: Callable[..., _Grid], tell: Callable[[float], None]
    ) -> list[tuple[Material, list[bytes]]]:
        """The files of an ending, with either side to move. `read` reads a smaller table."""
        # The one that needs the larger table to look things up in goes first, to save memory.
        ways = sorted(material.both_ways, key=lambda way: -(way.after_removal or way).rough_size)
        grids = [_Grid(way) for way in ways]
        for number, grid in enumerate(grids):
            smaller = grid.material.after_removal
            below = read(smaller, partial(_load, smaller)) if smaller else grid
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
        return [(grid.material, self._pack(grid)) for grid in grids]

    def _run(self, kernel: Callable[..., int], grids: list[_Grid], *more: int) -> Iterator[float]:
        """Run a kernel over the first grid, giving the part done as it goes."""
        for grid, described in zip(grids, self._memory[0]["grids"], strict=False):
            grid.describe(described)
        size, address = grids[0].size, self._memory.ctypes.data
        starts = range(0, size, TASK)
        ran = self._workers.share(lambda i: kernel(address, i, min(i + TASK, size), *more), starts)
        return ((done + 1) / len(starts) for done, _ in enumerate(ran))

    def _pack(self, grid: _Grid) -> list[bytes]:
        list(self._run(retrograde.finish, [grid]))
        return table_parts(grid.material, self._may_decline, grid.entries, self._workers.share)


def _load(material: Material, file: BlockFile) -> _Grid:
    grid = _Grid(material)
    for number, start in enumerate(range(0, grid.size, BLOCK)):
        check_deadline()
        for section, plane in zip((LOW, HIGH), _planes(grid.entries), strict=True):
            block = file.block(file.first_blocks[section] + number)
            plane[start : start + BLOCK] = np.frombuffer(block, np.uint8)
    return grid


def _planes(entries: Entries) -> NDArray[np.uint8]:
    """The low bytes and the high ones, without a copy."""
    return entries.view(np.uint8).reshape(-1, 2).T


def table_parts(
    material: Material, may_decline: bool, entries: Entries, share: Callable[..., Any] = map
) -> list[bytes]:
    names = classes(material.waiting).row_stones.view(np.uint8)
    sections = [packed(data, BLOCK, share) for data in (names, *_planes(entries))]
    return file_parts(material.identity(may_decline), BLOCK, sections)


class Classes(NamedTuple):
    """All sets of one size, in numeric order, and their classes under the symmetries."""

    sets: Sets
    row_stones: Sets
    row_symmetries: Sets
    row_of: NDArray[np.int64]


@cache
def classes(stones: int) -> Classes:
    sets = _sets(stones)
    turned = [low[sets & HALF - 1] | high[sets >> 12] for low, high in images()]
    least = np.minimum.reduce(turned)
    leading_there = np.zeros(len(sets), np.uint32)
    for symmetry, image in enumerate(turned):
        leading_there[image == least] |= 1 << symmetry
    rows = sets[least == sets]
    row_of = np.searchsorted(rows, least) << 16 | leading_there
    return Classes(sets, rows, leading_there[least == sets], row_of)


def _sets(stones: int) -> Sets:
    if stones == 0:
        return np.zeros(1, np.uint32)
    fewer = _sets(stones - 1)
    return np.concatenate([fewer[: comb(top, stones - 1)] | 1 << top for top in POINTS])


@cache
def images() -> Sets:
    """By symmetry, half of the board and the stones on that half: where they go."""
    goes_to = 1 << np.array(SYMMETRIES).reshape(len(SYMMETRIES), 2, 12)
    return np.asarray(goes_to @ _HALF_BITS.T, np.uint32)


def ranks(first_point: int, stones_below: int) -> Sets:
    """What the stones on one half of the board add to a set's rank."""
    choose = np.array([[comb(point, k) for k in range(26)] for point in POINTS])
    number = stones_below + _HALF_BITS.cumsum(axis=1)
    by_stone = choose[first_point + np.arange(12), number] * _HALF_BITS
    return np.asarray(by_stone.sum(axis=1), np.uint32)
