import random

import pytest

from tavern_cli.core.referee.sides import BLACK, WHITE
from tavern_cli.games.hex.board import Board
from tests.asking import ask, codes, disputes, refusal, shell


def test_a_full_board_has_exactly_one_winner():
    chance = random.Random(1)
    for _ in range(200):
        board = Board(chance.randint(1, 7), chance.randint(1, 7), chance.choice([BLACK, WHITE]))
        black = {cell for cell in board.cells() if chance.random() < 0.5}
        chains = [board.chain(BLACK, black), board.chain(WHITE, set(board.cells()) - black)]
        assert chains.count(None) == 1


def test_the_path_is_a_shortest_chain():
    answer = ask("hex validate --size 3 --black c1,b2,a2,a3 --to-move white")
    assert (answer["winner"], answer["path"]) == ("black", ["c1", "b2", "a3"])
    assert ask("hex validate --size 2 a1 a2 b1 --black-joins left-right")["path"] == ["a1", "b1"]


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("a1 a1", ["occupied"]),
        ("d1", ["off-board"]),
        ("a1 resign b1", ["after-end"]),
        ("--black a1,b1,d4 --white a1", ["occupied", "off-board", "stone-count"]),
        ("--black a1,a2,a3 --white b1,b2,c1", ["after-end"]),
        ("--size 5x2 --black a1,a2,e1,e2 --white b1,c1,d1", ["after-end"]),
        ("a1 b1 swap --rule swap=on", ["swap"]),
        ("--size 3x4 a1 swap --rule swap=on", ["swap"]),
    ],
)
def test_what_cannot_be_reached_is_refused(position, expected):
    assert (
        codes(f"hex validate {'' if '--size' in position else '--size 3'} {position}") == expected
    )


def test_a_swap_mirrors_the_stone_and_is_open_to_dispute():
    assert disputes(ask("hex validate c1 swap", 1)) == ["swap=on"]
    assert codes("hex validate c1 swap a3 --rule swap=on") == ["occupied"]
    assert ask("hex validate c1 swap c1 --rule swap=on")["to_move"] == "white"


@pytest.mark.parametrize(
    ("record", "winner", "path"),
    [
        ("(;GM[11]SZ[2]C[a \\] (note];B[b1](;W[a1];B[b2])(;W[b2]))", "black", ["b1", "b2"]),
        ("(;GM[11]SZ[2];B[b1];W[swap-pieces];B[a1];W[b2];B[resign])", "white", ["a2", "b2"]),
        ("(;GM[11]SZ[2];B[b1];W[swap-pieces];W[a1];B[b2])", "black", ["b1", "b2"]),
        ("(;SZ[2]RE[B];W[ba];B[swap];W[aa];B[bb])", "white", ["a2", "b2"]),
        ("(;GM[11]SZ[3:2]AB[c1]AW[a1][b1]PL[B];B[c2])", "black", ["c1", "c2"]),
        ("(;GM[11];B[c3];B[forfeit])", "white", None),
        ("https://hexworld.org/board/#2c1,b1:sa1b2,a1", "white", ["a2", "b2"]),
        ("https://hexworld.org/board/#5x3,b1:rw", "black", None),
        ("http://trmph.com/hex/board#2,a2a2a1b2", "white", ["a2", "b2"]),
        ("1. b1 a1\r\n2. b2  # wins\r\n", "black", ["b1", "b2"]),
    ],
)
def test_records_are_read_as_their_programs_mean_them(record, winner, path):
    size = "--size 2" * record.startswith("1.")
    answer = ask(f"hex validate --file - {size}", input=record)
    assert (answer["winner"], answer["path"]) == (winner, path)


@pytest.mark.parametrize(
    ("record", "named"),
    [
        ("(;GM[1]SZ[19];B[pd])", "another game"),
        ("(;SZ[19];B[pd];W[dp])", "another game"),
        ("(;GM[11];B[c3];W[b", "damaged"),
        (" \n", "empty"),
        ("(;GM[11]SZ[27])", "26"),
        ("(;GM[11])(;GM[11])", "--game"),
        ("(;\n" * 5000, "damaged"),
    ],
    ids=range(7),
)
def test_a_bad_record_is_refused(record, named):
    assert named in refusal("hex validate --file -", input=record)


def test_one_game_of_many_is_chosen():
    games = "(;GM[11];B[a1])\n(;GM[11];B[a1];W[a2])"
    assert ask("hex validate --file - --game 2", input=games)["to_move"] == "black"


def test_the_drawing_marks_the_chain_and_the_last_move():
    drawn = shell("hex validate --size 3 b2 b1 c1 b3 a3").stdout
    for row in "\n1\\ . w B \\", "\n 2\\ . B . \\", "\n  3\\(B)w . \\":
        assert row in drawn
