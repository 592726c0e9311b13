"""Who takes the pot: the winner, or in an unfinished game whoever best play favours."""

from collections.abc import Callable
from contextlib import suppress

from tavern_cli.core.clock import QUICK_SECONDS, Clock
from tavern_cli.core.referee.board_replay import Proof
from tavern_cli.core.referee.disputes import Outcome, attempt, legality
from tavern_cli.core.referee.refusals import Illegal, OutOfReach
from tavern_cli.core.referee.sides import DRAW, Settlement, settle_sides
from tavern_cli.games.morris.board import COLOURS
from tavern_cli.games.morris.game import Game
from tavern_cli.games.morris.rules import Variant
from tavern_cli.games.morris.solver import solve, winner_by


def settle(game: Game, pot: int, clock: Clock) -> Settlement:
    winner = game.winner or winner_by(solve(game, clock, result_only=True), game.turn)
    return settle_sides(pot, COLOURS, winner, adjudicated=game.winner is None)


def adjudicate(game: Game, clock: Clock) -> Proof:
    """The winner, with a best line if one is quickly found, and otherwise a move."""
    solution = solve(game, clock, result_only=True)
    with suppress(OutOfReach):
        solution = solve(game, clock.at_most(QUICK_SECONDS))
    return Proof(winner_by(solution, game.turn), tuple(map(str, solution.line)))


def what_is_disputed(
    reach: Callable[[Variant], Game], variant: Variant
) -> Callable[[Game], Outcome]:
    """No solver is started for a dispute, so of an adjudicated game only its legality counts."""
    standing = attempt(reach, variant)
    return outcome if isinstance(standing, Illegal) or standing.winner else legality


def outcome(game: Game) -> Outcome:
    if game.winner is None:
        return Outcome(None, "it is legal, and play goes on")
    return Outcome(
        game.winner, "it is a draw" if game.winner == DRAW else f"{game.winner.title()} has won"
    )
