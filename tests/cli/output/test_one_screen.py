"""An ordinary answer fits a terminal of 80 by 24, and `--full` has what that leaves out."""

import random
import re
from itertools import pairwise

import pytest

import tavern_cli
from tavern_cli.games.sigils.rules import TILES
from tests.asking import LINE
from tests.random_games import GAMES
from tests.random_nights import random_game, random_night

HEIGHT, WIDTH = 23, 80
FIVE = ["Ann", "Bartholomew", "Cat", "Dov", "Evangeline"]
FOUL = "sun air earth moon mind body fire water soul"


def seats(*values):
    return " ".join(f"'{name}={value}'" for name, value in zip(FIVE, values, strict=True))


def shuffled(seed):
    return " ".join(random.Random(seed).sample(TILES, 9))


def page(command, text=None):
    result = tavern_cli.run(command, input=text)
    assert result.exit in (0, 1), result.summary
    return result.text


def assert_fits(command, text=None):
    lines = page(command, text).splitlines()
    assert len(lines) <= HEIGHT and max(map(len, lines)) <= WIDTH, "\n".join(lines)


QUESTIONS = [
    f"threes odds {seats('3', '', '3,1', '6,6', '3,3,3')} --pot 10 --call 2 --two-tables",
    f"threes settle {seats('33333', '33311', '33332', '33311', '33332')} "
    f"--paid {seats(1, 4, 7, 12, 19).replace(' ', ',')}",
    f"pot settle {seats('1:1', '4:2', '7:2', '12:3', '19:3')}",
    f"sigils odds --mine '{LINE}' --players 5",
    f"sigils odds 1=sun --mine '{FOUL}' --players 5",
    f"sigils validate {FOUL}",
    f"sigils settle --dealer '{FOUL}' {seats(*map(shuffled, range(5)))} --paid Cat,Dov,Ann",
    f"sigils settle --dealer '{LINE}' {seats(*map(shuffled, range(5, 10)))} --paid Cat,Dov,Ann",
    "queens-ascent odds A,3,5,7,9,Q,Jk --holding 3 --pot 9 --call 3",
    "queens-ascent solve --monarch A,3,7,Jk --contender 2,8,9,K",
    "kings-ascent odds --race 5 --scores 1,2,3,0,4",
    f"captain odds {seats('AsKd2c', '7h7d4s', 'Jk9cQh', '3dTs5h', '2d2h8c')} --pot 9 --call 3",
    "hex validate --size 13 g7 h6",
    "hex validate --size 19 g7 h6 g7",
    "hex settle --size 11 f6 g5 resign --pot 9",
    "morris moves --white a1,a4,g7 --black b2,c3,e5,f6,d7,g1,d2,e4,c5",
    "morris validate d2 d6 f4 b4 f2 g4 b2 --rule removal=must",
    "morris solve d2 d6 --result",
    "dice 30d100 --at-least 1400 --at-most 1600 --pot 100 --call 7",
    "dice 3d6 --at-least 11 --pot 100 --call 7",
    "rules",
]


@pytest.mark.parametrize("command", QUESTIONS, ids=lambda command: command[:30])
def test_a_question_about_five_players_fits(command):
    assert_fits(command)
    assert "--full" not in page(f"{command} --full")


@pytest.mark.parametrize("game", GAMES)
def test_a_record_fits_wherever_it_stops(game):
    for seed in range(3):
        lines = random_game(game, random.Random(seed), may_abandon=False)
        headers = sum(":" in line for line in lines)
        for end in {*range(headers, len(lines), 1 + len(lines) // 12), len(lines)}:
            assert_fits("replay -", "\n".join(lines[:end]))


@pytest.mark.parametrize(
    "events",
    [
        "game: queens-ascent; stake: 2; Ann holds A 3 5 7 9 Q Jk",
        "game: threes; rule: zero=loses; "
        + "".join(f"{name} rolls 33126 keeps 3; " for name in FIVE)
        + "; ".join(f"{name} raises to {bet}" for bet, name in enumerate(FIVE, 1)),
    ],
    ids=["advice", "four prices"],
)
def test_a_busy_table_of_five_fits(events):
    assert_fits("replay - --as Ann", f"{events}; players: {', '.join(FIVE)}".replace("; ", "\n"))


@pytest.mark.parametrize("games", [7, 12, 60])
def test_a_night_fits_however_long(games):
    text = "\n".join(random_night(random.Random(games), games))
    assert_fits("replay -", text)
    full = page("replay - --full", text)
    assert all(re.search(rf"^{number}\. [\w ',]+$", full, re.M) for number in range(1, games + 1))


def test_the_earlier_games_of_a_long_night_share_a_row():
    night = "players: Ann, Bob\n" + "game: hex\nstake: 2\nBob resigns\n" * 30
    rows = [" ".join(row.split()) for row in page("replay -", night).splitlines()]
    assert rows[3:5] + rows[9:10] == ["25 earlier +50 -50", "26. Hex +2 -2", "Net +60 -60"]


@pytest.mark.parametrize("game", GAMES)
def test_the_full_account_has_a_step_for_every_event(game):
    lines = GAMES[game](random.Random(1))[0]
    events = [line for line in lines if ":" not in line]
    account = page("replay - --full", "\n".join(lines)).partition("\nThe game\n")[2]
    assert len(re.findall("^- ", account, re.MULTILINE)) >= len(events)


def test_what_is_left_out_is_named():
    assert page("hex validate --size 24").endswith("Add --full for the board.")
    assert "24\\" in page("hex validate --size 24 --full")


def test_threes_has_a_picture_for_each_seat_and_a_chart_in_full():
    rows = page("threes odds Ann=3,3,3,3,2 Bob=3,3,3,3").splitlines()
    scale, ann, bob = (
        next(r for r in rows if r.startswith(f"{n}  ")) for n in ("Seat", "Ann", "Bob")
    )
    zero = scale.index("0    5")
    assert (ann[zero:], bob[zero:]) == ("  █", "███ ███")
    assert page("threes odds Ann=3,3,3,3,2 Bob=3,3,3,3 --full").count("At most") == 2


def test_a_losing_zero_is_not_counted_under_at_most():
    chart = page("threes odds Ann=3,3,3,3 --two-tables --full").partition("At most\n")[2]
    rows = [row.rstrip("█ ").split() for row in chart.splitlines()]
    assert (rows[0], rows[-2:]) == (
        ["1", "16.7%", "16.7%"],
        [["6", "16.7%", "83.3%"], ["0", "(loses)", "16.7%"]],
    )


def test_a_night_of_five_long_names_fits():
    names = [f"{name} the Unready of Athoria" for name in FIVE]
    games = (f"game: hex\nplayers: {a}, {b}\nstake: 2\n{b} resigns" for a, b in pairwise(names * 2))
    assert_fits("replay -", night := "\n".join(games))
    assert page("replay - --full", night).count("\nNet ") > 1
