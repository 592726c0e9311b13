"""The Hex solver, against plain minimax and against itself with each technique off, in one run.

The count of positions examined is a signature: it changes only when the search does.
"""

import random
import time

from tavern_cli.core.clock import Clock
from tavern_cli.games.hex import prover as provers
from tavern_cli.games.hex.board import Board
from tavern_cli.games.hex.rules import Move, Setup, reach
from tavern_cli.games.hex.solver import solve
from tests.benchmarks.measuring import measure, row, tavern
from tests.folders import scratch_folders
from tests.games.hex.test_techniques import OFF
from tests.games.hex.twins import RULES, minimax
from tools import hex_self_play as self_play

GAMES = range(10_000, 10_020)  # seeds that neither the templates nor the weights came from
BEFORE_THE_END, MOST_POSITIONS = 8, 50_000


def timed(work):
    began = time.process_time()
    return work(), time.process_time() - began


def solve_all(positions, without):
    examined, unsolved = 0, 0
    techniques = provers.Techniques(**{name: OFF[name] for name in without})
    for position in positions:
        prover = provers.Prover(position, Clock(), uses=techniques)
        unsolved += prover.try_to_prove(None, "", MOST_POSITIONS) is None
        examined += prover.nodes
    return examined, unsolved


def main():
    idle = measure(tavern("hex solve --size 3"))
    row("Loading the solver", f"{idle.cpu:.1f}", "", f"{idle.megabytes:.0f} MB")

    # Before this process grows, since a child starts with its parent's peak memory.
    openings = measure(tavern("hex solve --size 7 --all --time-limit 900"))
    cpu, examined = openings.cpu - idle.cpu, openings.printed.split()[-2]
    row("Every 7 × 7 opening", f"{cpu:.1f}", examined, f"{openings.megabytes:.0f} MB")

    board = Board(4, 4)
    small = reach(Setup(board, moves=[Move(random.Random(0).choice(board.cells()))]), RULES)
    solve(small, RULES, Clock())
    expected, theirs = timed(lambda: minimax(small))
    found, ours = timed(lambda: solve(small, RULES, Clock(), every_move=True))
    assert set(found.moves) == expected
    ratio = f"{ours / theirs:.4f} of minimax"
    row("All moves, 15 empty cells", f"{ours:.3f}", found.positions, ratio)

    seconds = []
    games = (self_play.play_game(11, seed) for seed in GAMES)
    positions = [self_play.position_after(11, moves[:-BEFORE_THE_END]) for moves in games]
    for without in [], *([name] for name in OFF), [*OFF]:
        (examined, unsolved), cpu = timed(lambda off=without: solve_all(positions, off))
        seconds.append(cpu)
        title = f"Without {', '.join(without)}" if without else f"{len(GAMES)} games of 11 × 11"
        ratio = f"{cpu / seconds[0]:.1f} times as long, {unsolved} unsolved"
        row(title, f"{cpu:.1f}", f"{examined:,}", ratio)


if __name__ == "__main__":
    with scratch_folders():
        main()
