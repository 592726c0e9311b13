"""Dice, rounds, bets and seats, as people write them."""

from tests.games.threes.test_rules import ROUND, TWO
from tests.tables import answer_to, said, table, unread


@table(f"""
    threes odds Ann=7
        unknown-word: '7' is not dice; a die shows 1 to 6.
    threes odds Ann=flod
        unknown-word: 'flod' is not dice; did you mean 'fold'?
    threes odds Ann={"1" * 31}
        limit: That is 31 dice; the limit is 30.
    threes odds --dice 0
        input: The number of dice must be 1 or more, not 0.
    threes odds Ann=fold Bob=folds
        input: Everybody has folded, so there are no odds to give.
    threes odds Ann=1 Bob=2 --players 1
        input: --players must be 2 or more, not 1.
    threes odds --play lose
        unknown-word: 'lose' is not a way to play; expected mean or win.
    threes solve 1 1 4 --kept 3,3 --beat 5 --players 2
        usage: Give --beat, or --against and --players, but not both.
    threes solve 11456 --against Bob=1 --against Cat=2 --players 2
        input: --players counts you, so must be 3 or more.
    threes validate 13356
        input: '13356' does not say what is kept, as in '1 3 3 keep 3'.
    threes validate 13356 keep
        input: Nothing says which face is kept.
    threes validate 13356 kepp 3
        unknown-word: 'kepp' is not dice; did you mean 'keep'?
    threes settle A=33333 B=11111 --pot 2 --paid A=1,B=1
        usage: Give --pot or --paid, not both: the stakes make the pot.
    threes settle A=33333 B=11111 --paid 7
        input: --paid is written NAME=COINS,NAME=COINS, not '7'.
    threes settle A=33333 B=11111 --paid A=7,a=3
        input: --paid names A twice.
    threes settle A=33333 B=11111 --paid A=7
        input: --paid does not say what B paid.
    threes settle A=33333 B=11111 --paid A=7,B=x
        input: What B paid must be a whole number, 0 or more, not 'x'.
    threes settle A=33333 B=11111 --paid A=7,C=1
        unknown-word: 'C' is not at this table; expected A or B.
    {TWO}; ante: some
        input: Line 4: The ante must be a whole number, 0 or more, not 'some'.
    {TWO}; carry: some
        input: Line 4: The carry must be a whole number, 0 or more, not 'some'.
    {TWO}; Ann antes some
        input: Line 4: An ante must be a whole number, 0 or more, not 'some'.
    {ROUND}; Ann bets
        input: Line 6: A bet must be a whole number, 0 or more, not ''.
    {ROUND}; Ann raises 3
        input: Line 6: Write 'raises to 3' for a bet of 3 in all, or 'raises by 3' for 3 more.
    {ROUND}; Ann raises a lot
        input: Line 6: Write 'raises to N' for a bet of N in all, or 'raises by N' for N more.
    {ROUND}; Ann checks 3
        input: Line 6: Nothing should follow the verb, but '3' does.
    {ROUND}; Ann bets {10**15}
        limit: Line 6: A pot can hold 1,000,000,000,000,000 coins at most, not
        1,000,000,000,000,001.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


@table(f"""
    threes validate 13356 keep 3 244 KEEPS 4 4
        threes validate '13356 keep 3' '244 keep 4'
    threes validate '1 3 3 5 6 keep 3;2 4 4 keep 2'
        threes validate '13356 keep 3' '244 keep 2'
    threes validate '⚀⚂⚂⚄⚅ and removes THE 3S'
        threes validate '13356 keep 3'
    threes settle 3 3 1 2 3 Bob=1,1,1,3,3 'Cat=FOLDED,'
        threes settle P1=33123 Bob=11133 Cat=fold
    threes settle Ann 33123 Bob fold
        threes settle Ann=33123 Bob=fold
    threes settle A=33333 'Old Tom=11111' --paid '“a = 7, AND old tom=3,”'
        threes settle A=33333 'Old Tom=11111' --paid 'A=7,Old Tom=3'
    threes solve 11456 --against 3 --players 3
        threes solve 11456 --against P1=3 --against P2=
    threes odds Ann=1 Bob=fold --players 2
        threes odds Ann=1 P2=
    threes odds
        threes odds P1=
    {ROUND}; Ann bets 2 COINS; Bob raises BY 1 coin; Ann calls 1 coin
        {ROUND}; Ann bets 2; Bob raises to 3; Ann calls
""")
def test_two_ways_to_write_the_same(question, answer):
    assert answer_to(question).exit == 0 and answer_to(question) == answer_to(answer)


@table("""
    threes odds 33126
        P1 ends on 9 on average, with best play. 3 3 1 2 6 is read as dice already set aside. For
        what to keep of such a roll, use `tavern threes solve 3 3 1 2 6`.
    threes odds 3312
        P1 ends on 6 on average, with best play.
    threes odds Ann=33126
        Ann ends on 9 on average, with best play.
    threes odds 33126 11133
        P1 cannot win, or even tie.
""")
def test_only_a_whole_hand_of_bare_dice_may_be_meant_as_a_roll(question, answer):
    assert said(question) == answer
