import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import pytest

from tavern_cli.games.threes.rules import Variant
from tavern_cli.games.threes.settle import Showdown, gist, rules_at_issue, settle
from tests.asking import ask, codes, disputes, exact

DICE = 4


def score(dice):
    return sum(die for die in dice if die != 3)


def rank(total, loses):
    return 6 * DICE + 1 if loses and total == 0 else total


@cache
def totals(left, scored, loses):
    """Every roll listed, keeping for the lowest mean."""
    if not left:
        return {scored: Fraction(1)}
    found = Counter()
    for roll in product(range(1, 7), repeat=left):
        picks = [(left - roll.count(f), scored + score([f] * roll.count(f))) for f in set(roll)]
        best = min(picks, key=lambda pick: (mean(*pick, loses), pick))
        for total, chance in totals(*best, loses).items():
            found[total] += chance / 6**left
    return found


@cache
def mean(left, scored, loses):
    ends = totals(left, scored, loses)
    return sum((total or 12 * loses) * chance for total, chance in ends.items())


def from_dice(kept, loses):
    return totals(DICE - len(kept), score(kept), loses)


def deal(seed, seats):
    chance = random.Random(seed)
    hands = [chance.choices([1, 2, 3, 3, 3, 6], k=chance.randint(0, DICE)) for _ in range(seats)]
    loses = seed % 2 == 1
    return hands, loses, [f"--dice={DICE}", *["--two-tables"] * loses]


def written(name, kept):
    return f"{name}={''.join(map(str, kept))}"


@pytest.mark.parametrize("seed", range(16))
def test_odds_agree_with_enumeration(seed):
    hands, loses, options = deal(seed, 1 + seed % 3)
    hands += hands[:1] * (seed % 3 == 1)
    options.append("--play=mean")
    seats = ask(["threes", "odds", *(written(f"S{i}", h) for i, h in enumerate(hands)), *options])
    expected = [Counter() for _ in hands]
    for ending in product(*(from_dice(kept, loses).items() for kept in hands)):
        ranks, chance = [rank(total, loses) for total, _ in ending], prod(p for _, p in ending)
        best = [i for i in range(len(hands)) if ranks[i] == min(ranks)]
        for i in best:
            expected[i]["share"] += chance / len(best)
            expected[i]["win" if len(best) == 1 else "tie"] += chance * (ranks[i] <= 6 * DICE)
    for seat, kept, figures in zip(seats["players"], hands, expected, strict=True):
        assert {int(t): exact(p) for t, p in seat["totals"].items()} == from_dice(kept, loses)
        assert all(exact(seat[name]) == figures[name] for name in ("win", "tie", "share"))


@pytest.mark.parametrize("seed", range(8))
def test_playing_for_the_pot_agrees_with_enumeration(seed):
    (rival,), loses, options = deal(seed, 1)
    roll = random.Random(seed).choices(range(1, 7), k=DICE)
    theirs = [(rank(total, loses), chance) for total, chance in from_dice(rival, loses).items()]

    @cache
    def worth(left, scored):
        if not left:
            mine = rank(scored, loses)
            return sum(p * Fraction((mine < r) + (mine <= r), 2) for r, p in theirs)
        rolls = product(range(1, 7), repeat=left)
        return sum(max(keep(r, face, scored) for face in r) for r in rolls) / 6**left

    def keep(roll, face, scored):
        return worth(len(roll) - roll.count(face), scored + score([face] * roll.count(face)))

    answer = ask(["threes", "solve", *map(str, roll), "--against", written("R", rival), *options])
    assert {int(f): exact(p) for f, p in answer["options"].items()} == {
        f: keep(roll, f, 0) for f in roll
    }


def test_beating_a_total_counts_no_tie():
    answer = ask("threes solve 1 3 --kept 3,3,3 --beat 2")
    assert {face: exact(p) for face, p in answer["options"].items()} == {
        "1": Fraction(1, 6),
        "3": Fraction(1, 3),
    }


@pytest.mark.parametrize(
    "table", ["--players 100", "A=1 B=33 C=6 --players 9 --dice 12 --two-tables"]
)
def test_shares_and_chances_sum_to_one(table):
    seats = ask(f"threes odds {table}")["players"]
    assert sum(exact(seat["share"]) for seat in seats) == 1
    assert sum(map(exact, seats[0]["totals"].values())) == 1


def test_odds_of_over_4300_digits_are_printed():
    assert len(ask("threes odds --players 70 --dice 14")["players"][0]["win"]["exact"]) > 8600


@pytest.mark.parametrize(
    ("rounds", "code"),
    [
        ("'1335 keep 3'", "dice-count"),
        ("'13356 keeps 2'", "not-rolled"),
        ("'13356 keep 1 3 3'", "mixed-keep"),
        ("'11156 keep 11'", "partial-keep"),
        ("⚂⚂⚂⚂⚂ keep 3 1 keep 1", "dice-count"),
    ],
)
def test_an_illegal_round_is_named(rounds, code):
    assert codes(f"threes validate {rounds}") == [code]


def test_seats_are_read_as_people_type_them():
    def kept(seats):
        return {seat["name"]: seat["kept"] for seat in ask(f"threes odds {seats}")["players"]}

    assert kept("3 3 1") == {"P1": [3, 3, 1]}
    assert kept("331 3") == {"P1": [3, 3, 1], "P2": [3]}
    assert kept("Ann=3 3 1 P3= --players 3") == {"Ann": [3, 3, 1], "P3": [], "P4": []}


def test_ties_zeros_and_folds_are_settled():
    tie = ask("threes settle Ann=33333 Bob=33333 --pot 5")
    assert (tie["payouts"], disputes(tie)) == ({"Ann": 3, "Bob": 2}, ["odd=carry", "zero=loses"])
    zeros = ask("threes settle Ann=33333 Bob=33333 --pot 5 --two-tables --rule odd=carry")
    assert (zeros["winners"], zeros["payouts"], zeros["carry"]) == ([], {"Ann": 2, "Bob": 2}, 1)
    assert ask("threes settle Ann=33333 Bob=fold --two-tables")["winners"] == ["Ann"]
    assert codes("threes settle Ann=333") == ["players"]


@pytest.mark.parametrize(
    ("options", "chance"),
    [("--dice 1", "1/2"), ("--dice 1 --rule zero=loses", "1/3"), ("Ann=3,3,3,3,4 Bob=3", "0")],
)
def test_the_chance_to_end_on_so_many_or_less(options, chance):
    assert ask(f"threes odds {options} --at-most 2")["chance"]["exact"] == chance


def test_a_rule_that_is_not_at_issue_changes_nothing():
    rng = random.Random(1)
    for _ in range(400):
        hands = {name: tuple(rng.choices((3, 3, 1), k=2)) for name in "ABC"} | {"D": None}
        showdown = Showdown(hands, {name: rng.randint(1, 4) for name in hands}, 0, 2)
        variant = Variant(rng.random() < 0.5, rng.random() < 0.5)
        settled = settle(showdown, variant)
        for rule, field in ("zero", "zero_loses"), ("odd", "carry_odd"):
            other = settle(showdown, replace(variant, **{field: not getattr(variant, field)}))
            assert rule in rules_at_issue(settled) or gist(other) == gist(settled)
