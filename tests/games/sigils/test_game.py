"""A game of Sigils in progress: what it recounts, and who may act."""

from tests.games.sigils.test_rules import GAME, LAID, LINE, SEAL
from tests.tables import history, next_up, table


@table(f"""
    {GAME}
        (reveals peeks ends) Ann may reveal a tile for free or peek at one for a coin, or end play
        for a coin. (lays) Dee may write down a line. (lays) Ann may write down a line.
        (lays) Bob may write down a line.
    {GAME}, Cat; {LAID}; Cat lays {LINE}; Ann peeks 7; Bob peeks 3
        (reveals peeks ends) Cat may reveal a tile for free or peek at one for a coin (not place 3
        or 7), or end play for a coin.
    {GAME}; {LAID}; Ann peeks 7; Bob reveals 3
        (reveals peeks ends) Ann may reveal a tile for free or peek at one for a coin, or end play
        for a coin.
    {GAME}; Dee seals {SEAL}; Ann ends; Dee lays {LINE}
        (lays) Ann may write down a line. (lays) Bob may write down a line. (opens) Dee may
        open the seal.
    {GAME}; Ann ends; Ann lays {LINE}; Bob lays {LINE}
        (lays) Dee may write down a line.
""")
def test_who_may_act(question, answer):
    assert next_up(question) == answer


@table(f"""
    {GAME}; double-ante: Bob; Ann antes; Bob antes 2; Ann reveals 1; Bob peeks 2; Ann reveals 9 moon
        Ann antes 1 coin. Bob antes 2 coins. Ann reveals place 1. Bob pays a coin to peek at place
        2. Ann reveals place 9: Moon.
    {GAME}; Dee seals {SEAL}; Ann reveals 4; Bob ends; Dee lays {LINE}; Dee opens oak
        Dee seals the line as 4d01-d9c8-9bfa-51de-f686. Ann reveals place 4: Air. Bob pays a coin to
        end play. Dee's line is written down. Dee gives the key.
    {GAME}; Dee seals {SEAL}; Ann ends; Dee opens nothing
        Dee seals the line as 4d01-d9c8-9bfa-51de-f686. Ann pays a coin to end play. Dee will not
        give the key.
""")
def test_every_step_is_recounted(question, answer):
    assert history(question) == answer
