"""First proof numbers, from the ordering's ratings. They steer the search, and prove nothing.

A number is high where a proof would cost much, or where there is unlikely to be one. The powers
were tuned by paired random trials, on positions from self-play.
"""

import math

from tavern_cli.core.native.kernel import inlined
from tavern_cli.games.hex.kernels.memory import RATED, Child, Node
from tavern_cli.games.hex.kernels.ordering import rating_in


@inlined
def odds_of(node: Node, i: int) -> float:
    """That this move is the one to win, against there being none."""
    return math.exp(rating_in(node.odds[min(i, RATED - 1)]))


@inlined
def estimate(node: Node, child: Child, i: int, all_odds: float) -> None:
    rated = min(i, RATED - 1)
    win_cost, loss_cost = rating_in(node.win_cost[rated]), rating_in(node.loss_cost[rated])
    # Each is the logarithm of one over a chance.
    this_move = math.log(all_odds) - rating_in(node.odds[rated])
    some_move, no_move = math.log(1 + 1 / all_odds), math.log(1 + all_odds)
    child.to_lose = math.exp(
        0.32 * win_cost + 1.06 * this_move + 0.52 * some_move - 0.18 * no_move - 1.31
    )
    child.to_win = math.exp(
        1.16 * loss_cost + 0.19 * this_move - 0.1 * some_move + 1.17 * no_move - 0.25
    )


@inlined
def scale_up(live: int, focus: int) -> float:
    """From the cost of refuting the moves in focus to that of refuting them all."""
    return 0.69 * math.pow(max(live, 1) / focus, 0.89)
