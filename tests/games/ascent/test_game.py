"""A game of Ascent in progress: what it recounts, who may act, and whose odds there are."""

import pytest

from tests.asking import ask
from tests.games.ascent.test_rules import EMPTIED, FREE, KINGS, QUEENS, TO_ANN, TO_BOB
from tests.tables import answer_to, history, next_up, table


@table(f"""
    {KINGS}
        (shows) Ann may show a die, as the Monarch.
    {KINGS}; Ann shows 4
        (calls) Ann may call higher or lower. (plays) Bob may play a die against the 4.
    {KINGS}; Ann shows 4; Bob plays 2
        (calls) Ann may call higher or lower.
    {KINGS}; challenge: free; Ann shows 4; Ann calls lower
        (plays) Bob may play a die against the 4. (plays) Cat may play a die against the 4.
    {KINGS}; challenge: free; {TO_ANN}; {TO_BOB}; Cat shows 4; Cat calls lower
        (plays) Ann may play a die against the 4. (plays) Bob may play a die against the 4.
    {QUEENS}; Ann shows Jk:4; Ann calls lower
        (plays) Bob may play a card against the Jk.
    {FREE}; {EMPTIED}
        (shows) Cat may show a card, as the Monarch.
""")
def test_who_may_act(question, answer):
    assert next_up(question) == answer


@table(f"""
    {KINGS}; Ann rolls 1 2 9; {TO_ANN}; Bob shows 3; Bob calls higher
        Ann has a hand. Ann shows 9. Bob has picked a die. Ann shows 9 and calls lower; Bob plays 4:
        a point to Ann. Bob shows 3. Bob calls higher.
    {QUEENS}; Bob holds A 2 3 4 5 6 7; Ann shows Jk:4; Ann calls lower; Bob plays 5
        Bob has a hand. Ann shows Jk. Ann calls lower. Ann shows Jk:4 and calls lower; Bob plays 5:
        a point to Bob.
""")
def test_every_step_is_recounted(question, answer):
    assert history(question) == answer


def test_a_race_is_priced_from_the_monarch_on():
    race = answer_to(f"{KINGS}; to: 3; {TO_ANN}").data["odds"]["race"]
    from_bob = ask("kings-ascent odds --race 3 --scores 0,0,1")["race"]
    assert [race[name] for name in ("Bob", "Cat", "Ann")] == from_bob


@pytest.mark.parametrize(
    ("record", "has_odds"),
    [
        ("to: 3; Ann shows 1", False),
        ("to: 3; Ann rolls 1 2 3", False),
        ("to: 3; challenge: free", False),
        ("stake: 1", False),
        ("to: 3", True),
    ],
)
def test_only_a_plain_race_between_challenges_has_odds(record, has_odds):
    assert ("odds" in answer_to(f"{KINGS}; {record}").data) == has_odds


@pytest.mark.parametrize(
    ("record", "viewer", "question"),
    [
        (f"{KINGS}; Ann rolls 2 7 11", "Ann", "kings-ascent odds 2,7,11"),
        (f"{KINGS}; Bob rolls 2 7 11", "Bob", None),
        (f"{KINGS}; Cat rolls 2 7 11; Ann shows 5", "Cat", None),
        (f"{KINGS}; Bob rolls 2 7 11; Ann shows 5; Bob plays 2", "Bob", None),
        (
            f"{KINGS}; Bob rolls 2 7 11; Ann shows 5",
            "Bob",
            "kings-ascent odds --shows 5 --contender 2,7,11",
        ),
        (
            f"{QUEENS}, Cat; jokers: no; {TO_ANN}; Bob holds A 3 5 7 J K",
            "Bob",
            "queens-ascent odds A,3,5,7,J,K --seen 9,4 --holding 7 --no-jokers",
        ),
        (f"{FREE}; {TO_ANN}; Bob holds A 3 5 7 J K", "Bob", None),
    ],
)
def test_a_viewer_has_odds_while_their_hand_is_known_and_they_are_to_act(record, viewer, question):
    odds = answer_to(record, f"--as {viewer}").data.get("odds")
    if question and "queens" in question:  # which a record gives from the scores of every seat
        assert odds.pop("whole_game")[0]["line"].startswith("shows")
        del odds["best"], odds["call_higher"]
    assert odds.items() <= ask(question).items() if question else odds is None
