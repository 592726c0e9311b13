import gc
import random
import tracemalloc
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import JOKER, Card
from tavern_cli.games.captain import odds, poker, solver
from tavern_cli.games.captain.rules import Deal, Variant
from tests.asking import ask, codes, disputes

PLAIN = [Card(rank, suit) for rank in range(1, 14) for suit in "cdhs"]
DECK = [*PLAIN, JOKER, JOKER]
SHAPES = {(5,): 9, (4, 1): 7, (4,): 7, (3, 2): 6, (3, 1, 1): 3, (3, 1): 3, (3,): 3}


@cache
def plain_value(heights, suited):
    """Up to five real cards."""
    groups = sorted(((heights.count(h), h) for h in set(heights)), reverse=True)
    shape, order = tuple(n for n, _ in groups), [h for n, h in groups for _ in range(n)]
    order = [5, 4, 3, 2, 1] if order == [14, 5, 4, 3, 2] else order
    straight = len(shape) == 5 and order[0] - order[4] == 4
    flush = len(shape) == 5 and suited
    kind = (
        8
        if straight and flush
        else 5
        if flush
        else 4
        if straight
        else SHAPES.get(shape, shape.count(2))
    )
    return kind, *order, *[0] * (5 - len(order))


def best_of_all_fives(cards, wild):
    cards = [card for card in cards if wild or card != JOKER]
    values = []
    for five in combinations(cards, min(5, len(cards))):
        real = [card for card in five if card != JOKER]
        for more in combinations_with_replacement(range(2, 15), len(five) - len(real)):
            heights = tuple(sorted([*map(poker.height, real), *more]))
            values.append(plain_value(heights, len({card.suit for card in real}) == 1))
    return int("".join(f"{digit:x}" for digit in max(values)), 16)


def crowded_deck(chance):
    """Few ranks or few suits, so that the rare hands are common."""
    ranks, suits = chance.choice(
        [(range(1, 14), "cdhs"), (range(1, 14), "hs"), ((1, 2, 3, 4, 5, 6, 13), "cdhs")]
    )
    return [*(Card(rank, suit) for rank in ranks for suit in suits), JOKER, JOKER]


def test_the_evaluator_agrees_with_the_best_of_all_fives():
    chance = random.Random(1)
    for _ in range(1500):
        cards = chance.sample(crowded_deck(chance), chance.randint(1, 10))
        wild = chance.random() < 0.5
        assert poker.strength(cards, wild) == best_of_all_fives(cards, wild), cards
        assert poker.strength(poker.best_cards(cards, wild), wild) == poker.strength(cards, wild)
        assert not Counter(poker.best_cards(cards, wild)) - Counter(cards)


def test_the_five_card_hands_with_two_wild_jokers():
    found = Counter()
    for jokers in range(3):
        for ranks in combinations_with_replacement(range(1, 14), 5 - jokers):
            suited = 4 * (len(set(ranks)) == len(ranks))
            others = prod(comb(4, n) for n in Counter(ranks).values()) - suited
            for suits, hands in (("sssss", suited), ("cdhsc", others)):
                cards = [*map(Card, ranks, suits), *[JOKER] * jokers]
                found[poker.category(poker.strength(cards, True))] += hands * comb(2, jokers)
    assert found.total() == 3_162_510
    expected = [1_437_936, 123_552, 232_968, 34_704, 11_388, 9_360, 9_360, 624, 78]
    assert [found[kind] for kind in range(1, 10)] == expected


def swapped(hand, discards):
    """Each hand and discard pile after one swap, and whether it moved a joker."""
    for i, j in product(range(len(hand)), range(len(discards))):
        new_hand, pile = list(hand), list(discards)
        new_hand[i], pile[j] = discards[j], hand[i]
        yield new_hand, pile, hand[i], JOKER in (hand[i], discards[j])


