import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from math import prod

import pytest

import tavern_cli
from tavern_cli.core.clock import Clock
from tavern_cli.games.sigils.ending import end_value, places_of
from tavern_cli.games.sigils.lines import deal, fitting_lines
from tavern_cli.games.sigils.rules import TILES, MoonRule, Variant, is_legal_line
from tavern_cli.games.sigils.settle import Showdown, miss, settle
from tests.asking import LINE, ask, exact, refusal


def seen_of(line, places):
    return tuple(tile if place in places else None for place, tile in enumerate(line))


@cache
def sensible_guesses(seen, variant):
    fitting, missed = fitting_lines(seen, variant.moon), {}
    for rest in map(iter, permutations(tile for tile in TILES if tile not in seen)):
        guess = tuple(tile or next(rest) for tile in seen)
        missed[guess] = sum(miss(guess, line, variant.closest_by_distance) for line in fitting)
    return [guess for guess in missed if missed[guess] == min(missed.values())]


def by_settling_every_table(seen, mine, others, pot, variant):
    lines, won = fitting_lines(seen, variant.moon), 0
    for line in lines:
        choices = [[mine] if mine else sensible_guesses(seen, variant)]
        choices += [sensible_guesses(seen_of(line, places), variant) for places in others]
        # A guess counts only by how far it misses, so one stands for all that miss alike.
        misses = [
            [miss(g, line, variant.closest_by_distance) for g in guesses] for guesses in choices
        ]
        alike = [
            [
                (guesses[missed.index(m)], Fraction(n, len(guesses)))
                for m, n in Counter(missed).items()
            ]
            for guesses, missed in zip(choices, misses, strict=True)
        ]
        for table in product(*alike):
            laid = {str(seat): guess for seat, (guess, _) in enumerate(table)}
            payouts = settle(Showdown("D", line, laid, {"D": pot}, ["0"]), variant).payouts
            won += payouts["0"] * prod(chance for _, chance in table)
    return won / len(lines) - 1


@pytest.mark.parametrize("seed", range(24))
def test_the_value_of_ending_is_the_mean_of_every_settlement(seed):
    chance = random.Random(seed)
    variant = Variant(chance.choice([*MoonRule]), *(chance.random() < 0.5 for _ in range(3)))
    shown = chance.sample(range(9), 4)
    seen = seen_of(deal(variant.moon, seed), shown)
    others = [
        frozenset(chance.sample(range(9), 5)) if seed % 2 else places_of(seen)
        for _ in range(chance.randrange(4))
    ]
    mine = chance.choice(fitting_lines(seen, variant.moon)) if seed % 3 == 0 else None
    question = seen, mine, others, chance.randint(4, 12), variant
    assert end_value(*question, Clock()) == by_settling_every_table(*question)


def test_the_guess_shown_first_can_match():
    answer = ask("sigils odds 1=sun 4=mind")
    assert is_legal_line(tuple(answer["best_legal_line"]), MoonRule.FAR_END)
    assert " ".join(answer["best_legal_line"]) in answer["summary"]
    assert exact(answer["legal_matches"]) <= exact(answer["expected_matches"])
    assert "end_value" not in answer and "--players" in refusal("sigils odds --pot 5")


def test_a_lone_player_who_knows_the_line_takes_the_antes():
    assert exact(ask(f"sigils odds {LINE} --players 1")["end_value"]) == 2


def test_a_record_prices_ending_for_whoever_is_to_act_and_keeps_peeks_secret():
    start = "game: sigils\ndealer: Dov\nplayers: Ann, Bob\nAnn reveals 1 sun\n"
    alike = ask("sigils odds 1=sun --players 2 --pot 3")["end_value"]
    assert ask("replay -", input=start)["end_value"] == alike

    values = {
        exact(ask("replay -", input=f"{start}Bob peeks 4 {tile}")["end_value"])
        for tile in ("mind", "air")
    }
    assert len(values) == 1  # Ann has not seen it

    record = f"{start}Bob peeks 4 mind\nAnn reveals 2 moon"
    assert "ending now" not in tavern_cli.run("replay -", input=record).text
    assert "ending now gains 0.69" in tavern_cli.run("replay - --as Bob", input=record).text


@pytest.mark.parametrize(
    ("players", "pot", "waiting"), [(3, 7, 2), (4, 6, 1), (2, 3, 1), (1, 2, 2)]
)
def test_waiting_is_an_even_share_and_an_odd_coin_less_the_coin_that_ends(players, pot, waiting):
    answer = ask(f"sigils odds 1=sun 4=mind --players {players} --pot {pot}")
    assert exact(answer["wait_value"]) == waiting > exact(answer["end_value"])
    assert answer["summary"].startswith(("By an estimate, peek at", "By an estimate, reveal"))
