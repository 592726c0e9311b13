"""`tavern play`."""

import json

import pytest

from tavern_cli import games, run
from tests.asking import ask, shell, start


@pytest.mark.parametrize("game", games.GAMES)
def test_each_game_can_be_played_to_its_end_by_its_hints(game, tmp_path):
    saved = tmp_path / "game.txt"
    with start(f"play {game} --seed 3 --time-limit 0.02 --save '{saved}' --json") as playing:

        def say(line):
            print(line, file=playing.stdin, flush=True)
            return json.loads(playing.stdout.readline())

        assert json.loads(playing.stdout.readline())["how_to_play"]
        answer = json.loads(playing.stdout.readline())
        for _ in range(12 if game == "morris" else 60):
            if answer["finished"]:
                break
            hinted = say("hint Mira")["hint"]
            answer = say((hinted["line"] or "pass").removeprefix("You "))
            assert (hinted["name"], answer["exit"]) == ("You", 0), answer["summary"]
        else:
            assert game == "morris"
            answer = say("resign")
        assert playing.wait(30) == 0
    assert ask(["replay", str(saved)])["winners"] == answer["winners"]


def test_it_says_how_to_play_and_speaks_to_you():
    shown = " ".join(shell("play queens --seed 1", "undo\n99\nA\nquit\nshow K\n").stdout.split())
    assert shown.startswith("Queen's Ascent The Monarch shows one card")
    assert "Your hand is " in shown and "You may show CARD" in shown and "You has" not in shown


def test_what_does_not_suit_is_refused_before_anything_is_written(tmp_path):
    assert shell(f"play hex --bots 2 --save '{tmp_path / 'new'}'").returncode == 2
    assert not (tmp_path / "new").exists()
    (tmp_path / "old").write_text("mine")
    assert shell(f"play hex --save '{tmp_path / 'old'}'").returncode == 2
    assert run("play threes").data["error"]["code"] == "refused"


def test_kings_dice_are_thrown_for_you_so_that_only_they_can_be_shown():
    played = shell("play kings --seed 4", "show 2\nshow 1\nhigher\nundo\nboard\n")
    shown = " ".join(played.stdout.split())
    assert (
        "Your hand is 1 3 10. You may show 1, show 3 or show 10" in shown
        and "You hold no 2. You may" in shown
    )
    assert "Illegal at line" not in shown and "You has" not in shown


def test_the_last_line_says_how_it_went_for_you():
    assert shell("play captain --seed 4", "pass\nvote You\n").stdout.endswith("You win 1 coin.\n")
    assert shell("play morris", "resign\n").stdout.endswith("You lose.\n")


def test_undo_reaches_neither_the_headers_nor_the_deal(tmp_path):
    done = shell("play queens --seed 1 --save r --json", "undo\nundo 3\n", cwd=tmp_path)
    assert [json.loads(line)["exit"] for line in done.stdout.splitlines()[2:]] == [2, 2]
    assert (tmp_path / "r").read_text().count(" holds ") == 2


@pytest.mark.parametrize("line", ["roll 3 3 3 3 3", "Mira folds", "You win", "ante: 9", "deal"])
def test_you_have_only_your_own_seat(line, tmp_path):
    done = shell("play threes --seed 4 --save r --json", f"{line}\n", cwd=tmp_path)
    assert json.loads(done.stdout.splitlines()[-1])["exit"] in (1, 2)
    assert (tmp_path / "r").read_text().splitlines()[-1] == "Mira keeps 1"
