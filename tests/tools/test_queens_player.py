"""The teaching of the Queen's player, and the player that ships."""

import random
from collections import Counter

import numpy as np

from tavern_cli.games.ascent.bot import whole_game_player
from tavern_cli.games.ascent.player import network
from tests.asking import ask
from tests.games.ascent.test_rules import QUEENS
from tests.night.test_bots import HANDS, table_of
from tools.queens_player import reply, train
from tools.queens_player.games import Games, draw

TABLES = np.repeat([2, 3, 7], 30)


def test_games_keep_their_cards_and_pass_the_crown_as_the_rules_do():
    rng = np.random.default_rng(1)
    games = Games.dealt(np.repeat([2, 3, 7], 200), rng)
    while len(games.seats):
        assert (games.holds == games.hands.sum(2)).all() and (games.deck >= 0).all()
        assert (games.unplayed == games.deck + games.hands.sum(1)).all()
        rows, contender = games.rows, games.contender
        assert (games.holds[:, 0] > 0).all() and (games.holds[rows, contender] > 0).all()
        assert (contender > 0).all()
        cards = [games.hands[rows, seat].argmax(1) for seat in (0, contender)]
        left = games.without(*cards, 0 * games.deck)
        games, was = left.scored(contender, rng)
        assert ((was[:, 0] == contender) | (left.holds[rows, contender] == 0) | games.is_over).all()
        games = Games(*(column[~games.is_over] for column in games))


def test_lessons_are_seeded_and_teach_the_call_against_an_ace():
    schools = [train.School(TABLES, 1) for _ in range(2)]
    for school in schools:
        assert [*train.teach(school, 120)][-1] == 120
    taught, again = (school.pupil.layers for school in schools)
    assert all((a == b).all() for a, b in zip(taught, again, strict=True))
    assert [layer.shape for layer in taught] == [layer.shape for layer in network.shipped()]
    games = Games.dealt(TABLES, np.random.default_rng(2))
    monarch = 0 * games.rows
    sight = games.sight(network.CALL, monarch, games.contender, monarch, 0 * games.deck)
    sight = sight._replace(hand=sight.hand - np.eye(14)[sight.hand.argmax(1)])
    calls = network.mix(sight, network.activations(taught, network.features(sight))[-1])
    assert calls[:, 1].mean() > 0.55


def test_the_shipped_player_beats_one_that_picks_cards_by_lot_and_calls_as_well():
    rng, wins = np.random.default_rng(1), 0
    games = Games.dealt(np.full(6000, 2), rng)
    is_plain = (games.unplayed[:, network.JOKER] == 0) & (games.holds[:, 0] == 7)
    games = Games(*(column[is_plain] for column in games))
    monarch, nothing, is_monarch = 0 * games.rows, 0 * games.deck, games.rows % 2 == 0

    def move(act, seat, shown, face_up, is_ours):
        sight = games.sight(act, seat, 1 - seat, shown, face_up)
        if act == network.CALL:
            sight = sight._replace(hand=sight.hand - np.eye(14)[shown])
        mix = network.advice(network.shipped(), sight)
        return draw(np.where(is_ours[:, None], mix, sight.hand), rng)

    for _ in range(7):
        shown = move(network.SHOW, monarch, monarch + network.JOKER, nothing, is_monarch)
        played = move(network.PLAY, monarch + 1, shown, np.eye(14)[shown], ~is_monarch)
        call = move(network.CALL, monarch, shown, nothing, monarch == 0)
        is_wrong = network.SIDE[shown, played] * (2 * call - 1) < 0
        wins += is_wrong != is_monarch
        games, _ = games.without(shown, played, nothing).scored(is_wrong * 1, rng)
        is_monarch = ~is_monarch
    assert (wins > 3).mean() > 0.63


def test_a_reply_learns_to_beat_a_weak_player_but_not_the_one_that_ships():
    weak = train.School(TABLES, 1).pupil.layers
    assert np.mean(reply.what_a_reply_wins(weak, 15_000, 3000)) > 0.6
    assert np.mean(reply.what_a_reply_wins(network.shipped(), 3000, 3000)) < 0.53


def test_the_player_is_told_who_showed_and_played_what():
    record = f"{QUEENS}; {HANDS}; Ann shows 9; Bob plays 4; Ann calls lower; Bob shows 8"
    record += "; Ann plays Jk:2; Bob calls lower"
    game = table_of(record)._referee.record.log.game
    spent = whole_game_player(game.view("Ann")).spent
    assert [[piece.seen_as for piece in each] for each in spent] == [["9"], ["Jk"], ["8"], ["4"]]


def test_the_advice_is_the_same_with_the_ranks_turned_round():
    ranks, rng = "A 2 3 4 5 6 7 8 9 10 J Q K".split(), random.Random(3)
    turned = dict(zip(ranks, reversed(ranks), strict=True))
    for size in range(2, 8):
        hand = rng.sample(ranks, size)
        mixes = [
            Counter({o["line"].split()[1]: o["chance"] for o in answer["whole_game"]})
            for cards in (hand, map(turned.get, hand))
            for answer in [ask(f"queens-ascent odds {','.join(cards)} --scores 1,2")]
        ]
        assert all(abs(mixes[0][rank] - mixes[1][turned[rank]]) < 0.025 for rank in ranks)


def test_people_see_the_whole_game_first_and_it_saves_the_ends():
    answer = ask("queens-ascent odds A,3,5,7,9,J,K --no-jokers")
    assert answer["summary"].startswith("To win the whole game, by an estimate, show the ")
    assert answer["this_challenge"]["best"][0] == "A" and answer["best"][0] not in "AK"
    assert [f"shows {card}" for card in answer["best"]] == [o["line"] for o in answer["whole_game"]]
    assert answer["call_higher"]["A"] == {"exact": None, "decimal": 1.0}
    joker = ask("queens-ascent odds Jk,7 --shows Jk --seen 2,2,2,2")
    assert joker["best"] == ["Jk"] and "2" not in joker["call_higher"]["Jk"]
    last = ask("queens-ascent odds --shows 2 --contender A,9 --scores 2,3")
    assert last["whole_game"] == [{"line": "plays A", "chance": 1.0}]
    assert {card: often["decimal"] for card, often in last["play"].items()} == {"A": 1, "9": 0}
