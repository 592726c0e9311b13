"""Ranks the moves of Morris by the forward search, with guesses at its horizon."""

from collections.abc import Collection, Iterator
from math import inf

from tavern_cli.core.clock import Clock
from .kernel_search import KernelSearch
from .play import Game
from .rules import Move, Position
from .scores import DECIDED, LEAST, MOST, WIN
from .solver import seen_twice

_DEEPEST = 60


def rankings(
    game: Game, stale: Collection[Position], clock: Clock
) -> Iterator[tuple[int, int, list[Move]]]:
    """The plies looked at, the best score and the moves from the best, whenever those are better.

    To leave the rival a `stale` position again counts as no better than a draw.
    """
    known = {(position, True): (0, MOST) for position in stale}
    known |= dict.fromkeys(seen_twice(game), (0, 0))
    search = KernelSearch(game.variant, lambda *at: known.get(at, (LEAST, MOST)), known, clock, inf)
    moves = sorted(game.legal_moves(), key=str)
    scores = dict.fromkeys(moves, 0)

    def reaches(move: Move, goal: int, depth: int) -> bool:
        scores[move] = search.bound(game.position.after(move), True, goal, depth, 0)
        return scores[move] >= goal

    for depth in range(1, _DEEPEST):
        best = -WIN
        for move in [*moves]:
            least, most, goal = best, WIN, scores[move] if move == moves[0] else best + 1
            while least < most:  # each answer narrows the score, and is the next goal
                if reaches(move, max(goal, least + 1), depth):
                    least = goal = scores[move]
                else:
                    most = goal = scores[move]
            if least > best:
                best, moves = least, [move, *(other for other in moves if other != move)]
                yield depth, max(best, -DECIDED), moves  # another move may yet save it
        moves[1:] = sorted(moves[1:], key=lambda move: -scores[move])
        yield depth, best, moves
        if WIN - abs(best) <= depth or len(moves) == 1:
            return
