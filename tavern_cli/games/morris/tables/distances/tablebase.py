"""The values of endings: read from the tables, which are built and mended as they are needed."""

import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial

from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import duration, size_in_bytes
from tavern_cli.games.morris.board import FLYING, STONES
from tavern_cli.games.morris.rules import Position, Variant
from tavern_cli.games.morris.tables.block_file import BlockFile, Damaged
from tavern_cli.games.morris.tables.store import TableStore
from tavern_cli.games.morris.tables.workers import cores
from .indexing import Material, read_entry

# For estimates only; see docs/performance.md for what was measured.
_CORE_SECONDS_AN_ENTRY = 6e-7
_DISK_BYTES_AN_ENTRY = 0.3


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
        while True:
            if table := self.store.get(material):
                try:
                    return read_entry(table, position.mover, position.waiting)
                except Damaged:
                    self.store.discard(material)
            if not build and material not in self.store.damaged:
                return None
            self.build(material.with_all_below())

    def missing(self, endings: Iterable[Material]) -> list[Material]:
        return [material for material in endings if not self.store.has_both_ways(material)]

    def cost(self, endings: Sequence[Material]) -> str:
        """What it takes to build these endings, roughly."""
        entries = entries_in(endings)
        seconds = entries * _CORE_SECONDS_AN_ENTRY / cores()
        memory = 3 * max(entries_in([material]) for material in endings) + 150e6
        disk = entries * _DISK_BYTES_AN_ENTRY
        return (
            f"about {duration(seconds)}, {size_in_bytes(memory)} of memory "
            f"and {size_in_bytes(disk)} of disk"
        )

    def build(self, endings: Iterable[Material]) -> list[Material]:
        """Build those that are missing, in order, and return them. Each is kept once it is done."""
        endings = list(endings)
        if not (missing := self.missing(endings)):
            return []
        from .builder import Builder

        builder = Builder(self.store.may_decline, self._clock)
        began, whole = time.monotonic(), entries_in(missing)
        built: list[Material] = []

        def tell(material: Material, part: float) -> None:
            done = min(1, (entries_in(built) + part * entries_in([material])) / whole)
            left = (time.monotonic() - began) * (1 / max(done, 1e-9) - 1)
            self._clock.tell(f"Solving {material}: about {duration(left)} left", done)

        while missing := self.missing(endings):
            for way, parts in builder.solve(missing[0], self._read, partial(tell, missing[0])):
                self.store.put(way, parts)
            built.append(missing[0])
        return built

    def _read(self, material: Material) -> BlockFile:
        """A smaller table, checked from end to end, since all of it is about to be trusted."""
        while True:
            if table := self.store.get(material):
                try:
                    table.verify()
                    return table
                except Damaged:
                    self.store.discard(material)
            self.build(material.with_all_below())
