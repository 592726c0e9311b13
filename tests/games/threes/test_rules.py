"""The rules of Threes: what is illegal, and who is paid."""

from tests.asking import exact
from tests.tables import answer_to, broken, paid, said, table

TWO = "game: threes; players: Ann, Bob; dice: 2"
ROUND = f"{TWO}; Ann rolls 1 6 keeps 1; Bob rolls 2 6 keeps 2"
THREE = (
    "game: threes; players: Ann, Bob, Cat; dice: 2; "
    "Ann rolls 1 6 keeps 1; Bob rolls 2 6 keeps 2; Cat rolls 4 6 keeps 4"
)
LAST_ROLLS = "Ann rolls 1 keeps 1; Bob rolls 2 keeps 2; Cat rolls 4 keeps 4"
TIE = (
    "game: threes; players: Ann, Bob, Cat; dice: 1; "
    "Ann rolls 1 keeps 1; Bob rolls 1 keeps 1; Cat rolls 6 keeps 6"
)


@table(f"""
    game: threes; players: Ann
        players, sheet: Threes needs two or more players, not 1.
    threes settle Ann=33123
        players, sheet: Threes needs two or more players, not 1.
    threes settle Ann=3312 Bob=11133
        dice-count, sheet: Ann has 4 dice, but the game is played with 5.
    threes odds Ann=331234 Bob=1
        dice-count, sheet: Ann has 6 dice, but the game is played with 5.
    threes solve 1 1 4 --kept 3
        dice-count, sheet: 3 rolled and 1 kept make 4 dice, but the game is played with 5.
    threes solve 1 --kept 33333
        dice-count, sheet: 1 rolled and 5 kept make 6 dice, but the game is played with 5.
    threes validate '33333 keep 3' '1 keep 1'
        step 2, dice-count, sheet: The roll has 1 die, but none should be rolled.
    threes validate '13356 keep 3' '244 keep 5'
        step 2, not-rolled, sheet: The roll 2 4 4 has no 5 to keep.
    {TWO}; Ann rolls 1 2 3
        dice-count, house-rule: The roll has 3 dice, but 2 should be rolled.
    {TWO}; Ann rolls 1
        dice-count, house-rule: The roll has 1 die, but 2 should be rolled.
    {TWO}; Ann rolls 1 2 keeps 4
        not-rolled, sheet: The roll 1 2 has no 4 to keep.
    {TWO}; Ann rolls 1 2 keeps 1 1
        not-rolled, sheet: 2 dice of face 1 are kept, but the roll shows only 1.
    {TWO}; Ann rolls 1 2; Ann keeps 2 1
        mixed-keep, sheet: Only one face may be kept, not 1 and 2 together.
    game: threes; players: Ann, Bob; Ann rolls 1 1 1 2 2 keeps 1 1
        partial-keep, sheet: All 3 dice that show 1 must be set aside, not just 2.
    {TWO}; Ann rolls 1 2; Ann rolls 3 3
        turn, sheet: Ann has already rolled in this round.
    {TWO}; Ann rolls 1 2 keeps 1; Ann rolls 3
        turn, sheet: Ann has already rolled in this round.
    {TWO}; Ann rolls 1 1 keeps 1; Bob rolls 1 2 keeps 1; Ann rolls 3
        turn, sheet: Ann has no dice left.
    {TWO}; Ann rolls 1 1 keeps 1; Bob rolls 2 2 keeps 2; Ann rolls 3
        after-end, sheet: Ann rolls, but nobody has dice left.
    {TWO}; Ann keeps 1
        phase, sheet: Ann has no roll to keep dice from.
    {TWO}; Ann rolls 1 2 keeps 1; Ann keeps 2
        turn, sheet: Ann has no roll to keep dice from.
    {TWO}; Ann rolls 1 2 keeps 1; Bob keeps 2
        phase, sheet: Bob has no roll to keep dice from.
    {TWO}; Ann antes 2
        ante, ruling: Ann's ante is 1 coin, not 2.
    {TWO}; Ann bets 1
        phase, sheet: Betting comes after a round, which Ann and Bob must finish.
    {TWO}; Ann rolls 1 2 keeps 1; Ann checks
        phase, sheet: Betting comes after a round, which Bob must finish.
    {ROUND}; Ann rolls 1 keeps 1; Ann folds
        phase, sheet: Betting comes after a round, which Bob must finish.
    {ROUND}; Ann bets 2; Bob checks
        bet, ruling: Bob cannot check, because a bet of 2 coins stands.
    {ROUND}; Ann bets 2; Bob bets 3
        bet, ruling: Bob cannot bet, because a bet of 2 coins stands; more than that is 'raises to'.
    {ROUND}; Ann bets 0
        bet, ruling: Ann must name more than 0 coins.
    {ROUND}; Ann bets 2; Bob raises to 2
        bet, ruling: Bob must name more than 2 coins.
    {ROUND}; Ann bets 2; Bob raises by 0
        bet, ruling: Bob must name more than 2 coins.
    {ROUND}; Ann bets 2; Bob calls 1
        bet, ruling: A call costs Bob 2 coins, not 1.
    {ROUND}; Ann bets 2; Bob raises to 5; Ann calls 5
        bet, ruling: A call costs Ann 3 coins, not 5.
    {ROUND}; Ann bets 2; Ann rolls 1
        unmatched-bet, ruling: The bet of 2 coins is not matched by Bob.
    {ROUND}; Ann all-in 2; Ann checks
        turn, ruling: Ann is all-in, and has no more say in the betting.
    {THREE}; Cat folds; Cat rolls 1
        turn, ruling: Cat has folded, and is out of the game.
    {ROUND}; Ann folds; Bob checks
        after-end, ruling: Bob acts, but the game is already over.
    {TIE}; abandoned
        after-end, ruling: The game has ended, so it cannot be abandoned.
    players: Ann, Bob; {TIE}; rule: odd=carry; game: threes; carry: 2
        carry, ruling: The night has carried 1 coin into this game, not 2.
""")
def test_what_is_illegal(question, answer):
    assert broken(question) == answer


