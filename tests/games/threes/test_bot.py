"""What the bot of Threes keeps and bets, where its model reaches and where it does not."""

from tests.hinting import hinted
from tests.tables import table


def dealt(dice, *faces, more=""):
    """Each seat has kept one die, of its face."""
    names = "ABC"[: len(faces)]
    rolls = (
        f"{n} rolls {f}{'6' * (dice - 1)} keeps {f}" for n, f in zip(names, faces, strict=True)
    )
    headers = ["game: threes", f"players: {', '.join(names)}", f"dice: {dice}"]
    return "; ".join([*headers, *filter(None, [more]), *rolls])


TWO = "game: threes; players: A, B"
AHEAD, BEHIND, LEVEL = dealt(8, 3, 5), dealt(8, 5, 3), dealt(8, 2, 2)


@table(f"""
    A in {AHEAD}
        bets 2 (estimate): no seat has so low a mean total
    A in {BEHIND}
        checks (estimate): no bet would gain
    A in {LEVEL}
        checks (estimate): no bet would gain
    A in {dealt(8, 3, 1)}
        bets 2 (estimate): no seat has so low a mean total
    A in {AHEAD}; B bets 3
        raises to 11 (estimate): no seat has so low a mean total
    A in {dealt(8, 3, 5, more="purse: A 2, B 9")}
        bets 1 (estimate): no seat has so low a mean total
    A in {dealt(8, 3, 5, 4, more="purse: A 9, B 2, C 3")}
        bets 2 (estimate): no seat has so low a mean total
    A in {dealt(8, 3, 5, more="purse: 20")}
        bets 2 (estimate): no seat has so low a mean total
""")
def test_with_too_many_dice_only_the_lowest_mean_bets(question, answer):
    assert hinted(question) == answer


@table(f"""
    A in {BEHIND}; B bets 1
        folds (estimate): calling 1 loses 0.21 on average, if nobody bets again
    A in {BEHIND}; B bets 50
        folds (estimate): calling 50 loses 29.95 on average, if nobody bets again
    A with 0 ticks in {BEHIND}; B bets 1
        folds (estimate): another seat has a lower mean total
    A with 0 ticks in {LEVEL}; B bets 50
        calls (estimate): no seat has a lower mean total
    A with 0 ticks in {dealt(8, 3, 5, more="purse: A 3, B 9")}; B bets 5
        all-in 2 (estimate): no seat has a lower mean total
    A with 0 ticks in {dealt(8, 1, 3)}; B bets 1
        folds (estimate): another seat has a lower mean total
""")
def test_with_too_many_dice_a_call_is_priced_as_if_nobody_bets_again(question, answer):
    assert hinted(question) == answer


@table(f"""
    A in {dealt(2, 3, 5)}
        bets 1 (exact): no smaller bet gains as much
    A in {dealt(3, 3, 5)}
        bets 1 (estimate): no smaller bet gains as much
    A in {dealt(3, 3, 5, more="purse: 2")}
        bets 1 (estimate): no smaller bet gains as much
    A in {dealt(3, 3, 5, more="purse: 9")}; B bets 2
        raises to 3 (estimate): no smaller bet gains as much
    A in {dealt(3, 1, 2, more="purse: 9")}; B bets 4
        raises to 8 (estimate): no smaller bet gains as much
    A in {dealt(2, 1, 4, more="purse: A 3, B 9")}; B bets 5
        all-in 2 (exact): calling 2 gains 2.83 (17/6) on average, if nobody bets again
    A in {dealt(2, 1, 1, more="purse: A 3, B 9")}; B bets 5
        all-in 2 (exact): calling 2 gains 1 on average, if nobody bets again
    A in {dealt(2, 2, 1, more="purse: A 9, B 3")}; B bets 2
        calls (exact): calling 2 gains 0.17 (1/6) on average, if nobody bets again
    A in {dealt(2, 2, 1, more="purse: A 9, B 4")}; B bets 2
        calls (exact): calling 2 gains 0.17 (1/6) on average, counting later bets
    A in {dealt(3, 1, 2, 2, more="purse: 9")}
        bets 6 (estimate): no smaller bet gains as much
    A in {dealt(3, 3, 4, 4, more="purse: 9")}
        bets 1 (estimate): no smaller bet gains as much
    A in {dealt(3, 2, 2, 1, more="purse: A 9, B 9, C 2")}; C bets 1
        calls (estimate): calling 1 gains 0.67 on average, if nobody bets again
""")
def test_a_bet_is_the_least_that_serves(question, answer):
    assert hinted(question) == answer


@table(f"""
    A in {TWO}; A rolls 11236
        keeps 3 (estimate): no face gives more than its 53.9% of the pot
    A with 0 ticks in {TWO}; A rolls 11236
        keeps 3 (estimate): it has the lowest mean total
    A in {TWO}; A rolls 11126; B rolls 33334
        keeps 1 (estimate): no face gives more than its 11.2% of the pot
    A in {TWO}; B rolls 33334 keeps 3; A rolls 11126
        keeps 1 (estimate): no face gives more than its 11.2% of the pot
    A in {TWO}; A rolls 11356; B rolls 66665
        keeps 3 (estimate): no face gives more than its 82.7% of the pot
    A in {TWO}; dice: 7; A rolls 1113566
        keeps 3 (estimate): no face gives more than its 52.1% of the pot
    A in {TWO}; dice: 3; A rolls 224; B rolls 445 keeps 4
        keeps 2 (estimate): no face gives more than its 87.5% of the pot
    A in {TWO}; dice: 3; A rolls 113
        keeps 3 (estimate): no face gives more than its 58.5% of the pot
""")
def test_a_keep_looks_to_the_pot_and_to_the_betting(question, answer):
    assert hinted(question) == answer
