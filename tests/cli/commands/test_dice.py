import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import tavern_cli
from tests.asking import ask, exact, refusal


@pytest.mark.parametrize("seed", range(15))
def test_the_chances_are_those_of_listing_every_throw(seed):
    chance = random.Random(seed)
    dice, sides, least = chance.randint(1, 4), chance.randint(3, 8), chance.randint(0, 5)
    faces = chance.sample(range(1, sides + 1), 2)
    flag, number = [
        ("", sum),
        ("--zero {},{}", lambda throw: sum(face for face in throw if face not in faces)),
        ("--count {},{}", lambda throw: sum(face in faces for face in throw)),
    ][seed % 3]
    ways = Counter(map(number, product(range(1, sides + 1), repeat=dice)))
    totals = {n: Fraction(times, ways.total()) for n, times in ways.items()}
    answer = ask(
        f"dice {dice}d{sides} {flag.format(*faces)} --at-least {least} --at-most {least + 4}"
    )
    assert {int(n): exact(p) for n, p in answer["totals"].items()} == totals
    assert exact(answer["mean"]) == sum(n * p for n, p in totals.items())
    assert exact(answer["chance"]) == sum(p for n, p in totals.items() if least <= n <= least + 4)


def test_a_side_bet_is_priced():
    answer = ask("dice D12 --count 8–12 --exactly 1 --pot 10 --call 2")
    assert (exact(answer["call_value"]), "8 to 12" in answer["summary"]) == (3, True)


def test_the_largest_throw_is_exact_and_its_chart_is_short():
    result = tavern_cli.run("dice 30d100 --at-most 1400")
    assert sum(map(exact, result.data["totals"].values())) == 1
    assert exact(result.data["totals"]["30"]) == Fraction(1, 100**30)
    assert len(result.text.splitlines()) < 24 and "-1400" in result.text


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("5x6", "such as 5d6"),
        ("31d6", "30 at most"),
        ("2d101", "100 at most"),
        ("5d6 --count 5-7", "'7'"),
        ("5d6 --zero ''", "whole number"),
        ("5d6 --count 1 --zero 3", "not both"),
        ("5d6 --exactly 7 --at-most 9", "both bounds"),
        ("5d6 --at-least 9 --at-most 7", "No number"),
        ("5d6 --pot 3 --call 1", "what the bet is on"),
        ("5d6 --exactly 7 --call 1", "--pot"),
    ],
)
def test_a_bet_that_makes_no_sense_is_refused(words, named):
    assert named in refusal(f"dice {words}")
