"""Plays each level of bot against the one below it: python -m tests.benchmarks.levels [SCALE]

Each deal is played from both seats, with the headers of `tavern play`.
"""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise

from tavern_cli import Table
from tavern_cli.night.dealer import LEVELS
from tests.benchmarks.hints_in_play import coins, figure
from tests.benchmarks.measuring import row
from tests.folders import scratch_folders

CONTESTS = {
    "Threes": ("threes; purse: 20", 500),
    "Sigils": ("sigils; dealer: Dee", 150),
    "King's": ("kings-ascent; to: 3; stake: 1", 1000),
    "Queen's": ("queens-ascent; stake: 1", 750),
    "Hex, 7 x 7": ("hex; size: 7; stake: 2", 20),
    "Morris": ("morris; stake: 2", 5),
}


def lead(headers, lower, higher, deal):
    """By how many coins the higher level ends ahead of the lower, halved."""
    leads = []
    for players in "Ann, Bob", "Bob, Ann":
        text = f"game: {headers}; players: {players}".replace("; ", "\n")
        table = Table(
            text, bots=["Ann", "Bob", *["Dee"] * ("Dee" in text)], seed=deal, time_limit=0.2
        )
        table._referee.table.dealer.levels = {"Ann": LEVELS[higher], "Bob": LEVELS[lower]}
        net = table.feed("deal").data["net"]
        leads.append((net["Ann"] - net["Bob"]) / 2)
    return statistics.mean(leads)


def main(scale):
    row("Game", "Games", *(f"{higher} against {lower}" for lower, higher in pairwise(LEVELS)))
    with ProcessPoolExecutor() as pool:
        for title, (headers, deals) in CONTESTS.items():
            seeds = range(max(2, int(deals * scale)))
            leads = ([*pool.map(partial(lead, headers, *pair), seeds)] for pair in pairwise(LEVELS))
            row(title, f"{2 * len(seeds):,}", *(figure(each, coins) for each in leads))


if __name__ == "__main__":
    with scratch_folders():
        main(float(sys.argv[1]) if sys.argv[1:] else 1)
