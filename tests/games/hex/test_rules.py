"""The rules of Hex: what is illegal, and who is paid."""

import random

import pytest

from tavern_cli.core.rules.sides import BLACK, WHITE
from tavern_cli.games.hex.board import Board
from tests.asking import ask, codes, disputes, refusal, shell
from tests.tables import broken, paid, said, table

GAME = "game: hex; players: Ann, Bob; size: 2"
WON = f"{GAME}; Ann plays a1; Bob plays b1; Ann plays a2"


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


@table(f"""
    hex validate a1 a1
        step 2, occupied, sheet: Cell a1 already holds a black stone.
    hex validate a1 b1 b1
        step 3, occupied, sheet: Cell b1 already holds a white stone.
    hex validate --size 3x4 d1
        step 1, off-board, sheet: Cell d1 is not on a board of 3 x 4.
    hex validate --size 3x4 a5
        step 1, off-board, sheet: Cell a5 is not on a board of 3 x 4.
    hex validate a1 resign b1
        step 3, after-end, ruling: Black has already won.
    hex validate --size 2 a1 b1 a2 pass
        step 4, after-end, sheet: Black has already won.
    hex validate b a1, b a2
        step 2, turn, sheet: It is White's move, not Black's.
    hex validate --size 3 --black a1,b1,d4 --white a1
        occupied, sheet: Cell a1 is given more than one stone. off-board, sheet: Cell d4 is not on a
        board of 3 x 3. stone-count, ruling: Black starts, so cannot have 3 stones against 1; for a
        puzzle, add --to-move.
    hex validate --white a1
        stone-count, ruling: Black starts, so cannot have 0 stones against 1; for a puzzle, add
        --to-move.
    hex validate --black a1 --first white
        stone-count, ruling: White starts, so cannot have 0 stones against 1; for a puzzle, add
        --to-move.
    hex validate --size 3 --black a1,a2,a3 --white b1,b2,c1
        after-end, ruling: Black has joined the sides, yet the other player has moved since.
    hex validate --size 3 --black a1,a2,a3
        stone-count, ruling: Black starts, so cannot have 3 stones against 0; for a puzzle, add
        --to-move.
    hex validate --size 5x2 --black a1,a2,e1,e2 --white b1,c1,d1
        after-end, ruling: Black has joined the sides twice over, so had won before the last move.
    hex validate a1 swap
        step 2, swap, house-rule: The game has no swap, unless the table agrees on one.
    hex validate a1 b1 swap --rule swap=on
        step 3, swap, house-rule: Only the second move of a game may be a swap.
    hex validate swap --rule swap=on
        step 1, swap, house-rule: Only the second move of a game may be a swap.
    hex validate pass swap --rule swap=on
        step 2, swap, house-rule: After a pass there is no stone to swap.
    hex validate --black a1 --to-move white swap --rule swap=on
        step 1, swap, house-rule: Only the second move of a game may be a swap.
    hex validate --size 3x4 a1 swap --rule swap=on
        step 2, swap, house-rule: A swap needs a square board.
    hex validate --file - < (;GM[11];B[a1];B[a2])
        step 2, turn, sheet: It is White's move, not Black's.
    game: hex; players: Ann, Bob, Cat
        players, sheet: The game is for two, not 3 players.
    {GAME}; Bob plays a1
        turn, sheet: It is the turn of Ann, not of Bob.
    {GAME}; Ann plays a1; Ann passes
        turn, sheet: It is the turn of Bob, not of Ann.
    {GAME}; Ann plays a1; Bob plays a1
        occupied, sheet: Cell a1 already holds a black stone.
    {GAME}; Ann plays a1; Bob plays swap
        swap, house-rule: The game has no swap, unless the table agrees on one.
    {WON}; Ann resigns
        after-end, sheet: Ann acts, but the game is already over.
    {WON}; Bob resigns; Bob resigns
        after-end, sheet: Bob acts, but the game is already over.
    {GAME}; Bob resigns; abandoned
        after-end, ruling: The game has ended, so it cannot be abandoned.
""")
def test_what_is_illegal(question, answer):
    assert broken(question) == answer


@table(f"""
    hex settle --size 2 a1 b1 a2 --pot 5
        black 5, white 0
    hex settle --size 2 a1 b1 a2 --first white --black-joins left-right --pot 5
        black 0, white 5
    hex settle a1 resign --pot 5
        black 5, white 0
    {WON}; stake: 3
        Ann +3, Bob -3
    {WON}; pot: 5
        Ann +2, Bob -2
    {GAME}; pot: 5; Ann resigns
        Ann -3, Bob +3
    {GAME}; stake: 3; Ann plays a1; Ann resigns
        Ann -3, Bob +3
    {GAME}; stake: 3; first: white; Ann plays a1; Bob plays a2; Ann plays b1
        Ann +3, Bob -3
    {GAME}; stake: 3; rule: swap=on; Ann plays b1; Bob swaps; Ann plays pass; Bob plays b2
        Ann -3, Bob +3
    {WON}
        Ann +0, Bob +0
""")
def test_who_is_paid(question, answer):
    assert paid(question) == answer


@table(f"""
    hex validate --size 2 a1 swap b1 a2 b2
        Illegal at step 2, by a house rule: The game has no swap, unless the table agrees on one.
        But if your table lets the second move mirror the first stone into the other colour (--rule
        swap=on), it is legal and Black has won.
    hex validate --size 2 b1 swap a1 b2
        Illegal at step 2, by a house rule: The game has no swap, unless the table agrees on one.
        But if your table lets the second move mirror the first stone into the other colour (--rule
        swap=on), it is legal and White has won.
    hex validate --size 2 --black a1 --white b1 a2
        Legal, by the rule sheet: Black has joined top to bottom, so Black wins.
    hex validate --size 2 --black a1 --to-move black pass pass
        Legal, by a ruling on passing: Black is to move.
    {GAME}; Ann plays b1; Bob swaps; Ann plays a1; Bob plays b2
        Illegal at line 5, by a house rule: The game has no swap, unless the table agrees on one.
        But if your table lets the second move mirror the first stone into the other colour (--rule
        swap=on), Bob wins.
""")
def test_the_verdict_and_its_disputes(question, answer):
    assert said(question) == answer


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
