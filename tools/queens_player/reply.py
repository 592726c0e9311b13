"""Learns a best reply to the Queen's player: `python -m tools.queens_player.reply`.

The reply starts as a copy of the player, and sees who played what. What it comes to win, from
both seats of a game for two, says how far the player is from one that cannot be beaten.
"""

import statistics
from collections.abc import Sequence

import numpy as np

from tavern_cli.games.ascent.player import network
from tavern_cli.games.ascent.player.network import Array
from tavern_cli.games.ascent.rules import CARDS
from tools.queens_player.school import Pace, School

SEED, GAMES, TRIAL = 2, 600_000, 100_000
_AT_ONCE = 1024
_FIRST, _LAST = Pace(2e-3, 0.01), Pace(2e-4, 0.0005)


def what_a_reply_wins(player: Sequence[Array], games: int, trial: int) -> list[float]:
    """Its share of each of the `trial` games that follow its lessons."""
    school = School(np.full(_AT_ONCE, 2), SEED, player)
    school.pupil.layers = [layer.copy() for layer in player]
    for pace in np.geomspace(_FIRST[:2], _LAST[:2], games * CARDS.hand_size // _AT_ONCE):
        school.lesson(Pace(*pace.tolist()))
    school.shares.clear()
    while len(school.shares) < trial:
        school.lesson(Pace(0, 0))
    return school.shares


if __name__ == "__main__":
    shares = what_a_reply_wins(network.shipped(), GAMES, TRIAL)
    margin = 2 * statistics.stdev(shares) / len(shares) ** 0.5
    print(f"After {GAMES:,} games, the reply wins {statistics.mean(shares):.1%} ± {margin:.1%}.")
