"""Commands as people type them."""

import pytest

from tavern_cli.core.reading.words import shell_words
from tests.asking import LINE, ask, notes, refusal

SIGILS = f"sigils settle --dealer '{LINE}' Ann=dealer Bob=dealer"


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("pot split 9 Ann, Bob and Cat", "pot split 9 Ann Bob Cat"),
        ("pot split 9 'Ann, Bob, and Old Tom'", "pot split 9 Ann Bob 'Old Tom'"),
        ("pot split 9 “Old Tom” & Ann", "pot split 9 'Old Tom' Ann"),
        ("pot split 9 Ann --ways 3", "pot split 9 Ann P2 P3"),
        ("pot odds 10 3", "pot odds --pot 10 --call 3"),
        ("pot odds 10 3 '12 1/2%'", "pot odds --pot 10 --call 3 --chance 1/8"),
        ("pot odds 10 3 2 to 1 on", "pot odds 10 3 2/3"),
        ("pot odds 10 3 --chance '2.5 to 1'", "pot odds 10 3 2/7"),
        ("pot odds 10 3 Evens", "pot odds 10 3 50%"),
        ("threes settle Ann 33126 Bob 11133", "threes settle Ann=33126 Bob=11133"),
        ("threes settle Ann:33126 and Bob:11133", "threes settle Ann=33126 Bob=11133"),
        ("threes settle „Old Tom“=33126 B=11133", "threes settle 'Old Tom=33126' B=11133"),
        (f"sig check {LINE}", f"sigils validate {LINE}"),
        ("king settle 7 9 higher", "kings-ascent settle --shows 7 --plays 9 --calls higher"),
        (
            "captain settle --captain [Ks10♦Kh] --dealer '🂡 2 ♣ and Jk'",
            "captain settle --captain Ks,10d,Kh --dealer As,2c,Jk",
        ),
        (f"{SIGILS} --paid 'Ann and Bob'", f"{SIGILS} --paid Ann,Bob"),
    ],
)
def test_an_obvious_form_means_the_plain_one(typed, plain):
    assert ask(typed) == ask(plain)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("pot split 9 Ann=2 Bob=1", "weight"),
        ("pot split 9 60% 40%", "weight"),
        ("pot split 9 “Old Tom Ann", "never closed"),
        ("pot split 9 Ann Bob --ways 1", "--ways"),
        ("pot split -5 Ann Bob", "'-5'"),
        ("pot odds 10 3 1/2 4", "'1/2 4'"),
        ("pot odds 10 3 4 --chance 1/2", "'4'"),
        ("pot odds 10 3 0:0", "not a chance"),
        ("hex validate --black swop", "column letter"),
        ("morris validate --white drew", "the points are"),
    ],
)
def test_what_cannot_be_used_is_refused_by_name(typed, named):
    message = refusal(typed)
    assert named in message and "not an option" not in message


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("pot split 10 'Ann and Bob' Cat", "one name"),
        ("threes odds 3 3 1 2 6", "is read as"),
    ],
)
def test_a_reading_that_may_not_be_meant_gets_a_note(typed, said):
    assert said in notes(typed)


def test_players_joined_by_and_are_two_at_the_end_of_the_list():
    start = "game: hex\nplayers: Ann and Bob\nstake: 1\n"
    assert ask("replay -", input=f"{start}Bob resigns")["net"] == {"Ann": 1, "Bob": -1}
    firm = "game: hex\nplayers: Bob and Son, Ann\nstake: 1\nBob and Son resigns"
    assert ask("replay -", input=firm)["net"] == {"Ann": 1, "Bob and Son": -1}


def test_a_windows_path_keeps_its_backslashes():
    line = r"replay C:\games\new.txt \\host\night.txt Old\ Tom 'a\b'"
    assert shell_words(line)[1:] == [r"C:\games\new.txt", r"\\host\night.txt", "Old Tom", r"a\b"]


@pytest.mark.parametrize(
    "line",
    [
        "pot split 5 'Old Tom' Ann",
        "pot split 5 Ann,'Tom the Old',Bob",
        "threes settle 'Old Tom=33126' 'Ann Marie'=11133",
        f"sigils settle --dealer '{LINE}' Ann='{LINE}' --paid Ann",
    ],
)
def test_what_cmd_exe_splits_at_single_quotes_is_put_together(line):
    split, whole = ask(line.split()), ask(line)
    assert "stood in single quotes" in split.pop("notes")[0] and split == whole


def test_an_apostrophe_in_a_name_joins_nothing():
    names = ["'Arry", "O'Neil", "Jess'", "'Enry", "Old Tom'"]
    assert list(ask(["pot", "split", "5", *names])["payouts"]) == names
