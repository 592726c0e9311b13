"""The Morris result tables: each level's cost, the whole build, and verdicts from a cold disk.

Usage: python -m tests.benchmarks.morris_results [STONES]
"""

import os
import random
import statistics
import sys

from tavern_cli.games.morris.play import Game, Setup
from tavern_cli.games.morris.rules import Result, Variant
from tavern_cli.games.morris.tables.results.book import LAST_PLY, Book
from tavern_cli.games.morris.tables.store import table_files
from tests.benchmarks.measuring import EMPTY_TYPER, best_in_turn, measure, row, tavern
from tests.folders import scratch_folders


def build(stones, flag="--results"):
    return measure(tavern(f"cache build morris {flag} --stones {stones}"))


def stored_megabytes():
    return sum(path.stat().st_size for path in table_files()) / 1e6


def forget_the_tables():
    """Drop them from the system's page cache."""
    for path in table_files():
        with path.open("rb") as file:
            os.fsync(file.fileno())
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def drawn_opening(chance, plies):
    """Draws are the slowest to prove, so both sides keep the draw as far as the book goes."""
    game, book = Game(Setup(), Variant()), Book(Variant())
    for ply in range(plies):
        moves = game.legal_moves()
        if ply < LAST_PLY:
            moves = [
                move for move in moves if book.result(game.position.after(move)) is Result.DRAW
            ]
        game.play(chance.choice(moves))
    return " ".join(map(str, game.played))


def against_empty_typer(what, command):
    ours, theirs = best_in_turn(tavern(f"{command} --json"), EMPTY_TYPER)
    print(f"{what}: {ours.cpu:.2f} s, {ours.cpu / theirs.cpu:.2f} start-ups")


def main(stones):
    against_empty_typer("From the book", "morris settle d2 d6")
    with_distances = build(10, "").clock
    print(f"To 10 stones, results / distances: {build(10).clock / with_distances:.2f}")
    measure(tavern("cache clear"))

    for level in range(6, stones + 1):
        cost = build(level)
        row(level, f"{cost.clock:.1f}", f"{cost.megabytes:.0f}", f"{stored_megabytes():.0f}")
    measure(tavern("cache clear"))
    whole = build(stones)
    row("All", f"{whole.clock:.0f}", f"{whole.megabytes:.0f}", f"{stored_megabytes():.0f}")
    if stones < 18:
        return
    chance = random.Random(0)
    against_empty_typer("All placed", f"morris settle {drawn_opening(chance, 18)}")
    for question, plies in (("settle", 8), ("settle", 9), ("settle", 14), ("review", 30)):
        costs = []
        for _ in range(10):
            forget_the_tables()
            costs.append(
                measure(tavern(f"morris {question} {drawn_opening(chance, plies)} --json"))
            )
        seconds = [cost.clock for cost in costs]
        memory = max(cost.megabytes for cost in costs)
        row(
            question,
            plies,
            f"{statistics.median(seconds):.1f}",
            f"{max(seconds):.1f}",
            f"{memory:.0f}",
        )


if __name__ == "__main__":
    with scratch_folders():
        main(int(sys.argv[1]) if sys.argv[1:] else 18)
