"""Plays the hints against simple rules: python -m tests.benchmarks.hints_in_play [SCALE]

Ann follows her hints, and each deal is played from every seat. A margin is two standard errors.
"""

import random
import statistics
import sys

from tavern_cli.core.reading.cards import JOKER
from tavern_cli.games.captain.poker import height
from tavern_cli.games.hex.board import COLOURS
from tavern_cli.games.hex.circuit import currents
from tests.benchmarks.measuring import row
from tests.folders import scratch_folders
from tests.playing import Match


def keeps_the_ends(game, name, rng):
    """Spends its middling values first, on either side of the one shown, and guesses by it."""
    due = [verb for turn in game.turns() if turn.name == name for verb in turn.verbs]
    middle = (game.kind.top + 1) / 2
    if "calls" in due:
        is_sure = abs(game.shown.value - middle) > 3
        is_higher = game.shown.value < middle if is_sure else rng.random() < 0.5
        return "calls higher" if is_higher else "calls lower"
    if not due or name not in game.hands:
        return None
    values = [piece.value for piece in game.hands[name]]
    if "plays" in due:
        wanted = rng.choice([-1, 1]) if 4 <= game.shown.value <= 10 else middle - game.shown.value
        values = [v for v in values if (game.shown.value - v) * wanted > 0] or values
    spends = min if "plays" in due or len(values) > 3 else max
    return f"{due[0]} {game.kind.label(spends(values, key=lambda v: abs(v - middle)))}"


def always_calls(game, name, rng):
    if name in game.rolled:
        return f"keeps {min(game.rolled[name], key=lambda face: face * (face != 3))}"
    if game.betting.owed(name):
        return "calls"
    may_check = game.rounds and not game.to_keep and name not in game.betting.checked
    return "checks" if may_check and game.rollers() else None


def ends_early(game, name, rng):
    return "ends" if name == game.due and game.turns_taken >= 4 and not game.ended else None


def throws_lowest(game, name, rng):
    if game.to_discard[:1] == [name]:
        return f"discards {min(game.hands[name], key=lambda c: 0 if c == JOKER else height(c))}"
    return None


def takes_the_busiest(game, name, rng):
    flows = [currents(game.position, colour) for colour in COLOURS]
    return f"plays {max(flows[0], key=lambda c: (flows[0][c] + flows[1][c]) * rng.uniform(1, 1.2))}"


def closes_mills(game, name, rng):
    return f"plays {max(game.game.legal_moves(), key=lambda m: len(m.takes) + rng.random())}"


def won(answer):
    winners = answer.get("winners") or []
    return ("Ann" in winners) / len(winners) if winners else 0.5


def coins(answer):
    return answer["net"]["Ann"]


def crew_won(answer):
    return (coins(answer) + 1) / 2


CREW = "game: captain; dealer: Dee; stake: 1"
QUEENS, SIGILS = "game: queens-ascent", "game: sigils; dealer: Dee"
CONTESTS = [
    ("Queen's, 2 seats", "spends middling cards first", QUEENS, 2, keeps_the_ends, won, 1500),
    ("Queen's, 4 seats", "the same", f"{QUEENS}; challenge: free", 4, keeps_the_ends, won, 250),
    ("King's, to 5", "shows an end", "game: kings-ascent; to: 5", 2, keeps_the_ends, won, 300),
    ("Threes, in coins", "always calls", "game: threes", 2, always_calls, coins, 300),
    ("Sigils, in coins", "ends after four looks", SIGILS, 2, ends_early, coins, 30),
    ("Captain, crew of 4", "none: all follow hints", CREW, 4, None, crew_won, 100),
    ("The same", "three discard their lowest", CREW, 4, throws_lowest, crew_won, 100),
    ("Hex, 11 x 11", "takes the busiest cell", "game: hex", 2, takes_the_busiest, won, 5),
    ("Morris, no tables", "closes any mill", "game: morris", 2, closes_mills, won, 5),
]


def result(headers, seats, rule, score, deal):
    names, scores = ["Ann", "Bob", "Cat", "Dov"][:seats], []
    for first in range(seats):
        players = ", ".join(names[first:] + names[:first])
        seconds = 0.2 if rule in (takes_the_busiest, closes_mills) else None
        match = Match(f"{headers}; players: {players}", random.Random(deal), seconds)
        scores.append(score(match.play(dict.fromkeys(names[1:] if rule else (), rule))))
    return statistics.mean(scores)


def main(scale):
    row("Game", "The rival", "Games", "The hints get")
    for title, rival, headers, seats, rule, score, deals in CONTESTS:
        results = [
            result(headers, seats, rule, score, n) for n in range(max(2, int(deals * scale)))
        ]
        mean, margin = statistics.mean(results), 2 * statistics.stdev(results) / len(results) ** 0.5
        figure = f"{mean:+.2f} ± {margin:.2f}" if score is coins else f"{mean:.0%} ± {margin:.0%}"
        row(title, rival, f"{len(results) * seats:,}", figure)


if __name__ == "__main__":
    with scratch_folders():
        main(float(sys.argv[1]) if sys.argv[1:] else 1)
