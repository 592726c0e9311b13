import pytest

from tests.asking import ask, codes
from tests.random_games import headers

DEALT = [
    *(f"{name} holds 2{suit} 3{suit} 4{suit}" for name, suit in zip("ABCD", "cdhs", strict=True)),
    "E holds 9c 9d Kh Qs Jd",
    "A discards 2c 3c",
]
DISCARDED = [*DEALT, *(f"{name} discards nothing" for name in "BCD")]
TABLE = "B=2d,3d,4d C=2h,3h,4h D=2s,3s,4s --dealer 9c,9d,Kh,Qs,Jd --discards 2c,3c"


def record(lines, redraw="yes"):
    return "\n".join([*headers("captain", "ABCD", "dealer: E", f"redraw: {redraw}"), *lines])


def test_drawn_cards_count_at_the_showdown():
    gifts = ["A leads", "B gives 2d", "C gives 3h", "D gives 4s"]
    answer = ask("replay -", input=record([*DISCARDED, "A draws Ac Ad", *gifts]))
    assert (answer["winner"], answer["captain"]["name"]) == ("captain", "aces and fours")


def test_a_player_may_draw_before_the_others_have_discarded():
    answer = ask("replay -", input=record([*DEALT, "A draws Ac Ad"]))
    assert [(turn["name"], turn["verbs"]) for turn in answer["next"]] == [("B", ["discards"])]


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ([*DISCARDED, "A draws Ac"], "hand-cards"),
        ([*DISCARDED, "B draws Ac"], "hand-cards"),
        ([*DISCARDED, "A draws Ac 2c"], "deck"),
        ([*DISCARDED, "A draws Ac Ad", "A draws As Ah"], "hand-cards"),
        ([*DEALT, "B draws Ac"], "phase"),
        ([*DISCARDED, "B leads"], "phase"),
    ],
)
def test_a_wrong_draw_is_refused(lines, code):
    assert codes("replay -", input=record(lines)) == [code]


def test_nobody_draws_unless_the_table_has_agreed():
    assert codes("replay -", input=record([*DISCARDED, "A draws Ac Ad"], "no")) == ["hand-cards"]


def test_with_a_redraw_each_hand_is_back_at_three_cards():
    assert ask(f"captain validate A=4c,Ac,Ad {TABLE} --redraw")["valid"]
    assert codes(f"captain validate A=4c,Ac,Ad {TABLE}") == ["hand-cards"]
    assert codes(f"captain validate A=4c {TABLE} --redraw") == ["hand-cards"]
    house = {"input": "[captain]\nredraw = true"}
    assert ask(f"captain solve A=4c,Ac,Ad {TABLE} --house -", **house)["winner"] == "captain"
    assert ask(f"captain validate A=4c {TABLE} --house - --no-redraw", **house)["valid"]
