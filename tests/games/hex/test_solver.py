import random
import time

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.sides import BLACK, WHITE, opponent
from tavern_cli.games.hex import prover as provers
from tavern_cli.games.hex.board import Board, Cell
from tavern_cli.games.hex.rules import Move, Setup, play, start
from tavern_cli.games.hex.solver import solve
from tests import asking
from tests.asking import ask, press_ctrl_c
from tests.games.hex.twins import RULES, minimax, random_position


@pytest.mark.parametrize("seed", range(8))
def test_all_winning_moves_agree_with_minimax(seed):
    chance = random.Random(seed)
    for _ in range(50):
        position = random_position(chance, (1, 7), chance.randint(4, 11))
        expected, one = minimax(position), solve(position, RULES, Clock())
        assert set(solve(position, RULES, Clock(), every_move=True).moves) == expected
        assert one.winner == (position.turn if expected else opponent(position.turn))
        assert len(one.moves) == bool(expected) and set(one.moves) <= expected


@pytest.mark.parametrize("seed", range(4))
def test_larger_proofs_hold_up(seed):
    """Beyond minimax's reach: results agree with their children, and a proof needs no more."""
    chance = random.Random(seed)
    for _ in range(8):
        position = random_position(chance, (5, 8), chance.randint(20, 30))
        children = {cell: play(position, Move(cell), RULES) for cell in position.empty_cells()}
        winning = {
            c
            for c, after in children.items()
            if solve(after, RULES, Clock()).winner == position.turn
        }
        assert set(solve(position, RULES, Clock(), every_move=True).moves) == winning

        proof = provers.Prover(position, Clock(), slots=64).prove(None, "")  # it overflows
        assert (proof.winner == position.turn) == bool(winning)
        loser, spare = opponent(proof.winner), set(position.empty_cells()) - proof.cells
        stones = {
            proof.winner: position.stones[proof.winner],
            loser: position.stones[loser] | spare,
        }
        spoiled = start(Setup(position.board, BLACK, stones, position.turn))
        assert solve(spoiled, RULES, Clock()).winner == proof.winner


def test_the_known_openings_of_the_six_by_six_board():
    """Its losing openings are the first and last rows but for their obtuse corners, a2 and f5."""
    losing = {"a1", "b1", "c1", "d1", "e1", "a2", "f5", "b6", "c6", "d6", "e6", "f6"}
    cells = {str(cell) for cell in Board(6, 6).cells()}
    assert set(ask("hex solve --size 6 --all")["winning_moves"]) == cells - losing


def in_a_corner(small):
    """The same game in the far corner of the largest board, with dead cells to make 128 empty."""
    board = Board(26, 26)
    left, top = board.columns - small.board.columns, board.rows - small.board.rows

    def moved(cells):
        return {Cell(cell.column + left, cell.row + top) for cell in cells}

    holes = [Cell(c, r) for c in range(1, left - 1, 2) for r in range(0, board.rows, 2)]
    holes = set(holes[: 128 - len(small.empty_cells())])
    white = {cell for cell in board.cells() if cell.column < left} - holes
    black = {cell for cell in board.cells() if cell.column >= left and cell.row < top}
    stones = {BLACK: black | moved(small.stones[BLACK]), WHITE: white | moved(small.stones[WHITE])}
    return start(Setup(board, BLACK, stones, small.turn)), moved


def test_all_128_cells_can_be_empty_on_a_large_board():
    chance, movers_won = random.Random(5), []
    while len(movers_won) < 12:
        small = random_position(chance, (3, 4), 9)
        if small.board.joins_rows is BLACK:
            (large, moved), expected = in_a_corner(small), minimax(small)
            assert len(large.empty_cells()) == 128
            solution = solve(large, RULES, Clock(20), every_move=True)
            assert set(solution.moves) & moved(small.empty_cells()) == moved(expected)
            assert (solution.winner == small.turn) == bool(expected)
            movers_won.append(bool(expected))
    assert set(movers_won) == {True, False}


def test_best_play_takes_the_swap_into_account():
    assert ask("hex solve --size 4 --rule swap=on")["winner"] == "white"
    assert ask("hex solve --size 4 b3 --rule swap=on --all")["winning_moves"] == ["swap"]
    assert "swap" not in ask("hex solve --size 4 a1 --rule swap=on --all")["winning_moves"]
    assert ask("hex settle f6 --rule swap=on --pot 2")["payouts"] == {"black": 0, "white": 2}


def test_no_proof_means_no_answer():
    assert "split the pot" in ask("hex settle --size 11 --time-limit 0.2", 3)["summary"]
    assert "split the pot" in ask("hex solve --size 12 --time-limit 0.2", 3)["summary"]


def test_ctrl_c_stops_a_search():
    with asking.start("batch") as batch:
        batch.stdin.write("hex solve --size 3\nhex solve --size 11\n")
        batch.stdin.flush()
        batch.stdout.readline()
        time.sleep(0.3)
        press_ctrl_c(batch)
        assert (batch.wait(30), batch.stderr.read()) == (130, "")
