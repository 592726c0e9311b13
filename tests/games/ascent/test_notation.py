"""Dice, cards, calls and scores, as people write them."""

from tests.games.ascent.test_rules import KINGS, QUEENS
from tests.tables import answer_to, table, unread


@table(f"""
    kings-ascent validate
        usage: Give a hand to check, with --monarch or --contender.
    kings-ascent odds 1,2,13
        limit: A twelve-sided die can be 12 at most, not '13'.
    kings-ascent odds 0,2,12
        input: A twelve-sided die must be 1 or more, not 0.
    kings-ascent settle --shows 1,2 --plays 3 --calls lower
        input: Name one die, not '1,2'.
    kings-ascent settle 1 2 sideways
        unknown-word: 'sideways' is not a call; expected higher, lower, high or low.
    kings-ascent settle 1 2
        usage: --calls is missing.
    kings-ascent odds --scores 1,2
        usage: --scores needs --race, the score to reach.
    kings-ascent odds --race 0
        input: The score to reach must be 1 or more, not 0.
    kings-ascent odds --race 3 --pot 2
        usage: A call is priced for one challenge, so it takes no --race.
    kings-ascent odds 1,2,3 --race 3
        usage: A race is priced before the roll, so it takes no dice.
    kings-ascent odds --race 3 --scores 3,3
        input: Play stops when one seat reaches 3, so two cannot be there.
    kings-ascent odds --race 3 --scores 1,x
        input: A score must be a whole number, 0 or more, not 'x'.
    kings-ascent odds --race 3 --scores {"0," * 101}
        limit: A table seats 100 at most, not 101.
    kings-ascent solve --monarch 1,2,3 --contender 1,2,3 --scores 1
        usage: --scores takes two scores, the Monarch's first, as in 4,4.
    queens-ascent odds --contender 2,3
        usage: Give the Monarch's hand, or --shows with the --contender's hand.
    queens-ascent odds Jk:7,2
        input: The odds are from before a joker draws; write it as Jk.
    queens-ascent odds 7:Jk
        input: In '7:Jk' only a joker can draw a card, as in Jk:7.
    queens-ascent odds --shows 7 --contender 2,3 --holding 3
        input: --holding says 3, but the Contender holds 2.
    queens-ascent settle Jk 7 higher
        input: A joker that is played needs the card that it drew, as in Jk:7.
    queens-ascent solve --monarch 2,3 --contender 4
        input: The hands must be of one size, not 2 and 1.
    {KINGS}; stake: x
        input: Line 3: The stake must be a whole number, 0 or more, not 'x'.
    {KINGS}; challenge: right
        unknown-word: Line 3: 'right' is not a way to challenge; expected free or left.
    {KINGS}; Ann rolls 1 2 13
        limit: Line 3: What Ann rolls cannot be read; write 'rolls DICE'. A twelve-sided die can be
        12 at most, not '13'.
    {QUEENS}; Ann shows 7; Bob plays Jk
        input: Line 4: A joker that is played needs the card that it drew, as in Jk:7.
    {QUEENS}; Ann holds 1
        unknown-word: Line 3: What Ann holds cannot be read; write 'holds CARDS'. '1' is not a card;
        write cards as As, 10h or Jk.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


@table(f"""
    queens-ascent settle 'joker : T♥' king HIGH
        queens-ascent settle Jk:10h K higher
    kings-ascent challenges ann Ann 2, Bob 1 --free
        kings-ascent challenges Ann Ann=2 Bob=1 --free
    queens-ascent solve --monarch 2,3 --contender 4,5 --scores 5,4
        queens-ascent solve --monarch 2,3 --contender 4,5 --scores 1,0
    {KINGS}; challenge: left; Ann reveals 4; Bob picks 2; Ann guesses low
        {KINGS}; Ann shows 4; Bob plays 2; Ann calls lower
""")
def test_two_ways_to_write_the_same(question, answer):
    assert answer_to(question).exit == 0 and answer_to(question) == answer_to(answer)


@table(f"""
    queens-ascent odds --shows 7 --scores 1,0
        usage: --scores is for the whole game, which needs a hand.
    hint - < {QUEENS}
        usage: A hint needs the hand: write 'Ann holds' and the cards.
""")
def test_advice_for_the_whole_game_needs_a_hand(question, answer):
    assert unread(question) == answer
