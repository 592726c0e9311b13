"""Cells, moves, set-ups, links and SGF: what is refused, and what means the same."""

import pytest

from tests.asking import ask
from tests.games.hex.test_rules import GAME
from tests.tables import answer_to, table, unread

FILE = "hex validate --file -"
HEXWORLD = "https://hexworld.org/board/#"


@table(f"""
    hex validate 1a
        unknown-word: '1a' is not a cell; write a column letter and a row number, as in c3.
    hex validate a1 swop
        unknown-word: 'swop' is not a cell; did you mean 'swap'?
    hex validate --size 3x4x5
        input: A size is written 7 or 5x7, not '3x4x5'.
    hex validate --size 0
        input: A side of the board must be 1 or more, not 0.
    hex validate --black-joins corners
        unknown-word: 'corners' is not a pair of sides; expected top-bottom or left-right.
    hex validate --first red
        unknown-word: 'red' is not a colour; expected black, white, b or w.
    hex validate a1 --game 1
        usage: --game chooses among the games of an SGF --file.
    hex validate https://example.org/board/#5,a1
        input: 'https://example.org/board/#5,a1' is not a HexWorld or trmph link to a game of Hex.
    hex validate https://trmph.com/havannah/board#5,a1
        input: 'https://trmph.com/havannah/board#5,a1' is not a HexWorld or trmph link to a game of
        Hex.
    hex validate {HEXWORLD}
        input: The link does not end in #SIZE,MOVES; put quotes around it in a shell.
    hex validate {HEXWORLD}5,a1:q
        input: The link's moves cannot be read from ':q' on.
    hex validate {HEXWORLD}5,a1 --black b2
        input: The record has its own position, so it takes no stones.
    hex validate {HEXWORLD}5,a1 --white b2
        input: The record has its own position, so it takes no stones.
    hex validate {HEXWORLD}5,a1 --to-move white
        input: The record starts from an empty board, so it takes no --to-move.
    hex validate {HEXWORLD}5,a1 --size 5x6
        input: --size disagrees with the record, whose board is 5 x 5.
    hex validate {HEXWORLD}5,a1 --first white
        input: --first disagrees with the record, in which black starts.
    hex validate {HEXWORLD}5,a1 --game 2
        usage: --game chooses among the games of an SGF --file.
    {FILE} --black-joins left-right < {GAME}
        input: --black-joins disagrees with the record.
    {FILE} --game 3 < (;GM[11])(;GM[11])
        input: There is no game 3; the file holds 2 games.
    {FILE} < (;GM[11];B[a1];W[1])
        unknown-word: '1' is not a cell; write a column letter and a row number, as in c3.
    {GAME}; Ann plays swop
        unknown-word: Line 4: 'swop' is not a cell; did you mean 'swap'?
    {GAME}; stake: 1; pot: 2
        input: Line 5: Give the pot or each player's stake, not both.
    {GAME}; stake: {10**15}
        limit: Line 4: A pot can hold 1,000,000,000,000,000 coins at most, not
        2,000,000,000,000,000.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


@table(f"""
    hex validate --size 2:3 '1) A1, B1 # two' 2. a2 PASSES 3. a3
        hex validate --size 2x3 a1 b1 a2 pass a3
    hex validate --size 2 --black-joins 'Left to Right' a1 a2 b1
        hex validate --size 2 --black-joins left_right a1 a2 b1
    hex validate --size 2 --black-joins top-bottom --first b a1 resigns
        hex validate --size 2 a1 resign
    hex validate {HEXWORLD}5,a1 b2 --size 5 --first black --game 1
        hex validate --size 5 a1 b2 --rule swap=on
    hex validate - --size 2 < a1; b1
        hex validate --size 2 a1 b1
    {FILE} b1 --game 1 < {GAME}; Ann plays a1
        hex validate --size 2 a1 b1
""")
def test_two_ways_to_write_the_same(question, answer):
    assert answer_to(question).exit == 0 and answer_to(question) == answer_to(answer)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_game_picks_that_game_of_a_file_and_no_other(number):
    games = "".join(f"(;GM[11]SZ[3:1];B[{column}1])" for column in "abc")
    answer = ask(f"hex validate --file - --game {number}", input=games)
    assert answer["path"] == ["abc"[number - 1] + "1"]
