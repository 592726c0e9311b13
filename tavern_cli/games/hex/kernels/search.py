"""Depth-first proof-number search, which returns to Python whenever its budget is spent.

A position is won once one move is proved to win, and lost once its must-play is used up. The
proof numbers and the narrow focus only choose what to look at next; no result rests on them.
The stack is explicit, because numba's cache cannot be trusted with recursion.
"""

import math

from tavern_cli.core.native.cells import only, size
from tavern_cli.core.native.jit import entry, inlined, kernel
from tavern_cli.games.hex.kernels.fill_in import fill_in
from tavern_cli.games.hex.kernels.memory import (
    CELLS,
    INFINITE,
    RATED,
    Child,
    Frame,
    Node,
    Work,
    work_at,
)
from tavern_cli.games.hex.kernels.must_play import concede, decide, examine, narrow
from tavern_cli.games.hex.kernels.ordering import DOUBT_STEP
from tavern_cli.games.hex.kernels.table import holds, slot_for

NEW = -1
UNSEEN, GUESSED, PLAYED = range(3)  # how far a child has got
FOCUS, FOCUS_PER_MOVE = 2.2, 0.22  # how many of the moves left are considered at a time
PATIENCE = 1.3  # a child is followed until it looks this many times harder than the next
HARDEST = 1e50


@inlined
def _guess(work: Work, node: Node, child: Child, doubt: float, least_doubt: float) -> None:
    """First proof numbers, from who leads, how the move is rated, and how much room is left."""
    lead = 2.4 * max(-3.0, min(3.0, node.lead))
    room = size(work.cells & ~(node.stones[0] | node.stones[1]))
    child.to_win = math.exp(lead + 0.05 * doubt + 0.013 * room)
    child.to_lose = math.exp(-lead + 0.65 * doubt - 0.85 * least_doubt + 0.004 * room)
    child.state = GUESSED


@kernel
def _play(work: Work, node: Node, child: Child, move: int) -> None:
    position, child.state = child.position, PLAYED
    position.stones[0], position.stones[1] = node.stones[0], node.stones[1]
    position.stones[node.mover] |= only(move)
    fill_in(work, position)


@inlined
def _learn(child: Child, node: Node) -> None:
    child.to_win, child.to_lose, child.proof = node.to_win, node.to_lose, node.proof


@kernel
def _review(work: Work, frame: Frame) -> bool:
    """Take in what is known of the best few moves, and choose the one to follow.

    Return True if one of them turns out refuted, for then the focus has to move on.
    """
    node, mover, live = frame.node, frame.node.mover, 0
    for i in range(node.good_moves):
        live += bool(node.must_play & only(node.order[i]))
    focus = max(1, min(live, int(FOCUS + live * FOCUS_PER_MOVE)))
    node.to_win, node.to_lose, frame.second_best = INFINITE, 0.0, INFINITE
    considered, least_doubt = 0, INFINITE
    for i in range(node.moves):
        move, child = node.order[i], frame.children[i]
        if considered == focus or not node.must_play & only(move):
            continue
        considered += 1
        doubt, position = node.doubt[min(i, RATED - 1)] * DOUBT_STEP, child.position
        least_doubt = min(least_doubt, doubt)
        if child.state == UNSEEN:
            _guess(work, node, child, doubt, least_doubt)
            if considered == 1 or node.work > 3:  # else the table seldom knows it
                _play(work, node, child, move)
        if child.state == PLAYED and child.to_win and child.to_lose:
            slot = slot_for(work, position.stones, 1 - mover)[0]
            if holds(slot, position.stones, 1 - mover):
                _learn(child, slot)

        if child.to_lose == 0:
            node.winning_move = frame.last_winner = move
            work.wins[mover * CELLS + move] += 1
            decide(node, True, child.proof | position.captured[mover] | only(move))
            return False
        if child.to_win == 0:
            narrow(node, child.proof | position.captured[1 - mover])
            return True
        node.to_lose += child.to_win
        frame.second_best = min(frame.second_best, max(node.to_win, child.to_lose))
        if child.to_lose < node.to_win:
            node.to_win, frame.chosen = child.to_lose, i
    if considered:
        frame.scale = 0.7 * (max(live, 1) / focus) ** 0.5
        # Zero means proved, so no estimate may fade to it.
        node.to_lose = max(1 / HARDEST, min(HARDEST, node.to_lose * frame.scale))
    else:
        concede(work, node)
    return False


@entry
def search(address: int, mover: int, budget: int) -> int:
    """Go on with `work.root`, from the start if `work.depth` is NEW. Say whether it is solved."""
    work: Work = work_at(address)[0]
    descending, position, last = work.depth == NEW, work.root, work.nodes + budget
    if descending:
        fill_in(work, position)
        work.depth = 0
        work.stack[0].win_limit = work.stack[0].lose_limit = INFINITE
    while True:
        frame = work.stack[work.depth]
        node = frame.node

        # 1. Take a position from the table, or look at it for the first time.
        if descending:
            frame.began = work.nodes
            node.stones[0], node.stones[1] = position.stones[0], position.stones[1]
            node.mover = mover ^ work.depth & 1
            slot = slot_for(work, node.stones, node.mover)[0]
            if holds(slot, node.stones, node.mover):
                frame.node = slot
            else:
                examine(work, node)
            for i in range(node.moves):
                frame.children[i].state = UNSEEN

        # 2. Work out its numbers from its children.
        reviewing = node.to_win > 0 and node.to_lose > 0
        while reviewing:
            reviewing = _review(work, frame)

        # 3. Stay while it is within its limits, and always until something new has been seen.
        descending = node.to_win < frame.win_limit and node.to_lose < frame.lose_limit
        descending = (
            (descending or work.nodes == frame.began) and node.to_win > 0 and node.to_lose > 0
        )
        if descending and work.nodes >= last:
            return 0

        if descending:
            # 4. Go down to the most promising child, until another one looks better.
            child, below = frame.children[frame.chosen], work.stack[work.depth + 1]
            below.win_limit = (frame.lose_limit - node.to_lose) / frame.scale + child.to_win
            below.lose_limit = min(frame.win_limit, frame.second_best * PATIENCE)
            if child.state != PLAYED:
                _play(work, node, child, node.order[frame.chosen])
            position = child.position
            work.depth += 1
        else:
            # 5. Or store the position, and go back up.
            node.work = min(node.work + work.nodes - frame.began, 1 << 30)
            slot_for(work, node.stones, node.mover)[0] = node
            if work.depth == 0:
                return 1
            work.depth -= 1
            above = work.stack[work.depth]
            _learn(above.children[above.chosen], node)
