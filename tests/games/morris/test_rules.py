"""The rules of Nine Men's Morris: what is illegal, and who is paid."""

import random
from itertools import product

import pytest

from tavern_cli.core.refusals import Illegal
from tavern_cli.games.morris.board import MILLS, POINTS, SYMMETRIES, as_set, points_of
from tavern_cli.games.morris.notation import read_move
from tavern_cli.games.morris.play import Setup, reach
from tavern_cli.games.morris.rules import Move, Position, Variant, check_move, legal_moves
from tests.asking import ask, disputes, refusal
from tests.tables import broken, paid, said, table

PLACED = "a4 b6 d1 d6 a1 g1 c3 g7 e3 d3 c5 c4 e5 d5 f2 e4 g4 b2"
SHUFFLE = "a4-a7 d6-f6 a7-a4 f6-d6"
DOUBLE = "a4 b2 a7 d6 d1 e3 g1 f4"  # and a1 closes two mills
ONLY_A_MILL = "--white a1,a4,g7 --black b2,d2,f2"
MUST = "--rule removal=must"
GAME = "game: morris; players: Ann, Bob"


@pytest.mark.parametrize(("depth", "nodes"), [*enumerate([1, 24, 552, 12_144, 255_024, 5_140_800])])
def test_perft(depth, nodes):
    assert ask(f"morris moves --depth {depth} {MUST}")["nodes"] == nodes


def test_by_the_sheet_each_mill_is_one_more_move():
    """At ply 5 there are 16 mills in 6 orders, beside two black stones on the other 21 points."""
    assert ask("morris moves --depth 5")["nodes"] == 5_140_800 + 16 * 6 * 21 * 20


def test_perft_stops_at_a_third_repetition():
    count = f"morris moves {PLACED} {SHUFFLE} a4-a7 d6-f6 a7-a4 --depth 2"
    replies = len(ask(f"morris moves {PLACED}")["moves"])
    assert ask(count)["nodes"] - ask(f"{count} --rule repetition=draw")["nodes"] == replies


def test_the_positions_that_would_now_draw_are_those_seen_twice():
    game = reach(Setup(), Variant(repetition_draws=True))
    for move in f"{PLACED} {SHUFFLE}".split():
        assert game.seen_twice() == set()
        game.play(read_move(move))
    start = game.position
    assert game.seen_twice() == {(start, False)}
    game.play(read_move("a4-a7"))
    assert game.seen_twice() == {(start, True), (game.position, False)}


def test_the_sixteen_symmetries_keep_the_lines():
    assert len(set(map(tuple, SYMMETRIES))) == len(MILLS) == 16
    for to in SYMMETRIES:
        assert {as_set(to[point] for point in points_of(mill)) for mill in MILLS} == set(MILLS)


@pytest.mark.parametrize("seed", range(12))
def test_the_moves_listed_are_those_that_the_referee_allows(seed):
    chance = random.Random(seed)
    points, movers = chance.sample(POINTS, 15), chance.choice([3, 6, 8])
    position = Position(as_set(points[:movers]), as_set(points[8:]), seed % 2)
    variant = Variant(seed % 3 == 0, 1 + (seed % 4 > 0))
    removals = [(), *product(points[7:]), *product(points[8:], repeat=2)]
    allowed = set()
    for move in product([None, *points[: movers + 1]], POINTS, removals):
        try:
            check_move(position, Move(*move), variant, "White")
            allowed.add(position.after(Move(*move)))
        except Illegal:
            pass
    assert sorted(position.after(move) for move in legal_moves(position, variant)) == sorted(
        allowed
    )


