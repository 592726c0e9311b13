"""Money by person in a single record, and games that are broken off."""

import random
import re

import pytest

from tests.asking import ask, disputes, refusal
from tests.cli.commands.test_replay import GIVEN, THREES, replay
from tests.random_games import GAMES, headers

HEX = [*headers("hex", "AB", "size: 3", "pot: 5"), "A plays b2"]
MORRIS = [*headers("morris", "AB", "stake: 3"), "A plays a1", "B plays d6"]
KINGS = [
    *headers("kings-ascent", "AB", "to: 3", "stake: 4"),
    "A shows 2",
    "B plays 9",
    "A calls higher",
]


@pytest.mark.parametrize("game", GAMES)
def test_net_has_every_name_and_comes_to_0(game):
    for seed in range(3):
        lines = GAMES[game](random.Random(seed))[0]
        answer = replay([*lines, "stake: 3"] if game == "captain" else lines)
        named = re.findall(r"(?:players: |dealer: |, )([^,\n]+)", "\n".join(lines[:3]))
        assert set(answer["net"]) == set(named) and sum(answer["net"].values()) == 0


def test_each_of_the_crew_plays_the_stake_against_the_dealer():
    assert replay([*GIVEN, "stake: 2"])["net"] == {"A": -2, "B": -2, "C": -2, "D": -2, "E": 8}
    push = [
        *headers("captain", "ABCD", "dealer: E", "stake: 2"),
        "A holds Ac 9c 4d",
        "B holds Kc 2d 3d",
    ]
    push += ["C holds Qc 2h 3h", "D holds Jd 2s 3s", "E holds As Ks Qs Jh 9d"]
    push += [
        *(f"{name} discards 0" for name in "ABCD"),
        "A leads",
        "B gives Kc",
        "C gives Qc",
        "D gives Jd",
    ]
    assert (replay(push)["winner"], set(replay(push)["net"].values())) == ("push", {0})
    assert replay(push)["open"] == []


def test_under_a_pot_the_first_player_has_paid_the_odd_coin():
    assert replay([*HEX, "B resigns"])["net"] == {"A": 2, "B": -2}
    assert replay([*HEX, "A resigns"])["net"] == {"A": -3, "B": 3}
    assert replay([*HEX, "stake: 2"], 2)["error"]["line"] == 6


def test_in_ascent_the_coins_come_before_the_points():
    summary = replay([*KINGS, "abandoned"])["summary"]
    assert summary.index("4 coins") < summary.index("1 point")
    assert replay([*headers("kings-ascent", "AB"), *KINGS[-3:]])["net"] == {"A": 0, "B": 0}


def test_the_dealer_may_be_among_the_players():
    answer = replay(headers("sigils", "ABC", "dealer: b"))
    assert (answer["next"][0]["name"], answer["pot"]) == ("C", 3)


@pytest.mark.parametrize(
    ("lines", "net"),
    [
        ([*THREES, "Ann bets 3"], [0, 0]),
        ([*headers("sigils", "AB", "dealer: D"), "A peeks 1"], [0, 0, 0]),
        ([*GIVEN[:-1], "stake: 1"], [0] * 5),
        ([*GIVEN, "stake: 1"], [-1, -1, -1, -1, 4]),
        ([*KINGS, "B shows 1"], [4, -4]),
        (HEX, [2, -2]),
    ],
)
def test_an_abandoned_game_is_finished(lines, net):
    answer = replay([*lines, "Abandoned"])
    assert (answer["finished"], answer["abandoned"], [*answer["net"].values()]) == (True, True, net)
    assert replay([*lines, "abandoned", "abandoned"], 1)["violations"][0]["code"] == "after-end"


@pytest.mark.parametrize(
    "lines",
    [
        [*HEX, "B resigns"],
        [*headers("sigils", "AB", "dealer: D"), "A ends"],
        [*headers("threes", "AB", "dice: 1"), "A rolls 1 keeps 1", "B rolls 2 keeps 2"],
    ],
)
def test_a_game_that_has_ended_cannot_be_abandoned(lines):
    assert replay([*lines, "abandoned"], 1)["violations"][0]["code"] == "after-end"


@pytest.mark.parametrize("moves", [["a1"], ["b2"], ["b2", "a2"]])
def test_the_moves_that_adjudicate_hex_keep_the_win(moves):
    lines = [*HEX[:-1], *(f"{'AB'[i % 2]} plays {move}" for i, move in enumerate(moves))]
    answer = replay([*lines, "abandoned"])
    line = answer["best_line"]
    assert answer["adjudicated"] and line[-1] in answer["summary"]
    assert answer["move"] == (line[0] if len(line) == 1 else None)
    after = ask(["hex", "solve", "--size", 3, *moves, *line])
    assert after["winner"] == answer["winner"] != after["to_move"]


def test_whoever_may_swap_is_awarded_even_a_large_board():
    lines = [*headers("hex", "AB", "size: 19", "rule: swap=on"), "A plays a1", "abandoned"]
    assert replay(lines)["winners"] == ["B"]


def test_a_morris_game_is_adjudicated_with_a_line_that_wins():
    chance, moves = random.Random(4), []
    while not (over := ask(["morris", "validate", *moves]))["winner"]:
        legal = ask(["morris", "moves", *moves])["moves"]
        moves.append(chance.choice([move for move in legal if "x" in move] or legal))
    lines = [*MORRIS[:3], *(f"{'AB'[i % 2]} plays {move}" for i, move in enumerate(moves[:-1]))]
    answer = replay([*lines, "abandoned"])
    assert (answer["winner"], sorted(answer["net"].values())) == (over["winner"], [-3, 3])
    assert (
        ask(["morris", "validate", *moves[:-1], *answer["best_line"]])["winner"] == over["winner"]
    )


def test_without_a_proof_the_stakes_go_back():
    past_the_book = [*MORRIS[:3], "rule: double-mill=two", *MORRIS[3:], "abandoned"]
    answer = replay(past_the_book, options="--time-limit 0.1")
    assert (answer["unproved"], answer["adjudicated"], answer["winners"]) == (True, False, [])
    assert answer["net"] == {"A": 0, "B": 0} and "cache build" in answer["summary"]
    night = replay([*past_the_book, *HEX, "B resigns"], options="--time-limit 0.1")
    assert "1 abandoned game unproved" in night["summary"]


def test_hex_and_morris_read_our_own_records():
    def record(*lines):
        return {"input": "\n".join(lines)}

    answer = ask("hex settle --file -", **record(*HEX, "first: white", "abandoned"))
    assert (answer["payouts"], answer["net"]) == ({"black": 0, "white": 5}, {"A": 2, "B": -2})
    assert ask("morris settle resign --file -", **record(*MORRIS))["net"] == {"A": -3, "B": 3}
    assert (
        ask("morris moves --file -", **record(*MORRIS))["moves"]
        == ask("morris moves a1 d6")["moves"]
    )
    swapped = ask("hex validate --file -", 1, **record(*HEX, "B swaps"))
    assert (swapped["violations"][0]["step"], swapped["violations"][0]["line"]) == (2, 6)
    assert disputes(swapped) == ["swap=on"]
    assert ask("hex validate --file -", **record(*HEX, "B swaps", "rule: swap=on"))["valid"]
    assert "whose pot is 5" in refusal("hex settle --pot 4 --file -", **record(*HEX))
    assert "not of hex" in refusal("hex validate --file -", **record(*MORRIS))
    assert "tavern replay" in refusal("hex validate --file -", **record(*HEX, *HEX))
