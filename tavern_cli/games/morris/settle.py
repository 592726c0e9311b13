"""Who takes the pot: the winner, or in an unfinished game whoever best play favours."""

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.pots import DRAW, Settlement, award
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.games.morris.board import COLOURS
from tavern_cli.games.morris.game import Game
from tavern_cli.games.morris.solver import winner_with_best_play


def settle(game: Game, pot: int, clock: Clock) -> Settlement:
    winner = game.winner or winner_with_best_play(game, clock)
    return Settlement(
        winner, game.winner is None, award(pot, COLOURS, None if winner == DRAW else winner)
    )


def outcome(game: Game) -> Outcome:
    if game.winner is None:
        return Outcome(None, "it is legal, and play goes on")
    return Outcome(
        game.winner, "it is a draw" if game.winner == DRAW else f"{game.winner.title()} has won"
    )
