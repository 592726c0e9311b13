import random
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

import pytest
from scipy.optimize import linear_sum_assignment

from tavern_cli.games.sigils.lines import fitting_lines
from tavern_cli.games.sigils.rules import TILES, MoonRule
from tests.asking import LINE, ask, codes, disputes, exact, refusal


def is_legal(line, moon):
    """The sheet, word for word."""
    at = line.index
    a, b, c = sorted(map(at, TILES[:3]))
    if b - a != c - b or 1 in (abs(at("air") - at("earth")), abs(at("fire") - at("water"))):
        return False
    sun, apart = at("sun"), abs(at("sun") - at("moon"))
    far = {
        "far-end": max(sun, 8 - sun),
        "both-ends": 8,
        "far-free": max(abs(sun - place) for place in range(9) if place not in (a, b, c)),
    }
    return apart in (1, far[moon])


@cache
def legal_lines(moon):
    return [line for line in permutations(TILES) if is_legal(line, moon)]


def random_patterns(seed, known):
    chance, moon = random.Random(seed), list(MoonRule)[seed % 3]
    line, places = chance.choice(legal_lines(moon)), chance.sample(range(9), known)
    fitting = [other for other in legal_lines(moon) if all(other[p] == line[p] for p in places)]
    return " ".join(f"{p + 1}={line[p]}" for p in places) + f" --rule moon={moon}", fitting


@pytest.mark.parametrize(
    ("moon", "lines"), [("far-end", 14592), ("both-ends", 10272), ("far-free", 16896)]
)
def test_the_lines_built_are_the_legal_ones(moon, lines):
    assert sorted(fitting_lines((None,) * 9, MoonRule(moon))) == sorted(legal_lines(moon))
    assert len(legal_lines(moon)) == lines


def test_verdicts_and_fixes_agree_with_the_sheet():
    chance = random.Random(1)
    for _ in range(300):
        line, moon = chance.sample(TILES, 9), chance.choice(list(MoonRule))
        legal = is_legal(line, moon)
        answer = ask(["sigils", "validate", *line, "--rule", f"moon={moon}"], int(not legal))
        mended = []
        for i, j in combinations(range(9), 2):
            other = list(line)
            other[i], other[j] = line[j], line[i]
            if is_legal(other, moon):
                mended.append([i + 1, j + 1])
        assert legal or answer["fixes"] == mended


@pytest.mark.parametrize("seed", range(9))
def test_odds_agree_with_enumeration(seed):
    pattern, lines = random_patterns(seed, 1 + seed % 4)
    answer = ask(f"sigils odds {pattern}")
    counts = [[sum(line[p] == tile for line in lines) for tile in TILES] for p in range(9)]
    assert [[exact(place[t]) * len(lines) for t in TILES] for place in answer["places"]] == counts
    best = sum(
        counts[p][t] for p, t in zip(*linear_sum_assignment(counts, maximize=True), strict=True)
    )
    assert exact(answer["expected_matches"]) == Fraction(best, len(lines))


@cache
def looks(lines):
    """For each first look that tells anything, the expected looks in all."""
    found = {}
    for place in range(9):
        parts = [frozenset(x for x in lines if x[place] == t) for t in {x[place] for x in lines}]
        if len(parts) > 1:
            after = sum(len(part) * min(looks(part).values(), default=0) for part in parts)
            found[place + 1] = 1 + Fraction(after, len(lines))
    return found


@pytest.mark.parametrize("seed", range(12))
def test_looks_agree_with_plain_search(seed):
    pattern, lines = random_patterns(seed, 2 + seed % 3)
    answer, by_place = ask(f"sigils solve {pattern}"), looks(frozenset(lines))
    assert exact(answer["looks"]) == min(by_place.values(), default=0)
    assert answer["best_looks"] == [p for p, n in by_place.items() if n == exact(answer["looks"])]


