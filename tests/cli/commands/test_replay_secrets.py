"""What the table cannot see is in no summary and no message, and `--as` gives one person's view."""

import re

import pytest

import tavern_cli
from tavern_cli.games.sigils.seal import seal_of
from tests.asking import LINE, ask
from tests.cli.commands.test_replay import GIVEN, replay
from tests.random_games import headers

SIGILS = headers("sigils", "AB", "dealer: D")
QUEENS = [*headers("queens-ascent", "XY"), "X holds 2h 2d 9 9 10 10 Jk", "Y holds 6 6 6 8 8 K Kh"]
SEAL = seal_of(tuple(LINE.split()), "blackthorn ９")
PLAYED = [f"D seals {SEAL}", "A ends", *(f"{name} lays {LINE}" for name in "DAB")]


def said(data):
    """Every summary and message, at any depth."""
    if isinstance(data, list):
        return " ".join(map(said, data))
    if not isinstance(data, dict):
        return ""
    return " ".join(v if key in ("summary", "message") else said(v) for key, v in data.items())


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        ([*QUEENS, "X shows Q"], "10|Jk|2h"),
        ([*QUEENS, "X shows Jk:Q"], "Q|10"),
        ([*QUEENS, "X shows Jk:Q", "Y plays K"], r"\b[QK]\b"),
        ([*QUEENS, "X shows Jk:Q", "Y plays J"], r"\b[QK]\b"),
        ([*QUEENS, "X shows Jk:Kh"], "Kh|king"),
        ([*QUEENS, "X shows 9", "Y plays K Kh"], r"\bK"),
        ([*headers("kings-ascent", "XY"), "X rolls 10 11 12", "X shows 1"], "10|11|12"),
        (GIVEN[:-3], r"\b[234][dhs]\b"),
        ([*GIVEN[:-3], "B gives Ks"], r"\b[234][dhs]\b"),
        ([*GIVEN[:4], "B holds 2c Qs Qd"], "2c"),
        (GIVEN, "nines|fours|9[cdhs]|4[cdh]"),
        ([*SIGILS, "A peeks 4 mind"], "mind"),
        ([*SIGILS, "A peeks 4 mindd"], "mind"),
        ([*SIGILS, "A peeks 4 mind", "B reveals 1", "A reveals 4 sun"], "mind"),
        ([*SIGILS, f"D lays {LINE}", "A reveals 1 sun"], "mind"),
        ([*SIGILS, f"D lays {LINE} sun"], "sun"),
        ([*SIGILS, *PLAYED, "D opens blackthorn"], "blackthorn"),
        ([*SIGILS, *PLAYED, "D opens blackthorn!"], "blackthorn"),
        ([*SIGILS, *PLAYED[:1], "D opens blackthorn"], "blackthorn"),
    ],
)
def test_no_summary_or_message_tells_a_secret(lines, secret):
    table = tavern_cli.Table("\n".join(lines[:-1]))
    live = table.feed(lines[-1])
    for result in (live, tavern_cli.run("replay -", input="\n".join(lines))):
        assert not re.search(secret, said(result.data), re.IGNORECASE)
    assert live.exit or not re.search(secret, live.text, re.IGNORECASE)


def test_a_wrong_card_does_not_print_the_hand():
    page = tavern_cli.run("replay -", input="\n".join([*QUEENS, "X shows Q"])).text
    assert "X holds no Q." in page and "10" not in page
    assert "11" not in tavern_cli.run("kings-ascent validate --monarch 2,7,11 --shows 3").text
    assert "11" not in ask("kings-ascent validate --monarch 2,7,11")["summary"]


def test_each_person_has_the_odds_of_what_they_have_seen():
    lines = [*SIGILS, "A reveals 1 sun", "B peeks 4 mind"]
    for view, known in (("", "1=sun"), ("--as a", "1=sun"), ("--as b", "1=sun 4=mind")):
        assert replay(lines, options=view)["odds"]["lines"] == ask(f"sigils odds {known}")["lines"]
    assert "odds" not in replay([*SIGILS, "A peeks 1"], options="--as A")
    assert (
        replay([*lines, "A reveals 2 moon", "B reveals 4"])["odds"]["places"][3]["mind"]["exact"]
        == "1"
    )
    assert "'Eve'" in replay(lines, 2, "--as Eve")["summary"]


def test_in_ascent_a_hand_is_advised_only_to_its_owner():
    lines = [*QUEENS, "X shows 9", "Y plays K", "X calls higher"]
    assert "odds" not in replay(lines) and "odds" not in replay(lines, options="--as X")
    own = ask("queens-ascent odds 6,6,6,8,8,K --seen 9,K")
    assert replay(lines, options="--as Y")["odds"]["options"] == own["options"]
    against = ask("queens-ascent odds --shows 9 --contender 6,6,6,8,8,K,K")
    assert replay(lines[:-2], options="--as Y")["odds"]["play"] == against["play"]


@pytest.mark.parametrize(
    "lines",
    [
        ["A reveals 1 sun", "B reveals 1 moon"],
        ["A reveals 1 sun", "B peeks 2 sun"],
        [f"D lays {LINE}", "A peeks 2 sun"],
        ["A peeks 2 sun", "B ends", f"D lays {LINE}"],
    ],
)
def test_the_later_of_two_lines_that_disagree_is_changed(lines):
    (violation,) = replay([*SIGILS, *lines], 1)["violations"]
    assert (violation["code"], violation["line"]) == ("changed", len(SIGILS) + len(lines))


def test_a_sealed_game_is_finished_once_it_is_opened():
    assert [turn["verbs"] for turn in replay([*SIGILS, *PLAYED])["next"]] == [["opens"]]
    for key, fits in (
        ("Blackthorn  ９", True),
        ("blackthorn ９.", True),
        ("blackthorn 9", False),
        ("nothing", False),
    ):
        answer = replay([*SIGILS, *PLAYED, f"D opens {key}"])
        assert (answer["finished"], answer["sealed"], answer["dealer_foul"]) == (
            True,
            fits,
            not fits,
        )


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (["A reveals 1", PLAYED[0]], "phase"),
        ([PLAYED[0], PLAYED[0]], "phase"),
        ([PLAYED[0], "D opens x"], "phase"),
        (["A ends", "D opens x"], "phase"),
        ([f"A seals {SEAL}"], "turn"),
        ([PLAYED[0], "A ends", "D opens x", "D opens y"], "after-end"),
    ],
)
def test_sealing_and_opening_have_their_moments(lines, code):
    assert [v["code"] for v in replay([*SIGILS, *lines], 1)["violations"]] == [code]


def test_a_view_waits_for_its_odds_and_says_if_they_are_left_out(monkeypatch):
    monkeypatch.setattr("tavern_cli.cli.reports.game.QUICK_SECONDS", 0)
    lines = ["game: queens-ascent", "players: X, Y", "X holds A 2 4 6 8 K Jk"]
    late = replay(lines, options="--as X --time-limit 0.001")
    assert "odds" not in late and "--time-limit" in late["notes"][0]
    assert "odds" in replay(lines, options="--as X")
