"""The estimate with swaps, against one hand and one swap at a time."""

import random
from itertools import product

import numpy as np
import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import JOKER, read_cards
from tavern_cli.games.captain import bot, poker, swaps
from tavern_cli.games.captain.many_hands import Numbering, strengths
from tavern_cli.games.captain.rules import Deal, Swap, Variant
from tests.asking import ask
from tests.random_games import DECK

CARDS = read_cards(" ".join(DECK))
DENSE = [
    card for card in CARDS if card.rank in (1, 2, 3, 4, 5, 6, 14)
]  # where large hands are common


@pytest.mark.parametrize("wild", [False, True])
def test_many_hands_agree_with_one_at_a_time(wild):
    rng = random.Random(1)
    hands = [rng.sample(rng.choice([CARDS, DENSE]), rng.randint(1, 10)) for _ in range(6000)]
    hands += [[JOKER], [JOKER, JOKER], [JOKER, JOKER, CARDS[5]]]
    found = strengths(np.array([Numbering()(hand).sum() for hand in hands]), wild)
    assert found.tolist() == [poker.strength(hand, wild) for hand in hands]


def captains_best(hand, discards, is_free, wild, depth=3):
    """By every sequence of swaps that the rules allow."""
    later = (
        captains_best(
            *Swap(gives, takes).apply(hand, discards), is_free and gives == JOKER, wild, depth - 1
        )
        for gives, takes in product(set(hand), discards)
        if depth and (is_free or gives == JOKER)
    )
    return max([poker.strength(hand, wild), *later])


@pytest.mark.parametrize("wild", [False, True])
def test_both_sides_swaps_agree_with_trying_every_swap(wild):
    rng, freed = random.Random(2), 0
    for _ in range(250):
        cards = rng.sample([*rng.sample(rng.choice([CARDS, DENSE])[:-2], 14), JOKER, JOKER], 16)
        dealer, discards = tuple(cards[: rng.randint(5, 6)]), tuple(cards[6 : rng.randint(7, 9)])
        captain = tuple(cards[9 : rng.randint(13, 15)])
        own, offered, theirs = map(Numbering(), (captain, discards, dealer))
        reply = swaps.dealer_replies(theirs[None], offered, wild, Clock())

        def merit(swap, dealer=dealer, discards=discards):
            low = 0 if swap.gives == JOKER else -poker.height(swap.gives)
            return poker.strength(swap.apply(dealer, discards)[0], wild), not swap.moves_joker, low

        best = max((Swap(*pair) for pair in product(dealer, discards)), key=merit)
        is_made = merit(best)[0] > poker.strength(dealer, wild)
        assert [*bot.dealer_swap(dealer, discards, wild).options] == [best] * is_made
        dealer, discards = best.apply(dealer, discards) if is_made else (dealer, discards)
        is_free = is_made and best.moves_joker
        assert (reply.strength[0], reply.frees_a_swap[0]) == (poker.strength(dealer, wild), is_free)
        strongest = captains_best(captain, discards, is_free, wild)
        assert swaps.after_swaps(own.sum(keepdims=True), *reply[1:], wild)[0] == strongest

        freed += is_free
        while options := bot.captain_swap(captain, discards, is_free, wild).options:
            swap = next(iter(options))
            captain, discards = swap.apply(captain, discards)
            is_free = is_free and swap.gives == JOKER
        assert poker.strength(captain, wild) == strongest
    assert freed > 20


def test_a_short_list_of_plans_loses_under_a_point(monkeypatch):
    monkeypatch.setattr(swaps, "DEALS", 3000)
    for seed in range(3):
        cards = random.Random(seed).sample(CARDS[:-2], 21)
        cards[0] = JOKER
        hands = {f"P{seat}": tuple(cards[3 * seat : 3 * seat + 3]) for seat in range(6)}
        table, found = Deal(hands, (), tuple(cards[18:]), redraw=True), []
        for kept in 200, 10**6:
            monkeypatch.setattr(swaps, "_SHORT_LIST", kept)
            found.append(swaps.best_plan(table, Variant(), Clock()).share)
        assert 0 <= found[1] - found[0] < 0.01


def test_where_no_swap_is_open_to_the_captain_the_estimate_holds_the_exact_chance():
    answer = ask("captain odds --captain Kh,Kd,7s,2c,Ah --players 4 --discards 3c,9d --seen Jk,Jk")
    exact = answer["captain"]["decimal"] + answer["push"]["decimal"] / 2
    assert abs(answer["share"]["decimal"] - exact) < answer["within"]
    chances = [answer[side] for side in ("captain", "push", "dealer")]
    assert sum(chance["decimal"] for chance in chances) == pytest.approx(1)
    assert {chance["exact"] for chance in chances} == {None}


def test_people_get_the_chance_the_plan_and_the_call_with_the_swaps():
    answer = ask(
        "captain odds --captain 8d,8c,6s,6h,Jk --players 4 --discards 8s,6d,5d,2s --pot 1 --call 4"
    )
    assert answer["if_no_swap"]["call_value"]["decimal"] < 0 < answer["call_value"]["decimal"]
    assert "wins about 99." in answer["summary"] and "calling pays" in answer["summary"]
    crew = ask("captain odds Ann=Qs,6c Bob=3h,2d Cat=3c,6h Dov=Jk,8h --discards 4c,4d,Qc,9d")
    assert (crew["best"], crew["gifts"]["Dov"]) == (["Cat"], "Jk")
    assert "leaders" in crew["if_no_swap"] and "leaders" not in crew
    assert "if_no_swap" not in ask("captain odds --captain Kh,Kd,Jk --players 4")
