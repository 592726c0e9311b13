"""The search for the best move, which a hint goes by until there is a proof."""

import random
from itertools import islice

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.games.hex.ordering import weights
from tavern_cli.games.hex.prover import Prover, Techniques
from tavern_cli.games.hex.solver import winning_moves
from tests.games.hex.twins import random_position
from tools.hex_self_play import play_game, position_after


def weighing(position):
    prover = Prover(position, Clock(20), 1 << 17, Techniques(templates=()))
    prover.start_weighing(weights.shipped(weights.PLAYING))
    return prover


def test_it_proves_what_the_search_by_proof_numbers_does():
    chance, searched = random.Random(2), 0
    for position in (random_position(chance, (6, 7), 30) for _ in range(30)):
        prover = weighing(position)
        expected = set(winning_moves(position, Prover(position, Clock(), 1 << 14)))
        assert set(winning_moves(position, prover)) == expected
        searched += prover.nodes > 30
    assert searched > 5


def test_a_position_is_worth_the_mean_of_the_guesses_and_the_best_move_gets_most_visits():
    prover = weighing(position_after(11, play_game(11, 1)[:3]))
    assert prover.try_to_prove(None, "", 400) is None
    node, children = prover.root.work["stack"][0][["node", "children"]]
    seen = children[: node["moves"]][children["visits"][: node["moves"]] > 0]
    total = node["guess"] + (seen["visits"] * (1 - seen["worth"])).sum()
    assert node["visits"] == 1 + sum(prover.visits().values()) > 300
    assert node["worth"] == pytest.approx(total / node["visits"], abs=1e-4)
    assert len(seen) > 2 and seen["worth"][seen["visits"].argmax()] < seen["worth"].mean()


def test_once_the_time_for_proving_is_up_the_moves_are_weighed():
    prover = Prover(position_after(11, play_game(11, 1)[:3]), Clock())
    *_, ranked = islice(prover.rankings(Clock(-1)), 5)
    assert prover.visits()[ranked[0]] == max(prover.visits().values()) > 10
