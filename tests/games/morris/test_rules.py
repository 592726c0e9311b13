import random
from itertools import product

import pytest

from tavern_cli.core.referee.refusals import Illegal
from tavern_cli.games.morris.board import MILLS, POINTS, SYMMETRIES, as_set, points_of
from tavern_cli.games.morris.rules import Move, Position, Variant, check_move, legal_moves
from tests.asking import ask, codes, disputes, refusal

PLACED = "a4 b6 d1 d6 a1 g1 c3 g7 e3 d3 c5 c4 e5 d5 f2 e4 g4 b2"
SHUFFLE = "a4-a7 d6-f6 a7-a4 f6-d6"


@pytest.mark.parametrize(("depth", "nodes"), [*enumerate([1, 24, 552, 12_144, 255_024, 5_140_800])])
def test_perft(depth, nodes):
    assert ask(f"morris moves --depth {depth}")["nodes"] == nodes


def test_perft_stops_at_a_third_repetition():
    count = f"morris moves {PLACED} {SHUFFLE} a4-a7 d6-f6 a7-a4 --depth 2"
    replies = len(ask(f"morris moves {PLACED}")["moves"])
    assert ask(count)["nodes"] - ask(f"{count} --rule repetition=draw")["nodes"] == replies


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


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ("d2 d2", "occupied"),
        ("d2 d6 d2-d3", "phase"),
        (f"{PLACED} d7", "phase"),
        (f"{PLACED} g7-d7", "not-yours"),
        (f"{PLACED} a4-d7", "not-adjacent"),
        ("a1 b6 d1 d6 g1", "must-remove"),
        ("d2 d6 f2xd6", "no-mill"),
        ("a1 b6 d1 d6 g1xa1", "not-enemy"),
        ("a1 b6 d1 d6 c3 e4 c5 f6xc3 g1xb6", "protected"),
        ("d2 draw d6", "after-end"),
        ("--white a1,d1 --white-hand 8 --black g7 --black-hand 8", "stone-count"),
    ],
)
def test_each_rule_has_its_code(moves, code):
    assert codes(f"morris validate {moves}") == [code]


def test_each_house_rule_is_open_to_dispute():
    assert disputes(ask("morris validate a1 b6 d1 d6 g1", 1)) == ["removal=may"]
    assert disputes(ask("morris validate a4 b2 a7 d6 d1 e3 g1 f4 a1xb2xd6", 1)) == [
        "double-mill=two"
    ]
    assert disputes(ask(f"morris validate {PLACED} {SHUFFLE} {SHUFFLE}")) == ["repetition=draw"]


def test_a_draw_gives_the_odd_coin_to_white():
    assert ask("morris settle d2 draw --pot 9")["payouts"] == {"white": 5, "black": 4}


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
    assert ask("morris moves --file -", input=unfinished) == ask("morris moves d2 d6 f2 b6 b2xd6")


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
