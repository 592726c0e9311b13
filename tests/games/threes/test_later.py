"""Later bets, against every roll and both orders of speaking."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import product

import pytest

from tavern_cli.games.threes.later import Duel, Terms, worth_against_all
from tavern_cli.games.threes.rules import FACES, Scoring, set_aside, total
from tavern_cli.games.threes.solver import for_lowest_mean
from tests.asking import ask, exact, refusal


def plainly(own, rival, pot, scoring, betting):
    """`betting` gives a round's worth, from the pot and the worth of rolling for any other pot."""

    @cache
    def rounds(kept):
        rolls = product(FACES, repeat=scoring.dice - len(kept))
        keeps = (set_aside(roll, (best_face(roll, kept),)) if roll else () for roll in rolls)
        return Counter(tuple(sorted(kept + keep)) for keep in keeps)

    def best_face(roll, kept):
        faces = for_lowest_mean(roll, kept, scoring).best
        return min(faces, key=lambda face: (-roll.count(face), total((face,))))

    @cache
    def rolling(own, rival, pot):
        if len(own) == len(rival) == scoring.dice:
            mine, theirs = scoring.rank(total(own)), scoring.rank(total(rival))
            return Fraction(pot, 2) if mine == theirs else pot * (mine < theirs)
        pairs = product(rounds(own).items(), rounds(rival).items())
        worth = sum(m * n * betting(pot, partial(rolling, a, b)) for (a, m), (b, n) in pairs)
        return Fraction(worth, rounds(own).total() * rounds(rival).total())

    return rolling(own, rival, pot)


def one_bet(size, own_speaks_first):
    def betting(pot, rolling):
        checked, called = rolling(pot), rolling(pot + 2 * size(pot)) - size(pot)
        i_bet, they_bet = min(pot, called), max(0, called)
        if own_speaks_first:
            return max(i_bet, min(they_bet, checked))
        return min(they_bet, max(i_bet, checked))

    return betting


def every_raise(largest_pot, own_speaks_first):
    def betting(pot, rolling):
        most = (largest_pot - pot) // 2

        @cache
        def speaking(is_own, paid, standing, closes):
            folded = -paid if is_own else pot + paid
            called = rolling(pot + 2 * standing) - standing
            called = called if closes else speaking(not is_own, 0, 0, True)
            raised = (speaking(not is_own, standing, n + 1, True) for n in range(standing, most))
            return (max if is_own else min)(folded, called, *raised)

        return speaking(own_speaks_first, 0, 0, False)

    return betting


SEATS = [((3,), (3, 3)), ((2,), (3, 1)), ((1, 1, 1, 1), (3,))]


@pytest.mark.parametrize("zero_loses", [False, True])
@pytest.mark.parametrize(("own", "rival"), SEATS)
@pytest.mark.parametrize(
    ("pot", "terms", "betting"),
    [
        (4, {"bet": 2}, partial(one_bet, lambda _: 2)),
        (3, {"bet": 7}, partial(one_bet, lambda _: 7)),
        (3, {}, partial(one_bet, lambda pot: 10**6 * pot)),
        (3, {"purse": 3}, partial(every_raise, 9)),
    ],
)
def test_a_duel_agrees_with_every_roll_whoever_speaks_first(
    own, rival, pot, terms, betting, zero_loses
):
    terms = Terms(Scoring(4, zero_loses), **terms)
    worth = Duel(own, rival, terms).worth(pot)
    assert {plainly(own, rival, pot, terms.scoring, betting(first)) for first in (0, 1)} == {worth}
    assert worth + Duel(rival, own, terms).worth(pot) == pot
    assert worth_against_all([Duel(own, rival, terms)], pot) == worth


@pytest.mark.parametrize("purse", [None, 4, 19])
def test_no_smaller_bet_serves_and_no_larger_one_gains(purse):
    rng = random.Random(purse)
    for _ in range(40):
        own, rival = (tuple(rng.choices((1, 2, 3, 3), k=rng.randint(1, 4))) for _ in range(2))
        pot, terms = rng.randint(2, 9), Terms(Scoring(5, False), purse=purse)
        least = Duel(own, rival, terms).least_bet(pot)

        def if_bet(bet, own=own, rival=rival, pot=pot, terms=terms):
            duel = Duel(own, rival, terms._replace(purse=purse and purse - bet))
            return min(pot, duel.worth(pot + 2 * bet) - bet)

        best = if_bet(purse or 10**9)  # the rival can insist on that much
        assert if_bet(least) >= best
        assert all(if_bet(bet) < best for bet in range(max(0, least - 30), least))


def test_people_get_the_verdict_with_later_bets_first():
    answer = ask("threes odds Ann=2 Bob=3 --pot 4 --call 2")
    assert answer["bet"] is None and "counting later bets; if" in answer["summary"]
    assert ask("threes odds Ann=2 Bob=3 --pot 4 --call 2 --bet 2")["summary"].startswith(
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
