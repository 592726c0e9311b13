"""Depth-first proof-number search, which returns to Python whenever its budget is spent.

A position is won once one move is proved to win, and lost once its must-play is used up. The
proof numbers and the narrow focus, or else the `weighing`, only choose what to look at next; no
result rests on them. The stack is explicit, so that the search can stop and go on.
"""

from tavern_cli.core.native.cells import only
from tavern_cli.core.native.kernel import entry, inlined, kernel
from .fill_in import fill, fill_again
from .lemmas import learn
from .memory import CELLS, INFINITE, Child, Frame, Node, Work
from .must_play import catch_up, concede, decide, examine, narrow
from .ordering import estimate, odds_of, scale_up
from .table import place_of, store
from .weighing import weigh

NEW = -1
FOCUS, FOCUS_PER_MOVE = 1.43, 0.15  # how many of the moves left are considered at a time
PATIENCE = 1.26  # a child is followed until it looks this many times harder than the next
WELL_WORN = 3  # before a node has taken this much work, the table seldom knows its later moves
HARDEST = 1e50


@kernel
def _play(work: Work, node: Node, child: Child, move: int) -> None:
    stones, child.is_played = child.played.before, True
    stones[0], stones[1] = node.stones[0], node.stones[1]
    stones[node.mover] |= only(move)
    fill(work, child.played)


@inlined
def _learn(child: Child, node: Node) -> None:
    child.to_win, child.to_lose, child.proof = node.to_win, node.to_lose, node.proof
    child.is_seen, child.worth, child.visits = True, node.worth, node.visits


@kernel
def _review(work: Work, frame: Frame) -> bool:
    """Take in what is known of the best few moves, and choose the one to follow.

    Return True if one of them turns out refuted, for then the focus has to move on.
    """
    node, mover, live = frame.node, frame.node.mover, 0
    all_odds = 0.0
    for i in range(node.moves):
        if node.must_play & only(node.order[i]):
            live += i < node.good_moves
            all_odds += odds_of(node, i)
    focus = 1 if work.weighs else max(1, min(live, int(FOCUS + live * FOCUS_PER_MOVE)))
    node.to_win, node.to_lose, frame.second_best = INFINITE, 0.0, INFINITE
    considered = 0
    for i in range(node.moves):
        move, child = node.order[i], frame.children[i]
        if considered == focus or not node.must_play & only(move):
            continue
        considered += 1
        position = child.played.after
        if not child.is_seen:
            estimate(node, child, i, all_odds)
        if not child.is_played and (considered == 1 or node.work > WELL_WORN or work.weighs):
            _play(work, node, child, move)
        if child.is_played and child.to_win and child.to_lose:
            place = place_of(work, position.stones, 1 - mover)
            if place:
                _learn(child, work.table[place])

        if child.to_lose == 0:
            node.winning_move = frame.last_winner = move
            work.wins[mover * CELLS + move] += 1
            decide(node, True, child.proof | position.captured[mover] | only(move))
            learn(work, node)
            return False
        if child.to_win == 0:
            narrow(node, child.proof | position.captured[1 - mover])
            return True
        node.to_lose += child.to_win
        focus += work.weighs and child.visits > 0
        frame.second_best = min(frame.second_best, max(node.to_win, child.to_lose))
        if child.to_lose < node.to_win:
            node.to_win, frame.chosen = child.to_lose, i
    if considered:
        frame.scale = scale_up(live, focus)
        # Zero means proved, so no estimate may fade to it.
        node.to_lose = max(1 / HARDEST, min(HARDEST, node.to_lose * frame.scale))
    else:
        concede(work, node)
    return False


@entry
def search(work: Work, mover: int, budget: int) -> int:
    """Go on with `work.root`, from the start if `work.depth` is NEW. Say whether it is solved."""
    descending, played, last = work.depth == NEW, work.root, work.steps + budget
    if descending:
        fill(work, played)
        work.depth, work.last_move = 0, CELLS
        work.stack[0].win_limit = work.stack[0].lose_limit = INFINITE
    while True:
        frame = work.stack[work.depth]
        node = frame.node

        # 1. Take a position from the table, or look at it for the first time.
        if descending:
            frame.began = work.steps
            node.mover = mover ^ (work.depth & 1)
            while True:
                node.stones[0], node.stones[1] = played.after.stones[0], played.after.stones[1]
                place = place_of(work, node.stones, node.mover)
                if place:
                    frame.node = work.table[place]
                if place or examine(work, node, played.after):
                    break
                fill_again(work, played)
            for i in range(node.moves):
                child = frame.children[i]
                child.is_played = child.is_seen = child.visits = 0

        # 2. Work out its numbers from its children.
        if node.to_win > 0 and node.to_lose > 0:
            catch_up(work, node)
        reviewing = node.to_win > 0 and node.to_lose > 0
        while reviewing:
            reviewing = _review(work, frame)

        # 3. Stay while it is within its limits, and always until something new has been seen.
        #    A weighing goes back to the root after each new position.
        if node.to_win == 0 or node.to_lose == 0:
            descending = False
        elif work.weighs:
            descending = (descending and node.visits > 0) or work.depth == 0
            weigh(frame)
        else:
            is_within = node.to_win < frame.win_limit and node.to_lose < frame.lose_limit
            descending = is_within or work.steps == frame.began
        if descending and work.steps >= last:
            return 0

        if descending:
            # 4. Go down to the most promising child, until another one looks better.
            child, below = frame.children[frame.chosen], work.stack[work.depth + 1]
            below.win_limit = (frame.lose_limit - node.to_lose) / frame.scale + child.to_win
            below.lose_limit = min(frame.win_limit, frame.second_best * PATIENCE)
            if not child.is_played:
                _play(work, node, child, node.order[frame.chosen])
            played, work.last_move = child.played, node.order[frame.chosen]
            work.depth += 1
        else:
            # 5. Or store the position, and go back up.
            node.work = min(node.work + work.steps - frame.began, 1 << 30)
            store(work, node)
            if work.depth == 0:
                return 1
            work.depth -= 1
            above = work.stack[work.depth]
            _learn(above.children[above.chosen], node)
