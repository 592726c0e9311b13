"""Teaches the network that weighs moves for a hint: `python -m tools.hex_ordering.playing`.

It starts from the solver's own. In each round it plays against itself, and then learns to like
moves as often as its search visited them, and to guess what its later searches came to find.
"""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.games.hex.board import COLOURS, Board
from tavern_cli.games.hex.kernels.features import OF_THE_SEARCH
from tavern_cli.games.hex.kernels.memory import FEATURES
from tavern_cli.games.hex.ordering import weights
from tavern_cli.games.hex.ordering.weights import Array
from tavern_cli.games.hex.prover import Prover
from tools.hex_ordering.fit import fit, write
from tools.hex_self_play import position_after

ROUNDS, GAMES, BUDGET = 20, 240, 128
_REMEMBERED, _EPOCHS, _RATES = 8, 3, (0.006, 0.002)  # rounds; and the first and last rate
_SIZES = 9, 11, 11, 11, 11
_FAVOURITES, _OTHERS = 28, 12  # the moves that a lesson keeps
_WHIM = 0.12  # the part of the moves that are drawn from the favourites with no thought
_HINDSIGHT, _WORTH_MATTERS = 0.7, 3.0
_SOFTNESS = 0.85  # without it, the liking would grow sharper every round


class Lesson(NamedTuple):
    """A position: for each of some moves, its features and its part of the visits."""

    features: Array
    visits: Array
    worth: float


def lessons_of_game(seed: int, network: Array, budget: int) -> list[Lesson]:
    """From one to three random stones, until the solver sees the winner at a glance."""
    chance = random.Random(seed)
    size = chance.choice(_SIZES)
    moves = chance.sample(Board(size, size).cells(), chance.choice([1, 1, 2, 3]))
    prover = Prover(position_after(size, []), Clock(), 1 << 12)
    work, played = prover.root.work, list[tuple[Lesson, bool]]()
    while True:
        stones, mover = {COLOURS[0]: moves[::2], COLOURS[1]: moves[1::2]}, COLOURS[len(moves) % 2]
        prover.start_weighing(network)
        if prover.search(stones, mover, 0):
            return [*_in_hindsight(played)]
        cells = [*prover.visits()]
        rest = cells[_FAVOURITES:]
        cells = cells[:_FAVOURITES] + chance.sample(rest, min(len(rest), _OTHERS))
        rows = work["features"].reshape(-1, FEATURES)[[*map(prover.root.cells.index, cells)]]
        rows[:, OF_THE_SEARCH] = 0

        proof = prover.search(stones, mover, budget)
        found = {proof.winning_move: 1} if proof else prover.visits()
        visits = np.array([found.get(cell, 0) for cell in cells])
        worth = float(proof.winner is mover if proof else work["stack"][0]["node"]["worth"])
        is_whim = chance.random() < _WHIM
        lesson = Lesson(rows.astype(np.float16), visits / max(1, visits.sum()), worth)
        played.append((lesson, not (is_whim or proof)))
        often = [1 / rank for rank in range(1, len(cells) + 1)]
        moves += chance.choices(cells, often if is_whim or not visits.any() else visits**3)


def _in_hindsight(played: Sequence[tuple[Lesson, bool]]) -> Iterator[Lesson]:
    """A worth leans toward that of the next position, if an earnest move led there."""
    later = None
    for lesson, is_earnest in reversed(played):
        surprise = 1 - later - lesson.worth if is_earnest and later is not None else 0
        later = lesson.worth + _HINDSIGHT * surprise
        yield lesson._replace(worth=later)


def playing_error(ratings: Array, lessons: Sequence[Lesson]) -> tuple[float, Array]:
    """Cross-entropy, of the liking against the visits and of the guess against the worth."""
    owner = np.repeat(np.arange(len(lessons)), [len(lesson.visits) for lesson in lessons])
    visits = np.concatenate([lesson.visits for lesson in lessons])
    worth = np.array([lesson.worth for lesson in lessons])
    liking, standing = np.exp(ratings[:, 0].astype(float)), ratings[:, 1]
    liking /= np.bincount(owner, liking)[owner]
    odds = np.bincount(owner, liking * standing)
    miss = _WORTH_MATTERS * (1 / (1 + np.exp(-odds)) - worth)[owner] * liking
    by_liking = liking * np.bincount(owner, visits)[owner] - visits
    slopes = by_liking + miss * (standing - odds[owner]), miss, 0 * miss
    loss = _WORTH_MATTERS * (np.logaddexp(0, odds) - worth * odds).sum() - visits @ np.log(liking)
    return float(loss), np.stack(slopes, 1, dtype=ratings.dtype)


def softened(network: Array) -> Array:
    return np.vstack([network[:-3], network[-3:] * [[_SOFTNESS], [1], [0]]])


def teach(rounds: int, games: int, budget: int) -> Iterator[Array]:
    """The network after each round."""
    network, kept = weights.shipped(weights.PROVING).copy(), deque[list[Lesson]]([], _REMEMBERED)
    network[OF_THE_SEARCH], network[-3:] = 0, network[-3] * [[0.7], [0.3], [0]]
    with ProcessPoolExecutor() as pool:
        for number, rate in enumerate(np.geomspace(*_RATES, rounds)):
            play = partial(lessons_of_game, network=softened(network), budget=budget)
            seeds = range(number * games, (number + 1) * games)
            kept.append([lesson for game in pool.map(play, seeds) for lesson in game])
            lessons = [lesson for each in kept for lesson in each]
            network = fit(lessons, playing_error, _EPOCHS, rate, network)
            yield softened(network)


if __name__ == "__main__":
    for done, taught in enumerate(teach(ROUNDS, GAMES, BUDGET), 1):
        write(weights.PLAYING, taught, "python -m tools.hex_ordering.playing")
        print(f"{done} of {ROUNDS} rounds", flush=True)
