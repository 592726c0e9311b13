"""Time, memory and disk for each Morris ending, against the plain rules in the same run.

Usage: python -m tests.benchmarks.morris_tables [STONES]
"""

import random
import sys
import time
from contextlib import closing

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.games.morris.rules import Variant, legal_moves
from tavern_cli.games.morris.tables.distances.indexing import HIGH, LOW
from tavern_cli.games.morris.tables.distances.tablebase import up_to
from tavern_cli.games.morris.tables.store import TableStore
from tests.benchmarks.measuring import EMPTY_TYPER, best_in_turn, measure, row, tavern
from tests.folders import scratch_folders
from tests.games.morris.test_solver import random_position

BUILD = """
import sys, time
from tavern_cli.core.clock import Clock
from tavern_cli.games.morris.tables.distances.tablebase import Tablebase, Material, TableStore
began = time.perf_counter()
Tablebase(TableStore(True, Clock()), Clock()).build([Material(*map(int, sys.argv[1:]))])
print(time.perf_counter() - began)
"""


def one_plain_pass(material):
    """The seconds that the plain rules take to list the moves of one position."""
    chance = random.Random(0)
    positions = [random_position(chance, *way) for way in material.both_ways for _ in range(1000)]
    began = time.perf_counter()
    for position in positions:
        legal_moves(position, Variant())
    return (time.perf_counter() - began) / len(positions)


def longest_win(table):
    """A block at a time, since a child's peak memory starts at its parent's."""
    longest, (low, high) = 0, table.first_blocks[LOW : HIGH + 1]
    for block in range(high - low):
        planes = (np.frombuffer(table.block(first + block), np.uint8) for first in (low, high))
        plies = next(planes) + 256 * next(planes).astype(int) - 1
        longest = max(longest, (plies * (plies & 1)).max())
    return longest


def main(stones):
    for material in up_to(stones):
        cost = measure([sys.executable, "-c", BUILD, *map(str, material)])
        with closing(TableStore(True, Clock())) as store:
            tables = [store.get(way) for way in material.both_ways]
            entries, seconds = sum(table.lengths[LOW] for table in tables), float(cost.printed)
            row(
                material,
                f"{entries / 1e6:,.1f}",
                f"{seconds:.1f}",
                f"{seconds / entries / one_plain_pass(material):.4f}",
                f"{cost.megabytes:.0f}",
                f"{sum(table.size for table in tables) / 1e6:.2f}",
                max(map(longest_win, tables)),
            )
    solve = tavern("morris solve --white d7,a4,f4,e5,d3,c4 --black g4,d6,f6,c3 --json")
    ours, theirs = best_in_turn(solve, EMPTY_TYPER)
    print(f"A long win from stored tables: {ours.cpu:.2f} s, {ours.cpu / theirs.cpu:.2f} start-ups")


if __name__ == "__main__":
    with scratch_folders():
        main(int(sys.argv[1]) if sys.argv[1:] else 10)
