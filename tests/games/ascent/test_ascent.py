import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import linprog

from tavern_cli.core.clock import Clock
from tavern_cli.games.ascent import odds, solver
from tavern_cli.games.ascent.race import race
from tavern_cli.games.ascent.rules import Order
from tests.asking import ask, codes, disputes, exact, refusal

JOKER, CARDS = 14, Order(13, True)


def scores(shown, played, call, order):
    return order.relation(shown, played) in (call, "match")


def mixed(shown, played, higher, order):
    return higher * scores(shown, played, "higher", order) + (1 - higher) * scores(
        shown, played, "lower", order
    )


@pytest.mark.parametrize("wraps", [False, True])
@pytest.mark.parametrize("shown", [1, 2, 5, 7, 12])
def test_neither_side_can_exploit_the_advice_for_dice(shown, wraps):
    order, advice = Order(12, wraps), odds.option(shown, Order(12, wraps), None, Clock())
    best_reply, against_picks = 0, Counter()
    for hand, rolls in Counter(tuple(sorted(r)) for r in product(range(1, 13), repeat=3)).items():
        chance = Fraction(rolls, 12**3)
        best_reply += chance * min(mixed(shown, v, advice.call_higher, order) for v in hand)
        for value, often in odds.option(shown, order, None, Clock(), hand).play.items():
            for call in ("higher", "lower"):
                against_picks[call] += chance * often * scores(shown, value, call, order)
    assert best_reply == advice.chance == max(against_picks.values())


def small_deck(seed, jokers):
    deck = [*random.Random(seed).sample([*range(1, 14)] * 4, 8), *[JOKER] * jokers]
    return deck, odds.Unseen(Counter(deck), 2)


def hands_and_stocks(deck):
    for held in combinations(range(len(deck)), 2):
        yield (
            [deck[i] for i in held],
            [c for i, c in enumerate(deck) if i not in held and c != JOKER],
        )


@pytest.mark.parametrize("seed", range(8))
def test_neither_side_can_exploit_the_advice_for_cards(seed):
    (deck, unseen), shown = small_deck(seed, 2), [1, 13, 4, 7][seed % 4]
    advice, deals = odds.option(shown, CARDS, unseen, Clock()), list(hands_and_stocks(deck))

    def worth(pick, stock, higher):
        cards = stock if pick == JOKER else [pick]
        return Fraction(sum(mixed(shown, card, higher, CARDS) for card in cards)) / len(cards)

    best_reply, against_picks = 0, Counter()
    for hand, stock in deals:
        best_reply += min(worth(pick, stock, advice.call_higher) for pick in hand)
        for pick, often in odds.option(shown, CARDS, unseen, Clock(), hand).play.items():
            for higher in (0, 1):
                against_picks[higher] += often * worth(pick, stock, higher)
    assert best_reply == advice.chance * len(deals) == max(against_picks.values())


@pytest.mark.parametrize("seed", range(3))
def test_neither_side_can_exploit_the_advice_for_a_shown_joker(seed):
    deck, unseen = small_deck(seed, 1)
    advice, deals = odds.option(JOKER, CARDS, unseen, Clock()), list(hands_and_stocks(deck))

    def meetings(pick, stock):
        for i, drawn in enumerate(stock):
            cards = stock[:i] + stock[i + 1 :] if pick == JOKER else [pick]
            yield from ((drawn, card, 1 / len(stock) / len(cards) / len(deals)) for card in cards)

    best_reply, against_picks = 0, Counter()
    for hand, stock in deals:
        best_reply += min(
            sum(p * mixed(d, c, advice.call_higher[d], CARDS) for d, c, p in meetings(pick, stock))
            for pick in hand
        )
        for pick, often in odds.option(JOKER, CARDS, unseen, Clock(), hand).play.items():
            for (drawn, card, p), call in product(meetings(pick, stock), ("higher", "lower")):
                against_picks[drawn, call] += often * p * scores(drawn, card, call, CARDS)
    best_calls = sum(
        max(against_picks[d, "higher"], against_picks[d, "lower"]) for d in range(1, 14)
    )
    assert best_reply == pytest.approx(advice.chance, abs=1e-7) == best_calls


def test_the_chance_before_rolling_is_the_mean_over_all_rolls():
    by_roll = {
        roll: exact(ask(f"kings-ascent odds {roll[0]},{roll[1]},{roll[2]}")["monarch"])
        for roll in combinations_with_replacement(range(1, 13), 3)
    }
    mean = sum(by_roll[tuple(sorted(roll))] for roll in product(range(1, 13), repeat=3)) / 12**3
    assert exact(ask("kings-ascent odds")["monarch"]) == mean