@pytest.mark.parametrize("seed", range(40))
def test_odds_agree_with_listing_every_deal(seed):
    chance, wild, players = random.Random(seed), seed % 2 == 1, 4 + seed % 5
    deck = crowded_deck(chance)
    chance.shuffle(deck)
    captain, discards, unseen = deck[:8], deck[8 : 8 + seed % 4], deck[11:22]
    seen = Counter(DECK) - Counter(captain + discards + unseen)
    ours, results = poker.strength(captain, wild), Counter()
    for hand in combinations(unseen, players + 1):
        best = max(
            poker.strength(h, wild) for h in [hand, *(s[0] for s in swapped(hand, discards))]
        )
        results["captain" if ours > best else "push" if ours == best else "dealer"] += 1
    found = odds.odds(
        tuple(captain), players, tuple(discards), tuple(seen.elements()), Variant(wild), Clock()
    )
    assert found.chances == {r: Fraction(results[r], results.total()) for r in found.chances}


def captains_best(hand, discards, free, jokers, wild):
    best = poker.strength(hand, wild)
    for new_hand, pile, given, _ in swapped(hand, discards):
        if given == JOKER and jokers:
            best = max(best, captains_best(new_hand, pile, free, jokers - 1, wild))
        elif free:
            best = max(best, captains_best(new_hand, pile, False, jokers, wild))
    return best


@pytest.mark.parametrize("seed", range(24))
def test_solving_agrees_with_trying_everything(seed):
    chance, wild = random.Random(seed), seed % 2 == 1
    cards = [*chance.sample(crowded_deck(chance)[:-2], 13), JOKER, JOKER]
    chance.shuffle(cards)
    hands = {"A": cards[:1], "B": cards[1:3], "C": cards[3:5], "D": cards[5:7]}
    dealer, discards = cards[7:12], cards[12:]
    replies = [(dealer, discards, None, False), *swapped(dealer, discards)]

    def result(hand):
        margin = min(
            captains_best(hand, pile, free, 2, wild) - poker.strength(theirs, wild)
            for theirs, pile, _, free in replies
        )
        return (margin >= 0) + (margin > 0)

    expected = {
        name: max(
            result([*own, *gifts])
            for gifts in product(*(h for h in hands.values() if h is not own))
        )
        for name, own in hands.items()
    }
    table = Deal({n: tuple(h) for n, h in hands.items()}, tuple(dealer), tuple(discards), False)
    solution = solver.solve(table, Variant(wild), Clock())
    names = ["dealer", "push", "captain"]
    assert solution.results == {name: names[best] for name, best in expected.items()}
    assert solution.plan.settlement.winner == names[max(expected.values())]


def test_a_settlement_says_what_decided_it():
    answer = ask("captain settle --captain Kh,Kd,7s,7c,Ah --dealer Ks,Kc,7h,7d,9s")
    assert "kings and sevens each; the captain's ace beats the nine" in answer["summary"]
    push = ask("captain settle --captain Kh,2d --dealer Ks,2c --pot 5")
    assert (push["payouts"], disputes(push)) == ({"crew": 3, "dealer": 2}, ["tie=dealer"])


def test_a_table_lists_every_rule_that_it_breaks():
    table = "A=As,As,2c,3c B= --dealer 4c --discards 5c,6c,7c,8c,9c"
    assert codes(f"captain validate {table}") == [
        "players",
        "deck",
        "hand-cards",
        "dealer-cards",
        "discard-count",
    ]


@pytest.mark.parametrize(
    "words", ["double up", "Full-House", "hearts", "two pairs", "a seven", "9h", "A♠", "Ace"]
)
def test_forbidden_talk_is_quoted(words):
    assert (
        words in ask(["captain", "talk", f"I have {words}, friends"], 1)["violations"][0]["message"]
    )


@pytest.mark.parametrize(
    "speech", ["I’d love to lead", "Ah, as you like", "Let's repair this", "All set, straight away"]
)
def test_hints_are_allowed(speech):
    assert ask(["captain", "talk", speech])["valid"]


def test_the_odds_keep_no_arrays_once_they_have_answered():
    command = "captain odds --captain Kh,Kd,7s,7c,Ah --players 4"
    ask(command)
    gc.disable()  # a cycle would then keep them
    tracemalloc.start()
    try:
        ask(command)
        kept, most = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert kept < most / 4
