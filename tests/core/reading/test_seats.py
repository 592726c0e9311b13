import pytest

from tavern_cli.core.reading.seats import WHOLE_NUMBER, Names, read_seats
from tests.tables import table, unread


@pytest.mark.parametrize(
    ("typed", "seats"),
    [
        (["33", "Old Tom=1", "2", "Ann=4 Bob=5"], "P1=33|Old Tom=1 2|Ann=4|Bob=5"),
        (["1", "2", "p1=3", "P3=4"], "P2=1|P4=2|p1=3|P3=4"),
        (["Ann=1, AND Bob=2,Cat=3,"], "Ann=1|Bob=2|Cat=3"),
        (["Ann=1 2 “Old Tom” = 3"], "Ann=1 2|Old Tom=3"),
        (["a=b=1"], "a=b=1"),
        (["Ann", "1", "and", "Bob", "-2,"], "Ann=1|Bob=-2,"),
        (["Ann 1 & “Old Tom” 2"], "Ann=1|Old Tom=2"),
        (["@ann:1:2", "«Bob»", "2"], "@ann=1:2|Bob=2"),
        (["1", "Ann", "2"], "P1=1|P2=Ann|P3=2"),
        (["Ann=“1”", "Bob"], "Ann=1 Bob"),
        (["1 2"], "P1=1 2"),
    ],
)
def test_seats_as_people_type_them(typed, seats):
    read = read_seats(typed, WHOLE_NUMBER)
    assert "|".join(f"{name}={text.strip()}" for name, text in read.items()) == seats


def test_names_are_found_in_a_list():
    names = Names(["Ann", "Old Tom", "Bob and Son", "Cat"], also="Dee")
    found = names.find_all("ann dee, old tom and CAT,bob and son, “Old Tom” Cat")
    assert found == ["Ann", "Dee", "Old Tom", "Cat", "Bob and Son", "Old Tom", "Cat"]


@table(f"""
    pot square Ann=1 ANN=-1
        input: Two players are called 'ANN'; names must differ by more than case.
    pot split 1 '\u200b' Ann
        input: A player has no name.
    pot split 1 Ann {"b" * 501}
        limit: A name has 500 characters at most, and 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb...'
        has more.
    pot split 1
        usage: Name those who share, or give their number.
    pot split 1 Ann Bob --ways 1
        input: --ways says 1, but 2 are named.
    pot split 1 Ann 1/2
        input: '1/2' looks like a weight, but a split is in equal shares. For stakes that differ,
        use `tavern pot settle`.
    pot split 1 Ann 'Bob: 2'
        input: 'Bob: 2' looks like a weight, but a split is in equal shares. For stakes that differ,
        use `tavern pot settle`.
    pot square “Ann=1
        input: The quote in '“Ann' is never closed.
    pot settle Ann=1 Bob=1:2
        input: '1' is not PAID:SCORE, as in Ann=9:4 or Cat=1:fold.
    pot settle Ann=x:1 Bob=1:2
        input: What Ann paid must be a whole number, 0 or more, not 'x'.
    pot settle Ann=1:x Bob=1:2
        input: Ann's score must be a number, not 'x'.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer
