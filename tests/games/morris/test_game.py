"""A game of Morris in progress: what it recounts, and who may act."""

from tests.games.morris.test_rules import GAME
from tests.tables import history, next_up, table

FOUR = f"{GAME}; Ann plays a1; Bob plays b6; Ann plays d1; Bob plays d6"


@table(f"""
    {GAME}
        (plays resigns accepts) Ann may play one of a1 a4 a7 b2 b4 b6 c3 c4 c5 d1 d2 d3 d5 d6 d7 e3
        e4 e5 f2 f4 f6 g1 g4 g7; resign; or accept a draw.
    {GAME}; Ann plays a1
        (plays resigns accepts) Bob may play one of a4 a7 b2 b4 b6 c3 c4 c5 d1 d2 d3 d5 d6 d7 e3 e4
        e5 f2 f4 f6 g1 g4 g7; resign; or accept a draw.
    {FOUR}; Ann plays a4; Bob plays c3; Ann plays e3; Bob plays c5
        (plays resigns accepts) Ann may play one of a7x- a7xb6 a7xc3 a7xc5 a7xd6 b2 b4 c4 d2 d3 d5
        d7 e4 e5 f2 f4 f6 g1x- g1xb6 g1xc3 g1xc5 g1xd6 g4 g7; resign; or accept a draw.
    {FOUR}; rule: removal=may; Ann plays a4; Bob plays c3; Ann plays e3; Bob plays c5; Ann plays g1
        (plays resigns accepts) Bob may play one of a7 b2 b4 c4x- c4xa4 c4xe3 d2 d3 d5 d7 e4 e5 f2
        f4 f6x- f6xa4 f6xe3 g4 g7; resign; or accept a draw.
""")
def test_who_may_act(question, answer):
    assert next_up(question) == answer


@table(f"""
    {FOUR}; Ann moves G1 x B6; Ann resigns
        Ann plays a1. Bob plays b6. Ann plays d1. Bob plays d6. Ann plays g1xb6. Ann resigns.
    {GAME}; Ann plays a1; Ann accepts a draw
        Ann plays a1. Ann accepts the draw.
""")
def test_every_step_is_recounted(question, answer):
    assert history(question) == answer
