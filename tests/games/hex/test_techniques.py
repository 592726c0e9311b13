"""A rule that is almost sound is seldom wrong, so each is tried where it acts."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.sides import opponent
from tavern_cli.games.hex import prover as provers
from tavern_cli.games.hex.board import COLOURS, Board, Cell
from tavern_cli.games.hex.kernels.memory import WIRES
from tavern_cli.games.hex.prover import Prover, Techniques
from tavern_cli.games.hex.rules import Move, Setup, reach
from tavern_cli.games.hex.solver import winning_moves
from tests.games.hex.twins import RULES, minimax, random_position
from tools import hex_self_play as self_play

OFF = {"regions": False, "lemmas": False, "cheap_nodes": False, "templates": ()}


def prover_without(position, names):
    techniques = provers.Techniques(**{name: OFF[name] for name in names})
    return provers.Prover(position, Clock(), 1 << 14, techniques)


def all_moves(position, without):
    prover = prover_without(position, without)
    return set(winning_moves(position, prover)), prover


def proofs_of(prover):
    return hash(prover.root.nodes()["proof"].tobytes())


@pytest.fixture(scope="module")
def solved_plainly():
    """Small positions, each with its winning moves and its proofs with every technique off."""
    chance = random.Random(0)
    positions = [random_position(chance, (4, 6), 14) for _ in range(200)]
    solved = (all_moves(position, OFF) for position in positions)
    return [
        (p, moves, proofs_of(prover)) for p, (moves, prover) in zip(positions, solved, strict=True)
    ]


@pytest.fixture(scope="module")
def by_minimax(solved_plainly):
    """Several techniques act on the same positions, and minimax is slow."""
    return cache(lambda number: minimax(solved_plainly[number][0]))


@pytest.mark.parametrize("used", [*([name] for name in OFF), [*OFF]], ids=" ".join)
def test_where_a_technique_acts_it_agrees_with_minimax(used, solved_plainly, by_minimax):
    acted_on = []
    for number, (position, plain_moves, plain_proofs) in enumerate(solved_plainly):
        found, prover = all_moves(position, OFF.keys() - used)
        assert found == plain_moves
        if proofs_of(prover) != plain_proofs:
            acted_on.append((number, found, position.board))
    acted_on.sort(key=lambda each: len(each[1]) in (0, 14))  # the close games first
    oblong = [each for each in acted_on if each[2].columns != each[2].rows]
    assert acted_on and (oblong or used == ["cheap_nodes"])  # which seldom acts on so few cells
    for number, found, _ in acted_on[:4] + oblong[:1]:
        assert found == by_minimax(number)


@pytest.mark.parametrize("seed", range(3))
def test_larger_positions_have_the_same_winning_moves_with_each_one_off(seed):
    chance = random.Random(seed)
    for _ in range(5):
        position = random_position(chance, (5, 9), 30)
        expected, _ = all_moves(position, OFF)
        for without in [], *([name] for name in OFF):
            assert all_moves(position, without)[0] == expected, without


@pytest.mark.parametrize("size", [8, 9, 11])
def test_real_play_has_the_same_winner_with_each_one_off(size):
    moves = self_play.play_game(size, 0)
    for played in range(len(moves) - 6, len(moves)):
        position = self_play.position_after(size, moves[:played])
        choices = [], *([name] for name in OFF)
        winners = {prover_without(position, off).prove(None, "").winner for off in choices}
        assert len(winners) == 1


def test_each_proof_on_the_way_holds_with_its_own_cells_alone():
    """A proof with too few cells would make a false lemma, and refute moves that win."""
    chance, checked = random.Random(1), 0
    while checked < 300:
        position = random_position(chance, (5, 8), 32)
        root = all_moves(position, [])[1].root
        solved = [node for node in root.nodes() if not (node["to_win"] and node["to_lose"])]
        for node in chance.sample(solved, min(len(solved), 20)):
            mover = COLOURS[node["mover"]]
            winner = mover if node["to_win"] == 0 else opponent(mover)
            own = position.stones[winner] | root.unpack(node["stones"][COLOURS.index(winner)])
            rest = set(position.board.cells()) - own - root.unpack(node["proof"])
            bare = replace(position, stones={winner: own, opponent(winner): rest}, turn=mover)
            assert not position.board.chain(opponent(winner), rest)
            if not position.board.chain(winner, own):
                assert prover_without(bare, OFF).prove(None, "").winner is winner
                checked += 1


@pytest.mark.parametrize("size", [6, 8, 11])
def test_the_circuit_has_the_voltages_that_kirchhoff_gives(size):
    position = reach(Setup(Board(size, size), moves=[Move(Cell(0, 0))]), RULES)
    prover = Prover(position, Clock(), uses=Techniques(templates=()))
    prover.try_to_prove(None, "", 0)
    work = prover.root.work
    stones = work["stack"][0]["node"]["stones"]
    taken = prover.root.unpack(stones[0]) | prover.root.unpack(stones[1])
    count = len(prover.root.cells) - len(taken) + work["sides"][0]["groups"]
    wires = work["wires"].reshape(-1, WIRES)[:count, :count].astype(float)
    laws = np.diag(wires.sum(1)) - wires
    expected = np.linalg.solve(laws[2:, 2:], wires[2:, 0])
    assert work["voltage"][2:count] == pytest.approx(expected, abs=1e-4)