@table(f"""
    morris validate d2 d2
        step 2, occupied, sheet: Point d2 already holds a stone.
    morris validate d2 d6 d2-d3
        step 3, phase, sheet: White has 8 stones to place before any may move.
    morris validate {PLACED} d7
        step 19, phase, sheet: White has placed every stone, and must move one, as in d2-d3.
    morris validate {PLACED} g7-d7
        step 19, not-yours, sheet: White has no stone on g7.
    morris validate {PLACED} a4-d7
        step 19, not-adjacent, sheet: d7 is not next to a4, and only three stones may fly.
    morris validate --white a1,b2,c3,g7 --black e5,f6,d7 a1-d2
        step 1, not-adjacent, sheet: d2 is not next to a1, and only three stones may fly.
    morris validate a1 b6 d1 d6 g1 {MUST}
        step 5, must-remove, house-rule: g1 closes a mill, so must take b6 or d6.
    morris validate a1 b6 d1 d6 g1x- {MUST}
        step 5, must-remove, house-rule: g1 closes a mill, so must take b6 or d6.
    morris validate 22 4 23 5 24
        step 5, must-remove, house-rule: g1 closes a mill, so must take b6 or d6.
    morris validate d2x-
        step 1, no-mill, sheet: A stone on d2 closes no mill, so it takes nothing.
    morris validate {ONLY_A_MILL} g7-a7 {MUST}
        step 1, must-remove, house-rule: g7-a7 closes a mill, so must take b2, d2 or f2.
    morris validate d2 d6 f2xd6
        step 3, no-mill, sheet: A stone on f2 closes no mill, so it takes nothing.
    morris validate a1 b6 d1 d6 g1xb6xd6 --rule double-mill=two
        step 5, no-mill, sheet: This move takes 1 stone, not 2.
    morris validate {DOUBLE} a1xb2xd6
        step 9, no-mill, house-rule: This move takes 1 stone, not 2.
    morris validate {DOUBLE} a1xb2 --rule double-mill=two {MUST}
        step 9, must-remove, house-rule: a1xb2 closes a mill, so must also take d6, e3 or f4.
    morris validate {DOUBLE} a1xb2xb2 --rule double-mill=two
        step 9, not-enemy, sheet: There is no enemy stone on b2 to take.
    morris validate a1 b6 d1 d6 g1xa1
        step 5, not-enemy, sheet: There is no enemy stone on a1 to take.
    morris validate a1 b6 d1 d6 c3 e4 c5 f6xc3 g1xb6
        step 9, protected, sheet: b6 is in a mill; e4 may be taken.
    morris validate d2 draw d6
        step 3, after-end, ruling: The game is already over.
    morris validate {ONLY_A_MILL} g7-a7xb2 d2-d1
        step 2, after-end, sheet: The game is already over.
    morris validate {PLACED} {SHUFFLE} {SHUFFLE} a4-a7 --rule repetition=draw
        step 27, after-end, house-rule: The game is already drawn by repetition.
    morris validate --white a1,d1 --white-hand 8 --black g7 --black-hand 8
        stone-count, sheet: White has 10 stones, but a side has nine.
    morris validate --white a1,d1,g1 --black a1,a4,a7
        occupied, sheet: Point a1 is given more than one stone.
    morris validate --white a1,d1 --black a4,a7
        stone-count, sheet: Play stops before both sides are down to two stones.
    morris validate --to-move black d6
        turn, sheet: White plays first, so with equal hands it is White's move.
    morris validate --black d6 --white-hand 9 --black-hand 8
        turn, sheet: White plays first, so Black cannot have placed more stones.
    game: morris; players: Ann
        players, sheet: The game is for two, not 1 player.
    {GAME}; Bob plays a1
        turn, sheet: It is the turn of Ann, not of Bob.
    {GAME}; Ann plays a1; Bob plays a1
        occupied, sheet: Point a1 already holds a stone.
    {GAME}; Bob accepts draw; Ann plays a1
        after-end, ruling: Ann acts, but the game is already over.
""")
def test_what_is_illegal(question, answer):
    assert broken(question) == answer


@table(f"""
    morris settle {ONLY_A_MILL} g7-a7xb2 --pot 5
        white 5, black 0
    morris settle --white a1,d1 --black a4,a7,g7 --pot 5
        white 0, black 5
    morris settle --white a1,d1 --black a4,a7,g7 --to-move black --pot 5
        white 0, black 5
    morris settle --white a1,a7,g1,g7 --black a4,d1,d7,g4 --pot 5
        white 0, black 5
    morris settle d2 draw --pot 9
        white 5, black 4
    morris settle d2 resign --pot 9
        white 9, black 0
    morris settle {PLACED} {SHUFFLE} {SHUFFLE} --rule repetition=draw --pot 9
        white 5, black 4
    {GAME}; stake: 3; Ann plays a1; Ann resigns
        Ann -3, Bob +3
    {GAME}; pot: 5; Bob resigns
        Ann +2, Bob -2
    {GAME}; pot: 5; Bob accepts THE DRAW
        Ann +0, Bob +0
""")
def test_who_is_paid(question, answer):
    assert paid(question) == answer


