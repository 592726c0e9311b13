"""What every game gets for free: random playouts, and the round trip of its notation."""

import random
from copy import deepcopy
from dataclasses import replace
from pkgutil import resolve_name

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Seats
from tavern_cli.core.refusals import Illegal
from tavern_cli.core.rules.house import House
from tavern_cli.night.kinds import Headers

CREW = ("Ann", "Bob", "Cat", "Dov")
TABLES = {
    "threes": ("threes.record:KIND", CREW[:3], {"purse": "Ann 6, Bob 9"}),
    "sigils": ("sigils.record:KIND", CREW[:2], {}),
    "kings-ascent": ("ascent.record:KINGS", CREW[:3], {"to": "3", "challenge": "free"}),
    "queens-ascent": ("ascent.record:QUEENS", CREW[:3], {"stake": "1", "challenge": "free"}),
    "captain": ("captain.record:KIND", CREW, {"stake": "1", "redraw": "yes"}),
    "hex": ("hex.record:KIND", CREW[:2], {"size": "4", "pot": "3"}),
    "morris": ("morris.record:KIND", CREW[:2], {"stake": "1"}),
}
every_game = pytest.mark.parametrize("name", TABLES)


def kind_of(name):
    return resolve_name(f"tavern_cli.games.{TABLES[name][0]}")


def dealt(name, rng):
    kind, (_, players, written) = kind_of(name), TABLES[name]
    values = {
        each.name: each.read(written[each.name]) for each in kind.headers if each.name in written
    }
    house, seats = House(kind.book), Seats(players, "Dee" * kind.has_dealer, deals=True)
    game = kind.start(seats, Headers(house, values, dict.fromkeys(values, 1), str), house.variant)
    for seat, action in game.deal(seats.everyone, rng):
        game.push(seat, action)
    return game


def playout(game, rng):
    """Play at random to the end. Each step is given before it is played."""
    for step in range(1000):
        if not (movers := game.to_act()):
            return
        legal = game.legal_actions(seat := rng.choice(movers))
        lasting = [
            a for a in legal if step > 60 or type(a).__name__ not in ("Resign", "AcceptDraw")
        ]
        action = rng.choice(lasting or legal)
        yield seat, action
        game.push(seat, game.complete(seat, action, rng))
    raise AssertionError("the game does not end")


@every_game
@pytest.mark.parametrize("seed", range(8))
def test_random_players_end_a_game_and_no_coin_is_made(name, seed):
    game = dealt(name, rng := random.Random(seed))
    assert [*playout(game, rng)]
    outcome = game.outcome()
    assert sum(outcome.accounts.net.values()) == 0 and not outcome.is_hidden


@every_game
def test_every_legal_action_is_taken_and_is_read_as_it_was_written(name):
    game, notation = dealt(name, rng := random.Random(1)), kind_of(name).notation
    for _ in playout(game, rng):
        for seat in game.seats.everyone:
            legal = game.legal_actions(seat)
            for action in rng.sample(legal, min(4, len(legal))):
                game.check_seat(seat, action)
                whole = game.complete(seat, action, rng)
                assert deepcopy(game).push(seat, whole)
                for each in action, whole:
                    verb, rest = notation.split(notation.write(each))
                    assert verb.action(rest) == each


@every_game
def test_a_refused_action_changes_nothing(name):
    game, tried = dealt(name, rng := random.Random(2)), []
    for seat, action in playout(game, rng):
        tried.append(game.complete(seat, action, rng))
        twin, seat = deepcopy(game), rng.choice(game.seats.everyone)
        try:
            twin.push(seat, rng.choice(tried))
        except Illegal:
            assert (twin.turns(), twin.outcome()) == (game.turns(), game.outcome())
            assert all(twin.legal_actions(s) == game.legal_actions(s) for s in game.seats.everyone)
    assert tried


@pytest.mark.parametrize("name", [name for name in TABLES if name not in ("hex", "morris")])
def test_a_bot_does_only_what_its_seat_may(name):
    game = dealt(name, rng := random.Random(3))
    bots = frozenset(game.seats.everyone)
    while movers := game.to_act():
        views = (replace(game.view(seat), bots=bots) for seat in movers)
        drawn = ((view.seat, kind_of(name).bot(view, Clock()).drawn(rng)) for view in views)
        seat, action = next(each for each in drawn if each[1])
        game.check_seat(seat, action)
        game.push(seat, game.complete(seat, action, rng))
    assert game.outcome().winners
