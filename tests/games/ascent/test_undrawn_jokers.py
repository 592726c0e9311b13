import random
from collections import Counter
from fractions import Fraction
from functools import cache
from operator import mul

import numpy as np
import pytest
from scipy.optimize import linprog

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import JOKER_RANK as JK
from tavern_cli.games.ascent.hidden_draw import maximise
from tavern_cli.games.ascent.rules import HIGHER, LOWER, MATCH, Order
from tavern_cli.games.ascent.solver import solve
from tests.asking import ask, codes, exact, refusal

ORDER = Order(13, wraps=True)


@pytest.mark.parametrize("seed", range(40))
def test_the_exact_simplex_proves_its_optimum(seed):
    chance = random.Random(seed)
    gains = [chance.randint(-2, 5) for _ in range(4)]
    rows = [[*(chance.randint(-3, 4) for _ in gains), chance.randint(0, 3)] for _ in range(5)]
    rows.append([1, 1, 1, 1, 9])
    point, prices = maximise(gains, rows)
    assert min(*point, *prices) >= 0 and all(sum(map(mul, row, point)) <= row[-1] for row in rows)
    *costs, bound = (sum(map(mul, column, prices)) for column in zip(*rows, strict=True))
    assert all(cost >= gain for cost, gain in zip(costs, gains, strict=True))
    assert bound == sum(map(mul, gains, point))


def less(cards, card):
    return cards[: cards.index(card)] + cards[cards.index(card) + 1 :]


def draws(card, stock):
    if card != JK:
        return [(card, 1, stock)]
    return [(drawn, n / len(stock), less(stock, drawn)) for drawn, n in Counter(stock).items()]


@cache
def plainly(mine, theirs, lead, stock):
    """Every challenge as one linear program in floats, with nothing merged or pruned."""
    if not mine:
        return 0 if lead is None else (np.sign(lead) + 1) / 2

    def result(shown, standing, played, call, stock):
        for value, chance, left in draws(played, stock):
            won = ORDER.relation(standing, value) in (call, MATCH)
            hands = less(theirs, played), less(mine, shown)
            left = left if JK in sum(hands, ()) else ()
            if lead is None:
                yield chance * (won + len(mine) - 1 - plainly(*hands, None, left))
            else:
                yield chance * (1 - plainly(*hands, -lead - (1 if won else -1), left))

    def showing(shown):
        lower, higher = (
            np.array(
                [
                    [
                        p * sum(result(shown, v, played, call, left))
                        for v, p, left in draws(shown, stock)
                    ]
                    for played in theirs
                ]
            )
            for call in (LOWER, HIGHER)
        )
        rows, calls = np.c_[np.ones(len(theirs)), lower - higher], lower.shape[1]
        return -linprog(
            [-1] + [0] * calls, rows, lower.sum(axis=1), bounds=[(0, None)] + [(0, 1)] * calls
        ).fun

    return max(map(showing, set(mine)))


@pytest.mark.parametrize("jokers", [(1, 0), (0, 1), (1, 1), (2, 0), (0, 2)], ids=str)
@pytest.mark.parametrize("lead", [None, 0, -1])
def test_undrawn_jokers_agree_with_plain_linear_programs(jokers, lead):
    chance = random.Random(f"{jokers}{lead}")
    mine, theirs = ((*chance.choices([1, 4, 7, 9, 13], k=3 - n), *[JK] * n) for n in jokers)
    stock = (1, 5, 5, 7, 13)
    plans = solve(mine, theirs, ORDER, lead, Clock(), stock)
    assert max(plan.value for plan in plans.values()) == pytest.approx(
        plainly(mine, theirs, lead, stock)
    )
    assert all(sum(plan.play.values()) == 1 for plan in plans.values())


def test_a_joker_draws_from_what_is_left():
    """Against a lone 7, a Monarch who has seen the draw cannot call wrong."""
    shown = ask("queens-ascent solve --monarch Jk --contender 7")
    assert exact(shown["monarch"]) == 1
    assert [exact(shown["call_higher"]["Jk"][drawn]) for drawn in ("2", "K")] == [1, 0]
    played = ask("queens-ascent solve --monarch 7 --contender Jk --seen 2,2,3")
    assert exact(played["monarch"]) == Fraction(24 + 3, 48)
    everything = ",".join([*"A23456789TJQK" * 4]).replace("7,", "", 1)
    assert codes(f"queens-ascent solve --monarch 7 --contender Jk --seen {everything}") == ["deck"]


def test_a_shown_card_alone_faces_a_full_hand_and_says_so():
    answer = ask("queens-ascent odds --shows K")
    assert answer == ask("queens-ascent odds --shows K --holding 7")
    assert "one challenge" in answer["model"] and "7 unknown cards" in answer["model"]


@pytest.mark.parametrize(
    "question",
    [
        "kings-ascent odds",
        "kings-ascent odds 2,7,11",
        "queens-ascent odds 3,7",
        "queens-ascent odds --shows 7 --contender 2,9",
    ],
)
def test_a_call_is_priced_for_the_side_that_asks(question):
    answer = ask(f"{question} --pot 6 --call 4")
    share = exact(answer["contender" if "--contender" in question else "monarch"])
    assert (exact(answer["call_value"]), exact(answer["break_even"])) == (
        10 * share - 4,
        Fraction(2, 5),
    )


def test_a_call_is_no_more_exact_than_its_odds_and_is_not_for_a_race():
    assert (
        ask("queens-ascent odds --shows Jk --holding 1 --pot 3 --call 1")["call_value"]["exact"]
        is None
    )
    assert "--race" in refusal("kings-ascent odds --race 3 --pot 5 --call 1")


@pytest.mark.parametrize(
    ("question", "chance"),
    [
        ("kings-ascent odds --shows 2 --contender 1,5,9", 1),
        ("kings-ascent odds --shows 2 --contender 2,5,9", 0),
        ("kings-ascent odds --shows 7 --contender 1,2,3", Fraction(1, 2)),
        # The Monarch calls higher, and of the 50 cards left only the four aces are lower.
        ("queens-ascent odds --shows 2 --contender 9,Jk", Fraction(4, 50)),
    ],
)
def test_the_contenders_chance_is_for_the_hand_that_is_given(question, chance):
    answer = ask(f"{question} --pot 2 --call 2")
    assert (exact(answer["contender"]), answer["hopeless"]) == (chance, not chance)
    assert ("calling pays" in answer["summary"]) == (chance > Fraction(1, 2))
