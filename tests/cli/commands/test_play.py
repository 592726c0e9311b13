"""`tavern play`."""

import json

import pytest

from tavern_cli import games, run
from tavern_cli.cli.reports.play import for_you
from tests.asking import ask, shell, start
from tests.tables import slow_among


@pytest.mark.parametrize("game", slow_among(games.GAMES, ["hex"]))
def test_each_game_can_be_played_to_its_end_by_its_hints(game, tmp_path):
    saved = tmp_path / "game.txt"
    with start(f"play {game} --seed 3 --time-limit 0.02 --save '{saved}' --json") as playing:

        def say(line):
            print(line, file=playing.stdin, flush=True)
            return json.loads(playing.stdout.readline())

        assert json.loads(playing.stdout.readline())["how_to_play"]
        answer = json.loads(playing.stdout.readline())
        for _ in range(12 if game == "morris" else 60):
            if answer["finished"] and not answer.get("open"):
                break
            hinted = say("hint Mira")["hint"]
            otherwise = "pass" if answer["finished"] else "Mira leads"
            answer = say((hinted["line"] or otherwise).removeprefix("You "))
            assert (hinted["name"], answer["exit"]) == ("You", 0), answer["summary"]
        else:
            assert game == "morris"
            answer = say("resign")
        assert playing.wait(30) == 0
    assert ask(["replay", str(saved)])["winners"] == answer["winners"]


def test_it_says_how_to_play_and_speaks_to_you():
    shown = " ".join(shell("play queens --seed 1", "undo\n99\nA\nquit\nshow K\n").stdout.split())
    assert shown.startswith("Queen's Ascent The Monarch shows one card")
    assert "Your hand is " in shown and "You may show a card" in shown and "You has" not in shown


def test_what_does_not_suit_is_refused_before_anything_is_written(tmp_path):
    assert shell(f"play hex --bots 2 --save '{tmp_path / 'new'}'").returncode == 2
    assert not (tmp_path / "new").exists()
    (tmp_path / "old").write_text("mine")
    assert shell(f"play hex --save '{tmp_path / 'old'}'").returncode == 2
    assert run("play threes").data["error"]["code"] == "refused"


@pytest.mark.parametrize(
    ("told", "said"),
    [
        (
            "You rolls 1 2 and sets aside 1, for 1 so far.",
            "You roll 1 2 and set aside 1, for 1 so far.",
        ),
        ("You calls 2, and has paid 3 coins in all.", "You call 2, and have paid 3 coins in all."),
        (
            "Mira shows 3 and calls lower; You plays 4: a point to You.",
            "Mira shows 3 and calls lower; you play 4: a point to you.",
        ),
        ("You's line is written down.", "Your line is written down."),
        ("You is elected captain. You passes.", "You are elected captain. You pass."),
        ("You gets 2 and Mira gets 1.", "You get 2 and Mira gets 1."),
        ("Hint: You keeps 3; no face gives more.", "Hint: You keep 3; no face gives more."),
    ],
)
def test_sentences_agree_with_you(told, said):
    assert for_you(told) == said


def test_kings_dice_are_thrown_for_you_so_that_only_they_can_be_shown():
    played = shell("play kings --seed 4", "show 2\nshow 1\nhigher\nundo\nboard\n")
    shown = " ".join(played.stdout.split())
    assert "Your hand is 1 3 10. You may show a die" in shown and "You hold no 2. You may" in shown
    assert "Illegal at line" not in shown and "You has" not in shown


def test_the_last_line_says_how_it_went_for_you():
    assert shell("play captain --seed 4", "pass\nlead\n").stdout.endswith("You win 1 coin.\n")
    assert shell("play morris", "resign\n").stdout.endswith("You lose.\n")
