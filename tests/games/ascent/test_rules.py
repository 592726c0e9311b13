"""The rules of King's and Queen's Ascent: what is illegal, and who is paid."""

import pytest

from tavern_cli.games.ascent.record import KINGS as KINGS_KIND
from tavern_cli.games.ascent.record import QUEENS as QUEENS_KIND
from tests.tables import broken, paid, said, table

KINGS = "game: kings-ascent; players: Ann, Bob, Cat"
QUEENS = "game: queens-ascent; players: Ann, Bob"
TO_ANN = "Ann shows 9; Bob plays 4; Ann calls lower"
TO_BOB = "Bob shows 9; Cat plays 4; Bob calls lower"


def seven_challenges(first, second):
    """They empty both hands. The Contender scores each time, so the second has 4 points to 3."""
    pairs = [(first, second, "J"), (second, first, "Q")] * 4
    return "; ".join(
        f"{monarch} shows {shown}; {contender} plays {card}; {monarch} calls lower"
        for shown, (monarch, contender, card) in zip(range(2, 9), pairs, strict=False)
    )


EMPTIED = seven_challenges("Ann", "Bob")
FREE = "game: queens-ascent; players: Ann, Bob, Cat, Dov; challenge: free"


@table(f"""
    game: kings-ascent; players: Ann
        players, sheet: A challenge needs two players, and there are 1.
    game: queens-ascent; players: A, B, C, D, E, F, G, H
        players, ruling: One deck serves 7 players at most, not 8.
    kings-ascent challenges Ann Ann=1
        players, sheet: A challenge needs two players, and there are 1.
    kings-ascent validate --monarch 1,2 --contender 1,2,3
        hand-size, sheet: The Monarch holds 2 dice, but a hand has 3.
    kings-ascent validate --monarch 1,2,3 --contender 1,2,3 --plays 4
        not-held, sheet: The Contender holds no 4.
    queens-ascent validate --monarch 2,3,4,5,6,7,8,9
        hand-size, sheet: The Monarch holds 8 cards, but a hand has 1 to 7.
    queens-ascent validate --monarch 7h --contender 7 --plays 7h
        deck, sheet: 7h appears 2 times, but a deck has one.
    queens-ascent validate --monarch 7,7,7,7 --plays 7
        deck, sheet: That makes 5 sevens, but the deck has 4.
    queens-ascent validate --monarch Jk,2 --contender 2,2,2 --shows Jk:2
        deck, sheet: That makes 5 twos, but the deck has 4.
    queens-ascent validate --monarch 7h --shows 7s
        not-held, sheet: The Monarch holds no 7s.
    queens-ascent settle Jk:7 K higher --no-jokers
        deck, sheet: That makes 1 joker, but the deck has none.
    queens-ascent settle Jk:Jk:7 Jk:2 higher
        deck, sheet: That makes 3 jokers, but the deck has 2.
    queens-ascent odds 2 --holding 7 --no-jokers --seen {"A3456789TJQK" * 4}
        deck, sheet: Only 3 cards are left, too few for the Contender and any draws.
    queens-ascent solve --monarch Jk,2 --contender 2,2 --seen 2,{"A3456789TJQK" * 4}
        deck, sheet: Too few cards are left for 1 joker to draw.
    {KINGS}; Ann rolls 1 2
        hand-size, sheet: Ann holds 2 dice, but a hand has 3.
    {KINGS}; Ann rolls 1 2 3; Ann rolls 1 2 3
        phase, sheet: Ann's hand is already in play.
    {KINGS}; Ann shows 1; Ann rolls 1 2 3
        phase, sheet: Ann's hand is already in play.
    {KINGS}; Ann shows 1; Bob plays 1; Bob rolls 1 2 3
        phase, sheet: Bob's hand is already in play.
    {KINGS}; Ann rolls 1 2 3; Ann shows 4
        not-held, sheet: Ann holds no 4.
    {KINGS}; Ann shows 4; Bob rolls 1 2 3; Bob plays 4
        not-held, sheet: Bob holds no 4.
    {KINGS}; Bob shows 4
        turn, sheet: It is the turn of the Monarch, Ann, not of Bob.
    {KINGS}; Ann shows 4; Bob calls higher
        turn, sheet: It is the turn of the Monarch, Ann, not of Bob.
    {KINGS}; Ann calls higher
        phase, sheet: The Monarch, Ann, has not shown anything yet.
    {KINGS}; Bob plays 4
        phase, sheet: The Monarch, Ann, has not shown anything yet.
    {KINGS}; Ann shows 4; Ann shows 5
        phase, sheet: This challenge already has its show.
    {KINGS}; Ann shows 4; Bob plays 5; Bob plays 5
        phase, sheet: This challenge already has its play.
    {KINGS}; Ann shows 4; Ann calls lower; Ann calls higher
        phase, sheet: This challenge already has its call.
    {KINGS}; Ann shows 4; Cat plays 5
        challenge, sheet: Ann may challenge Bob, but not Cat.
    {KINGS}; {TO_ANN}; Ann shows 4
        turn, sheet: It is the turn of the Monarch, Bob, not of Ann.
    {KINGS}; challenge: free; Ann shows 4; Ann plays 5
        challenge, sheet: Ann may challenge Bob or Cat, but not Ann.
    {KINGS}; challenge: free; {TO_ANN}; {TO_BOB}; Cat shows 1; Cat plays 5
        challenge, sheet: Cat may challenge Ann or Bob, but not Cat.
    {KINGS}; to: 1; {TO_ANN}; Bob shows 4
        after-end, sheet: Bob acts, but the game is already over.
    {QUEENS}; Ann holds 2 3 4
        hand-size, sheet: Ann should hold 7 cards, not 3.
    {QUEENS}; {TO_ANN}; Ann holds 2 3 4 5 6 7 8
        hand-size, sheet: Ann should hold 6 cards, not 7.
    {QUEENS}; Ann holds 2 2 2 3 4 5 6; Bob holds 2 2 3 4 5 6 7
        deck, sheet: With these, the cards cannot all be from one deck.
    {QUEENS}; Ann holds 9 2 3 5 6 7 8; {TO_ANN}; Bob shows 2; Ann plays 9
        not-held, sheet: Ann holds no 9.
    {QUEENS}; Ann holds 9h 2 3 5 6 7 8; {TO_ANN}; Bob shows 9h
        deck, sheet: With these, the cards cannot all be from one deck.
    {QUEENS}; jokers: no; Ann shows Jk:7
        deck, sheet: With these, the cards cannot all be from one deck.
    {QUEENS}; {EMPTIED}; Bob shows K
        after-end, sheet: Bob acts, but the game is already over.
    {QUEENS}, Cat; challenge: free; {EMPTIED}; Cat shows K
        after-end, ruling: Cat acts, but the game is already over.
    {FREE}; {EMPTIED}; Bob shows K
        turn, ruling: It is the turn of the Monarch, Cat, not of Bob.
    {FREE}; {EMPTIED}; Cat shows K; Ann plays K
        challenge, ruling: Cat may challenge Dov, but not Ann.
""")
def test_what_is_illegal(question, answer):
    assert broken(question) == answer


