import random
import tracemalloc
from itertools import accumulate
from pathlib import Path

import pytest

import tavern_cli
from tests.asking import LINE, ask
from tests.random_games import GAMES
from tests.random_nights import random_night, random_notes

FOUL = "mind body soul air earth fire water sun moon"
OTHER = "soul body mind air fire earth water sun moon"
TIE = ["game: threes", "dice: 1", "A rolls 1 keeps 1", "B rolls 1 keeps 1", "C rolls 6 keeps 6"]
C_WINS = ["game: threes", "dice: 1", "A rolls 6 keeps 6", "B rolls 6 keeps 6", "C rolls 3 keeps 3"]
HEX = ["game: hex", "players: A, B", "stake: 2", "B resigns"]


def night(*lines, exit=0, options="", above=("players: A, B, C",)):
    return ask(f"replay - {options}", exit, input="\n".join([*above, *lines]))


def stopped(answer):
    return [(violation["code"], violation["line"]) for violation in answer["violations"]]


def sigils(dealer, line=LINE, players="ABC"):
    """The player at the dealer's left ends play at once, and alone has the dealer's line."""
    left = players[(players.index(dealer) + 1) % len(players)]
    laid = [f"{name} lays {line if name in (dealer, left) else OTHER}" for name in players]
    return [
        "game: sigils",
        f"players: {','.join(players)}",
        f"dealer: {dealer}",
        f"{left} ends",
        *laid,
    ]


def left_after(answer):
    left = dict(answer["net"])
    for paid in answer["transfers"]:
        assert left[paid["from"]] < 0 < paid["coins"] <= left[paid["to"]]
        left[paid["from"]] += paid["coins"]
        left[paid["to"]] -= paid["coins"]
    return set(left.values())


@pytest.mark.parametrize("seed", range(6))
def test_a_random_night_comes_to_0_and_the_live_table_agrees(seed):
    chance = random.Random(seed)
    lines = random_night(chance)
    replayed = night(*lines, above=())
    assert replayed["finished"] and {game["game"] for game in replayed["games"]} == set(GAMES)
    assert sum(replayed["net"].values()) == 0 and left_after(replayed) == {0}

    table, refused = tavern_cli.Table(), 0
    for number, line in enumerate(lines):
        if chance.random() < 0.3:
            stray = chance.choice([line for line in lines if line != "abandoned"])
            if table.feed(stray).data["written"]:
                assert table.undo().data["undone"].endswith(stray[-1:])
            else:
                refused += 1
        if number and chance.random() < 0.1:
            table.feed(table.undo().data["undone"])
        answer = table.feed(line).data
        assert (answer.pop("exit"), answer.pop("written")) == (0, True), answer["summary"]
        if "needs" not in answer and (chance.random() < 0.03 or number == len(lines) - 1):
            so_far = ask("replay -", input=table.text)
            assert answer.pop("summary").endswith(so_far.pop("summary"))
            if "games" in so_far:
                assert answer == so_far | {"games": so_far["games"][-1:], "bots": []}
            else:
                assert answer.items() >= (so_far | {"net": answer["net"]}).items()
    assert refused > 10 and table.text.splitlines() == lines
    assert table.feed("net").data == replayed | {"exit": 0, "written": False, "bots": []}


@pytest.mark.parametrize("seed", range(12))
def test_whatever_the_table_writes_of_rough_notes_replays_the_same(seed):
    chance, table = random.Random(seed), tavern_cli.Table()
    for line in random_notes(chance):
        if line == "abandoned" and "Hex" in table.feed("help").text:
            continue  # which would start a solver
        before, text = table.feed("net").data, table.text
        answer = table.feed(line).data
        assert answer.get("error", {}).get("code") != "internal", f"{text}{line}"
        if not answer["written"] or (text and chance.random() < 0.25 and not table.undo().exit):
            assert (table.feed("net").data, table.text) == (before, text), line
        elif "needs" not in answer:
            live, replayed = table.feed("net").data, ask("replay -", input=table.text)
            assert sum(live["net"].values()) == 0 == sum(live["won"].values())
            if "games" in replayed:
                replayed.pop("notes", None)
                assert live == replayed | {"exit": 0, "written": False, "bots": []}, table.text
            else:
                assert replayed["summary"] == live["games"][0]["summary"], table.text
    assert len(table.text.splitlines()) > 10


def test_each_game_of_a_night_has_its_answer_as_a_single_record():
    games = [GAMES[game](random.Random(3))[0] for game in ("captain", "threes", "hex")]
    answers = night(*(line for game in games for line in game), above=())["games"]
    assert [answer.pop("line") for answer in answers] == [
        *accumulate(map(len, games[:2]), initial=1)
    ]
    assert answers == [night(*game, above=()) for game in games]


def test_carried_coins_join_the_next_game_of_threes():
    answer = night(*TIE, *HEX, "game: threes", "abandoned", *C_WINS, options="--rule odd=carry")
    assert [game.get("carry") for game in answer["games"]] == [1, None, 1, 0]
    assert answer["net"] == {"A": 1, "B": -3, "C": 2}


def test_coins_still_carried_at_the_end_go_by_seat():
    answer = night("rule: odd=carry", *TIE, *HEX, "game: threes", "abandoned")
    assert answer["games"][0]["net"] == {"A": 0, "B": 0, "C": -1}
    assert (answer["carried"], answer["net"]) == ({"A": 1}, {"A": 3, "B": -2, "C": -1})


