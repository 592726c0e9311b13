"""Deepens the forward search until it has proved a result, or also its distance."""

from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto
from functools import partial
from itertools import product
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach
from .rules import Move, Position, Result
from .scores import ANY_WIN, NO_LOSS, WIN, after, plies_of
from .search import Search

DRAWN_LINE = 10  # plies
_DEEPEST = 200
_SLOWEST_WIN = WIN - 1099
_SCORES = [*range(-WIN, -_SLOWEST_WIN, 2), 0, *range(_SLOWEST_WIN, WIN, 2)]


class Wanted(Enum):
    """How many of the moves that keep a result are wanted."""

    NONE = auto()
    ONE = auto()
    ALL = auto()


class BestPlay(NamedTuple):
    """A result without its distance. In a loss, all moves keep it, but no one is singled out."""

    result: Result
    moves: tuple[Move, ...] = ()


class Solution(NamedTuple):
    """The result with best play, and how soon. `score` is for the side to move; see `scores`."""

    score: int
    best_moves: tuple[Move, ...] = ()
    line: tuple[Move, ...] = ()

    @property
    def result(self) -> Result:
        return Result.WIN if self.score > 0 else Result.LOSS if self.score else Result.DRAW

    @property
    def plies(self) -> int | None:
        return plies_of(self.score)


class Prover:
    """A search of one position, deeper and deeper.

    `result` is what has been proved so far, and outlasts a refusal.
    """

    def __init__(self, root: Position, search: Search, clock: Clock) -> None:
        self._root, self._search, self._clock = root, search, clock
        self.result: Result | None = None
        self._children = search.children(root)
        self._likeliest = sorted(self._children.values(), key=lambda c: sum(search.bounds(c, True)))

    def judge(self, wanted: Wanted) -> BestPlay:
        for result, depth in self._deepening():
            if (moves := self._good_moves(result, depth, wanted)) is not None:
                return BestPlay(result, moves)
        raise _too_deep()

    def solve(self) -> Solution:
        for result, depth in self._deepening():
            score = self._least_score(result, depth)
            if score is not None and (best := self._best_moves(score, depth)):
                return Solution(score, best, self._line(best[0], score, depth))
        raise _too_deep()

    def _deepening(self) -> Iterator[tuple[Result, int]]:
        # Past a repetition the distances lead the way, so it pays to follow them to the end.
        guided = self._search.is_guided(self._root)
        for depth in [1, 2, 3, _DEEPEST] if guided else range(1, _DEEPEST):
            doing = f"It is a {self.result}; seeing how soon" if self.result else "Searching"
            self._clock.tell(f"{doing}: {depth} plies deep")
            self.result = self.result or self._result(depth)
            if self.result:
                yield self.result, depth

    def _reaches(self, goal: int, depth: int, hopeful: bool = False) -> bool:
        for place, child in enumerate(self._likeliest):
            if self._search.move_reaches(child, False, goal, depth, hopeful):
                self._likeliest.insert(0, self._likeliest.pop(place))
                return True
        return False

    def _result(self, depth: int) -> Result | None:
        if self._reaches(ANY_WIN, depth):
            return Result.WIN
        if not self._reaches(NO_LOSS, depth, hopeful=True):
            return Result.LOSS
        drawn = self._reaches(NO_LOSS, depth) and not self._reaches(ANY_WIN, depth, hopeful=True)
        return Result.DRAW if drawn else None

    def _least_score(self, result: Result, depth: int) -> int | None:
        """A score that the mover can be sure of, once the end is in sight."""
        if result is Result.DRAW:
            return 0
        if result is Result.WIN and not self._reaches(_SLOWEST_WIN, depth):
            return None
        if result is Result.LOSS and self._reaches(-_SLOWEST_WIN, depth, hopeful=True):
            return None
        # The lowest score is always reached, so the halving starts at the next.
        missed = bisect_left(_SCORES, True, lo=1, key=lambda goal: not self._reaches(goal, depth))
        return _SCORES[missed - 1]

    def _good_moves(self, result: Result, depth: int, wanted: Wanted) -> tuple[Move, ...] | None:
        """None while a move that is wanted is in doubt."""
        if wanted is Wanted.NONE or (result is Result.LOSS and wanted is Wanted.ONE):
            return ()
        children = self._children
        moves = sorted(children, key=str)
        if result is Result.LOSS:
            return tuple(moves)
        goal = ANY_WIN if result is Result.WIN else NO_LOSS

        def keeps(move: Move, hopeful: bool = False) -> bool:
            return self._search.move_reaches(children[move], False, goal, depth, hopeful)

        if wanted is Wanted.ONE:
            moves.sort(key=lambda move: self._search.bounds(children[move], True)[1])
            return next(((move,) for move in moves if keeps(move)), None)
        good = tuple(filter(keeps, moves))
        return None if any(keeps(move, True) for move in moves if move not in good) else good

    def _best_moves(self, score: int, depth: int) -> tuple[Move, ...]:
        """All moves with that score; none if any move may yet turn out better, or as good."""
        best = []
        for move, child in self._children.items():
            reaches = partial(self._search.move_reaches, child, False, depth=depth)
            if reaches(goal=score, hopeful=True):
                if reaches(goal=score + 1, hopeful=True) or not reaches(goal=score, hopeful=False):
                    return ()
                best.append(move)
        return tuple(sorted(best, key=str))

    def _line(self, first: Move, score: int, depth: int) -> tuple[Move, ...]:
        """Follow moves that keep the score. A drawn line is only a sample, and may be short."""
        line, position, length = [first], self._root.after(first), plies_of(score) or DRAWN_LINE
        while len(line) < length:
            score, depth, odd = after(score), max(1, depth - 1), len(line) % 2 == 1
            if score == 0 and (position, odd) in self._search.drawn:
                break
            children = sorted(self._search.children(position).items(), key=lambda it: str(it[0]))
            # The search may have forgotten what let it see so far.
            depths = range(depth, _DEEPEST if score else depth + 1)
            for deep, (move, child) in product(depths, children):
                if self._search.move_reaches(child, odd, score, deep, False):
                    line.append(move)
                    position = child
                    break
            else:
                break
        return tuple(line)


def _too_deep() -> OutOfReach:
    return OutOfReach(f"No proof within {_DEEPEST} plies.", "size")