@table(f"""
    kings-ascent settle 7 9 higher --pot 4
        monarch 4, contender 0
    kings-ascent settle 7 9 lower --pot 4
        monarch 0, contender 4
    kings-ascent settle 7 6 lower --pot 4
        monarch 4, contender 0
    kings-ascent settle 7 7 lower --pot 4
        monarch 4, contender 0
    kings-ascent settle 1 12 higher --pot 4
        monarch 4, contender 0
    kings-ascent settle 1 12 higher --pot 4 --rule wrap=on
        monarch 0, contender 4
    kings-ascent settle 12 1 higher --pot 4 --rule wrap=on
        monarch 4, contender 0
    queens-ascent settle A K lower --pot 4
        monarch 4, contender 0
    queens-ascent settle K A lower --pot 4
        monarch 0, contender 4
    queens-ascent settle 2 A lower --pot 4
        monarch 4, contender 0
    queens-ascent settle Jk:A Jk:K higher --pot 4
        monarch 0, contender 4
    queens-ascent settle 7h 7s higher --pot 4
        monarch 4, contender 0
    {KINGS}; stake: 3; {TO_ANN}; {TO_BOB}
        Ann +3, Bob +0, Cat -3
    {KINGS}; {TO_ANN}
        Ann +0, Bob +0, Cat +0
    {KINGS}; stake: 3; Ann rolls 9 1 1; {TO_ANN}; {TO_BOB}; Cat shows 1; Ann plays 5; Cat calls low
        Ann +6, Bob +0, Cat -6
    {KINGS}; stake: 3; to: 5; {TO_ANN}; Bob shows 1; Cat plays 2; abandoned
        Ann +3, Bob -3, Cat +0
    {QUEENS}; stake: 2; {EMPTIED}
        Ann -2, Bob +2
""")
def test_who_is_paid(question, answer):
    assert paid(question) == answer


