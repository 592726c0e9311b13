"""A table that deals, and its bots."""

import re
from collections import Counter

import pytest
from scipy.stats import chisquare

from tavern_cli import Table, games
from tests.asking import LINE, ask

NAMES = "Ann Bob Cat Dov Eli Fay Gus Hal Ida".split()
# For each game: the seats and further headers of its smallest table, and of a large one.
TABLES = {
    "threes": [(2, "ante: 2"), (9, "dice: 7; rule: zero=loses, odd=carry")],
    "sigils": [(1, "dealer: Dee"), (9, "dealer: Dee; rule: moon=far-free, closest=distance")],
    "kings-ascent": [(2, "stake: 1"), (9, "to: 3; challenge: free; rule: wrap=on")],
    "queens-ascent": [(2, "jokers: no"), (7, "challenge: free; stake: 1")],
    "captain": [(4, "dealer: Dee"), (8, "dealer: Dee; redraw: yes; rule: jokers=wild, tie=dealer")],
    "hex": [(2, "size: 1"), (2, "size: 4; rule: swap=on")],
    "morris": [(2, "stake: 1"), (2, "rule: removal=may, double-mill=two, repetition=draw")],
}
EVERY_TABLE = [
    f"game: {game}; players: {', '.join(NAMES[:seats])}; {more}"
    for game in games.GAMES
    for seats, more in TABLES[game]
]
CREW = "game: captain; players: Ann, Bob, Cat, Dov; dealer: Dee"


def seated(headers, bots="", seed=1, **options):
    return Table(headers.replace("; ", "\n"), deal=True, bots=bots.split(), seed=seed, **options)


def added(table, *lines):
    return [each for line in lines for each in table.feed(line).data["added"]]


@pytest.mark.parametrize("headers", EVERY_TABLE)
def test_bots_alone_finish_and_replay_the_same_and_tell_no_secret(headers):
    bots = " ".join(name for name in [*NAMES, "Dee"] if name in headers)
    is_timed = "morris" in headers  # where the clock stops the search, so that games may differ
    for seed in range(1 if is_timed else 2):
        table = seated(headers, bots, seed, time_limit=0.01 if is_timed else None)
        answer = table.feed("deal").data
        replayed = ask("replay -", input=table.text)
        assert answer["finished"] and not answer.get("open"), table.text
        assert (replayed["net"], replayed["winners"]) == (answer["net"], answer["winners"])
        assert table.text.splitlines()[-len(answer["added"]) :] == answer["added"]
        told = answer["summary"].removesuffix(replayed["summary"])
        for line in answer["added"]:
            secret = re.match(r"\w+ (?:holds|lays|gives|draws) (.*)", line)
            assert not secret or secret[1] not in told
        assert answer["private"] == {}
        if not is_timed:
            assert added(seated(headers, bots, seed), "deal") == answer["added"]


def test_the_dice_and_the_deals_are_even():
    faces, dice, cards, ranks, places = (Counter() for _ in range(5))
    for seed in range(300):
        (line,) = added(seated("game: threes; players: A, B; dice: 30", seed=seed), "A rolls")
        faces.update(line.split()[2:])
        dice.update(
            added(seated("game: kings-ascent; players: A, B", seed=seed), "A rolls")[0].split()[2:]
        )
        cards.update(added(seated(CREW, seed=seed), "deal")[-1].replace("Jk", "").split()[2:])
        ranks.update(
            added(seated("game: queens-ascent; players: A, B; jokers: no", seed=seed), "deal")[
                1
            ].split()[2:]
        )
    for seed in range(40):
        (line,) = added(seated("game: sigils; players: A; dealer: D", seed=seed), "deal")
        assert ask(f"sigils validate {line[7:]}")["valid"]
        places[
            line.index("air") < line.index("earth"), line.index("mind") < line.index("soul")
        ] += 1
    for counts, kinds in (faces, 6), (dice, 12), (cards, 52), (ranks, 13), (places, 4):
        assert len(counts) == kinds and chisquare([*counts.values()]).pvalue > 0.001


def test_without_a_seed_tables_differ():
    assert len({added(seated(CREW, seed=None), "deal")[0] for _ in range(5)}) > 1


