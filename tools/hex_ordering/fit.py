"""Fits the ordering's weights: `python -m tools.hex_ordering.fit`.

The solver makes its lessons with the weights that it has, so a second run can improve on the first.
Each lesson is a choice among its moves and "none wins", fitted by softmax regression, and a cost
in positions, fitted by least squares on its logarithm.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from tavern_cli.games.hex.kernels.memory import FEATURES, HIDDEN
from tavern_cli.games.hex.ordering import weights
from tavern_cli.games.hex.ordering.weights import Array
from tools.hex_ordering.lessons import Lesson, lessons_of_game

_GAMES, _BUDGET = 600, 10_000
_EPOCHS, _BATCH, _RATE, _DECAY = 8, 256, 0.01, 0.03
_COST_MATTERS = 0.3
Error = Callable[[Array, Sequence[Any]], tuple[float, Array]]
"""From the ratings of all the lessons' moves, their whole loss, and its slope by each rating."""


def _layers(network: Array) -> list[Array]:
    return np.split(network, [FEATURES, FEATURES + HIDDEN])


def forward(network: Array, features: Array) -> tuple[Array, Array, Array]:
    """Both hidden layers, and each move's odds, cost if it wins, and cost if it loses."""
    into_first, into_second, into_ratings = _layers(network)
    first = np.maximum(features @ into_first, 0)
    second = np.maximum(first @ into_second, 0)
    return first, second, (first + second) @ into_ratings.T


def loss_and_slope(network: Array, lessons: Sequence[Any], error: Error) -> tuple[float, Array]:
    features = np.concatenate([lesson.features for lesson in lessons], dtype=network.dtype)
    first, second, ratings = forward(network, features)
    loss, by_ratings = error(ratings, lessons)
    _, into_second, into_ratings = _layers(network)
    by_sum = by_ratings @ into_ratings
    by_second = by_sum * (second > 0)
    by_first = (by_sum + by_second @ into_second.T) * (first > 0)
    slopes = features.T @ by_first, first.T @ by_second, by_ratings.T @ (first + second)
    return loss / len(lessons), np.concatenate(slopes) / len(lessons)


def proving_error(ratings: Array, lessons: Sequence[Lesson]) -> tuple[float, Array]:
    counts = [len(lesson.wins) for lesson in lessons]
    owner = np.repeat(np.arange(len(lessons)), counts)
    wins = np.concatenate([lesson.wins for lesson in lessons])
    cost = np.log([lesson.work for lesson in lessons])
    odds, _, refuting = np.exp(ratings.astype(float)).T
    all_odds, winning = 1 + np.bincount(owner, odds), np.bincount(owner, odds * wins)
    winners, all_refuting = np.bincount(owner, wins), np.bincount(owner, refuting)
    winning[winners == 0] = 1  # "none wins" has odds of 1

    win_miss = (ratings[:, 1] - cost[owner]) * wins * (winners == 1)[owner]
    loss_miss = (np.log(all_refuting) - cost) * (winners == 0)
    misses = win_miss @ win_miss + loss_miss @ loss_miss
    slopes = (
        odds / all_odds[owner] - odds * wins / winning[owner],
        2 * _COST_MATTERS * win_miss,
        2 * _COST_MATTERS * refuting * (loss_miss / all_refuting)[owner],
    )
    loss = np.log(all_odds / winning).sum() + _COST_MATTERS * misses
    return float(loss), np.stack(slopes, 1, dtype=ratings.dtype)


def fit(
    lessons: Sequence[Any], error: Error, epochs: int, rate: float, start: Array | None = None
) -> Array:
    """Adam, from seeded random weights if there is no `start`, at a rate that falls to nothing."""
    chance = np.random.default_rng(0)
    network = chance.normal(0, 0.1, (FEATURES + HIDDEN + 3, HIDDEN)) if start is None else start
    network = network.astype(np.float32)
    mean, square = np.zeros_like(network), np.zeros_like(network)
    order = np.concatenate([chance.permutation(len(lessons)) for _ in range(epochs)])
    batches = np.array_split(order, math.ceil(len(order) / _BATCH))
    for step, batch in enumerate(batches, 1):
        _, slope = loss_and_slope(network, [lessons[number] for number in batch], error)
        mean += 0.1 * (slope - mean)
        square += 0.001 * (slope**2 - square)
        pull = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        network -= rate * (1 - step / len(batches)) * (pull + _DECAY * network)
    return network


def write(file: Path, network: Array, command: str) -> None:
    np.savetxt(file, network, "%.3f", header=f"Weights that order Hex moves, fitted by: {command}")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(partial(lessons_of_game, budget=_BUDGET), range(_GAMES)))
    fitted = fit([lesson for game in games for lesson in game], proving_error, _EPOCHS, _RATE)
    write(weights.PROVING, fitted, "python -m tools.hex_ordering.fit")