@table(f"""
    morris validate {ONLY_A_MILL} g7-a7xd2
        Legal, by the rule sheet: Black is down to two stones, so White wins.
    morris validate {ONLY_A_MILL} g7-a7x-
        Legal, by the rule sheet: Black is to move. But if your table plays the standard game, in
        which a mill must take a stone (--rule removal=must), it is against the rules.
    morris validate {PLACED} {SHUFFLE} {SHUFFLE}
        Legal, by the rule sheet: White is to move. But if your table calls the third occurrence of
        a position a draw (--rule repetition=draw), it is a draw.
    morris validate --white a1,d1,d2,d3 --black a7,d7,g7,c5 --to-move black g7-g4
        Legal, by the rule sheet: White is to move.
    morris settle --white a1,a7,g1,g7 --black a4,d1,d7,g4
        Black wins, by a ruling on being blocked: White has no legal move.
    morris settle --white a1,d1 --black a4,a7,g7
        Black wins, by the rule sheet: White is down to two stones.
    morris settle --white a1,d1 --black a4,a7,g7 --to-move black
        Black wins, by the rule sheet: White is down to two stones.
    {GAME}; {DOUBLE.replace(" ", "; ")}; a1xb2xd6; Bob resigns
        Illegal at line 11, by a house rule: This move takes 1 stone, not 2. But if your table takes
        two stones for a double mill, one after the other (--rule double-mill=two), Ann wins.
    {GAME}; {DOUBLE.replace(" ", "; ")}; a1xb2xd6; Bob accepts a draw
        Illegal at line 11, by a house rule: This move takes 1 stone, not 2. But if your table takes
        two stones for a double mill, one after the other (--rule double-mill=two), it is a draw.
""")
def test_the_verdict_and_its_disputes(question, answer):
    assert said(question) == answer


def test_a_puzzle_in_which_black_starts_still_has_its_moves():
    assert len(ask("morris moves --to-move black d6")["moves"]) == 23


def test_a_stone_is_taken_from_a_mill_when_every_stone_is_in_one():
    moves = ask(f"morris moves {ONLY_A_MILL}")["moves"]
    assert [move for move in moves if "x" in move] == [
        f"g7-a7x{p}" for p in ("-", "b2", "d2", "f2")
    ]


def test_each_house_rule_is_open_to_dispute():
    assert disputes(ask("morris validate a1 b6 d1 d6 g1x-")) == ["removal=must"]
    assert disputes(ask("morris validate a4 b2 a7 d6 d1 e3 g1 f4 a1xb2xd6", 1)) == [
        "double-mill=two"
    ]
    assert disputes(ask(f"morris validate {PLACED} {SHUFFLE} {SHUFFLE}")) == ["repetition=draw"]


@pytest.mark.parametrize(
    "record",
    [
        "1. d2 d6 2. f2 b6 3. b2xd6 resign",
        "D2, D6, F2, B6, B2 XD6 1-0",
        '[Event "a \\"b\\""]\r\n1.d2 {(x} d6!? (1... a1 (a4)) 2. f2 $1 b6 ; note\r\n3. b2xd6 1-0',
        '[Site "PlayOK"]\n1. 20 5 2. 21 4 3. 19x5 1-0',
        '[FEN "********/@**OO**@/******** w p p 2 7 2 7"]\n3. b2xd6 1-0',
    ],
)
def test_records_of_one_game_agree(record):
    answer = ask("morris validate --file -", input=record)
    assert (answer["winner"], answer["reason"]) == ("white", "resigned")
    unfinished = record.replace("1-0", "*").replace("resign", "")
    moves = f"morris moves {MUST}"
    assert ask(f"{moves} --file -", input=unfinished) == ask(f"{moves} d2 d6 f2 b6 b2xd6")


@pytest.mark.parametrize(
    ("record", "named"),
    [
        ("d2 {open", "no partner"),
        ("", "empty"),
        ("d2 1-0 d6", "after the result"),
        ('[FEN "********/********/******** w p r 0 9 0 9"]', "removal pending"),
        ('[FEN "O*******/********/******** w p p 0 9 0 9"]', "disagree"),
        ("d4", "'d4' is not a point"),
    ],
)
def test_a_bad_record_is_refused(record, named):
    assert named in refusal("morris validate --file -", input=record)
