"""Best play: chooses among the book, the two kinds of table and the forward search."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import compress

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import NoSolver, OutOfReach
from tavern_cli.core.rules.sides import DRAW, Colour, Winner, opponent
from .play import Game
from .prover import DRAWN_LINE, BestPlay, Prover, Solution, Wanted
from .rules import Move, Position, Result, Variant, legal_moves
from .scores import WIN
from .search import Search
from .tables.distances.tablebase import Tablebase, cost_of, material_of, up_to
from .tables.results import costs
from .tables.results.tables import ResultTables
from .tables.store import TableStore

SECONDS = 600.0  # the usual time limit, which allows for building tables
ON_DEMAND = 12  # stones
_SLOW_TO_BUILD = 11
MOST_POSITIONS = 50_000_000
_GLANCE = 75_000  # positions searched before a slow build, in case the end is near
_SHORT = 400_000  # positions searched without tables, unless the user has chosen to wait
_AMONG_RESULTS = 1_500_000  # result tables cut the search down, but each position costs more


def solve(game: Game, clock: Clock) -> Solution:
    with open_solver(game.variant, clock) as solver:
        return solver.solve(game)


def judge(game: Game, clock: Clock, wanted: Wanted) -> BestPlay:
    with open_solver(game.variant, clock) as solver, solver.advising(game.stones_left):
        return solver.judge(game, wanted)


def winner_by(result: Result, mover: Colour) -> Winner:
    return {Result.WIN: mover, Result.LOSS: opponent(mover)}.get(result) or DRAW


@contextmanager
def open_solver(variant: Variant, clock: Clock) -> Iterator["Solver"]:
    with closing(TableStore(variant.may_decline, clock)) as store:
        yield Solver(store, variant, clock)


class Solver:
    """Best play under one set of house rules, from whatever proves it soonest."""

    def __init__(self, store: TableStore, variant: Variant, clock: Clock) -> None:
        self._variant, self._clock = variant, clock
        self._distances = Tablebase(store, clock)
        self._results = ResultTables(store, variant, clock)

    def judge(self, game: Game, wanted: Wanted, *, build: bool = True) -> BestPlay:
        """Without `build`, it also searches no further than the tables make worth while."""
        if game.winner:
            return BestPlay(_ended(game).result)
        if verdict := self._from_results(game, wanted):
            return verdict
        if not build:
            tabled = self._results.look_up(game.position)
            return self._prover(game, False, _AMONG_RESULTS if tabled else _GLANCE).judge(wanted)
        if self._is_slow_to_build(game):
            with suppress(OutOfReach):
                return self._prover(game, False, _GLANCE).judge(wanted)
            if not game.seen_twice():
                self._results.build(game.stones_left)
                return self.judge(game, wanted)
        return self._prover(game, _is_on_demand(game)).judge(wanted)

    def solve(self, game: Game) -> Solution:
        if game.winner:
            return _ended(game)
        known = None
        if not game.seen_twice() and not self.has_distance(game):
            with self.advising(game.stones_left):
                known = self._results.result(game.position)
                if known is Result.DRAW:
                    return self._drawn(game.position)
        if self._is_slow_to_build(game):
            with suppress(OutOfReach):
                return self._prover(game, False, _GLANCE).solve()
        prover = self._prover(game, _is_on_demand(game), _AMONG_RESULTS if known else None)
        prover.result = known
        try:
            return prover.solve()
        except NoSolver:
            raise
        except OutOfReach as refusal:
            raise self._without_distance(game, prover.result, refusal) from None

    def first_to_keep(self, game: Game, moves: Sequence[Move]) -> BestPlay | None:
        """The first of these moves that is best by the tables at hand, if they can tell."""
        if self.has_distance(game):
            solution = self._prover(game, False).solve()
            return BestPlay(solution.result, (min(solution.best_moves, key=moves.index),))
        if game.seen_twice() or (result := self._results.result(game.position)) is None:
            return None
        kept = (move for move in moves if self._results.keeps(game.position.after(move), result))
        return next((BestPlay(result, (move,)) for move in kept), None)

    def has_distance(self, game: Game) -> bool:
        return self._distances.entry(game.position, build=False) is not None

    def is_tabled(self, game: Game) -> bool:
        """Whether the book or the result tables reach the game."""
        results = self._results
        return bool(results.look_up(game.position)) or not results.missing(game.stones_left)

    @contextmanager
    def advising(self, stones: int) -> Iterator[None]:
        """Add to a refusal which tables would decide it, and what they cost."""
        try:
            yield
        except NoSolver:
            raise
        except OutOfReach as refusal:
            raise OutOfReach(f"{refusal.message} {self._advice(stones)}", refusal.code) from None

    def _advice(self, stones: int) -> str:
        if missing := self._results.missing(stones):
            command = costs.command_for(stones, self._variant)
            longer = "" if self._clock.is_chosen else " With --time-limit, the search is longer."
            return f"`{command}` would decide it, and takes {costs.in_words(missing)}.{longer}"
        spoilt = "The tables cannot prove a win that a repetition could spoil; play on for a while."
        if self._variant.repetition_draws:
            return spoilt
        return "All tables that could help are built; play on for a while, or split the pot."

    def _without_distance(
        self, game: Game, result: Result | None, refusal: OutOfReach
    ) -> OutOfReach:
        stones, sentences = game.stones_left, [refusal.message]
        if result:
            known = f"It is a {result} for the side to move, but how soon is not proved;"
            sentences.insert(0, f"{known} --result gives the moves that keep it.")
        if stones <= ON_DEMAND and (missing := self._distances.missing(up_to(stones))):
            rule = costs.rule_option(self._variant)
            sentences.append(
                f"`tavern cache build morris --stones {stones}{rule}` would help, and takes "
                f"{cost_of(missing)}. Tables that are finished are kept."
            )
        elif not result:
            sentences.append(self._advice(stones))
        return OutOfReach(" ".join(sentences), refusal.code)

    def _from_results(self, game: Game, wanted: Wanted) -> BestPlay | None:
        position = game.position
        if game.seen_twice() or (result := self._results.result(position)) is None:
            return None
        if wanted is Wanted.ALL:
            return BestPlay(result, self._good_moves(position, result))
        if wanted is Wanted.ONE and result is not Result.LOSS:
            with suppress(OutOfReach):  # the result stands, even if there is no time for a move
                if move := self._results.a_good_move(position, result):
                    return BestPlay(result, (move,))
        return BestPlay(result)

    def _good_moves(self, position: Position, result: Result) -> tuple[Move, ...]:
        moves = sorted(legal_moves(position, self._variant), key=str)
        kept = [self._results.keeps(position.after(move), result) for move in moves]
        if None in kept:
            why = f"It is a {result} for the side to move, but which moves keep it is not known."
            raise OutOfReach(why, "size")
        return tuple(compress(moves, kept))

    def _drawn(self, position: Position) -> Solution:
        best = self._good_moves(position, Result.DRAW)
        line: list[Move] = []
        move: Move | None = best[0]
        # A sample is not worth another search.
        while move and len(line) < DRAWN_LINE:
            line.append(move)
            position = position.after(move)
            move = self._results.a_good_move(position, Result.DRAW, search=False)
        return Solution(0, best, tuple(line))

    def _is_slow_to_build(self, game: Game) -> bool:
        if not _is_on_demand(game) or game.stones_left < _SLOW_TO_BUILD:
            return False
        return bool(self._distances.missing([material_of(game.position)]))

    def _is_a_long_shot(self, game: Game) -> bool:
        """Whether a long search would have no tables to end in, and nobody has asked for one."""
        if self._clock.is_chosen or self.has_distance(game):
            return False
        return bool(self._results.missing(game.stones_left))

    def _prover(self, game: Game, build: bool, most: int | None = None) -> Prover:
        if build or most is None:
            among_results = not build and self._results.look_up(game.position)
            most = _AMONG_RESULTS if among_results else MOST_POSITIONS
        if not build and self._is_a_long_shot(game):
            most = min(most, _SHORT)
        probe = partial(self._distances.entry, build=build)
        look_up, drawn = self._results.look_up, game.seen_twice()
        search = Search(self._variant, probe, look_up, drawn, self._clock, most)
        return Prover(game.position, search, self._clock)


def _is_on_demand(game: Game) -> bool:
    return game.position.is_placed and game.stones_left <= ON_DEMAND


def _ended(game: Game) -> Solution:
    return Solution({DRAW: 0, game.turn: WIN}.get(game.winner or DRAW, -WIN))
