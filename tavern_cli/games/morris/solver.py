"""The result with best play, its distance, every best move and one best line."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from tavern_cli.core.clock import Clock
from tavern_cli.core.referee.refusals import OutOfReach
from tavern_cli.core.referee.sides import DRAW, Colour, Winner, opponent
from tavern_cli.games.morris.game import REPETITIONS, Game
from tavern_cli.games.morris.rules import Move
from tavern_cli.games.morris.search import (
    ANY_WIN,
    NO_LOSS,
    WIN,
    Search,
    after_best_move,
    plies_of,
)
from tavern_cli.games.morris.tables.distances.tablebase import Tablebase, material_of, up_to
from tavern_cli.games.morris.tables.store import TableStore

SECONDS = 600.0  # the usual time limit, which allows for building tables
ON_DEMAND = 12  # stones
_SLOW_TO_BUILD = 11
_GLANCE = 3000  # positions searched before a slow build, in case the end is near
_DRAWN_LINE = 10  # plies
_DEEPEST = 200
_SCORES = [*range(-WIN, 1100 - WIN, 2), 0, *range(WIN - 1099, WIN, 2)]


class Result(StrEnum):
    """For the side to move."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


@dataclass(frozen=True)
class Solution:
    """`score` is for the side to move; see `search`."""

    score: int
    best_moves: tuple[Move, ...] = ()
    line: tuple[Move, ...] = ()

    @property
    def result(self) -> Result:
        if self.score == 0:
            return Result.DRAW
        return Result.WIN if self.score > 0 else Result.LOSS

    @property
    def plies(self) -> int | None:
        return plies_of(self.score)


def solve(game: Game, clock: Clock, *, result_only: bool = False) -> Solution:
    """With `result_only`, only the score's sign is proved, and the line is one move at most."""
    if game.winner:
        return Solution({DRAW: 0, game.turn: WIN}.get(game.winner, -WIN))
    material, position = material_of(game.position), game.position
    build = sum(material) <= ON_DEMAND and not (position.mover_hand or position.waiting_hand)
    with closing(TableStore(game.variant.may_decline, clock)) as store:
        tablebase = Tablebase(store, clock)
        if build and sum(material) >= _SLOW_TO_BUILD and tablebase.missing([material]):
            with suppress(OutOfReach):
                return _Proof(game, tablebase, clock, False, _GLANCE).solve(result_only)
        with _advising(game, tablebase, build):
            return _Proof(game, tablebase, clock, build).solve(result_only)


def winner_by(solution: Solution, mover: Colour) -> Winner:
    if solution.result is Result.DRAW:
        return DRAW
    return mover if solution.result is Result.WIN else opponent(mover)


@contextmanager
def _advising(game: Game, tablebase: Tablebase, building: bool) -> Iterator[None]:
    """Add to a refusal which tables would help, and what they cost."""
    try:
        yield
    except OutOfReach as refusal:
        stones = sum(game.position.stones_left)
        if missing := tablebase.missing(up_to(stones)):
            rule = " --rule removal=may" if game.variant.may_decline else ""
            kept = "The tables finished so far are kept. " if building else ""
            advice = f"{kept}`tavern cache build morris --stones {stones}{rule}` would help"
            advice += f", and takes {tablebase.cost(missing)}."
        else:
            advice = "All tables that could help are built; play on for a while, or split the pot."
        raise OutOfReach(f"{refusal.message} {advice}", refusal.code) from None


class _Proof:
    def __init__(
        self, game: Game, tablebase: Tablebase, clock: Clock, build: bool, *most: int
    ) -> None:
        self._root, self._clock = game.position, clock
        twice = [seen for seen, times in game.seen.items() if times == REPETITIONS - 1]
        drawn = self._drawn = {(position, turn != game.turn) for position, turn in twice}
        probe = partial(tablebase.entry, build=build)
        self._search = Search(game.variant, probe, drawn, clock, *most)
        # Past a repetition the tables lead the way, so it pays to follow them to the end at once.
        tabled = drawn and probe(self._root) is not None
        self._depths = [1, 2, 3, _DEEPEST] if tabled else range(1, _DEEPEST)
        self._proved = ""

    def solve(self, result_only: bool) -> Solution:
        try:
            for depth in self._depths:
                self._clock.tell(f"Searching: {depth} plies deep")
                if (score := self._least_score(depth)) is None:
                    continue
                if result_only:
                    return Solution(score, line=self._a_move_for(score, depth))
                if best := self._best_moves(score, depth):
                    return Solution(score, best, self._line(best[0], score, depth))
                result = Solution(score).result
                self._proved = (
                    f"It is a {result} for the side to move, but how soon is not proved. "
                )
            raise OutOfReach(f"No proof within {_DEEPEST} plies.", "size")
        except OutOfReach as refusal:
            raise OutOfReach(self._proved + refusal.message, refusal.code) from None

    def _least_score(self, depth: int) -> int | None:
        """A score that the mover can be sure of, once the result itself is proved."""

        def reaches(goal: int, hopeful: bool = False) -> bool:
            return self._search.a_move_reaches(self._root, False, goal, depth, hopeful)

        decided = reaches(ANY_WIN) or not reaches(NO_LOSS, hopeful=True)
        if not decided:
            proved_draw = reaches(NO_LOSS) and not reaches(ANY_WIN, hopeful=True)
            return 0 if proved_draw else None
        # The lowest score is always reached, so the halving starts at the next.
        first_missed = bisect_left(_SCORES, True, lo=1, key=lambda goal: not reaches(goal))
        return _SCORES[first_missed - 1]

    def _a_move_for(self, score: int, depth: int) -> tuple[Move, ...]:
        """One move that keeps a win or a draw."""
        for move, child in self._search.children(self._root).items() if score >= 0 else ():
            if self._search.move_reaches(child, False, score, depth, False):
                return (move,)
        return ()

    def _best_moves(self, score: int, depth: int) -> tuple[Move, ...]:
        """All moves with that score; none if any move may yet turn out better, or as good."""
        best = []
        for move, child in self._search.children(self._root).items():
            reaches = partial(self._search.move_reaches, child, False, depth=depth)
            if reaches(goal=score, hopeful=True):
                if reaches(goal=score + 1, hopeful=True) or not reaches(goal=score, hopeful=False):
                    return ()
                best.append(move)
        return tuple(sorted(best, key=str))

    def _line(self, first: Move, score: int, depth: int) -> tuple[Move, ...]:
        """Follow moves that keep the score. A drawn line is only a sample, and may be short."""
        line, position, length = [first], self._root.after(first), plies_of(score) or _DRAWN_LINE
        while len(line) < length:
            score, depth, odd = after_best_move(score), max(1, depth - 1), len(line) % 2 == 1
            if score == 0 and (position, odd) in self._drawn:
                break
            children = sorted(
                self._search.children(position).items(), key=lambda item: str(item[0])
            )
            for move, child in children:
                if self._search.move_reaches(child, odd, score, depth, False):
                    line.append(move)
                    position = child
                    break
            else:
                break
        return tuple(line)
