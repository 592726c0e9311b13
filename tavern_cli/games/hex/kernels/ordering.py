"""Move ordering: a small network rates each move from its features.

It gives the odds that the move is the one to win, against there being none, and how many positions
it would take to prove or to refute. That decides how soon a proof is found, never what is proved.

A number is high where a proof would cost much, or where there is unlikely to be one. The powers
were tuned by paired random trials, on positions from self-play.
"""

from tavern_cli.core.native.cells import Cells, only, size
from tavern_cli.core.native.kernel import Row, exp, inlined, kernel, log
from tavern_cli.core.native.vectors import every_lane, in_lanes, total_of
from .features import find_features
from .memory import FEATURES, HIDDEN, RATED, Child, Node, Work

DOMINATED = -1000.0
_STEP, _ZERO = 1 / 8, 128  # how a node holds a rating in one byte


@inlined
def rating_in(byte: int) -> float:
    return (byte - _ZERO) * _STEP


@inlined
def _byte_for(rating: float) -> int:
    return int(max(0.0, min(255.0, rating / _STEP + _ZERO + 0.5)))


@kernel
def _layer(inputs: Row[float], count: int, weights: Row[float], outputs: Row[float]) -> None:
    even, odd, rows = every_lane(0.0), every_lane(0.0), in_lanes(weights)
    for i in range(0, count, 2):  # two sums, so that neither waits for the other
        even += every_lane(inputs[i]) * rows[i]
        odd += every_lane(inputs[i + 1]) * rows[i + 1]
    in_lanes(outputs)[0] = even + odd
    for unit in range(HIDDEN):
        outputs[unit] = max(outputs[unit], 0.0)


@inlined
def _rate(work: Work, cell: int) -> None:
    first, second = work.hidden, work.hidden + HIDDEN
    _layer(work.features + cell * FEATURES, FEATURES, work.weights, first)
    _layer(first, HIDDEN, work.weights + FEATURES * HIDDEN, second)
    both, rows = in_lanes(first)[0] + in_lanes(second)[0], in_lanes(work.weights)
    for output in range(3):
        work.ratings[3 * cell + output] = total_of(both * rows[FEATURES + HIDDEN + output])


@kernel
def order_moves(work: Work, node: Node, moves: Cells, empty: Cells) -> None:
    find_features(work, node, moves, empty)
    good, ratings, killers = moves, work.ratings, work.sides[node.mover].killers
    for cell in moves:
        _rate(work, cell)
        # A move is dominated by one that would kill it. It goes last, and is seldom needed.
        if killers[cell] & (good | ~node.must_play):
            good &= ~only(cell)
            ratings[3 * cell] += DOMINATED
        place = node.moves
        node.moves += 1
        while place and ratings[3 * node.order[place - 1]] < ratings[3 * cell]:
            node.order[place] = node.order[place - 1]
            place -= 1
        node.order[place] = cell
    node.good_moves = size(good)
    for i in range(min(node.moves, RATED)):
        rated = ratings + 3 * node.order[i]
        node.odds[i] = _byte_for(rated[0] if i < node.good_moves else rated[0] - DOMINATED - 3)
        node.win_cost[i], node.loss_cost[i] = _byte_for(rated[1]), _byte_for(rated[2])
    work.rated = node


@inlined
def odds_of(node: Node, i: int) -> float:
    """That this move is the one to win, against there being none."""
    return exp(rating_in(node.odds[min(i, RATED - 1)]))


@inlined
def estimate(node: Node, child: Child, i: int, all_odds: float) -> None:
    rated = min(i, RATED - 1)
    win_cost, loss_cost = rating_in(node.win_cost[rated]), rating_in(node.loss_cost[rated])
    # Each is the logarithm of one over a chance.
    this_move = log(all_odds) - rating_in(node.odds[rated])
    some_move, no_move = log(1 + 1 / all_odds), log(1 + all_odds)
    to_lose = 0.32 * win_cost + 1.06 * this_move + 0.52 * some_move - 0.18 * no_move - 1.31
    to_win = 1.16 * loss_cost + 0.19 * this_move - 0.1 * some_move + 1.17 * no_move - 0.25
    child.to_lose, child.to_win = exp(to_lose), exp(to_win)


@inlined
def scale_up(live: int, focus: int) -> float:
    """From the cost of refuting the moves in focus to that of refuting them all."""
    return 0.69 * exp(0.89 * log(max(live, 1) / focus))
