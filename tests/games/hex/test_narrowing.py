import random

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.core.rules.sides import BLACK, WHITE, opponent
from tavern_cli.games.hex import narrowing
from tavern_cli.games.hex.board import Board, Cell
from tavern_cli.games.hex.rules import Move, Setup, Variant, play, start
from tests.asking import ask
from tests.games.hex.twins import minimax, random_position


def bridges(size):
    """A chain of bridges from the second row to the second last, on a board of an odd size."""
    return [Cell(size - 3 - step, 1 + 2 * step) for step in range(size // 2)]


def test_what_is_proved_on_fewer_cells_is_true_of_them_all():
    chance, proved, unproved = random.Random(0), 0, 0
    for _ in range(40):
        position = random_position(chance, (3, 6), 10)
        winning, prover = minimax(position), narrowing.NarrowedProver(position, Clock(), most=7)
        for move in None, *position.empty_cells():
            try:
                wins = prover.prove(move, "").winner is position.turn
                assert wins == (move in winning if move else bool(winning))
                proved += 1
            except OutOfReach as refusal:
                assert refusal.code == "size"
                unproved += 1
    assert proved > unproved > 0


@pytest.mark.parametrize("colour", [BLACK, WHITE])
def test_only_the_opponent_gains_stones(colour):
    position = random_position(random.Random(1), (14, 20), 170)
    narrow = narrowing.narrowed(position, colour, 128, Clock())
    assert len(narrow.empty_cells()) == 128
    assert narrow.stones[colour] == position.stones[colour]
    assert narrow.stones[opponent(colour)] > position.stones[opponent(colour)]


def test_as_much_current_passes_each_cell_of_a_corridor():
    position = start(Setup(Board(1, 4), BLACK, {BLACK: [Cell(0, 1)]}, WHITE))
    flow = narrowing.currents(position, BLACK)
    assert [*flow.values()] == pytest.approx([1 / 6] * 3, rel=0.01)


@pytest.mark.parametrize("size", [13, 19, 25])
@pytest.mark.parametrize("mover", ["black", "white"])
def test_bridges_win_on_a_board_of_any_size(size, mover):
    for colour, cells in ("black", bridges(size)), ("white", map(Cell.mirrored, bridges(size))):
        stones = ",".join(map(str, cells))
        answer = ask(f"hex solve --size {size} --{colour} {stones} --to-move {mover}")
        assert answer["winner"] == colour
        assert (answer["move"] is not None) == (mover == colour)


def test_the_move_given_on_a_large_board_wins():
    chain = bridges(13)
    stones = ",".join(map(str, chain[:3] + chain[4:]))
    move = ask(f"hex solve --size 13 --black {stones} --to-move black")["move"]
    assert ask(f"hex solve --size 13 --black {stones},{move} --to-move white")["winner"] == "black"


def test_every_move_wins_for_a_side_that_could_pass():
    stones = ",".join(map(str, bridges(13)))
    answer = ask(f"hex solve --size 13 --black {stones} --to-move black --all")
    assert len(answer["winning_moves"]) == 13 * 13 - 6


def test_a_board_that_neither_side_can_win_in_part_is_refused():
    error = ask("hex solve --size 26", 3)["error"]
    assert error["code"] == "size" and "676 empty cells" in error["message"]


def test_a_large_board_is_trimmed_from_its_edges_but_not_around_a_stone():
    empty = start(Setup(Board(13, 13)))
    ring = narrowing.trimmed(empty, 121)
    assert {*ring.empty_cells()} == {Cell(c, r) for c in range(1, 12) for r in range(1, 12)}
    assert (ring.colour_at(Cell(6, 0)), ring.colour_at(Cell(0, 6))) == (BLACK, WHITE)
    beside = narrowing.trimmed(play(empty, Move(Cell(6, 1)), Variant()), 120)
    assert {*Cell(6, 1).around()} <= {*beside.empty_cells()} and len(beside.empty_cells()) == 120