@table(f"""
    kings-ascent settle 1 12 higher
        The Monarch scores, by the house rule on wrapping: 12 is higher than a shown 1, so 'higher'
        is right. But if your table counts 12 as lower than a shown 1, and 1 as higher than a shown
        12 (--rule wrap=on), the Contender scores.
    kings-ascent challenges Bob Ann=0 Bob=1 Cat=3 Dov=1 --free
        Bob may challenge Ann or Dov, with free challenges, by the rule sheet.
    kings-ascent challenges Ann Ann=0 Bob=1 Cat=3 --free
        Ann may challenge Bob or Cat, with free challenges, by the rule sheet.
    kings-ascent challenges Ann Ann=1 Bob=1 Cat=1 --free
        Ann may challenge Bob or Cat, with free challenges, by the rule sheet.
    kings-ascent challenges Ann Ann=1 Bob=1 Cat=3
        Ann may challenge Bob, as the player to the left, by the rule sheet.
    kings-ascent challenges Cat Ann=1 Bob=1 Cat=3
        Cat may challenge Ann, as the player to the left, by the rule sheet.
    {KINGS}; {TO_ANN}; {TO_BOB}
        Ann and Bob win with 1 point, by rulings on stopping and ties.
    {KINGS}; to: 1; Ann shows 1; Bob plays 12; Ann calls higher
        Ann wins with 1 point, by the house rule on wrapping. But if your table counts 12 as lower
        than a shown 1, and 1 as higher than a shown 12 (--rule wrap=on), Bob wins.
    {KINGS}; to: 1; stake: 2; Ann shows 1; Bob plays 12; Ann calls higher
        By a ruling on stakes and the house rule on wrapping, Ann is up 2 coins and Bob is down 2
        coins; Ann wins with 1 point. But if your table counts 12 as lower than a shown 1, and 1 as
        higher than a shown 12 (--rule wrap=on), Bob wins (coins: Ann -2, Bob +2 and Cat +0).
    {KINGS}; Ann shows 1; abandoned
        The game is abandoned before a challenge is finished, so by a ruling nobody wins.
    {QUEENS}; {EMPTIED}
        Bob wins with 4 points, by the rule sheet.
    {QUEENS}, Cat; challenge: free; {EMPTIED}
        Bob wins with 4 points, by a ruling on empty hands.
""")
def test_the_verdict_and_its_disputes(question, answer):
    assert said(question) == answer


@pytest.mark.parametrize(
    ("kind", "first", "piece"),
    [(KINGS_KIND, "rolls DICE", "VALUE"), (QUEENS_KIND, "holds CARDS", "CARD")],
)
def test_each_verb_has_its_form_its_other_words_and_its_secrecy(kind, first, piece):
    verbs = [(f"{v.word} {v.form}", *v.also, v.secret) for v in kind.notation.verbs.values()]
    assert verbs == [
        (first, True),
        (f"shows {piece}", "reveals", False),
        (f"plays {piece}", "picks", True),
        ("calls higher|lower", "guesses", False),
        ("challenges NAME", False),
    ]