def test_a_carry_header_must_agree_with_the_night():
    assert night(*TIE, "carry: 2")["pot"] == 5
    assert stopped(night(*TIE, "carry: 2", *HEX, exit=1)) == [("carry", 7)]
    assert night(*TIE, "rule: odd=carry", *C_WINS, "carry: 1")["finished"]


def test_a_foul_dealer_antes_two_in_the_next_game_that_they_play_out():
    away, broken_off = sigils("B", players="BC"), ["game: sigils", "dealer: C", "abandoned"]
    games = night(*sigils("A", FOUL), *away, *broken_off, *sigils("B"), *sigils("B"))["games"]
    assert [game["net"].get("A") for game in games] == [-1, None, 0, -2, -1]


def test_a_debt_that_a_header_names_too_is_owed_once():
    answer = night(*sigils("A", FOUL), *sigils("A"), "dealer-ante: 2", "double-ante: a")
    assert answer["games"][1]["net"]["A"] == -2


def test_a_foul_line_in_an_abandoned_game_still_owes_two():
    games = night("game: sigils", "dealer: A", f"A lays {FOUL}", "abandoned", *sigils("B"))["games"]
    assert (games[0]["dealer_foul"], games[0]["net"]["A"], games[1]["net"]["A"]) == (True, 0, -2)


def test_only_the_last_game_may_be_unfinished():
    assert stopped(night(*TIE[:-1], *HEX, exit=1)) == [("unfinished", 6)]
    answer = night(*HEX, *TIE[:-1])
    assert (answer["finished"], answer["net"]) == (False, {"A": 2, "B": -2, "C": 0})
    assert [turn["name"] for turn in answer["next"]] == ["C"]


def test_a_name_is_one_person_spelt_as_at_first():
    answer = night(
        *HEX, "game: morris", "players: Zoë, b", "stake: 5", "ZOË resigns", above=["players: a, C"]
    )
    assert list(answer["net"].items()) == [("a", 2), ("C", 0), ("B", 3), ("Zoë", -5)]


def test_a_rule_for_the_night_applies_to_the_games_that_have_it():
    above = ["rule: swap=on, odd=carry", "players: A, B, C"]
    games = night(*HEX, *TIE, *TIE, "rule: odd=seat", above=above, options="--rule zero=loses")[
        "games"
    ]
    assert [list(game["rules"].values()) for game in games] == [
        ["on"],
        ["loses", "carry"],
        ["loses", "seat"],
    ]
    assert "did you mean 'swap'" in night(*HEX, *TIE, exit=2, options="--rule swop=on")["summary"]
    assert "Line 2" in night("rule: swop=on", *HEX, *TIE, exit=2)["summary"]


def test_a_dispute_names_its_game():
    (dispute,) = night(*HEX, *TIE, *TIE)["disputed"]
    assert (dispute["rule"], dispute["message"][:14]) == ("odd", "But in game 2,")


def test_nothing_else_may_stand_above_the_first_of_several_games():
    assert night("dice: 1", *TIE[:1], *TIE[2:])["finished"]
    assert night("stake: 2", *HEX, *TIE, exit=2)["error"]["line"] == 2


def test_several_files_are_one_night(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "a": ["players: A, B, C", *TIE],
        "b": [*HEX, *C_WINS],
        "c": [*HEX, "A plays a1"],
        "d": [*HEX, "D"],
    }
    for name, lines in files.items():
        Path(name).write_text("\n".join(lines))
    answer = ask("replay a b")
    assert answer["net"] == night(*TIE, *HEX, *C_WINS)["net"]
    assert [(game["file"], game["line"]) for game in answer["games"]] == [
        ("a", 2),
        ("b", 1),
        ("b", 5),
    ]
    (violation,) = ask("replay a c", 1)["violations"]
    assert (violation["file"], violation["line"]) == ("c", 5)
    error = ask("replay a c d", 2)["error"]
    assert (error["file"], error["line"], error["message"][:2]) == ("d", 5, "d:")


def test_people_see_who_pays_whom_and_then_each_game():
    page = tavern_cli.run(
        "replay -", input="\n".join(["players: A, B, C", "rule: zero=wins", *HEX, *C_WINS])
    ).text
    assert page.split("\n")[:6] == [
        "After 2 games, B pays 1 to A and 2 to C.",
        "",
        "Game        A   B   C",
        "1. Hex     +2  -2",
        "2. Threes  -1  -1  +2",
        "Net        +1  -3  +2",
    ]


def test_memory_grows_only_with_the_length_of_a_night_of_new_faces():
    def peak(games):
        lines = (f"game: hex\nplayers: A{n}, B{n}\nA{n} resigns" for n in range(games))
        tracemalloc.start()
        assert len(night(*lines, above=(), options="--brief")["net"]) == 2 * games
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(2)
    assert peak(400) < 5 * peak(100)


def test_a_name_with_and_in_it_does_not_make_the_table_judge_the_game_again(monkeypatch):
    table = tavern_cli.Table("game: hex\nplayers: Bob & Son, Ann\n")
    monkeypatch.setattr("tavern_cli.night.reader.Reader.read_opening", None)
    assert [table.feed(line).exit for line in ("Bob & Son plays a1", "Ann plays a2")] == [0, 0]
    monkeypatch.undo()
    assert tavern_cli.Table("game: hex\nplayers: Bob & Son\n").feed("Bob plays a1").exit == 0
