"""Plays the hints against simple rules: python -m tests.benchmarks.hints_in_play [SCALE]

Ann follows her hints, and each deal is played from every seat. A margin is two standard errors.
"""

import random
import re
import statistics
import sys

from tavern_cli.core.reading.cards import JOKER, read_card
from tavern_cli.games.captain.poker import height
from tavern_cli.games.hex.board import COLOURS, Board
from tavern_cli.games.hex.narrowing import currents
from tavern_cli.games.hex.notation import read_cell
from tavern_cli.games.hex.rules import Position
from tests.benchmarks.measuring import row
from tests.folders import scratch_folders
from tests.playing import Match


def keeps_the_ends(view, name, rng):
    """Spends its middling values first, on either side of the one shown, and guesses by it."""
    verb, middle = view["legal"][-1].split()[0], 7 if "left" in view else 6.5
    shown = view["shown"] and value_of(view["shown"])
    if verb == "calls":
        is_higher = shown < middle if abs(shown - middle) > 3 else rng.random() < 0.5
        return "calls higher" if is_higher else "calls lower"
    if not (hand := view["hand"]):
        return None
    if verb == "plays":
        wanted = rng.choice([-1, 1]) if 4 <= shown <= 10 else middle - shown
        hand = [card for card in hand if (shown - value_of(card)) * wanted > 0] or hand
    spends = min if verb == "plays" or len(hand) > 3 else max
    return f"{verb} {spends(hand, key=lambda card: abs(value_of(card) - middle))}"


def value_of(piece):
    last = piece.split(":")[-1]
    return int(last) if last.isdecimal() else read_card(last, needs_suit=False).rank


def always_calls(view, name, rng):
    if name in view["rolled"]:
        return f"keeps {min(view['rolled'][name], key=lambda face: face * (face != 3))}"
    return view["legal"][0]


def ends_early(view, name, rng):
    return "ends" if "ends" in view["legal"] and len(view["revealed"]) >= 4 else None


def throws_lowest(view, name, rng):
    if view["stage"] == "discards":
        cards = map(read_card, view["hand"])
        return f"discards {min(cards, key=lambda card: 0 if card == JOKER else height(card))}"
    return None


def takes_the_busiest(view, name, rng):
    stones = {side: frozenset(map(read_cell, view["stones"][side])) for side in COLOURS}
    board = Board(view["board"]["columns"], view["board"]["rows"])
    flows = [currents(Position(board, stones, view["to_move"], None), side) for side in COLOURS]
    return f"plays {max(flows[0], key=lambda c: (flows[0][c] + flows[1][c]) * rng.uniform(1, 1.2))}"


def closes_mills(view, name, rng):
    moves = [line for line in view["legal"] if line.startswith("plays")]
    return max(moves, key=lambda line: len(re.findall("x[a-g]", line)) + rng.random())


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
