"""Nights of 10,000 lines: replayed, against an empty Typer program, and fed to the live table."""

import random
import time
from statistics import mean

import tavern_cli
from tests.benchmarks.measuring import EMPTY_TYPER, best_in_turn, row, tavern
from tests.folders import scratch_folders
from tests.random_games import GAMES
from tests.random_nights import long_night

LINES = 10_000


def one_long_game():
    headers = ["game: kings-ascent", "players: Ann, Bob", "stake: 1"]
    both = [
        "Ann shows 7",
        "Bob plays 9",
        "Ann calls higher",
        "Bob shows 4",
        "Ann plays 2",
        "Bob calls higher",
    ]
    return headers + both * (LINES // len(both)), headers + both, both * 100


def notes_in_one_game():
    headers = ["players: Ann, Bob", "game: threes", "Ann rolls 1 2 3 4 5"]
    notes = [
        "note: another round",
        "Ann owes Bob 2 for ale",
        "Ann pays Bob 1",
        "Dev joins",
        "Dev leaves",
    ]
    return headers + notes * (LINES // len(notes)), headers + notes, notes * 100


def many_games(games=tuple(GAMES)):
    """A whole night, its start, and more lines that may follow either."""
    return long_night(LINES, games), long_night(50, games), long_night(600, games)


def seconds_to_feed(table, line):
    began = time.process_time()
    assert table.feed(line).data["written"]
    return time.process_time() - began


def early_and_late(night, start, more):
    """The mean seconds for the same lines, in turn, after the start and after the whole night."""
    tables = [tavern_cli.Table("\n".join(lines)) for lines in (start, night)]
    seconds, chance = [[], []], random.Random(0)
    for line in more:
        for which in chance.sample([0, 1], 2):  # the second finds the first's odds in a cache
            seconds[which].append(seconds_to_feed(tables[which], line))
    return [*map(mean, seconds)]


def main():
    nights = {
        "All seven games": many_games(),
        "Sigils alone": many_games(["sigils"]),
        "One game of King's Ascent": one_long_game(),
        "Notes and debts in one game": notes_in_one_game(),
    }
    # Before this process grows, since a child starts with its parent's peak memory.
    replay = tavern("replay - --json")
    costs = [best_in_turn(replay, EMPTY_TYPER, "\n".join(night)) for night, _, _ in nights.values()]
    for (title, lines), (ours, theirs) in zip(nights.items(), costs, strict=True):
        early, late = early_and_late(*lines)
        replayed = f"{ours.cpu:.2f}", f"{ours.cpu / theirs.cpu:.1f}", f"{ours.megabytes:.0f}"
        row(title, *replayed, f"{1000 * early:.1f}", f"{late / early:.2f}")


if __name__ == "__main__":
    with scratch_folders():
        main()