@pytest.mark.parametrize("seed", range(25))
def test_a_race_agrees_with_playing_it_out(seed):
    chance, monarch = random.Random(seed), Fraction(7, 10)
    seats, target = chance.randint(2, 5), chance.randint(1, 4)
    start = tuple(chance.randrange(target) for _ in range(seats))

    @cache
    def wins(standing, turn):
        if target in standing:
            return np.array([Fraction(score == target) for score in standing])
        left = (turn + 1) % seats
        return sum(
            p * wins(tuple(score + (i == scorer) for i, score in enumerate(standing)), left)
            for scorer, p in ((turn, monarch), (left, 1 - monarch))
        )

    assert race(start, target, monarch, Clock()) == list(wins(start, 0))


@cache
def face_up(mine, theirs, lead):
    """Each challenge as a linear program, with no short cuts."""
    if not mine:
        return 0 if lead is None else (np.sign(lead) + 1) / 2
    values = []
    for i, shown in enumerate(mine):
        rows = []
        for j, played in enumerate(theirs):
            hands = theirs[:j] + theirs[j + 1 :], mine[:i] + mine[i + 1 :]
            low, high = (
                won + len(mine) - 1 - face_up(*hands, None)
                if lead is None
                else 1 - face_up(*hands, -(lead + 2 * won - 1))
                for won in (scores(shown, played, call, CARDS) for call in ("lower", "higher"))
            )
            rows.append((low - high, 1, low))
        rows = np.array(rows, float)
        values.append(-linprog([0, -1], rows[:, :2], rows[:, 2], bounds=[(0, 1), (0, 9)]).fun)
    return max(values)


@pytest.mark.parametrize("seed", range(10))
def test_face_up_play_agrees_with_linear_programs(seed):
    chance = random.Random(seed)
    size, lead = 3 + seed % 2, chance.choice([None, 0, 0, 1, -1])
    mine, theirs = (tuple(chance.choices([1, 1, 2, 5, 6, 9, 12, 13, 13], k=size)) for _ in "ab")
    plans = solver.solve(mine, theirs, CARDS, lead, Clock())
    assert max(p.value for p in plans.values()) == pytest.approx(face_up(mine, theirs, lead))


def test_the_exceptions_and_jokers_are_settled():
    assert ask("queens-ascent settle --shows A --plays K --calls lower")["winner"] == "monarch"
    assert (
        ask("queens-ascent settle --shows jk:jk:K --plays A♠ --calls lower")["relation"] == "higher"
    )
    dice = ask("kings-ascent settle --shows 1 --plays 12 --calls lower --pot 3")
    assert (dice["payouts"], disputes(dice)) == ({"monarch": 0, "contender": 3}, ["wrap=on"])
    assert "Jk:7" in refusal("queens-ascent settle --shows Jk --plays 2 --calls lower")


def test_hands_that_cannot_be_are_refused():
    assert codes("kings-ascent validate --monarch 1,2 --shows 3") == ["not-held", "hand-size"]
    assert codes("queens-ascent validate --monarch 7,7,7 --contender 7h,7") == ["deck"]
    assert codes("queens-ascent validate --monarch Jk --no-jokers") == ["deck"]
    assert codes("queens-ascent validate --monarch 7 --contender 7h --shows 7h") == ["deck"]
    assert "CYRILLIC" in refusal("queens-ascent validate --monarch \u0410")


def test_free_challenges():
    assert ask("kings-ascent challenges ann Ann=2 Bob=1 Cat=3 Dov=2 --free")["allowed"] == [
        "Bob",
        "Dov",
    ]
    assert ask("kings-ascent challenges Ann Ann=1 Bob=1 Cat=3 --free")["allowed"] == ["Bob", "Cat"]
    assert ask("kings-ascent challenges Cat Ann=1 Bob=1 Cat=3")["allowed"] == ["Ann"]


def test_a_failed_linear_program_gives_no_odds(monkeypatch):
    failed = SimpleNamespace(success=False, message="It is infeasible.")
    monkeypatch.setattr("tavern_cli.games.ascent.joker.linprog", lambda *_, **__: failed)
    assert "infeasible" in ask("queens-ascent odds Jk,4,9", 3)["summary"]
