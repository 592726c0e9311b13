"""Whether to peek, reveal or end play."""

import random

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.games.sigils.bot import Standing, best_turn
from tavern_cli.games.sigils.game import End, Peek, Reveal
from tavern_cli.games.sigils.rules import Variant
from tests.asking import ask
from tests.games.sigils.test_rules import LINE
from tests.playing import Match

EVERY = frozenset(range(9))


def turn(places, others, pot, **more):
    """`places` are those that the player has seen, from 0, as in `others`."""
    seen = tuple(tile if place in places else None for place, tile in enumerate(LINE.split()))
    others = [*map(frozenset, others)]
    return best_turn(Standing(seen, others, pot, Variant(), **more), Clock())[0]


@pytest.mark.parametrize("others", [[()], [EVERY], [(), (), ()]])
def test_one_who_knows_the_line_ends_play(others):
    assert turn(EVERY, others, 9) == End()


def test_between_two_a_look_is_a_peek_unless_the_rival_has_seen_the_place():
    peek = turn({0}, [{0}], 3)
    assert type(peek) is Peek
    assert turn({0}, [{0, peek.place - 1}], 4) == Reveal(peek.place)


def test_several_who_only_reveal_are_not_worth_a_coin_but_one_who_peeks_is():
    assert type(turn({0}, [{0}, {0}], 4)) is Reveal
    assert type(turn({0}, [{0}, {0, 8}], 5)) is Peek
    assert type(turn({0, 8}, [{0}, {0}], 5, paid=1)) is Reveal  # the coin is the player's own


def test_a_place_that_is_held_is_waited_for():
    assert turn({0}, [{0}, {0}], 9, held=range(2, 10)) == Reveal(1)
    assert turn({0}, [{0}], 9, unnamed=range(2, 10)) == End()


@pytest.mark.parametrize("players", ["A, B", "A, B, C, D, E, F"])
def test_a_table_that_follows_the_hints_finishes(players):
    answer = Match(f"game: sigils; dealer: Dee; players: {players}", random.Random(2)).play({})
    assert answer["finished"] and answer["net"]["Dee"] == -1


def test_the_odds_advise_what_the_hint_does():
    record = "game: sigils\ndealer: Dee\nplayers: Ann, Bob\nAnn reveals 1 sun\nBob reveals 4 mind"
    _, verb, place = ask("hint -", input=record)["hint"]["line"].split()
    assert verb == "peeks"
    assert f"peek at place {place};" in ask("sigils odds 1=sun 4=mind --players 2")["summary"]
