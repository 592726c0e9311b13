"""`tavern play`, in plain lines. `test_play_on_screen.py` has the terminal."""

import io
import json
import random
import re

import pytest

from tavern_cli import games, run
from tavern_cli.cli.commands.dispatch import answer
from tavern_cli.cli.commands.play.company import Wishes
from tavern_cli.cli.commands.play.sitting import Sitting
from tavern_cli.cli.commands.table.referee import referee_for_program
from tavern_cli.cli.input.session import Session
from tavern_cli.cli.output.screen import as_plain_text
from tavern_cli.core.prose import plain_verb
from tavern_cli.night.table import Dealing
from tests.asking import ask, shell

BAD_GRAMMAR = (
    r"\b[Yy]ou (?!(?:pass|see|miss)\b)\w*s\b|\bYou's|[a-z][a-z;] You [a-z]|\b(?:and|to) You\b"
)


def played(command, *lines):
    """Every answer, as a program gets it."""
    typed = io.BytesIO("".join(f"{line}\n" for line in lines).encode())
    result = answer(["play", *map(str, command)], Session(typed))
    return [json.loads(each.to_json()) for each in getattr(result, "answers", [result])]


def sitting_of(game, seed, level="fair", bots=None, text=""):
    referee = referee_for_program(
        text, None, 0.02 if game in ("hex", "morris") else 60, {}, Dealing((), seed)
    )
    sitting = Sitting(referee, Wishes(bots, level, None, {}))
    sitting.open(game)
    return sitting


def view_in(sitting):
    sitting.take("board")
    return sitting.news().fields["view"]


@pytest.mark.parametrize("game", games.GAMES)
def test_it_takes_all_that_it_offers_and_speaks_to_you(game):
    rng, sitting, ended = random.Random(1), sitting_of(game, 1), 0
    for _ in range(40):
        view = view_in(sitting)
        assert len(view["legal"]) != 1 or view["legal"][0].startswith("lays")
        ended += view["finished"]
        line = (
            "yes" if view["finished"] else rng.choice(sitting.choices()[""][: len(view["legal"])])
        )
        remark = sitting.take(line)
        if remark and view["finished"]:
            assert "coins left" in remark.summary or "coin left" in remark.summary
            break
        assert remark is None, f"{line}: {remark.summary}"
        shown = " ".join(
            as_plain_text(sitting.screen(sitting.take("hint") if game != "hex" else None)).split()
        )
        assert not re.search(BAD_GRAMMAR, shown.replace("Hint: You", ""))
    assert ended or game in ("hex", "morris")


def test_without_a_game_it_offers_the_seven():
    menu, refusal, *rest = played([], "eight", "6", "resign", "1")
    assert sorted(menu["games"]) == sorted(games.GAMES) and refusal["exit"] == 2
    assert [each["view"]["game"] for each in rest if "view" in each] == ["hex", "hex", "threes"]


def test_a_sitting_passes_the_first_move_on_and_is_taken_up_again(tmp_path):
    options = ["--save", saved := tmp_path / "night", "--seed", 1, "--time-limit", 0.01]
    *_, second, summary = played(["hex", "--size", 4, *options], "resign", "yes")
    assert second["view"]["players"] == ["Mira", "You"] and second["purses"] == {
        "You": 16,
        "Mira": 20,
    }
    assert (summary["summary"], summary["games"]) == ("After 1 game, you have 18 coins.", 1)

    _, resumed, _, third, _, summary = played(options, "resign", "y", "resign", "no")
    assert resumed["view"] == second["view"]
    assert (third["view"]["players"], third["view"]["board"]["rows"]) == (["You", "Mira"], 4)
    assert summary["purses"] == {"You": 14, "Mira": 26}
    assert ask(["replay", str(saved)])["net"] == summary["net"] == {"You": -6, "Mira": 6}


