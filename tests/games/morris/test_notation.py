"""Points, moves and set-ups: what is refused, and what means the same."""

from tests.games.morris.test_rules import GAME
from tests.tables import answer_to, table, unread

FILE = "morris validate --file -"
EMPTY = "********/********/********"


@table(f"""
    morris validate d4
        unknown-word: 'd4' is not a point; the points are a1 a4 a7 b2 b4 b6 c3 c4 c5 d1 d2 d3 d5 d6
        d7 e3 e4 e5 f2 f4 f6 g1 g4 g7.
    morris validate d2 resing
        unknown-word: 'resing' is not a point; did you mean 'resign'?
    morris validate d2-drew
        unknown-word: 'drew' is not a point; the points are a1 a4 a7 b2 b4 b6 c3 c4 c5 d1 d2 d3 d5
        d6 d7 e3 e4 e5 f2 f4 f6 g1 g4 g7.
    morris validate 20 25
        unknown-word: '25' is not a point; the points are 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17
        18 19 20 21 22 23 24.
    morris validate d2-d3-d1
        input: 'd2-d3-d1' is not a move such as d2, d2-d3 or d2-d3xa1.
    morris validate 'd2 (d6'
        input: A variation is opened with '(', and never closed.
    {FILE} --to-move black < {GAME}
        input: The record starts from an empty board, so it takes no stones or --to-move.
    {FILE} --to-move black < {EMPTY} w p p 0 9 0 9
        input: The record has its own set-up, so it takes no stones or --to-move.
    {FILE} < {EMPTY} w p p
        input: '********/********/******** w p p' is not a set-up of three rings, a side and counts.
    {FILE} < {EMPTY} w p p 0 x 0 9
        input: A count of the set-up must be a whole number, 0 or more, not 'x'.
    {FILE} < [Event "a"]; [Event "b"]
        input: Line 2: 'Event' is tagged twice; give one game at a time.
    morris validate a1 b6 d1 d6 g1
        input: Step 5: g1 closes a mill. Write the stone that it takes, as in g1xb6, or g1x- if it
        takes nothing.
    {GAME}; a1; b6; d1; d6; Ann plays g1
        input: Line 7: g1 closes a mill. Write the stone that it takes, as in g1xb6, or g1x- if it
        takes nothing.
    {GAME}; Ann accepts defeat
        unknown-word: Line 3: 'defeat' is not on offer; expected draw.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


@table(f"""
    morris validate --white A1,d1,g7 --black b2,c3,e5 G7 - g1 X b2
        morris validate --white a1,d1,g7 --black b2,c3,e5 g7-g1xb2
    morris validate 20 5 RESIGNS
        morris validate d2 d6 resign --rule removal=must
    morris validate 1 24 Draw
        morris validate a7 g1 1/2-1/2 --rule removal=must
    morris validate 1. a1 b6 2. d1 d6 3. G1 X - f4 4. c3
        morris validate a1 b6 d1 d6 g1x- f4 c3
    morris validate a1 b6 d1 d6 g1 --rule removal=may
        morris validate a1 b6 d1 d6 g1x- --rule removal=may
    {GAME}; a1; b6; d1; d6; Ann plays g1 and takes nothing.
        {GAME}; a1; b6; d1; d6; g1x-
    {GAME}; rule: removal=may; a1; b6; d1; d6; g1
        {GAME}; rule: removal=may; a1; b6; d1; d6; g1x-
    morris validate --white-hand 9 --black-hand 9
        morris validate
    {FILE} d6 < {GAME}; Ann plays d2
        morris validate d2 d6
""")
def test_two_ways_to_write_the_same(question, answer):
    assert answer_to(question).exit == 0 and answer_to(question) == answer_to(answer)
