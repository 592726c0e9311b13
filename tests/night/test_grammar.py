"""Records as people write them."""

import random
import re

import pytest

from tavern_cli.cli.commands.tree import load_game
from tests.asking import LINE, shell
from tests.cli.commands.test_replay import GIVEN, THREES, replay
from tests.random_games import GAMES, headers


def money(answer):
    return answer["winners"], answer["net"]


@pytest.mark.parametrize("game", GAMES)
def test_chat_marks_and_other_spellings_change_nothing(game):
    chance, verbs = random.Random(game), load_game(game).kind.notation.verbs
    lines = GAMES[game](random.Random(0))[0]

    def respelt(verb):
        spellings = [s for s in verbs[verb[0]].also if "=" not in s]
        return chance.choice([verb[0], verb[0].removesuffix("s"), *spellings])

    for _ in range(5):
        typed = [
            chance.choice(["", "@", "- ", "[21:04] ", "[9:41 PM] @"])
            + re.sub(rf"\b({'|'.join(verbs)})\b", respelt, line, count=1)
            + chance.choice(["", "."])
            for line in lines
        ]
        assert money(replay(typed)) == money(replay(lines)), typed


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (["Ann rolls 3 3 4 5 and keeps 3s"], ["Ann rolls 3345 keeps 3"]),
        (["Ann rolls 3345", "Ann removes the 3's"], ["Ann rolls 3345 keeps 3"]),
        (["Ann roll 3345, remove 3"], ["Ann rolls 3345 keeps 3"]),
        (
            ["Ann bets 2", "Old Tom raises by 3", "Ann calls 3"],
            ["Ann bets 2", "Old Tom raises to 5", "Ann calls"],
        ),
        (["Ann goes all in 4 coins", "Old Tom go all-in 2"], ["Ann all-in 4", "Old Tom all-in 2"]),
        (["Ann antes 1", "Old Tom antes"], []),
    ],
)
def test_threes_in_other_words(typed, meant):
    assert replay([*THREES, *typed]) == replay([*THREES, *meant])


def test_captain_in_other_words():
    typed = [
        *GIVEN[:-7],
        "B passes",
        "C discards 0",
        "D pass",
        "A is captain",
        "B gives 4d to @a.",
        *GIVEN[-2:],
    ]
    assert replay(typed) == replay(GIVEN)


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ([*THREES, "Ann bets 2", "Old Tom calls 3"], "bet"),
        ([*THREES, "Ann bets 2", "Old Tom raises by 0"], "bet"),
        ([*THREES, "Ann antes 2"], "ante"),
        (
            [*headers("sigils", "AB", "dealer: D", "double-ante: B"), "A antes 1", "B antes 1"],
            "ante",
        ),
        ([*GIVEN[:-1], "D gives 2s to B"], "gift"),
        ([*GIVEN, "B passes"], "swap"),
        ([*GIVEN[:-1], "E passes"], "phase"),
    ],
)
def test_what_a_line_adds_must_be_true(lines, code):
    assert [(v["code"], v["line"]) for v in replay(lines, 1)["violations"]] == [(code, len(lines))]


def test_a_bare_raise_offers_both_readings():
    summary = replay([*THREES, "Ann raises 3"], 2)["summary"]
    assert "raises to 3" in summary and "raises by 3" in summary


def test_a_name_that_looks_like_a_chat_mark_is_still_a_name():
    lines = [*headers("sigils", ["@ann", "ann"], "dealer: @dealer"), f"@dealer: lays {LINE}"]
    answer = replay([*lines, "[21:04] @ann reveals 1", "- ann reveals 2"])
    assert [turn["name"] for turn in answer["next"]] == ["@ann", "@ann", "ann"]


def test_a_full_stop_after_the_last_player_does_not_hide_them():
    assert replay(["game: hex.", "players: Ann, Bob.", "Bob resigns."])["winners"] == ["Ann"]


def test_the_help_has_every_header_verb_and_spelling():
    page = " ".join(shell("replay --help").stdout.split())
    for game in GAMES:
        kind, part = (
            load_game(game).kind,
            page.partition(f"game: {game} ")[2].partition("game: ")[0],
        )
        spellings = [
            spelling for verb in kind.notation.verbs.values() for spelling in verb.other_spellings
        ]
        assert all(
            word in part
            for word in (*(h.name for h in kind.headers), *kind.notation.verbs, *spellings)
        )


def test_only_a_word_that_begins_with_a_hash_starts_a_comment():
    answer = replay(["game: hex", "players: Ann#1, Ann#2 #twins", "Ann#2 resigns # at once"])
    assert answer["winners"] == ["Ann#1"]