def test_a_purse_bounds_bets_and_peeks_and_an_empty_one_ends_the_play():
    night = "game: threes\nplayers: You, Mira\nresult: You {}, Mira {}\n"
    assert view_in(sitting_of("threes", 1, text=night.format(-17, 17)))["purses"]["You"] == 2
    sigils = sitting_of("sigils", 1, text=night.format(-17, 17))
    assert sigils.take("peek 1") is None and "peek" not in " ".join(sigils.choices())
    assert sigils.take("peek 2").exit == 1
    assert view_in(sitting_of("threes", 1, text=night.format(20, -20)))["players"] == (
        "Bram",
        "You",
    )
    refusal = sitting_of("threes", 1, text=night.format(-20, 20)).take("hex")
    assert refusal.summary == "You have 0 coins left, and Hex needs 2."


@pytest.mark.parametrize(
    "options",
    ["hex --bots 2", "threes --bots 0", "threes --size 5", "hex --level best", "hex --size 27"],
)
def test_what_does_not_suit_is_refused_before_anything_is_written(options, tmp_path):
    assert "error" in played([*options.split(), "--save", tmp_path / "new"])[0]
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("text", ["mine", "game: hex\nplayers: Ann, Bob\n"])
def test_only_its_own_file_is_written_to(text, tmp_path):
    (tmp_path / "old").write_text(text)
    assert shell(f"play hex --save '{tmp_path / 'old'}'").returncode == 2
    assert (tmp_path / "old").read_text() == text
    assert run("play threes").data["error"]["code"] == "refused"


@pytest.mark.parametrize(
    ("game", "lines", "may_undo"),
    [
        ("queens-ascent", [], False),
        ("kings-ascent", ["show 1"], True),
        ("kings-ascent", ["show 1", "lower"], False),
        ("threes", ["keep 1"], True),
        ("threes", ["keep 2", "call"], False),
        ("threes", ["keep 2", "fold"], False),
        ("sigils", ["peek 1"], False),
        ("sigils", ["end"], True),
        ("captain", ["pass"], False),
        ("captain", ["pass", "say hm"], True),
        ("hex", ["d4", "resign"], True),
        ("morris", ["d2"], True),
    ],
)
def test_undo_gives_away_nothing_hidden(game, lines, may_undo):
    sitting = sitting_of(game, 4)
    for line in lines:
        before = [*sitting.record.written]
        assert sitting.take(line) is None
    now = [*sitting.record.written]
    assert (sitting.take("undo") is None) == may_undo
    assert sitting.record.written == (before if may_undo else now)
    assert sitting.take("undo 9").exit == 2


@pytest.mark.parametrize("line", ["roll 3 3 3 3 3", "Mira folds", "You win", "ante: 9", "deal"])
def test_you_have_only_your_own_seat(line):
    sitting = sitting_of("threes", 4)
    before = [*sitting.record.written]
    assert sitting.take(line).exit in (1, 2) and sitting.record.written == before


def test_a_result_names_its_sources_only_where_another_rule_would_change_it():
    def result(*lines):
        text = "game: threes\nplayers: You, Mira\ndice: 1\nMira rolls 6 keeps 6\n"
        return " ".join(
            as_plain_text(sitting_of("threes", 1, text=text + "".join(lines)).news()).split()
        )

    assert re.search(r"You win with a total of 1\. You win 1 coin\.", result("You rolls 1\n"))
    assert re.search(
        "total of 0, by .* But if your table plays that a total of 0", result("You rolls 3\n")
    )


def test_only_hard_bots_bet_a_whole_purse_and_they_raise_and_fold():
    def bots_lines(level):
        for seed in range(25):
            sitting = sitting_of("threes", seed, level)
            while not (view := view_in(sitting))["finished"]:
                sitting.take(plain_verb(view["legal"][view["legal"][1].startswith("bets")]))
            yield from (line for line in sitting.record.written if line.startswith("Mira"))

    hard, fair = ({*bots_lines(level)} for level in ("hard", "fair"))
    assert "Mira bets 19" in hard - fair
    assert "Mira folds" in fair and any(line.startswith("Mira raises") for line in fair)


def test_a_pipe_gets_no_escapes_and_a_roll_that_was_made_for_you_may_still_be_typed():
    done = shell("play threes --seed 4", "roll\nhint\nkeep 1\nquit\n")
    assert "You set aside 1 1" in done.stdout and "\x1b" not in done.stdout and not done.stderr