def test_a_line_is_completed_only_where_it_leaves_something_out():
    table = seated(f"game: sigils; players: A, B; dealer: D; D lays {LINE}")
    assert added(table, "A flips tile 2  # hm", "peeks 9", "A reveals 1 mind") == [
        "A reveals 2 body  # hm",
        "B peeks 9 moon",
    ]
    table = seated("game: queens-ascent; players: A, B; A holds A A A A K K Jk")
    assert (
        added(table, "deal")[0].startswith("B holds") and " A" not in table.text.split("B holds")[1]
    )
    answer = table.feed("A shows the joker").data
    assert answer["private"]["A"].endswith(f"drew the {answer['added'][0].split(':')[1]}.")
    assert ":" not in answer["summary"].split("Legal")[0]


def test_undo_takes_back_the_replies_too_and_fishes_for_nothing():
    table = seated("game: threes; players: Ann, Mira", "Mira", seed=None)
    before, first = table.text, added(table, "Ann rolls")
    assert len(first) == 3 and table.undo().data["undone"] == "\n".join(first)
    assert table.text == before and added(table, "# a pause", "Ann rolls") == first


def test_bots_wait_for_the_first_event_and_for_everybodys_say():
    table = seated("game: threes; players: Ann, Mira", "Mira")
    assert added(table, "dice: 4") == []
    assert [line.split()[1] for line in added(table, "deal")] == ["rolls", "keeps"]
    (reply,) = added(table, "Ann rolls 3 3 3 6 keeps 3")
    assert reply == "Mira checks"
    assert added(table, "Ann checks")[0].startswith("Mira rolls")


def test_people_elect_the_captain_and_a_bot_captain_waits_for_the_dealer():
    table = seated(CREW, "Bob Cat Dov")
    answer = table.feed("deal").data
    assert set(answer["private"]) == {"Ann", "Dee"}
    card = answer["added"][0].split()[2]
    assert not any("leads" in line for line in added(table, f"Ann discards {card}"))
    assert [line.split()[1] for line in added(table, "Bob leads")] == ["gives", "gives"]
    assert added(table, f"Ann gives {answer['added'][0].split()[3]}") == []
    assert table.feed("Dee passes").data["open"] == []


def test_a_bot_calls_last_and_leaves_a_free_challenge_to_a_person():
    table = seated("game: kings-ascent; players: Mira, Bram, Ann; challenge: free", "Mira Bram")
    assert [line.split()[:2] for line in added(table, "deal")] == [
        ["Mira", "rolls"],
        ["Mira", "shows"],
    ]
    assert added(table, "Ann plays 4")[0].startswith("Mira calls")


def test_bots_go_on_from_a_record_that_was_cut_short():
    whole = seated("game: threes; players: Ann, Mira", "Mira")
    lines = added(whole, "Ann rolls")
    resumed = seated(f"game: threes; players: Ann, Mira; {lines[0]}", "Mira")
    assert added(resumed, "board") == lines[1:]
    again = seated(whole.text, "Mira")
    assert again.undo().data["undone"] == "\n".join(lines)


def test_what_cannot_be_dealt_writes_nothing():
    with pytest.raises(ValueError, match="'Mirra' is not at this table"):
        seated("game: threes; players: Ann, Mira", "Mirra")
    table = Table(bots=["Zed"])
    assert table.feed("deal").exit == 2
    added(table, "players: Ann, Bob", "threes")
    text = table.text
    for line in "deal", "Ann rolls", "Ann rolls 12345":
        answer = table.feed(line).data
        assert "Zed" in answer["summary"] and (answer["added"], table.text) == ([], text)
    assert seated("game: threes; players: Ann, Bob").feed("rolls").exit == 2


def test_a_secret_is_shown_only_to_the_viewer_or_on_request():
    hand = seated(CREW).feed("deal").data["private"]["Ann"]
    assert hand in seated(CREW, view="Ann").feed("deal").text
    table = seated(CREW, view="Bob")
    assert hand not in table.feed("deal").text
    asked = table.feed("hand Ann")
    assert hand in asked.text and hand not in asked.summary


def test_each_throw_of_a_game_has_chance_of_its_own():
    table, throws = Table("game: kings-ascent\nplayers: A, B\n", deal=True, seed=1), []
    for monarch, contender in ["AB", "BA"] * 3:
        dice = [
            table.feed(f"{name} rolls").data["added"][0].split()[2:]
            for name in (monarch, contender)
        ]
        throws += map(tuple, dice)
        for line in f"shows {dice[0][0]}", f"plays {dice[1][0]}", "calls lower":
            assert table.feed(line).data["written"]
    assert len(set(throws)) == len(throws)
