"""A game of Threes in progress: what it recounts, and who may act."""

from tests.games.threes.test_rules import ROUND, THREE, TIE, TWO
from tests.tables import history, next_up, table


@table(f"""
    {TWO}
        (rolls) Ann may roll 2 dice. (rolls) Bob may roll 2 dice.
    {TWO}; Bob rolls 3 6
        (rolls) Ann may roll 2 dice. (keeps) Bob may keep a face of 3 6.
    {TWO}; Bob rolls 3 6 keeps 3
        (rolls) Ann may roll 2 dice.
    {ROUND}
        (rolls) Ann may roll 1 die. (rolls) Bob may roll 1 die. (checks bets all-in folds) Ann may
        check, bet, go all-in or fold. (checks bets all-in folds) Bob may check, bet, go all-in or
        fold.
    {THREE}; Ann bets 2; Bob raises to 5
        (calls raises all-in folds) Ann may call 3 for a pot of 10 (break-even 23.1%), raise, go
        all-in or fold. (calls raises all-in folds) Cat may call 5 for a pot of 10 (break-even
        33.3%), raise, go all-in or fold.
    {THREE}; Ann all-in 2; Bob calls; Cat folds
        (rolls) Ann may roll 1 die. (rolls) Bob may roll 1 die. (checks raises all-in folds) Bob may
        check, raise, go all-in or fold.
    {ROUND}; Ann bets 2; Bob calls; Bob rolls 4
        (rolls) Ann may roll 1 die. (keeps) Bob may keep a face of 4.
    {TIE}; Ann bets 1; Bob folds
        (calls raises all-in folds) Cat may call 1 for a pot of 4 (break-even 20%), raise, go all-in
        or fold.
""")
def test_who_may_act(question, answer):
    assert next_up(question) == answer


@table(f"""
    {TWO}; ante: 2; Ann antes 2; Bob antes; Bob rolls 3 6; Bob keeps 6; Ann rolls 4 4 keeps 4
        Ann antes 2 coins. Bob antes 2 coins. Bob rolls 3 6. Bob sets aside 6, for 6 so far. Ann
        rolls 4 4 and sets aside 4 4, for 8 in all. Set aside after round 1: Ann 4 4; Bob 6.
    {THREE}; Ann checks; Bob calls; Cat bets 2; Ann raises by 3; Bob folds; Cat all-in 1
        Ann rolls 1 6 and sets aside 1, for 1 so far. Bob rolls 2 6 and sets aside 2, for 2 so far.
        Cat rolls 4 6 and sets aside 4, for 4 so far. Set aside after round 1: Ann 1; Bob 2; Cat 4.
        Ann checks. Bob checks. Cat bets 2, and has paid 3 coins in all. Ann raises to 5, and has
        paid 6 coins in all. Bob folds, and has paid 1 coin in all. Cat goes all-in with 1 more, and
        has paid 4 coins in all.
    {ROUND}; Ann bets 1000; Bob raises to 3000; Ann calls; Ann rolls 3 keeps 3; abandoned
        Ann rolls 1 6 and sets aside 1, for 1 so far. Bob rolls 2 6 and sets aside 2, for 2 so far.
        Set aside after round 1: Ann 1; Bob 2. Ann bets 1,000, and has paid 1,001 coins in all. Bob
        raises to 3,000, and has paid 3,001 coins in all. Ann calls 2,000, and has paid 3,001 coins
        in all. Ann rolls 3 and sets aside 3, for 1 in all. The table abandons the game.
""")
def test_every_step_is_recounted(question, answer):
    assert history(question) == answer


@table(f"""
    {TWO}; Ann antes; Bob rolls 3 6; Bob keeps 6; Ann rolls 4 4 keeps 4; Ann checks; Bob bets 1
        Set aside after round 1: Ann 4 4; Bob 6. Bob bets 1, and has paid 2 coins in all.
    {ROUND}; Ann calls; Bob rolls 4
        Set aside after round 1: Ann 1; Bob 2. Ann checks. Bob rolls 4.
""")
def test_minor_steps_are_left_out_once_they_are_summed_up(question, answer):
    assert history(question, options="") == answer
