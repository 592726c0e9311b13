"""What bots say before the election, and what they make of it."""

from itertools import product

from tavern_cli import Table
from tavern_cli.games.captain import talk

SIX = """game: captain
dealer: Dee
players: Ann, Bob, Cat, Dov, Eve, Fay
Ann holds Ah 9h 4h
Bob holds Ks 3h 2c
Cat holds 8c 7d 2d
Dov holds 9c 6d 3d
Eve holds Qc 8d 4s
Fay holds Qd 7s 5s
Dee holds Kc Kd 10c 10d 6c 6s 3c
""" + "".join(f"{name} discards nothing\n" for name in "Ann Bob Cat Dov Eve Fay".split())


def hinted(record, name):
    return Table(record).hint(name).data["hint"]["line"]


def test_every_speech_is_lawful_and_is_understood():
    for gain, suit in product(range(-20, 40), ["", *"cdhs"]):
        speech = talk.speech_for(gain, suit)
        assert not [*talk.talk_violations(speech)]
        assert talk.suit_asked_in(speech) == suit * (gain > 0)
        assert talk.speech_for(talk.keenness_of(speech), "") == speech.partition(",")[0]


def test_a_hand_of_one_suit_asks_for_it_and_is_given_it():
    asking = hinted(SIX, "Ann")
    assert talk.suit_asked_in(asking) == "h"
    assert hinted(f"{SIX}{asking}\nAnn leads", "Bob") == "Bob gives 3h"
    assert hinted(f"{SIX}Ann leads", "Bob") == "Bob gives Ks"


def test_a_high_card_alone_is_no_reason_to_lead():
    def keenness(cards):
        return talk.keenness_of(hinted(SIX.replace("Ah 9h 4h", cards), "Ann"))

    assert keenness("Ad 5c 2s") < keenness("Jd Jc 10s")
