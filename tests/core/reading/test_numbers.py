from fractions import Fraction

import pytest

from tavern_cli.core.reading.numbers import read_chance, read_coins, read_seconds
from tests.tables import table, unread


@pytest.mark.parametrize(
    ("typed", "chance"),
    [
        ("1", "1"),
        ("0", "0"),
        ("100 %", "1"),
        ("1 / 4", "1/4"),
        ("0,25", "1/4"),
        (".25", "1/4"),
        ("12 1/2%", "1/8"),
        ("3:1", "1/4"),
        ("3-to-1 ON", "3/4"),
        ("2,5 to 1 against", "2/7"),
        ("0 to 1", "1"),
        ("even money", "1/2"),
    ],
)
def test_a_chance_as_people_type_it(typed, chance):
    assert read_chance(typed) == Fraction(chance)


def test_counts_and_seconds_as_people_type_them():
    assert [*map(read_coins, (" +7 ", "０７", "0" * 40, 7))] == [7, 7, 0, 7]
    assert [*map(read_seconds, (" 2s ", ".5", "1e-3", 60.0))] == [2, 0.5, 0.001, 60]


@table(f"""
    pot odds 10 3 150%
        input: '150%' is not a chance from 0 to 1, such as 1/3, 25% or 3 to 1 against.
    pot odds 10 3 3/2
        input: '3/2' is not a chance from 0 to 1, such as 1/3, 25% or 3 to 1 against.
    pot odds 10 3 1/0
        input: '1/0' is not a chance from 0 to 1, such as 1/3, 25% or 3 to 1 against.
    pot odds 10 3 0:0
        input: '0:0' is not a chance from 0 to 1, such as 1/3, 25% or 3 to 1 against.
    pot odds 10 3 0.{"1" * 4000}
        limit: A number has 4,000 characters at most.
    pot odds 10 x
        input: The call must be a whole number, 0 or more, not 'x'.
    pot odds 0 0
        input: With no pot and nothing to call, there is no bet to price.
    pot split 1.5 Ann Bob
        input: The pot must be a whole number, 0 or more, not '1.5'.
    pot split {"9" * 50} Ann Bob
        limit: The pot can be 1,000,000,000,000,000 at most, not
        '9999999999999999999999999999999999999999...'.
    pot split 1 Ann --time-limit 0
        input: --time-limit must be a number of seconds above 0, not '0'.
    pot split 1 Ann --time-limit 1e999
        input: --time-limit must be a number of seconds above 0, not '1e999'.
    pot settle Ann={10**15}:1 Bob=1:1
        limit: A pot can hold 1,000,000,000,000,000 coins at most, not 1,000,000,000,000,001.
    pot settle Ann=1:fold
        input: Everybody has folded, so nobody can win the pot.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer
