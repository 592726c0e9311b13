"""Hints, in every game: each is a legal line, and rests on nothing that its person cannot see."""

import random

import pytest

from tavern_cli import Table, games, run
from tavern_cli.core.game import Hint
from tests.asking import ask
from tests.playing import Match

CREW = "players: Ann, Bob, Cat, Dov; dealer: Dee"
TABLES = {
    "threes": ["players: Ann, Bob", "players: Ann, Bob, Cat; dice: 6; rule: zero=loses"],
    "sigils": ["players: Ann, Bob, Cat; dealer: Dee"],
    "kings-ascent": ["players: Ann, Bob, Cat; to: 3; challenge: free; rule: wrap=on"],
    "queens-ascent": [
        "players: Ann, Bob; jokers: no; stake: 1",
        "players: Ann, Bob, Cat, Dov, Eli, Fay, Gus; challenge: free",
    ],
    "captain": [CREW, f"{CREW}; redraw: yes; rule: jokers=wild"],
    "hex": ["players: Ann, Bob; size: 5; rule: swap=on", "players: Ann, Bob; size: 26x5"],
    "morris": ["players: Ann, Bob; rule: repetition=draw"],
}
EVERY_TABLE = [f"game: {game}; {headers}" for game in games.GAMES for headers in TABLES[game]]


def careless(view, name, rng):
    """Makes the discards, peeks and bets that the hints never would."""
    legal = view["legal"]
    if view.get("stage") == "discards" and not legal[0].startswith("draws"):
        return legal[1]
    if "ends" in legal and (looks := sum(map(len, view["peeked"].values()))) < 3:
        return [line for line in legal if line.startswith("peeks")][looks]
    return "bets 3" if "checks" in legal and rng.random() < 0.3 else None


def matches(headers, seeds):
    """Each match, after each of its lines."""
    for seed in range(seeds):
        seconds = 0.02 if headers.startswith(("game: hex", "game: morris")) else None
        match = Match(headers, random.Random(seed), seconds)
        for _ in range(90):
            yield match
            if not match.step({"Bob": careless, "Cat": careless}):
                assert match.answer.data["finished"]
                break


@pytest.mark.parametrize("headers", EVERY_TABLE)
def test_every_option_of_every_hint_is_a_legal_line(headers):
    tried = 0
    for match in matches(headers, 1):
        for name in match.everyone:
            answer = match.table.hint(name).data
            lines = [option["line"] for option in answer["hint"]["options"]]
            assert answer["hint"]["line"] in (lines or [None])
            for line in lines:
                assert match.table.feed(line).data["written"], f"{match.table.text}{line}"
                match.table.undo()
                tried += 1
    assert tried > 5


def test_a_monarchs_draw_and_a_written_call_are_hidden_from_the_contender():
    start = "game: queens-ascent\nplayers: Ann, Bob\nBob holds A 3 5 7 9 J K\nAnn shows Jk:"
    endings = "2", "Q", "Q\nAnn calls higher"
    mixes = [ask("hint - --as Bob", input=start + end)["hint"]["options"] for end in endings]
    assert mixes[0] == mixes[1] == mixes[2] != []


def test_a_secret_hint_is_private_but_people_see_it():
    result = run("hint -", input="game: kings-ascent\nplayers: Ann, Bob\nAnn rolls 1 6 7")
    assert result.summary == "Ann's hint is for Ann alone."
    assert result.data["private"] == {"Ann": result.text.strip()}
    assert result.text.startswith("Hint: Ann shows 1; it wins 100% of challenges.")


def test_a_seed_fixes_the_line_that_is_drawn():
    record = "game: kings-ascent\nplayers: Ann, Bob\nAnn shows 7"
    drawn = [ask(f"hint - --seed {seed}", input=record)["hint"]["line"] for seed in [*range(8)] * 2]
    assert drawn[:8] == drawn[8:] and set(drawn) == {"Ann calls higher", "Ann calls lower"}


@pytest.mark.parametrize(
    "record",
    [
        "game: threes; players: A, B, C; dice: 30; A rolls " + "123456" * 5,
        "game: threes; players: A, B, C; A rolls 11111 keeps 1; B rolls 12456 keeps 1; "
        "C rolls 12456 keeps 2; C bets 2",
        "game: sigils; players: A, B; dealer: D",
        "game: hex; players: A, B; size: 26",
        "game: morris; players: A, B",
    ],
)
def test_there_is_a_hint_even_with_no_time(record):
    assert ask("hint - --time-limit 0.000001", input=record.replace("; ", "\n"))["hint"]["line"]


def test_a_hint_solves_no_earlier_game_and_names_an_illegal_line():
    night = "players: A, B\ngame: hex\nabandoned\ngame: threes\n"
    assert ask("hint -", input=night)["hint"]["line"] == "A rolls"
    assert ask("hint -", 1, input=night + "A folds")["violations"][0]["line"] == 5


def test_the_table_answers_a_hint_and_never_writes_it():
    table = Table("game: threes\nplayers: Ann, Old Tom, Hint\n", view="old tom")
    asked = [table.feed(line).data for line in ("hint", "HINT ann", "hint Zed")]
    assert [answer["written"] for answer in asked] == [False] * 3
    assert [answer["hint"]["line"] for answer in asked[:2]] == ["Old Tom rolls", "Ann rolls"]
    assert asked[2]["error"]["code"] == "unknown-word"
    assert table.feed("Hint rolls 12345").data["written"]
    assert Table().hint().exit == 2


def test_a_mix_is_drawn_by_its_weights():
    hint, rng = Hint({"often": 0.9, "seldom": 0.1}), random.Random(0)
    assert 870 < sum(hint.drawn(rng) == "often" for _ in range(1000)) < 930


@pytest.mark.parametrize(
    ("faces", "then", "move"),
    [
        ("3 4 5", "", "bets 1"),
        ("1 2 2", "", "bets 3"),
        ("2 1 4", "", "checks"),  # ahead of one is not enough
        ("3 4 5", "B bets 1\nC calls", "raises to 2"),
        ("2 1 2", "B bets 3\nC calls", "folds"),  # it would gain, but for the bets to come
    ],
)
def test_among_three_only_a_seat_that_is_ahead_of_each_bets(faces, then, move):
    rounds = (f"{n} rolls {f} 6 6 6 6 keeps {f}" for n, f in zip("ABC", faces.split(), strict=True))
    table = Table("\n".join(["game: threes", "players: A, B, C", *rounds, then]))
    assert table.hint("A").data["hint"]["line"] == f"A {move}"
