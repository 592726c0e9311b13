"""Runs the kernels' forward search: for a proof, or with guesses at its horizon to rank moves."""

from collections.abc import Callable, Collection, Iterator
from math import inf

from tavern_cli.core.clock import Clock
from tavern_cli.core.native.structs import allocate
from tavern_cli.core.refusals import OutOfReach
from .board import EVERYWHERE
from .kernels import search
from .play import Game
from .rules import Move, Position, Variant
from .scores import DECIDED, LEAST, MOST, WIN

_DEEPEST = 60
_STEPS = 50_000  # a millisecond or two
_AN_ASKING = 3  # counts as so many positions


class KernelSearch:
    """The memory of one search. A position goes with whether it is an odd ply from the root.

    Where `bounds` knows nothing of a position, it must know nothing of any other with those counts
    of stones, unless that is `marked`.
    """

    def __init__(
        self,
        variant: Variant,
        bounds: Callable[[Position, bool], tuple[int, int]],
        marked: Collection[tuple[Position, bool]],
        clock: Clock,
        most_positions: float,
        is_guided: bool = False,
    ) -> None:
        self._bounds, self._clock, self._most, self._asked = bounds, clock, most_positions, 0
        self._memory = allocate(search.Search, huge_pages=True)
        self._search, self._address = self._memory[0], self._memory.ctypes.data
        self._search["may_decline"], self._search["is_guided"] = variant.may_decline, is_guided
        self._search["most_taken"] = variant.most_taken
        for position, odd in marked:
            search.mark(self._address, _packed(position, odd))

    def bound(self, child: Position, odd: bool, goal: int, depth: int, lean: int) -> int:
        """On the score of the move to a position. It is on the same side of the goal as that."""
        search.begin(self._address, _packed(child, odd), goal, depth, lean)
        while (score := search.go_on(self._address, _STEPS)) >= search.GOING_ON:
            self._check()
            if score == search.ASKING:
                wanted, self._asked = int(self._search["wanted"]), self._asked + 1
                stones = wanted & EVERYWHERE, wanted >> 24 & EVERYWHERE
                position = Position(*stones, wanted >> 48 & 15, wanted >> 52 & 15)
                bounds = self._bounds(position, bool(wanted >> 56))
                search.tell(self._address, *bounds, bounds == (LEAST, MOST))
        self._check()
        return score

    def _check(self) -> None:
        self._clock.check()
        if self._search["spent"] + _AN_ASKING * self._asked > self._most:
            raise OutOfReach(f"No proof among {self._most:,} positions.", "size")


def _packed(position: Position, odd: bool) -> int:
    mover, waiting, hand, other_hand = position
    return mover | waiting << 24 | hand << 48 | other_hand << 52 | odd << 56


def rankings(
    game: Game, stale: Collection[Position], clock: Clock
) -> Iterator[tuple[int, int, list[Move]]]:
    """The plies looked at, the best score and the moves from the best, whenever those are better.

    To leave the rival a `stale` position again counts as no better than a draw.
    """
    known = {(position, True): (0, MOST) for position in stale}
    known |= dict.fromkeys(game.seen_twice(), (0, 0))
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
