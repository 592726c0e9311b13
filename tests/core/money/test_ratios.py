from fractions import Fraction

import pytest

from tavern_cli.core.money.ratios import amount, chance_in_full, odds, percent, ratio_fields


def test_chances_never_round_to_a_false_certainty():
    tiny = Fraction(1, 10**400)
    assert [percent(p) for p in (0, tiny, 1 - tiny, 1)] == ["0%", "<0.1%", ">99.9%", "100%"]
    assert [percent(p, 2) for p in (tiny, 1 - tiny)] == ["<0.01%", ">99.99%"]
    assert odds(tiny) == "over a billion to 1 against"


@pytest.mark.parametrize(
    ("chance", "said"),
    [
        ("0", "0% (no chance)"),
        ("1", "100% (certain)"),
        ("1/2", "50% (1/2, evens)"),
        ("3/4", "75% (3/4, 3 to 1 on)"),
        ("3/23", "13.0% (3/23, 20 to 3 against)"),
        ("2/23", "8.7% (2/23, about 10 to 1 against)"),
        ("3/31", "9.7% (3/31, about 9.3 to 1 against)"),
        ("21/41", "51.2% (21/41, about 1.1 to 1 on)"),
        ("22/43", "51.2% (22/43, about evens)"),
        ("1/1000", "0.1% (1/1000, 999 to 1 against)"),
        ("1/1001", "0.1% (1,000 to 1 against)"),
        ("995/1000", "99.5% (199/200, 199 to 1 on)"),
        ("1/1000000000", "<0.1% (999,999,999 to 1 against)"),
        ("1/1000000001", "<0.1% (over a billion to 1 against)"),
        ("2/1999999999", "<0.1% (about 999,999,998 to 1 against)"),
        ("2/2000000003", "<0.1% (over a billion to 1 against)"),
    ],
)
def test_a_chance_in_words(chance, said):
    assert chance_in_full(Fraction(chance)) == said


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ("-2000", "-2,000"),
        ("2001/2", "1,000.50 (2001/2)"),
        ("1/100", "0.01 (1/100)"),
        ("-1/300", "-0.0033 (-1/300)"),
        ("1001/1000", "1.00 (1001/1000)"),
        ("46/1000000", "0.000046"),
        ("1/1000000", "0.000001"),
        ("1/1000001", "almost 0"),
        ("500/1001", "0.50"),
    ],
)
def test_an_amount_in_words(value, said):
    assert amount(Fraction(value)) == said


def test_scripts_get_the_fraction_and_its_decimal():
    assert ratio_fields(Fraction(-3, 4)) == {"exact": "-3/4", "decimal": -0.75}
    assert ratio_fields(Fraction(2)) == {"exact": "2", "decimal": 2.0}
    assert ratio_fields(0.25) == {"exact": None, "decimal": 0.25}
