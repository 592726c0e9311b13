"""A game of Hex in progress: what it recounts, and who may act."""

from tests.games.hex.test_rules import GAME
from tests.tables import history, next_up, table


@table(f"""
    {GAME}; Ann plays a1
        (plays resigns) Bob may play on any empty cell, or resign.
    {GAME}; rule: swap=on; Ann plays a1
        (plays swaps resigns) Bob may play on any empty cell, swap or resign.
    {GAME}; rule: swap=on; Ann plays a1; Bob swaps
        (plays resigns) Ann may play on any empty cell, or resign.
""")
def test_who_may_act(question, answer):
    assert next_up(question) == answer


@table(f"""
    {GAME}; rule: swap=on; Ann places B1; Bob swaps; Ann passes; Bob plays PASS; Ann resigns
        Ann plays b1. Bob swaps. Ann passes. Bob passes. Ann resigns.
""")
def test_every_step_is_recounted(question, answer):
    assert history(question) == answer
