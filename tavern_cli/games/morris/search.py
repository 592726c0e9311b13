"""Forward search for a forced result, into whatever tables there are.

A score orders results as the mover likes them: WIN - plies for a win, the negative of that for a
loss, and 0 for a draw. The search answers only "is the score at least this?". Where it must stop
short it counts the position against whoever needs the proof, so what it proves is certain.
"""

from collections.abc import Callable, Collection
from functools import lru_cache

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.games.morris.rules import Move, Position, Result, Variant, has_lost, legal_moves

WIN = 10_000
ANY_WIN, NO_LOSS = 1, 0
MOST_POSITIONS = 1_500_000  # bounds the memory
_FOR_EVER = 1 << 20
_BOUNDS = {
    Result.WIN: (1, WIN - 1),
    Result.DRAW: (0, 0),
    Result.LOSS: (2 - WIN, -1),
    None: (2 - WIN, WIN - 1),
}


def score_of(entry: int) -> int:
    """The score that a table's entry stands for."""
    plies = entry - 1
    return 0 if entry == 0 else WIN - plies if plies % 2 else plies - WIN


def plies_of(score: int) -> int | None:
    return WIN - abs(score) if score else None


def after_best_move(score: int) -> int:
    """The score of the position that a best move leads to, for the side then to move."""
    return -score - (score > 0) + (score < 0)


def _refuting(goal: int) -> int:
    """A move reaches a goal unless the position after it reaches this one."""
    return 1 - goal if goal in (ANY_WIN, NO_LOSS) else after_best_move(goal) + 1


class Search:
    """A forward search, which stops at the positions that the tables hold.

    `probe` gives a distance table's entry, and `look_up` a result that has no distance.

    `drawn` has the positions that occurred twice, each with whether it is an odd ply away.
    """

    def __init__(
        self,
        variant: Variant,
        probe: Callable[[Position], int | None],
        look_up: Callable[[Position], Result | None],
        drawn: Collection[tuple[Position, bool]],
        clock: Clock,
        most_positions: int = MOST_POSITIONS,
    ) -> None:
        self._variant, self._probe, self.drawn, self._clock = variant, probe, drawn, clock
        self._look_up, self._most = lru_cache(1 << 16)(look_up), most_positions
        self._known: dict[tuple[Position, int, bool, bool], tuple[int, bool]] = {}
        self._refutations: dict[int, Move] = {}
        # A repetition can only spoil a result that is at least as far from the end.
        entries = [probe(position) for position, _ in drawn]
        self._spoils_from = min((entry or 1 for entry in entries if entry != 0), default=_FOR_EVER)
        counts = (position.stones_left for position, _ in drawn)
        self._spoiled = {frozenset([left, left[::-1]]) for left in counts}
        # It can also only spoil the win of a side that would have won the repeated position.
        self._spoiled_winners = {
            odd_one
            for position, odd in drawn
            for odd_one in (False, True)
            if look_up(position) in (None, Result.WIN if odd == odd_one else Result.LOSS)
        }

    def is_guided(self, root: Position) -> bool:
        """Whether only a repetition keeps the distance tables from answering at once."""
        return bool(self.drawn) and self._probe(root) is not None

    def children(self, position: Position) -> dict[Move, Position]:
        return {move: position.after(move) for move in legal_moves(position, self._variant)}

    def bounds(self, position: Position, odd: bool) -> tuple[int, int]:
        """The least and the greatest score that a position can have, without searching."""
        if has_lost(position):
            return -WIN, -WIN
        if self.drawn and (position, odd) in self.drawn:
            return 0, 0
        if (entry := self._probe(position)) is not None:
            least = most = score_of(entry)
            at_risk = entry > self._spoils_from
        else:
            least, most = _BOUNDS[self._look_up(position)]
            at_risk = (odd if least > 0 else not odd) in self._spoiled_winners
        if at_risk and self.drawn and any(position.stones_left in same for same in self._spoiled):
            return min(least, 0), max(most, 0)
        return least, most

    def reaches(self, position: Position, odd: bool, goal: int, depth: int, hopeful: bool) -> bool:
        """Whether the score is at least `goal`, taking `hopeful` as the answer beyond `depth`."""
        least, most = self.bounds(position, odd)
        if least >= goal or most < goal:
            return least >= goal
        if depth == 0:
            return hopeful
        key = position, goal, hopeful, odd
        if key in self._known and self._known[key][0] >= depth:
            return self._known[key][1]
        result = self.a_move_reaches(position, odd, goal, depth, hopeful)
        self._known[key] = depth if result == hopeful else _FOR_EVER, result
        return result

    def a_move_reaches(
        self, position: Position, odd: bool, goal: int, depth: int, hopeful: bool
    ) -> bool:
        self._clock.check()
        if len(self._known) > self._most:
            raise OutOfReach(f"No proof among {self._most:,} positions.", "size")
        moves, tried = legal_moves(position, self._variant), self._refutations.get(depth)
        if self.drawn:  # the tables know the best moves, unless a repetition gets in the way
            moves.sort(key=lambda move: sum(self.bounds(position.after(move), not odd)))
        else:
            moves.sort(key=lambda move: (move != tried, -len(move.takes)))
        for move in moves:
            if self.move_reaches(position.after(move), odd, goal, depth, hopeful):
                self._refutations[depth] = move
                return True
        return False

    def move_reaches(
        self, child: Position, odd: bool, goal: int, depth: int, hopeful: bool
    ) -> bool:
        return not self.reaches(child, not odd, _refuting(goal), depth - 1, not hopeful)
