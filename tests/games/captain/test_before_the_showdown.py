import random
from itertools import product
from math import comb

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import JOKER, RANKS, SUITS, Card, read_cards
from tavern_cli.games.captain.edge import Crew, by_high_card, edge
from tavern_cli.games.captain.many_hands import Numbering
from tavern_cli.games.captain.rules import Variant
from tavern_cli.games.captain.settle import CAPTAIN, PUSH, settle
from tests.asking import ask, codes, exact, refusal

HANDS = {"Ann": ["Ah", "Kh"], "Bob": ["9h"], "Cat": ["Jh", "Jk", "9c"], "Dov": ["3h", "Ks"]}
CREW = " ".join(f"{name}={','.join(cards)}" for name, cards in HANDS.items())
DISCARDS = "--discards 2c,4d,4s,8d"


@pytest.mark.parametrize("rule", ["jokers=blank", "jokers=wild"])
def test_each_leader_has_the_best_odds_of_any_gifts(rule):
    answer = ask(f"captain odds {CREW} {DISCARDS} --rule {rule}")["if_no_swap"]

    def odds_with(captain, gifts):
        hand = [*HANDS[captain], *gifts]
        seen = [card for cards in HANDS.values() for card in cards if card not in hand]
        question = ["--captain", ",".join(hand), "--seen", ",".join(seen), "--players", 4]
        found = ask(["captain", "odds", *question, *DISCARDS.split(), "--rule", rule])
        return {result: found["if_no_swap"][result] for result in ("captain", "push", "dealer")}

    for name in ("Ann", "Cat"):
        leader = answer["leaders"][name]
        assert leader == odds_with(name, leader["gifts"].values()) | {"gifts": leader["gifts"]}
        every = product(*(cards for giver, cards in HANDS.items() if giver != name))
        assert exact(leader["captain"]) == max(exact(odds_with(name, g)["captain"]) for g in every)
    chances = {name: exact(leader["captain"]) for name, leader in answer["leaders"].items()}
    assert answer["best"] == [name for name in HANDS if chances[name] == max(chances.values())]
    assert (exact(answer["captain"]), answer["deals"]) == (max(chances.values()), comb(42, 5))


def test_a_push_is_half_of_a_call():
    answer = ask("captain odds --captain 2h,3d,4s,5c,6h --players 4 --pot 7 --call 3")
    assert exact(answer["push"]) > 0
    assert (
        exact(answer["call_value"]) == 10 * exact(answer["captain"]) + 5 * exact(answer["push"]) - 3
    )


def test_an_impossible_table_is_a_violation_and_a_muddled_question_is_refused():
    assert codes(f"captain odds {CREW}") == ["hand-cards"]
    assert codes(f"captain odds {CREW} {DISCARDS} --redraw") == ["hand-cards"]
    assert codes("captain edge --players 9 --mine As,As") == ["players", "deck", "hand-cards"]
    assert "--captain" in refusal(f"captain odds {CREW} {DISCARDS} --captain 5s")
    assert "--players" in refusal("captain odds --captain 5s")
    assert (
        "--deals" in ask("captain edge --players 4 --deals 10000000 --time-limit 0.1", 3)["summary"]
    )


@pytest.mark.parametrize(
    ("wild", "hand"), [(False, "7h 7d 4s As Qh 7c"), (True, "Jk 9c Qh As 7h 7c")]
)
def test_the_best_hand_leads_and_the_others_give_their_highest(wild, hand):
    hands = Numbering()(read_cards("2c As Kd 7h 7d 4s Jk 9c Qh 7c 7s 4d")).reshape(1, 4, 3)
    assert by_high_card(hands, wild) == [Numbering()(read_cards(hand)).sum()]


def test_the_estimate_agrees_with_plain_dealing():
    """A blind captain's cards are any six, so two hands off the top of the deck will do."""
    chance, won, deals = random.Random(1), 0, 6000
    deck = [*(Card(rank, suit) for rank in RANKS for suit in SUITS), JOKER, JOKER]
    for _ in range(deals):
        cards = chance.sample(deck, 11)
        won += {CAPTAIN: 1, PUSH: 0.5}.get(settle(cards[:6], cards[6:], Variant()).winner, 0)
    blind, high_card = edge(4, None, deals, 0, Variant(), Clock()).crews.values()
    assert abs(blind.chance - won / deals) < 1.5 * blind.within < 0.02
    assert high_card.chance > blind.chance + 0.1


def test_an_estimate_says_so_and_follows_its_seed_and_the_first_hand():
    def crews(more):
        return ask(f"captain edge --players 4 --deals 500 {more}")["crews"]

    assert crews("") == crews("--seed 0") != crews("--seed 1")
    assert crews("--mine As,Ad,Ah")[Crew.HIGH_CARD]["estimate"] > 0.95
    once = ask("captain edge --players 4 --deals 1")
    assert "estimate" in once["summary"] and once["crews"][Crew.BLIND]["within"] > 0.5
