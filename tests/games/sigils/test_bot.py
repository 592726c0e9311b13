"""Whether the bot of Sigils peeks, reveals or ends play, and the line that it lays."""

import random

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.games.sigils.bot import Standing, best_turn
from tavern_cli.games.sigils.game import End, Peek, Reveal
from tavern_cli.games.sigils.rules import Variant
from tests.asking import ask
from tests.games.sigils.test_rules import GAME, LINE
from tests.hinting import hinted
from tests.playing import Match
from tests.tables import table

EVERY = frozenset(range(9))
FOULED = f"{GAME}; Ann reveals 1 air; Bob reveals 2 earth"
MORE = "Ann reveals 5 fire; Bob reveals 6 earth; Cat reveals 1"
ALONE = "game: sigils; dealer: Dee; players: Ann"
KNOWN = "; ".join(f"Ann reveals {n} {tile}" for n, tile in enumerate(LINE.split(), 1))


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


@table(f"""
    Ann in {FOULED}
        ends (estimate): no legal line fits the tiles seen, so the dealer has fouled
    Bob in {FOULED}; Ann ends
        lays air earth mind body soul fire water sun moon (estimate, secret): it has every tile seen
        in place
    Ann in {ALONE}
        reveals 7 (exact): there is nobody to hide it from
    Ann in {ALONE}; {KNOWN}; Ann ends
        lays mind body soul air fire earth water sun moon (exact, secret): its chance to equal the
        dealer's is 100%
    Ann in {ALONE}; Ann reveals 5
        reveals 7 (estimate): there is nobody to hide it from
    Ann in {GAME}; purse: 2
        reveals 7 (estimate): there is no coin to spare for a peek
    Ann in {GAME}; Ann reveals 5; Bob reveals 3
        peeks 7 (estimate): a lone winner gets the coin back, and a reveal would help the rival too
    Ann in {ALONE}; rule: moon=both-ends; Ann reveals 2 sun; Ann reveals 9 moon
        ends (estimate): no legal line fits the tiles seen, so the dealer has fouled
    Ann with 0 ticks in {GAME}; Ann reveals 1 sun; Bob peeks 2
        peeks 7 (estimate): a lone winner gets the coin back, and a reveal would help the rival too
    Ann in {GAME}, Cat; Ann reveals 1 mind; Bob reveals 2 body; Cat reveals 4 air; {MORE}
        reveals 9 (estimate): the others will see as much for nothing, so a peek would not pay
""")
def test_the_hint_goes_by_what_was_seen_and_can_be_paid(question, answer):
    assert hinted(question) == answer
