"""Steers the search toward the best move, where no proof is near.

The network then has other weights: it says how it likes each move, and how the game stands after
it. Each descent follows the move with the best mean, plus a bonus for one that is liked and has had
few visits. A position is worth the mean of the guesses in it and below it.
"""

from tavern_cli.core.native.cells import only
from tavern_cli.core.native.kernel import exp, kernel, log
from .memory import Frame, Node, Work
from .ordering import odds_of

CURIOSITY, DOUBT = 0.8, 0.1  # an untried move is taken to be so much worse than the position


@kernel
def guess(work: Work, node: Node) -> None:
    """For a position that has just been rated."""
    all_liking = total = 0.0
    for i in range(node.moves):
        all_liking += odds_of(node, i)
        total += odds_of(node, i) * work.ratings[3 * node.order[i] + 1]
    node.guess = 1 / (1 + exp(-total / all_liking))


@kernel
def weigh(frame: Frame) -> None:
    """Find a position's worth from its children, and choose the one to follow."""
    node, all_liking, visits, total = frame.node, 0.0, 1, frame.node.guess
    for i in range(node.moves):
        if node.must_play & only(node.order[i]):
            child, all_liking = frame.children[i], all_liking + odds_of(node, i)
            visits, total = visits + child.visits, total + child.visits * (1 - child.worth)
    node.worth, node.visits = total / visits, visits

    curiosity, best = CURIOSITY * exp(log(float(visits)) / 2) / all_liking, -1.0
    for i in range(node.moves):
        if node.must_play & only(node.order[i]):
            child = frame.children[i]
            promise = 1 - child.worth if child.visits else node.worth - DOUBT
            promise += curiosity * odds_of(node, i) / (1 + child.visits)
            if promise > best:
                best, frame.chosen = promise, i
            if not child.visits:
                return
