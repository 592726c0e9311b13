import pytest

from tavern_cli.core.reading.cards import plural, read_cards
from tests.tables import table, unread


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("[Ks10♦] 🂮 A ♠ joker", "Ks 10d Ks As Jk"),
        ("JKJsKs", "Jk Js Ks"),
        ("(th, 'aceh' and 2❤)", "10h Ah 2h"),
        ("🃏🃑", "Jk Ac"),
    ],
)
def test_cards_as_people_type_them(typed, cards):
    assert " ".join(map(str, read_cards(typed))) == cards


def test_ranks_in_the_plural():
    assert [*map(plural, (1, 6, 7))] == ["aces", "sixes", "sevens"]


@table("""
    captain settle --dealer As --captain K
        unknown-word: 'K' needs its suit: c, d, h or s.
    captain settle --dealer As --captain 1O♦
        unknown-word: '1Od' is not a card; did you mean '10d'?
    captain settle --dealer As --captain jokr
        unknown-word: 'jokr' is not a card; did you mean 'joker'?
    captain settle --dealer As --captain jokers
        unknown-word: 'jokers' is not a card; did you mean 'joker'?
    captain settle --dealer As --captain Jk!
        unknown-word: 'Jk!' is not a card; did you mean 'Jk'?
    captain settle --dealer As --captain xyz
        unknown-word: 'xyz' is not a card; write cards as As, 10h or Jk.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer
