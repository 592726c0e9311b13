"""Writes the opening book for each removal rule, from the result tables of the whole game.

Usage: python -m tools.morris_book

It works back from the last placement, a ply at a time. A layer is all positions of one ply, by
the stones on the board, and placing a stone is the landing of a flight.
"""

from collections.abc import Iterator
from contextlib import closing

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.core.folders import write_atomically
from tavern_cli.games.morris.board import FLYING, STONES
from tavern_cli.games.morris.rules import Variant
from tavern_cli.games.morris.tables.block_file import file_parts, packed
from tavern_cli.games.morris.tables.results import book
from tavern_cli.games.morris.tables.results.builder import unpadded
from tavern_cli.games.morris.tables.results.kernels.locating import width_of
from tavern_cli.games.morris.tables.results.kernels.memory import ANY, CLOSING, QUIET
from tavern_cli.games.morris.tables.results.passes import (
    Array,
    Passes,
    Planes,
    colourings,
    new_plane,
)
from tavern_cli.games.morris.tables.results.tables import ResultTables
from tavern_cli.games.morris.tables.store import TableStore
from tavern_cli.games.morris.tables.workers import Workers

Layer = dict[int, Planes]
_EFFORT = 19


def layers(
    tables: ResultTables, variant: Variant, each: int, workers: Workers
) -> Iterator[tuple[int, Layer]]:
    """Each ply's layer, the last first, in a game of so many stones each. It lasts for one turn."""
    layer = {stones: tables.planes(stones) for stones in range(2 * each + 1)}
    for ply in reversed(range(2 * each)):
        later, layer = layer, {}
        for stones in range(ply, -1, -1):
            passes = Passes(stones + 1, tables.lookups, workers)
            layer[stones] = _place(passes, later.pop(stones + 1), later[stones], variant)
            _keep_possible(layer[stones], stones, each, *book.hands_at(ply, each))
        yield ply, layer


def _place(passes: Passes, placed: Planes, after_taking: Planes, variant: Variant) -> Planes:
    passes.plan_lifts()
    passes.plan_drops()
    milled = passes.after_removal(after_taking)
    # With no enemy stone on the board, a mill takes nothing.
    last, top = divmod((1 << passes.stones) - 1, 8)
    milled.holds[:, last] &= placed.holds[:, last] | ~np.uint8(1 << top)
    milled.wins[:, 0] &= placed.wins[:, 0] | ~np.uint8(1)

    rows, width = len(passes.rows_below), width_of(passes.stones - 1)
    planes = Planes(new_plane(rows, width), new_plane(rows, width))
    for kind, source in ((CLOSING, milled), (ANY if variant.may_decline else QUIET, placed)):
        passes.work["kind"] = kind
        passes.point(source=source)
        passes.land()
        defenders, attackers, _, _ = np.hsplit(passes.landings, 4)
        planes.wins[:] |= attackers
        planes.holds[:] |= defenders
    return planes


def _keep_possible(planes: Planes, stones: int, each: int, hand: int, other_hand: int) -> None:
    """A mover who is down to two stones has lost. Whoever has too many is cleared, to save room."""

    def can_play(movers: Array, others: Array) -> Array:
        return (movers + hand >= FLYING) & (movers + hand <= each) & (others + other_hand <= each)

    planes.wins[:] &= colourings(stones, can_play)
    planes.holds[:] &= colourings(
        stones, lambda attackers, defenders: can_play(defenders, attackers)
    )


def write_book(variant: Variant) -> None:
    clock, plies = Clock(), range(book.LAST_PLY + 1)
    planes: list[memoryview] = []
    with closing(TableStore(variant.may_decline, clock)) as store, Workers(clock) as workers:
        tables = ResultTables(store, variant, clock)
        tables.build(2 * STONES)
        lookups = tables.lookups
        for ply, layer in layers(tables, variant, STONES, workers):
            print(f"Under removal={variant.removal}, ply {ply} is solved.", flush=True)
            for stones in layer if ply in plies else ():
                planes[:0] = unpadded(lookups.rows(stones), stones, layer[stones])[1:]
    names = [unpadded(lookups.rows(stones), stones, ())[0] for stones in plies]
    sections = [packed(data, book.BLOCK_SIZE, effort=_EFFORT) for data in names + planes]
    parts = file_parts(book.identity_of(variant), book.BLOCK_SIZE, sections)
    write_atomically(book.path_of(variant), parts)


if __name__ == "__main__":
    for may_decline in True, False:
        write_book(Variant(may_decline))
