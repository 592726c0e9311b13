"""The kernels' search against plain minimax, and the ranking of moves that stands on it."""

import random
from functools import cache
from itertools import product
from math import inf

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.games.morris.lookahead import KernelSearch, rankings
from tavern_cli.games.morris.rules import Variant, has_lost, legal_moves
from tavern_cli.games.morris.scores import LEAST, MOST, WIN, before
from tests.games.morris.test_solver import forced, game_at, random_position

SHAPES = [(3, 3, 1, 1), (4, 4, 0, 0), (7, 4, 0, 0), (8, 8, 1, 1), (7, 3, 1, 0)]


def made_up_bounds(position, odd):
    """Tables for seven stones in all, which know the sign of some scores and no more."""
    if sum(position.stones_left) != 7:
        return LEAST, MOST
    return [(1, MOST), (0, 0), (LEAST, -1), (0, MOST)][(position.mover + odd) % 7 % 4]


@pytest.mark.parametrize(
    "variant", [Variant(True, 1), Variant(False, 1), Variant(True, 2), Variant(False, 2)]
)
@pytest.mark.parametrize("is_guided", [False, True])
def test_a_leaning_search_agrees_with_minimax(variant, is_guided):
    @cache
    def plain(position, odd, depth, lean):
        least, most = (-WIN, -WIN) if has_lost(position) else made_up_bounds(position, odd)
        if not depth or least == most:
            return most if lean > 0 else least
        children = map(position.after, legal_moves(position, variant))
        best = max(before(plain(child, not odd, depth - 1, -lean)) for child in children)
        return max(least, min(most, best))

    chance = random.Random(5)
    for shape, lean, _ in product(SHAPES, (1, -1), range(2)):
        child = random_position(chance, *shape)
        score = before(plain(child, True, 3, -lean))
        search = KernelSearch(variant, made_up_bounds, (), Clock(), inf, is_guided)
        assert search.bound(child, True, score, 4, lean) == score or score == -WIN
        assert search.bound(child, True, score + 1, 4, lean) == score


def ranked(position, plies, stale=()):
    return next(
        found for found in rankings(game_at(position), stale, Clock(60)) if found[0] == plies
    )


def test_a_ranking_ends_on_the_quickest_win_or_the_slowest_loss():
    chance, found = random.Random(3), 0
    while found < 12:
        position = random_position(chance, *chance.choice(SHAPES))
        if not has_lost(position) and (score := forced(position, 3)):
            found += 1
            *_, (_, last, moves) = rankings(game_at(position), (), Clock(60))
            assert last == score or len(moves) == 1
            assert before(forced(position.after(moves[0]), 2)) == score


def test_a_side_that_is_ahead_does_not_repeat_a_position():
    position = random_position(random.Random(1), 8, 5, 0, 0)
    _, score, (best, *_) = ranked(position, 4)
    _, still, (other, *_) = ranked(position, 4, [position.after(best)])
    assert score > 0 < still and other != best
