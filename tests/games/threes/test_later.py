"""Later bets, against every roll and both orders of speaking."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from tavern_cli.games.threes.later import Duel
from tavern_cli.games.threes.rules import FACES, Scoring, set_aside, total
from tavern_cli.games.threes.solver import for_lowest_mean
from tests.asking import ask, exact, refusal


def plainly(own, rival, pot, bet, scoring, own_speaks_first):
    @cache
    def rounds(kept):
        rolls = product(FACES, repeat=scoring.dice - len(kept))
        return [
            kept + set_aside(roll, (best_face(roll, kept),)) if roll else kept for roll in rolls
        ]

    def best_face(roll, kept):
        faces = for_lowest_mean(roll, kept, scoring).best
        return min(faces, key=lambda face: (-roll.count(face), total((face,))))

    @cache
    def rolling(own, rival, pot):
        if len(own) == len(rival) == scoring.dice:
            mine, theirs = scoring.rank(total(own)), scoring.rank(total(rival))
            return Fraction(pot, 2) if mine == theirs else pot * (mine < theirs)
        pairs = [*product(rounds(own), rounds(rival))]
        return Fraction(sum(betting(a, b, pot) for a, b in pairs), len(pairs))

    def betting(own, rival, pot):
        checked, called = rolling(own, rival, pot), rolling(own, rival, pot + 2 * bet) - bet
        i_bet, they_bet = min(pot, called), max(0, called)
        if own_speaks_first:
            return max(i_bet, min(they_bet, checked))
        return min(they_bet, max(i_bet, checked))

    return rolling(own, rival, pot)


@pytest.mark.parametrize("zero_loses", [False, True])
@pytest.mark.parametrize(("own", "rival"), [((3,), (3, 3)), ((2,), (3, 1)), ((1, 1, 1, 1), (3,))])
@pytest.mark.parametrize(("pot", "bet"), [(4, 2), (3, 7)])
def test_a_duel_agrees_with_every_roll_whoever_speaks_first(own, rival, pot, bet, zero_loses):
    scoring = Scoring(4, zero_loses)
    worth = Duel(own, rival, bet, scoring).worth(pot)
    assert {plainly(own, rival, pot, bet, scoring, first) for first in (False, True)} == {worth}
    assert worth + Duel(rival, own, bet, scoring).worth(pot) == pot


def test_people_get_the_verdict_with_later_bets_first():
    answer = ask("threes odds Ann=2 Bob=3 --pot 4 --call 2")
    assert answer["summary"].startswith(
        "Calling does not pay: it loses 0.69 on average, counting later bets of 2; "
        "if nobody bet again it would gain 0.11."
    )
    record = "game: threes\nplayers: Ann, Bob\nAnn rolls 24456 keeps 2\nBob rolls 34456 keeps 3"
    assert (
        ask("replay -", input=f"{record}\nBob bets 2")["calls"]["Ann"]["call_value"]
        == answer["call_value"]
    )
    assert "bet" not in ask("replay -", input=f"{record}\nBob all-in 2")["calls"]["Ann"]
    assert ask("hint -", input=f"{record}\nBob bets 2")["hint"]["line"] == "Ann folds"
    assert ask("hint -", input=f"{record}\nBob all-in 2")["hint"]["line"] == "Ann calls"


def test_where_later_bets_are_not_counted_the_answer_says_so():
    for table in "A=2 B=3 C=1", "A=2 B= --dice 6":
        answer = ask(f"threes odds {table} --pot 4 --call 2")
        assert "bet" not in answer and answer["summary"].endswith("if nobody bets again.")
    assert "two seats" in refusal("threes odds A= B= C= --pot 4 --call 2 --bet 1")
    free = ask("threes odds A=2 B=3 --pot 4 --call 2 --bet 0")
    assert exact(free["if_no_more_bets"]["call_value"]) == exact(free["call_value"])
