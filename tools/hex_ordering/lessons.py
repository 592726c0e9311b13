"""What the ordering learns from: positions that the solver rated, and then went on to solve."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.games.hex.kernels.memory import CELLS, FEATURES
from tavern_cli.games.hex.ordering.weights import Array
from tavern_cli.games.hex.prover import Prover
from tavern_cli.games.hex.rules import Position
from tools.hex_self_play import play_game, position_after

_SIZES = 9, 10, 11, 11, 11
_PLIES_APART = 3
_ALWAYS_KEPT = 100  # positions of work; an easier lesson matters less, and is kept less often


class Lesson(NamedTuple):
    """One solved position to learn from.

    `features` has a row for each move. One of those marked in `wins` is known to win.
    """

    features: Array
    wins: Array
    work: int


def lessons_of_game(seed: int, budget: int) -> list[Lesson]:
    """Solve a game of self-play from its end backward, until a position is beyond the budget."""
    chance, lessons = random.Random(seed), []
    size = chance.choice(_SIZES)
    moves = play_game(size, seed)
    for played in range(len(moves) - 1, 0, -_PLIES_APART):
        prover, rated = _watched(position_after(size, moves[:played]), budget)
        for lesson in _solved(prover, rated):
            if chance.random() < math.pow(lesson.work / _ALWAYS_KEPT, 0.7):
                lessons.append(lesson)
        if prover.nodes >= budget:
            break
    return lessons


Rated = dict[tuple[bytes, int], tuple[Array, Array]]


def _key(node: np.void) -> tuple[bytes, int]:
    return node["stones"].tobytes(), int(node["mover"])


def _watched(position: Position, budget: int) -> tuple[Prover, Rated]:
    """Search one position at a time, to note the moves of each and their features."""
    prover, rated = Prover(position, Clock()), Rated()
    node, features = prover.root.work["rated"], prover.root.work["features"].reshape(-1, FEATURES)
    for _ in prover.steps({}, position.turn, 1):
        if node["moves"] and _key(node) not in rated:
            moves = node["order"][: node["moves"]].copy()
            rated[_key(node)] = moves, features[moves].astype(np.float16)
        if prover.nodes >= budget:
            break
    return prover, rated


def _solved(prover: Prover, rated: Rated) -> Iterator[Lesson]:
    nodes = prover.root.nodes()
    for node in nodes[(nodes["to_win"] == 0) | (nodes["to_lose"] == 0)]:
        if _key(node) in rated:
            moves, features = rated[_key(node)]
            named = node["winning_move"] < CELLS  # a lemma wins without naming the move
            wins = moves == node["winning_move"] if named else np.ones(len(moves), bool)
            yield Lesson(features, wins & (node["to_win"] == 0), max(1, int(node["work"])))
