"""The values of endings: read from the tables, which are built and mended as they are needed."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

from tavern_cli.core.clock import Clock
from tavern_cli.games.morris.board import FLYING, STONES
from tavern_cli.games.morris.rules import Position, Variant
from tavern_cli.games.morris.tables.block_file import BlockFile
from tavern_cli.games.morris.tables.results.costs import roughly
from tavern_cli.games.morris.tables.store import TableStore
from tavern_cli.games.morris.tables.workers import Workers, cores
from .indexing import Material, read_entry

# For estimates only; see docs/performance.md for what was measured.
_CORE_SECONDS_AN_ENTRY = 6e-7
_DISK_BYTES_AN_ENTRY = 0.3
T = TypeVar("T")


def cost_of(endings: Sequence[Material]) -> str:
    entries, largest = entries_in(endings), max(entries_in([ending]) for ending in endings)
    seconds = entries * _CORE_SECONDS_AN_ENTRY / cores()
    return roughly(seconds, 3 * largest + 150e6, entries * _DISK_BYTES_AN_ENTRY)


def material_of(position: Position) -> Material:
    return Material(*position.stones_left)


def up_to(stones: int) -> list[Material]:
    """Every ending with that many stones or fewer, the smallest first."""
    return [m for m in Material(STONES, STONES).with_all_below() if sum(m) <= stones]


def entries_in(endings: Iterable[Material]) -> int:
    return sum(way.rough_size for material in endings for way in material.both_ways)


def build_and_keep(endings: Sequence[Material], variant: Variant, clock: Clock) -> list[Material]:
    """See that these endings are whole on the disk, and return those that had to be built."""
    with closing(TableStore(variant.may_decline, clock, thorough=True)) as store:
        return Tablebase(store, clock).build(endings)


class Tablebase:
    """All the distance tables, which it builds as they are needed."""

    def __init__(self, store: TableStore, clock: Clock) -> None:
        self.store, self._clock = store, clock

    def entry(self, position: Position, *, build: bool) -> int | None:
        """The table's entry; None if there is no table, and none is to be built."""
        if not position.is_placed or min(material := material_of(position)) < FLYING:
            return None
        reading = partial(read_entry, mover=position.mover, waiting=position.waiting)
        return self._read(material, reading) if build or self.store.has(material) else None

    def missing(self, endings: Iterable[Material]) -> list[Material]:
        return [ending for ending in endings if not all(map(self.store.get, ending.both_ways))]

    def build(self, endings: Sequence[Material]) -> list[Material]:
        """Build those that are missing, in order, and return them. Each is kept once it is done."""
        if not (whole := entries_in(self.missing(endings))):
            return []
        from .builder import Builder

        built: list[Material] = []

        def tell(part: float) -> None:
            done = (entries_in(built) + part * entries_in(missing[:1])) / whole
            workers.tell(missing[0], min(1, done))

        with Workers(self._clock) as workers:
            builder = Builder(self.store.may_decline, workers)
            while missing := self.missing(endings):
                for way, parts in builder.solve(missing[0], self._read, tell):
                    self.store.put(way, parts)
                built.append(missing[0])
        return built

    def _read(self, material: Material, reading: Callable[[BlockFile], T]) -> T:
        return self.store.read(material, reading, lambda: self.build(material.with_all_below()))
