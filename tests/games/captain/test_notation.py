"""Hands, gifts and swaps, as people write them."""

from tests.games.captain.test_rules import CREW, DEALT, GAME, GIVEN, LED
from tests.tables import answer_to, table, unread


@table(f"""
    captain settle --captain '' --dealer As
        limit: A hand has 1 to 10 cards, not 0.
    captain settle --captain 2c3c4c5c6c7c8c9cTcJcQc --dealer As
        limit: A hand has 1 to 10 cards, not 11.
    captain odds {CREW} --captain As
        usage: With the crew's hands, leave out --captain and --seen.
    captain odds {CREW} --players 5
        input: --players says 5, but 4 hands are given.
    captain odds --captain As
        usage: Give the crew's hands, with any --redraw; or else --captain and --players.
    {GAME}; stake: x
        input: Line 4: The stake must be a whole number, 0 or more, not 'x'.
    {GAME}; Ann holds Q Q 3
        unknown-word: Line 4: What Ann holds cannot be read; write 'holds CARDS'. 'Q' needs its
        suit: c, d, h or s.
    {DEALT}; Ann discards
        input: Line 9: Name the cards, or write 'nothing'.
    {LED}; Bob gives Qh to Eve
        unknown-word: Line 14: What Bob gives cannot be read; write 'gives CARD [to NAME]'. 'Eve' is
        not at this table; did you mean 'Dee'?
    {GIVEN}; Dee swaps Kc
        input: Line 17: A swap is written 'swaps CARD for CARD'.
    {GIVEN}; Dee swaps Kc Kd for 2d
        input: Line 17: A swap is written 'swaps CARD for CARD'.
    {GIVEN}; stake: {10**15}
        limit: A pot can hold 1,000,000,000,000,000 coins at most, not 8,000,000,000,000,000.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


@table(f"""
    {DEALT}; Ann discards NONE; Bob discards 0; Cat passes
        {DEALT}; Ann discards nothing; Bob discards nothing; Cat discards nothing
    {LED}; Bob gives Q♥ TO @ann.; Cat gives 6s to Ann.
        {LED}; Bob gives Qh; Cat gives 6s
    {GIVEN}; Dee swaps joker FOR 2D
        {GIVEN}; Dee swaps Jk for 2d
    captain settle --captain 2c3c4c5c6c7c8c9cTcJc --dealer As
        captain settle --captain Jc,Tc,9c,8c,7c,6c,5c,4c,3c,2c --dealer As
""")
def test_two_ways_to_write_the_same(question, answer):
    assert answer_to(question).exit == 0 and answer_to(question) == answer_to(answer)
