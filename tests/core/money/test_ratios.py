from fractions import Fraction

from tavern_cli.core.money.ratios import odds, percent


def test_chances_never_round_to_a_false_certainty():
    tiny = Fraction(1, 10**400)
    assert [percent(p) for p in (0, tiny, 1 - tiny, 1)] == ["0%", "<0.1%", ">99.9%", "100%"]
    assert [odds(p) for p in (tiny, Fraction(3, 4))] == ["over a billion to 1 against", "3 to 1 on"]
