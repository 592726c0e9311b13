"""Move ordering: a small network rates each move from its features.

It gives the odds that the move is the one to win, against there being none, and how many positions
it would take to prove or to refute. That decides how soon a proof is found, never what is proved.
"""

from tavern_cli.core.native.cells import Cells, only, size
from tavern_cli.core.native.kernel import inlined, kernel
from tavern_cli.core.native.structs import Row
from tavern_cli.games.hex.kernels.features import find_features
from tavern_cli.games.hex.kernels.memory import FEATURES, HIDDEN, RATED, Node, Work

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
    for unit in range(HIDDEN):
        outputs[unit] = 0.0
    for i in range(count):
        value, row = inputs[i], weights + i * HIDDEN
        if value:
            for unit in range(HIDDEN):
                outputs[unit] += value * row[unit]
    for unit in range(HIDDEN):
        outputs[unit] = max(outputs[unit], 0.0)


@inlined
def _rate(work: Work, cell: int) -> None:
    first, second = work.hidden, work.hidden + HIDDEN
    _layer(work.features + cell * FEATURES, FEATURES, work.weights, first)
    _layer(first, HIDDEN, work.weights + FEATURES * HIDDEN, second)
    for output in range(3):
        total, row = 0.0, work.weights + (FEATURES + HIDDEN + output) * HIDDEN
        for unit in range(HIDDEN):
            total += row[unit] * (first[unit] + second[unit])
        work.ratings[3 * cell + output] = total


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
