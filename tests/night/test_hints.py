"""Hints, in every game: each is a legal line, and rests on nothing that its person cannot see."""

import random
import re

import pytest

from tavern_cli import Table, games, run
from tests.asking import LINE, ask
from tests.playing import Match
from tests.tables import slow_among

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


def careless(game, name, rng):
    """Makes the discards, peeks and bets that the hints never would."""
    verbs = {verb for turn in game.turns() if turn.name == name for verb in turn.verbs}
    if "discards" in verbs:
        return f"discards {game.hands[name][0]}"
    if "peeks" in verbs and game.turns_taken < 3:
        return f"peeks {game.turns_taken + 1}"
    return "bets 3" if "bets" in verbs and rng.random() < 0.3 else None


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


@pytest.mark.parametrize(
    "headers", slow_among(EVERY_TABLE, [each for each in EVERY_TABLE if "hex" in each])
)
def test_every_option_of_every_hint_is_a_legal_line(headers):
    tried = 0
    for match in matches(headers, 1):
        for name in match.game.everyone:
            answer = match.table.hint(name).data
            lines = [option["line"] for option in answer["hint"]["options"]]
            assert answer["hint"]["line"] in (lines or [None])
            for line in lines:
                assert match.table.feed(line).data["written"], f"{match.table.text}{line}"
                match.table.undo()
                tried += 1
    assert tried > 5


def hidden_changed(text, name, game):
    """The record without, or with other, secrets of everybody else."""
    others = rf"^(?!{name} )\w+ "
    if game.book.name == "sigils":
        seen = game.sightings.places_seen(name)
        tiles = [*game.lines["Dee"]]
        unseen = [place for place in range(9) if place + 1 not in seen]
        for place, tile in zip(unseen, [tiles[place] for place in unseen][::-1], strict=True):
            tiles[place] = tile
        text = re.sub(rf"(?m)({others}lays ).*", rf"\g<1>{LINE}", text)
        text = re.sub(rf"(?m)({others}peeks \d) .*", r"\1", text)
        return re.sub("Dee lays .*", f"Dee lays {' '.join(tiles)}", text)
    if game.book.name == "captain":  # two suits trade places, but for the cards that it has seen
        own = re.findall(rf"(?m)^(?:{name} \w+|\w+ discards|\w+ swaps) (.*)", text)
        own += re.findall("gives (.*)", text) * (name == game.captain)
        seen = set(" ".join(own).replace("10", "T").split())

        def other(card):
            twin = card[0][0] + card[0][1].translate(str.maketrans("cdhs", "dcsh"))
            return card[0] if seen & {card[0], twin} else twin

        return re.sub(r"\b[2-9TJQKA][cdhs]\b", other, text.replace("10", "T"))
    text = re.sub(rf"(?m){others}(holds|rolls) .*\n", "", text)
    if game.book.name == "kings-ascent" and game.played and game.played[0] != name:
        return re.sub(r"plays \d+\n$", f"plays {game.played[1].value % 12 + 1}\n", text)
    if game.book.name == "kings-ascent" and game.call and name != game.monarch:
        return re.sub(r"calls \w+\n$", "calls lower\n", text)
    return text


@pytest.mark.parametrize(
    "headers", [each for each in EVERY_TABLE if not re.search("threes|hex|morris|Gus", each)]
)
def test_what_a_person_cannot_see_changes_no_hint(headers):
    """The other three games hide nothing."""
    compared = 0
    for match in matches(headers, 3):
        for name in match.game.everyone if "captain" in headers else match.game.players:
            text = hidden_changed(match.table.text, name, match.game)
            hints = [table.hint(name).data["hint"] for table in (match.table, Table(text))]
            assert hints[0]["options"] == hints[1]["options"], text
            compared += bool(hints[0]["options"]) and text != match.table.text
    assert compared > 5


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
        pytest.param("game: hex; players: A, B; size: 26", marks=pytest.mark.slow),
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
