"""An answer states the facts that people argue over."""

import pytest

import tavern_cli
from tests.asking import LINE, ask, exact

THREES = "game: threes; players: Ann, Bob, Cat; " + "; ".join(
    f"{name} rolls 33126 keeps 3" for name in ("Ann", "Bob", "Cat")
)
SIGILS = "game: sigils; dealer: Dee; players: Ann, Bob"
KINGS = "game: kings-ascent; players: Ann, Bob; stake: 2"


def replayed(record):
    return tavern_cli.run("replay -", input=record.replace("; ", "\n"))


def said(result):
    return " ".join(result.text.split())


def test_each_bet_has_its_amount():
    page = said(replayed(f"{THREES}; Ann bets 2; Bob raises by 3; Cat all-in 4; Ann calls"))
    for step in ("Ann bets 2,", "Bob raises to 5,", "Cat goes all-in with 4 more,", "Ann calls 3,"):
        assert step in page


@pytest.mark.parametrize(
    ("record", "turn"),
    [
        (THREES, "Ann, Bob and Cat are to roll"),
        (f"{THREES}; Ann bets 2; Bob raises to 5", "it costs Ann 3 and Cat 5 to call"),
        (f"{THREES}; Bob rolls 115", "Bob must keep a face"),
        (
            f"{SIGILS}; Ann peeks 2",
            "Bob's turn, to reveal for free or to peek or end play for a coin",
        ),
        (f"{KINGS}; Ann shows 11", "has shown the 11, and Bob is to play, for a stake of 2 coins"),
        ("game: hex; players: Ann, Bob; stake: 2; Ann plays a1", "Bob (White) is to move"),
        ("game: captain; dealer: Dee; players: A, B, C, D; A holds 2c3c4c", "B, C, D and Dee"),
    ],
)
def test_a_record_in_play_says_whose_turn_it_is_and_the_price(record, turn):
    assert turn in replayed(record).summary


@pytest.mark.parametrize(
    "events",
    [
        "Ann reveals 4 air; Bob peeks 5 fire",
        f"Dee lays {LINE}; Ann reveals 4; Bob peeks 5",
        f"Ann reveals 4; Bob peeks 5; Dee lays {LINE}",
    ],
)
def test_a_revealed_tile_is_named_and_one_peeked_at_is_not(events):
    record = f"{SIGILS}; {events}".replace("; ", "\n")
    account = tavern_cli.run("replay - --full", input=record).text.partition("So far")[2]
    assert "Ann reveals place 4: Air." in account and "Fire" not in account


def test_an_adjudicated_game_names_the_move_that_wins():
    answer = ask("hex settle --size 3 a1")
    assert answer["move"] in ask("hex solve --size 3 a1 --all")["winning_moves"]
    assert f"White plays {answer['move']}" in answer["summary"]
    answer = ask("morris settle b2 a4 b6")
    assert answer["move"] in ask("morris solve b2 a4 b6 --result")["good_moves"]
    assert f"Black wins with best play (Black plays {answer['move']})" in answer["summary"]


@pytest.mark.parametrize("position", ["hex settle --size 3 b2", "morris settle b2 a4 b6 b4"])
def test_a_mover_who_is_lost_is_shown_a_try_and_its_reply(position):
    answer = ask(position)
    tried, reply = answer["summary"].split("tries ")[1].split(")")[0].split(", the reply is ")
    assert answer["move"] is None
    assert ask(f"{position} {tried} {reply}")["winner"] == answer["winner"]


@pytest.mark.parametrize(
    "command",
    [
        "kings-ascent odds --shows 12 --contender 1,5,9",
        "kings-ascent odds --shows 7 --contender 7,7,7",
        "kings-ascent odds --shows 2 --contender 5,9,11",
        "queens-ascent odds --shows 3 --contender 5,9,Q",
        "queens-ascent solve --monarch 7 --contender 3 --scores 0,5",
        "threes odds Ann=6,6 Bob=3,3,3,3,1",
        "threes solve 6 6 5 --kept 3,3 --beat 5",
        "threes solve 6 6 5 --kept 3,3 --against Bob=3,3,3,3,1",
        "captain odds --captain 2c --players 4 --discards 3c",
    ],
)
def test_a_hand_that_cannot_win_is_told_so(command):
    result = tavern_cli.run(command)
    verdict = result.summary.rpartition("For this challenge alone")[2]
    assert "cannot" in verdict and "%" not in verdict


def test_a_hopeless_contender_is_not_told_to_call_on_the_strength_of_other_hands():
    answer = ask("kings-ascent odds --shows 7 --contender 7,7,7 --pot 10 --call 1")
    assert answer["hopeless"] and "does not pay" in answer["summary"]


@pytest.mark.parametrize("shown", range(1, 13))
def test_a_hand_is_hopeless_just_when_no_die_can_score_against_the_best_calls(shown):
    for die in range(1, 13):
        answer = ask(f"kings-ascent odds --shows {shown} --contender {die},{die},{die}")
        higher = exact(answer["call_higher"][str(shown)])
        calls = [call for call, often in (("higher", higher), ("lower", 1 - higher)) if often]
        winners = {ask(f"kings-ascent settle {shown} {die} {call}")["winner"] for call in calls}
        assert answer["hopeless"] == (winners == {"monarch"})


def test_a_seat_by_itself_is_not_told_that_it_wins():
    assert "Share" in tavern_cli.run("threes odds Ann=3,3 Bob=3").text
    assert "100%" not in tavern_cli.run("threes odds Ann=3,3").text
