"""Random legal games, written down: `replay` agrees with `settle`, and finds a spoiled line."""

import random

import pytest

from tests.asking import LINE, ask, disputes, refusal
from tests.random_games import GAMES, NAMES, headers


def replay(lines, exit=0, options=""):
    return ask(f"replay - {options}", exit, input="\n".join(lines))


@pytest.mark.parametrize("game", GAMES)
def test_replay_agrees_with_settle_and_finds_a_spoiled_line(game):
    for seed in range(12):
        lines, settled, (place, spoiled, code) = GAMES[game](random.Random(seed))
        answer = replay(lines)
        assert answer["finished"] and {key: answer[key] for key in settled} == settled
        answer = replay([*lines[:place], spoiled, *lines[place + 1 :]], 1)
        assert [(v["code"], v["line"]) for v in answer["violations"]] == [(code, place + 1)]
        assert answer["text"] == spoiled and answer["next"]


@pytest.mark.parametrize("game", GAMES)
def test_every_start_of_a_legal_record_is_legal_and_says_what_comes_next(game):
    lines = GAMES[game](random.Random(1))[0]
    for end in range(sum(":" in line for line in lines), min(len(lines), 30)):
        answer = replay(lines[:end])
        name_and_verb = [
            f"{turn['name']} {verb}" for turn in answer["next"] for verb in turn["verbs"]
        ]
        optional = "holds" in lines[end] and game == "queens-ascent"
        assert answer["finished"] or optional or lines[end].startswith(tuple(name_and_verb))


@pytest.mark.parametrize("game", GAMES)
def test_notes_from_a_phone_or_notepad_give_the_same_verdict(game, tmp_path):
    lines = GAMES[game](random.Random(2))[0]
    typed = [
        line.upper().replace(" ", "\u00a0 ").replace("'", "’").replace("-", "–")
        for line in lines[2:]
    ]
    text = "\r\n".join([lines[0].upper(), "", lines[1] + "  # who", "format: 1", *typed])
    (tmp_path / "notes").write_text(text.replace("DEE", "Dee"), encoding="utf-16")
    assert ask(["replay", str(tmp_path / "notes")]) == replay(lines)


THREES = [*headers("threes", NAMES[:2]), "Ann rolls 12456 keeps 1", "Old Tom rolls 12456 keeps 1"]
KINGS = [*headers("kings-ascent", NAMES[:3], "to: 1"), "Ann shows 1"]
CREW = [
    *headers("captain", "ABCD", "dealer: E"),
    *(f"{name} holds 2{suit} 3{suit} 4{suit}" for name, suit in zip("ABCD", "cdhs", strict=True)),
    "E holds Jk 9c 9d 9h 9s",
]
GIVEN = [*CREW, "A discards 2c 3c", *(f"{n} discards nothing" for n in "BCD"), "A leads"]
GIVEN += ["B gives 4d", "C gives 4h", "D gives 2s"]


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ([*THREES[:3], "Ann bets 1"], "phase"),
        ([*THREES, "Ann bets 2", "Old Tom checks"], "bet"),
        ([*THREES, "Ann bets 2", "Old Tom raises to 2"], "bet"),
        ([*THREES, "Ann bets 2", "Ann rolls 1111"], "unmatched-bet"),
        ([*THREES, "Ann all in 2", "Ann checks"], "turn"),
        ([*THREES, "Ann folds", "Old Tom checks"], "after-end"),
        (headers("threes", NAMES[:1]), "players"),
        ([*headers("sigils", "AB", "dealer: D"), "A peeks 1", "B reveals 1"], "tile-held"),
        ([*headers("sigils", "AB", "dealer: D"), f"D lays {LINE}", f"D lays {LINE}"], "phase"),
        ([*KINGS, "Zoë plays 2"], "challenge"),
        ([*KINGS, "Old Tom plays 2", "Ann calls higher", "Old Tom shows 1"], "after-end"),
        ([*headers("queens-ascent", "AB"), "A shows 7h", "B plays 7h"], "deck"),
        ([*CREW, "E says hello", "A says hello"], "silence"),
        ([*GIVEN[:-4], "A says three of a kind"], "table-talk"),
        ([*GIVEN, "E swaps 9c for 2c", "A swaps 2s for 3c"], "swap"),
        ([*GIVEN, "E swaps Jk for 2c", "A swaps 2s for 3c", "A swaps 3c for Jk"], "swap"),
        ([*headers("hex", "AB"), "A plays a1", "B swaps"], "swap"),
    ],
)
def test_rules_of_order_are_enforced_at_their_line(lines, code):
    assert [(v["code"], v["line"]) for v in replay(lines, 1)["violations"]] == [(code, len(lines))]


def test_rules_come_from_the_flag_then_the_record_then_the_house_file(tmp_path):
    (house := tmp_path / "house.toml").write_text("[kings-ascent]\nwrap = 'off'")
    lines = [*KINGS, "Old Tom plays 12", "Ann calls lower"]
    assert disputes(replay(lines)) == ["wrap=on"]
    assert replay(["rule: wrap=on", *lines], options=f"--house {house}")["winners"] == ["Ann"]
    assert replay(["rule: wrap=on", *lines], options="--rule wrap=off")["winners"] == ["Old Tom"]


def test_an_unfinished_record_gives_the_odds_from_there():
    assert replay(THREES)["odds"]["players"][0]["share"]["exact"] == "1/2"
    assert set(replay(KINGS[:-1])["odds"]["race"]) == set(NAMES[:3])
    peeked = [*headers("sigils", "AB", "dealer: D"), f"D lays {LINE}", "A peeks 1", "B reveals 2"]
    assert replay(peeked)["odds"]["lines"] == ask("sigils odds 2=body")["lines"]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("Old Tim calls", "did you mean 'Old Tom'"),
        ("Old Tom cals", "did you mean 'calls'"),
        ("anti: 2", "did you mean 'ante'"),
        ("format: 2", "format 1"),
        ("Ann bets lots", "'lots'"),
    ],
)
def test_a_misspelt_line_is_refused_with_its_number(line, named):
    message = refusal("replay -", input="\n".join([*THREES, line]))
    assert message.startswith("Line 5:") and named in message
