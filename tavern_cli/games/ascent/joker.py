"""The odds of a shown joker, where the Monarch knows the drawn card and the Contender does not.

The Monarch chooses 13 chances of calling higher, one for each draw. Against them each of up to
65,000 hands has a best pick, and those picks together bound the Monarch's result by a plane. A
small linear program finds the best chances under the planes so far, until it and the best result
seen agree. Each new plane is taken part of the way from the best point, which damps the zigzag.
"""

from collections.abc import Mapping, Sequence
from math import comb

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import JOKER_RANK, RANKS
from tavern_cli.core.refusals import OutOfReach
from .rules import HIGHER, LOWER, Order

Floats = NDArray[np.float64]
TOLERANCE = 1e-9
_DAMPING = 0.3
_VALUES = (*RANKS, JOKER_RANK)


class _Contender:
    """Many hands at once: one column for each, and one row for each value."""

    def __init__(
        self, order: Order, cards: Mapping[int, int], hands: Floats, chances: Floats
    ) -> None:
        relations = np.array([[order.relation(drawn, pick) for drawn in RANKS] for pick in RANKS])
        self._higher, self._lower = (1.0 * (relations == r) for r in (HIGHER, LOWER))
        deck = np.array([cards[rank] for rank in RANKS])[:, None] - hands[:-1]
        self._draws = deck / deck.sum(axis=0)
        self._joker_draws = deck / np.maximum(deck.sum(axis=0) - 1, 1)
        self._weighted_draws = self._draws * chances
        self._not_held = np.where(hands > 0, 0.0, -2.0)

    def best_picks(self, calls: Floats) -> NDArray[np.intp]:
        wins = self._not_held.copy()
        by_card = (self._higher * (1 - calls) + self._lower * calls) @ self._draws
        wins[:-1] += by_card
        wins[-1] += np.einsum("ij,ij->j", by_card, self._joker_draws)
        picks: NDArray[np.intp] = wins.argmax(axis=0)
        return picks

    def plane(self, calls: Floats) -> tuple[float, Floats]:
        """The Monarch's result against the best picks, as a constant and a slope for each call."""
        picks = self.best_picks(calls)
        # met[pick, drawn] is the chance that those two cards meet
        met = np.array([np.bincount(picks, d, len(_VALUES))[:-1] for d in self._weighted_draws]).T
        jokers = np.flatnonzero(picks == len(RANKS))
        met += self._joker_draws[:, jokers] @ self._weighted_draws[:, jokers].T
        return 1 - (met * self._higher).sum(), (met * (self._higher - self._lower)).sum(axis=0)


def solve_joker(
    order: Order, cards: Mapping[int, int], holding: int, hand: Sequence[int], clock: Clock
) -> tuple[float, dict[int, float], dict[int, float]]:
    """The Monarch's chance, how often to call higher by draw, and what to pick from `hand`."""
    contender = _Contender(order, cards, *_all_hands(cards, holding))
    best = calls = np.array([float(rank <= RANKS[len(RANKS) // 2]) for rank in RANKS])
    assured, bound = 0.0, 1.0
    tried: list[Floats] = []
    constants, rows = [], []
    while bound - assured > TOLERANCE:
        clock.tell("Balancing the joker's calls")
        clock.check()
        constant, slopes = contender.plane(calls)
        if (result := constant + slopes @ calls) > assured:
            assured, best = float(result), calls
        tried.append(calls)
        constants.append(constant)
        rows.append([*-slopes, 1])
        tight = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
        solved = linprog([0] * len(RANKS) + [-1], rows, constants, bounds=(0, 1), options=tight)
        if not solved.success:
            raise OutOfReach(f"The joker's odds could not be balanced: {solved.message}", "size")
        stalled, bound = -solved.fun > bound - TOLERANCE, -solved.fun
        calls = solved.x[:-1] if stalled else best + _DAMPING * (solved.x[:-1] - best)

    play = dict.fromkeys(sorted(hand), 0.0)
    if hand:  # the dual solution mixes the Contender's replies to the points tried
        counts = np.array([[hand.count(value)] for value in _VALUES], float)
        mine = _Contender(order, cards, counts, np.ones(1))
        weights = -solved.ineqlin.marginals if solved.ineqlin.marginals.any() else [1.0]
        for point, often in zip(tried, weights, strict=False):
            play[_VALUES[mine.best_picks(point)[0]]] += float(often / sum(weights))
    by_draw = {rank: _tidy(p) for rank, p in zip(RANKS, best, strict=True) if cards[rank]}
    return assured, by_draw, {value: _tidy(often) for value, often in play.items()}


def _all_hands(cards: Mapping[int, int], holding: int) -> tuple[Floats, Floats]:
    """Every hand by its count of each value, with its chance."""
    hands, ways = np.zeros((0, 1)), np.ones(1)
    for value in _VALUES:
        room = holding - hands.sum(axis=0)
        fits = [room == n if value == JOKER_RANK else room >= n for n in range(cards[value] + 1)]
        larger = [np.vstack([hands[:, f], np.full(f.sum(), n)]) for n, f in enumerate(fits)]
        hands = np.hstack(larger)
        ways = np.concatenate([ways[f] * comb(cards[value], n) for n, f in enumerate(fits)])
    return hands, ways / ways.sum()


def _tidy(chance: float) -> float:
    return abs(round(float(chance), 9))
