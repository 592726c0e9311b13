"""The Hex solver, against plain minimax in the same run, and on seeded open positions.

The count of positions examined is a signature: it changes only when the search does.
"""

import random
import time

from tavern_cli.core.clock import Clock
from tavern_cli.games.hex.board import Board
from tavern_cli.games.hex.rules import Move, Setup, reach
from tavern_cli.games.hex.solver import solve
from tests.benchmarks.measuring import measure, row, tavern
from tests.folders import scratch_folders
from tests.games.hex.test_solver import RULES, minimax


def opened(size, stones, seed):
    board = Board(size, size)
    return reach(
        Setup(board, moves=[*map(Move, random.Random(seed).sample(board.cells(), stones))]), RULES
    )


def timed(work):
    began = time.process_time()
    return work(), time.process_time() - began


def main():
    first, idle = (measure(tavern("hex solve --size 3")) for _ in range(2))
    row("First use, with compiling", f"{first.cpu:.1f}", "", f"{first.megabytes:.0f} MB")
    row("Loading the compiled solver", f"{idle.cpu:.1f}", "", f"{idle.megabytes:.0f} MB")

    # Before this process grows, since a child starts with its parent's peak memory.
    openings = measure(tavern("hex solve --size 7 --all --time-limit 900"))
    examined = openings.printed.split()[-2]
    row(
        "Every 7 × 7 opening",
        f"{openings.cpu - idle.cpu:.1f}",
        examined,
        f"{openings.megabytes:.0f} MB",
    )

    small = opened(4, 1, 0)
    solve(small, RULES, Clock())
    expected, theirs = timed(lambda: minimax(small))
    found, ours = timed(lambda: solve(small, RULES, Clock(), every_move=True))
    assert set(found.moves) == expected
    row(
        "All moves, 15 empty cells",
        f"{ours:.3f}",
        found.positions,
        f"{ours / theirs:.4f} of minimax",
    )

    for size, stones in ((7, 3), (8, 10), (9, 18), (11, 44)):
        positions = [opened(size, stones, seed) for seed in range(10)]
        solved = [timed(lambda at=position: solve(at, RULES, Clock())) for position in positions]
        seconds = [cpu for _, cpu in solved]
        examined = sum(solution.positions for solution, _ in solved)
        title = f"10 positions, {size} × {size}, {size**2 - stones} empty"
        row(title, f"{sum(seconds):.1f}", f"{examined:,}", f"slowest {max(seconds):.1f} s")


if __name__ == "__main__":
    with scratch_folders():
        main()