def test_a_settlement_neither_makes_nor_loses_a_coin():
    chance = random.Random(2)
    for _ in range(200):
        dealer = chance.choice([LINE.split(), chance.sample(TILES, 9)])
        names = ["A", "B", "C", "D"][: chance.randint(1, 4)]
        seats = [
            f"{n}={chance.choice(['dealer', ','.join(chance.sample(TILES, 9))])}" for n in names
        ]
        paid = chance.choices(names, k=chance.randint(0, 9))
        rule = chance.choice(["extra=anyone", "share=half", "closest=distance", "moon=far-end"])
        options = ["--dealer", " ".join(dealer), "--paid", ",".join(paid), "--rule", rule]
        options += ["--pot", 1 + len(names) + len(paid)]
        answer = ask(["sigils", "settle", *seats, *options])
        assert sum(answer["payouts"].values()) == answer["pot"] == 1 + len(names) + len(paid)
        assert min(answer["payouts"].values()) >= 0
        assert not (answer["dealer_foul"] and answer["payouts"]["dealer"])


def test_odd_coins_go_to_the_last_to_pay():
    other = "soul body mind air fire earth water sun moon"
    settle = f"sigils settle --dealer '{LINE}' --paid Ann,Bob,Cat"
    settle += f" Ann=dealer Bob=dealer 'Cat={other}'"
    assert ask(settle)["payouts"] == {"Ann": 3, "Bob": 4, "Cat": 0, "dealer": 0}
    assert disputes(ask(settle)) == ["extra=anyone"]
    assert ask(f"{settle} --rule extra=anyone")["payouts"] == {
        "Ann": 3,
        "Bob": 3,
        "Cat": 1,
        "dealer": 0,
    }


@pytest.mark.parametrize(
    ("options", "each"), [("", 2), ("--pot 8", 4), ("--paid Bob --pot 4", 2), ("--pot 0", 0)]
)
def test_the_pot_has_the_coin_that_ended_play_unless_it_is_given(options, each):
    answer = ask(f"sigils settle --dealer '{LINE}' Ann=dealer Bob=dealer {options}")
    assert answer["payouts"] == {"Ann": each, "Bob": each, "dealer": 0} and "notes" not in answer


def test_an_odd_coin_is_never_given_by_a_guess_at_who_paid_last():
    settle = f"sigils settle --dealer '{LINE}' Ann=dealer Bob=dealer"
    assert "with --paid" in refusal(f"{settle} --pot 7")
    assert "with --paid" in refusal(f"{settle} --double-ante dealer")
    assert "come to 4" in refusal(f"{settle} --pot 7 --paid Ann")
    assert ask(f"{settle} --pot 3")["payouts"] == {"Ann": 1, "Bob": 2, "dealer": 0}  # only antes


def test_a_dispute_names_no_payout_that_rests_on_an_unknown_payer():
    lines = (
        "'A=body mind soul air fire earth water sun moon' 'B=soul body mind air fire earth water"
    )
    answer = ask(
        "sigils settle --dealer 'mind body soul air sun fire earth water moon' --pot 9 "
        f"{lines} sun moon'"
    )
    told = {each["value"]: each["message"] for each in answer["disputed"]}
    assert told["both-ends"].count("A and B share the pot") == 1


def test_tiles_are_read_as_people_type_them():
    assert ask("sigils validate ☿\ufe0f🜔 Sulphur,AIR, fire 🜃🜄 Sol luna")["tiles"] == LINE.split()
    assert "did you mean 'water'" in refusal("sigils validate watter")
    assert codes("sigils validate sun sun") == ["tiles"]
    assert codes("sigils odds _ _ _ fire water . . ? ?") == ["no-line"]


def test_a_seeded_deal_is_legal_and_repeats():
    lines = [
        ask(f"sigils deal --seed {seed % 20} --rule moon=both-ends")["line"] for seed in range(40)
    ]
    assert all(is_legal(line, "both-ends") for line in lines)
    assert lines[:20] == lines[20:] != [lines[0]] * 20
