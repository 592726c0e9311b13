"""Must-play: what one look at a position proves, and which moves are left to try.

A half-connection between the mover's edges wins, as does a full one between the opponent's.
Each of the opponent's halves wins against any move outside its carrier, so the mover must play
in all of them. The proof of a refuted move is one more such half.

A cell that the opponent can kill is no use either. If it won, the mover would still have a
winning move after the kill, with fewer stones; and so on, down to one that cannot be killed.
That needs the killers to stay empty, so they join the proof.
"""

from tavern_cli.core.native.cells import Cells, no_cells, only, size, within
from tavern_cli.core.native.kernel import inlined, kernel
from .connections import connect
from .fill_in import NOBODY, describe
from .lemmas import learn, recall
from .links import goal_of
from .memory import CELLS, INFINITE, Carriers, Link, Node, Position, Work
from .ordering import order_moves
from .regions import settle_regions
from .weighing import guess


@inlined
def decide(node: Node, mover_wins: bool, proof: Cells) -> None:
    node.to_win = 0.0 if mover_wins else INFINITE
    node.to_lose = INFINITE if mover_wins else 0.0
    node.proof = proof


@inlined
def narrow(node: Node, half: Cells) -> None:
    node.must_play &= half
    node.proof |= half


@inlined
def _decided_by(node: Node, goal: Link, colour: int) -> bool:
    to_move = colour == node.mover
    if goal.fulls.count or (to_move and goal.halves.count):
        decide(node, to_move, _smallest(goal.fulls if goal.fulls.count else goal.halves))
        return True
    return False


@kernel
def read_lemmas(work: Work, node: Node) -> bool:
    """Start both colours' links afresh from the lemmas, and say whether those decide it."""
    for turn in range(2):
        colour = node.mover ^ turn
        side = work.sides[colour]
        side.stamp, side.brief = side.stamp + 1, work.uses_cheap_nodes and colour == node.mover
        recall(work, node, colour)
        if _decided_by(node, goal_of(side), colour):
            return True
    return False


@kernel
def catch_up(work: Work, node: Node) -> None:
    """Apply the lemmas that have been learnt since a position was last looked at."""
    if not read_lemmas(work, node):
        _narrow_by_all(node, goal_of(work.sides[1 - node.mover]).halves)


@kernel
def examine(work: Work, node: Node, position: Position) -> bool:
    """Decide a new position at a glance, or else list its moves in the order to try them.

    Return False instead if a region was settled, for that makes it another position.
    """
    work.steps += 1
    empty = work.cells & ~(node.stones[0] | node.stones[1])
    node.work, node.winning_move, node.moves, node.good_moves = 0, CELLS, 0, 0
    node.to_win, node.to_lose, node.visits = 1.0, 1.0, 0
    node.must_play, node.proof = empty, no_cells()
    node.lemmas_read[0] = node.lemmas_read[1] = 0
    if read_lemmas(work, node):
        return True
    winner = describe(work, node.stones)
    if winner != NOBODY:
        decide(node, winner == node.mover, no_cells())
        return True
    for turn in range(2):
        colour = node.mover ^ turn
        goal = connect(work, work.sides[colour], node.stones[colour], empty, colour == node.mover)
        if _decided_by(node, goal, colour):
            learn(work, node)
            return True
        if work.uses_regions and settle_regions(work, colour, position, empty):
            return False
    _narrow_by_all(node, goal_of(work.sides[1 - node.mover]).halves)
    moves = no_cells()
    for cell in node.must_play:
        if not work.sides[1 - node.mover].killers[cell]:
            moves |= only(cell)
    if moves:
        order_moves(work, node, moves, empty)
        if work.weighs:
            guess(work, node)
    return True


@inlined
def _narrow_by_all(node: Node, halves: Carriers) -> None:
    """Take the halves that narrow most and add least first, to keep the proof small."""
    while True:
        best, least = no_cells(), 1 << 30
        for i in range(halves.count):
            half = halves.cells[i]
            cost = 2 * size(half & node.must_play) + size(half & ~node.proof)
            if cost < least and not within(node.must_play, half):
                best, least = half, cost
        if not best:
            return
        narrow(node, best)


@kernel
def concede(work: Work, node: Node) -> None:
    """Every move worth trying is refuted. What is left of the must-play can be killed."""
    proof = node.proof
    if not proof:
        proof = work.cells & ~(node.stones[0] | node.stones[1])
    elif node.must_play:
        describe(work, node.stones)
        for cell in node.must_play:
            killers = work.sides[1 - node.mover].killers[cell]
            for killer in killers:
                if not killers & proof:
                    proof |= only(killer)
    decide(node, False, proof)
    learn(work, node)


@inlined
def _smallest(carriers: Carriers) -> Cells:
    smallest = carriers.cells[0]
    for i in range(carriers.count):
        if size(carriers.cells[i]) < size(smallest):
            smallest = carriers.cells[i]
    return smallest
