"""Runs the kernels over the rows of one level, on all cores, with their look-up tables."""

import threading
from collections.abc import Callable
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavern_cli.core.native.structs import BIT_VECTOR, allocate
from tavern_cli.games.morris.board import MILLS_THROUGH, NEIGHBOURS, POINTS, SYMMETRIES
from tavern_cli.games.morris.tables.workers import Workers
from .kernels import moves, plans
from .kernels.locating import list_rows, width_of
from .kernels.memory import NEAR, POINT_COUNT, VARIABLES, Board, Plan, Scratch, Work

Array = NDArray[Any]
_BYTE_BITS = np.arange(256)[:, None] >> np.arange(8) & 1
_VECTORS_A_TASK = 1 << 15  # some tens of milliseconds
_MOST_ROWS_A_TASK = 4096
_SPARE = 8  # the kernels look a few plans ahead, and a drop may read one vector too many


class Lookups:
    """The kernels' tables of the board, and the owner of their memory."""

    def __init__(self) -> None:
        self._memory = allocate(Board, huge_pages=True)
        self.address: int = self._memory.ctypes.data
        self._rows: dict[int, Array] = {}
        board = self._memory[0]
        board["colours"], board["images"], board["squeezed"] = _colours(), _images(), _squeezed()
        board["goes_to"], board["neighbours"] = np.ravel(SYMMETRIES), NEIGHBOURS
        board["partners"] = [mill ^ 1 << point for point in POINTS for mill in MILLS_THROUGH[point]]

    def rows(self, stones: int) -> Array:
        """The sets that name a level's rows. The kernels can locate a level once this is asked."""
        if stones not in self._rows:
            rows = allocate("u4", comb(len(POINTS), stones))
            self._rows[stones] = rows[: list_rows(self.address, stones, rows.ctypes.data)]
        return self._rows[stones]


def slides_from(rows: Array) -> Array:
    each = ((rows >> point & 1) * np.bitwise_count(~rows & NEIGHBOURS[point]) for point in POINTS)
    return np.asarray(sum(each, np.zeros_like(rows)))


def _colours() -> Array:
    bits = np.arange(1 << NEAR)
    truths = [(bits | far << max(v, NEAR)) >> v & 1 for v in range(VARIABLES) for far in (0, 1)]
    return np.packbits(np.concatenate(truths), bitorder="little").view(BIT_VECTOR)


def _images() -> Array:
    by_byte = (1 << np.array(SYMMETRIES).T).reshape(3, 8, len(SYMMETRIES))
    return np.ravel((_BYTE_BITS @ by_byte) << 4 | np.arange(len(SYMMETRIES)))


def _squeezed() -> Array:
    weights = _BYTE_BITS << (_BYTE_BITS.cumsum(axis=1) - _BYTE_BITS)
    return np.ravel(weights @ _BYTE_BITS.T)


class Planes(NamedTuple):
    """Each has a line of bytes for each row."""

    wins: Array
    holds: Array


def new_plane(rows: int, width: int) -> Array:
    vectors = allocate(BIT_VECTOR, rows * width + _SPARE, huge_pages=True)
    return vectors[: rows * width].view(np.uint8).reshape(rows, -1)


def colourings(stones: int, wanted: Callable[[Array, Array], Array]) -> Array:
    """A row's bytes, set where `wanted` holds for the numbers of attackers and defenders."""
    every = np.arange(width_of(stones) << NEAR)
    attackers = np.bitwise_count(every).astype(int)
    truths = wanted(attackers, stones - attackers) & (every >> stones == 0)
    return np.packbits(truths, bitorder="little")


class Passes:
    """The passes of the kernels over one level, with the memory that they share."""

    def __init__(self, stones: int, lookups: Lookups, workers: Workers) -> None:
        self.stones, self.width, self.workers = stones, width_of(stones), workers
        self.rows, self.rows_below = lookups.rows(stones), lookups.rows(stones - 1)
        self._memory, self._threads = allocate(Work), threading.local()
        self._held: dict[str, object] = {}
        self.work = self._memory[0]
        self.work["board"], self.work["stones"] = lookups.address, stones
        self.point(rows=self.rows, rows_below=self.rows_below)

    def point(self, **memory: Array | Planes | None) -> None:
        """Give the kernels these addresses. The memory is held until the name is given again."""
        self._held |= memory
        for name, held in memory.items():
            if isinstance(held, Planes):
                self.work[name] = tuple(plane.ctypes.data for plane in held)
            elif held is not None:
                self.work[name] = held.ctypes.data

    def mask(self, **masks: Array) -> None:
        for name, row in masks.items():
            self.work[name][: self.width] = row.view(BIT_VECTOR)

    def new_plane(self) -> Array:
        return new_plane(len(self.rows), self.width)

    def plan_slides(self) -> None:
        first = np.cumsum([0, *slides_from(self.rows)], dtype=np.uint32)
        self.point(first_slide=first, slides=_new_plans(int(first[-1])))
        self.over_rows(plans.plan_slides)

    def plan_lifts(self) -> None:
        self.point(lifts=_new_plans(len(self.rows) * self.stones))
        self.over_rows(plans.plan_lifts)

    def plan_drops(self) -> None:
        self.point(drops=_new_plans(len(self.rows_below) * (POINT_COUNT + 1 - self.stones)))
        self.landings = new_plane(len(self.rows_below), 4 * width_of(self.stones - 1))
        self.point(landings=self.landings)
        self.over_rows(plans.plan_drops, below=True)

    def after_removal(self, below: Planes) -> Planes:
        self.point(source=below, target=(after := Planes(self.new_plane(), self.new_plane())))
        self.over_rows(moves.remove)
        self.point(source=None, target=None)
        return after

    def land(self) -> None:
        self.over_rows(moves.land, below=True)

    def over_rows(self, task: Callable[..., int], *, below: bool = False, step: int = 1) -> None:
        at_once = min(_VECTORS_A_TASK // self.width, _MOST_ROWS_A_TASK)
        self.run(task, len(self.rows_below if below else self.rows), at_once, step)

    def run(self, task: Callable[..., int], items: int, at_once: int, step: int = 1) -> None:
        def run_from(start: int) -> None:
            if not hasattr(self._threads, "scratch"):
                self._threads.scratch = allocate(Scratch)
            addresses = self._memory.ctypes.data, self._threads.scratch.ctypes.data
            task(*addresses, start, min(start + at_once, items), step)

        list(self.workers.share(run_from, range(0, items, at_once)[::step]))


def _new_plans(count: int) -> Array:
    return allocate(Plan, count + _SPARE, huge_pages=True)
