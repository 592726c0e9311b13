"""Who takes the pot: the winner, or in an unfinished game whoever best play favours."""

from collections.abc import Callable
from functools import partial

from tavern_cli.core.clock import Clock
from tavern_cli.core.referee.disputes import Outcome, attempt, legality
from tavern_cli.core.referee.refusals import Illegal
from tavern_cli.core.referee.sides import DRAW, Settlement, settle_sides
from tavern_cli.games.morris.board import COLOURS
from tavern_cli.games.morris.game import Game, Setup, reach
from tavern_cli.games.morris.rules import Variant
from tavern_cli.games.morris.solver import winner_with_best_play


def settle(game: Game, pot: int, clock: Clock) -> Settlement:
    winner = game.winner or winner_with_best_play(game, clock)
    return settle_sides(pot, COLOURS, winner, adjudicated=game.winner is None)


def what_is_disputed(setup: Setup, variant: Variant) -> Callable[[Game], Outcome]:
    """No solver is started for a dispute, so of an adjudicated game only its legality counts."""
    standing = attempt(partial(reach, setup), variant)
    return outcome if isinstance(standing, Illegal) or standing.winner else legality


def outcome(game: Game) -> Outcome:
    if game.winner is None:
        return Outcome(None, "it is legal, and play goes on")
    return Outcome(
        game.winner, "it is a draw" if game.winner == DRAW else f"{game.winner.title()} has won"
    )
