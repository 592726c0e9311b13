"""Who takes the pot: the winner, or in an unfinished game whoever best play favours."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from tavern_cli.core.clock import QUICK_SECONDS, Clock
from tavern_cli.core.refusals import Illegal, OutOfReach
from tavern_cli.core.rules.disputes import Gist, attempt, legality
from tavern_cli.core.rules.sides import DRAW, Proof, Settlement, settle_sides
from .board import COLOURS
from .play import Game
from .prover import Wanted
from .rules import Move, Result, Variant
from .solver import Solver, judge, open_solver, solve, winner_by

_REPLY_SECONDS = 0.5


def settle(game: Game, pot: int, clock: Clock) -> Settlement:
    """The proof has a move that keeps the result, or a try and its reply if that is quick."""
    if game.winner:
        return settle_sides(pot, COLOURS, game.winner)
    verdict = judge(game, clock, Wanted.ONE)
    line = verdict.moves
    if verdict.result is Result.LOSS:
        briefly = clock.at_most(_REPLY_SECONDS)
        with suppress(OutOfReach), open_solver(game.variant, briefly) as solver:
            line = _try_and_reply(game, solver)
    return settle_sides(pot, COLOURS, _proof(game, verdict.result, line))


def _proof(game: Game, result: Result, line: Sequence[Move]) -> Proof:
    return Proof(winner_by(result, game.turn), game.turn, tuple(map(str, line)), game.grounds_ahead)


def adjudicate(game: Game, clock: Clock) -> Proof:
    """The winner, with a best line if that is quick; or else a move, or a try and its reply."""
    with open_solver(game.variant, clock) as solver:
        with solver.advising(game.stones_left):
            verdict = solver.judge(game, Wanted.ONE)
        line = verdict.moves
        with suppress(OutOfReach):
            if solver.has_distance(game) or not solver.is_tabled(game):
                line = solve(game, clock.at_most(QUICK_SECONDS)).line
            elif verdict.result is Result.LOSS:
                line = _try_and_reply(game, solver)
    return _proof(game, verdict.result, line)


def _try_and_reply(game: Game, solver: Solver) -> tuple[Move, ...]:
    tried, later = max(game.legal_moves(), key=lambda move: len(move.takes)), game.as_it_stands()
    later.play(tried)
    reply = solver.judge(later, Wanted.ONE, build=False).moves
    return (tried, *reply) if reply else ()


def what_is_disputed(reach: Callable[[Variant], Game], variant: Variant) -> Callable[[Game], Gist]:
    """No solver is started for a dispute, so of an adjudicated game only its legality counts."""
    standing = attempt(reach, variant)
    return gist if isinstance(standing, Illegal) or standing.winner else legality


def gist(game: Game) -> Gist:
    if game.winner is None:
        return Gist(None, "it is legal, and play goes on")
    told = "it is a draw" if game.winner == DRAW else f"{game.winner.title()} has won"
    return Gist(game.winner, told)