@table(f"""
    threes settle Ann=33123 Bob=11333
        Ann 0, Bob 2
    threes settle Ann=33123 Bob=11133 Cat=66666 --pot 11
        Ann 6, Bob 5, Cat 0
    threes settle Ann=33123 Bob=11133 --pot 11 --rule odd=carry
        Ann 5, Bob 5
    threes settle Ann=33333 Bob=66666
        Ann 2, Bob 0
    threes settle Ann=33333 Bob=66666 --two-tables
        Ann 0, Bob 2
    threes settle Ann=33333 Bob=33333 Cat=fold --two-tables --pot 4
        Ann 2, Bob 2, Cat 0
    threes settle Ann=33333 Bob=fold --two-tables
        Ann 2, Bob 0
    threes settle Ann=6 Bob=fold
        Ann 2, Bob 0
    threes settle Ann=33331 Bob=33332 Cat=33334 --paid Ann=2,Bob=5,Cat=9
        Ann 6, Bob 6, Cat 4
    {TIE}
        Ann +1, Bob +0, Cat -1
    {TIE}; ante: 4
        Ann +2, Bob +2, Cat -4
    {TIE}; rule: odd=carry
        Ann +0, Bob +0, Cat -1
    {TIE}; carry: 3
        Ann +2, Bob +2, Cat -1
    {ROUND}; Ann bets 5; Bob folds
        Ann +1, Bob -1
    {ROUND}; Ann bets 2; Bob raises by 3; Ann folds
        Ann -3, Bob +3
    {THREE}; Ann bets 2; Bob raises to 9; Ann all-in 1; Cat calls; {LAST_ROLLS}
        Ann +8, Bob +2, Cat -10
    {THREE}; Ann all-in 4; Bob calls; Cat calls; {LAST_ROLLS}; Bob bets 3; Cat calls
        Ann +10, Bob -2, Cat -8
    {THREE}; Cat bets 2; Ann calls; Bob calls; {LAST_ROLLS}; Cat bets 2; Ann folds; Bob calls
        Ann -3, Bob +8, Cat -5
    {ROUND}; Ann bets 5; abandoned
        Ann +0, Bob +0
""")
def test_who_is_paid(question, answer):
    assert paid(question) == answer


@table(f"""
    threes validate '13356 keep 3' '244 keep 4 4'
        Legal, by the rule sheet: 8 so far, with 1 die to roll.
    threes settle Ann=33333 Bob=33333 --two-tables --pot 3
        Everyone left has a losing 0, so they share the pot, by a ruling on ties and the house rule
        on a total of 0; by the house rule on odd coins, Ann gets 2 and Bob gets 1. But if your
        table leaves odd coins on the table for the next game (--rule odd=carry), Ann gets 1 and Bob
        gets 1, with 1 coin left over.
    {TIE}
        Ann and Bob win with a total of 1, by a ruling on ties and the house rule on the number of
        dice; by the house rule on odd coins, Ann gets 2 and Bob gets 1. But if your table leaves
        odd coins on the table for the next game (--rule odd=carry), Ann gets 1 and Bob gets 1, with
        1 coin left over.
    {TIE}; rule: odd=carry; rule: zero=wins
        Ann and Bob win with a total of 1, by a ruling on ties and the house rule on the number of
        dice; by the house rule on odd coins, Ann gets 1 and Bob gets 1.
    game: threes; players: Ann, Bob; dice: 1; Ann rolls 3 keeps 3; Bob rolls 6 keeps 6
        Ann wins with a total of 0, by the house rule on the number of dice: Ann gets 2. But if your
        table plays that a total of 0 loses, as at the Two Tables tavern (--rule zero=loses), Bob
        gets 2.
    {ROUND}; Ann folds
        Bob wins as the last one left, by a ruling on folding and the house rule on the number of
        dice: Bob gets 2.
    {ROUND}; carry: 2; abandoned
        The game is abandoned, so by a ruling all coins go back; the carry of 2 coins stays on the
        table.
""")
def test_the_verdict_and_its_disputes(question, answer):
    assert said(question) == answer


def test_a_call_is_priced_with_the_carry_in_the_pot():
    """Ann is sure to lose, so Bob takes both antes, her bet and the 7 carried."""
    last_round = "Ann rolls 6 keeps 6; Bob rolls 1 keeps 1; Ann bets 2"
    answer = answer_to(f"game: threes; players: Ann, Bob; dice: 1; carry: 7; {last_round}").data
    assert exact(answer["calls"]["Bob"]["call_value"]) == 11
    assert "for a pot of 11 " in answer["next"][0]["message"]
