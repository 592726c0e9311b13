"""Plays the hints against simple rivals: python -m tests.benchmarks.hints_in_play [SCALE]

Ann follows her hints, and each deal is played from every seat. A margin is two standard errors.
"""

import random
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.benchmarks import rivals
from tests.benchmarks.measuring import row
from tests.folders import scratch_folders
from tests.playing import Match


def won(answer):
    winners = answer.get("winners") or []
    return ("Ann" in winners) / len(winners) if winners else 0.5


def coins(answer):
    return answer["net"]["Ann"]


def crew_won(answer):
    return (coins(answer) + 1) / 2


CREW = "game: captain; dealer: Dee; stake: 1"
QUEENS, SIGILS = "game: queens-ascent", "game: sigils; dealer: Dee"
THREES, ENDS = "game: threes; purse: 20", rivals.keeps_the_ends
CONTESTS = [
    ("Queen's, 2 seats", "spends middling cards first", QUEENS, 2, ENDS, won, 750),
    ("Queen's, 4 seats", "the same", f"{QUEENS}; challenge: free", 4, ENDS, won, 150),
    ("King's, to 5", "shows an end", "game: kings-ascent; to: 5", 2, ENDS, won, 200),
    (
        "Threes, in coins",
        "always calls",
        THREES,
        2,
        rivals.always_calls,
        coins,
        200,
    ),
    ("The same", "bets the pot when ahead", THREES, 2, rivals.bets_when_ahead, coins, 200),
    ("The same, 3 seats", "the same", THREES, 3, rivals.bets_when_ahead, coins, 100),
    ("Sigils, in coins", "peeks until sure", SIGILS, 2, rivals.looks_until(1, "peeks"), coins, 30),
    ("The same", "peeks until two are left", SIGILS, 2, rivals.looks_until(2, "peeks"), coins, 30),
    ("The same", "only reveals", SIGILS, 2, rivals.looks_until(1, "reveals"), coins, 30),
    ("Captain, crew of 4", "none: all follow hints", CREW, 4, None, crew_won, 75),
    ("The same", "three discard their lowest", CREW, 4, rivals.throws_lowest, crew_won, 75),
    ("Hex, 11 x 11", "tree search, 20,000 playouts", "game: hex", 2, rivals.tree_search, won, 10),
    (
        "Morris, no tables",
        "four plies of alpha-beta",
        "game: morris",
        2,
        rivals.alpha_beta,
        won,
        10,
    ),
]


def result(contest, deal):
    _, _, headers, seats, rule, score, _ = CONTESTS[contest]
    names, scores = ["Ann", "Bob", "Cat", "Dov"][:seats], []
    for first in range(seats):
        players = ", ".join(names[first:] + names[:first])
        seconds = 0.2 if rule in (rivals.tree_search, rivals.alpha_beta) else None
        match = Match(f"{headers}; players: {players}", random.Random(deal), seconds)
        scores.append(score(match.play(dict.fromkeys(names[1:] if rule else (), rule))))
    return statistics.mean(scores)


def figure(results, score):
    mean, margin = statistics.mean(results), 2 * statistics.stdev(results) / len(results) ** 0.5
    return f"{mean:+.2f} ± {margin:.2f}" if score is coins else f"{mean:.0%} ± {margin:.0%}"


def main(scale):
    row("Game", "The rival", "Games", "The hints get")
    with ProcessPoolExecutor() as pool:
        for contest, (title, rival, _, seats, _, score, deals) in enumerate(CONTESTS):
            results = [*pool.map(partial(result, contest), range(max(2, int(deals * scale))))]
            row(title, rival, f"{len(results) * seats:,}", figure(results, score))


if __name__ == "__main__":
    with scratch_folders():
        main(float(sys.argv[1]) if sys.argv[1:] else 1)
