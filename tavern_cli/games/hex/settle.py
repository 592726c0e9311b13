"""Who takes the pot: the winner, or in an unfinished game the side that wins with best play."""

from tavern_cli.core.clock import Clock
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.core.referee.sides import Settlement, settle_sides
from tavern_cli.games.hex.board import COLOURS
from tavern_cli.games.hex.rules import Position, Variant
from tavern_cli.games.hex.solver import winner_with_best_play


def settle(position: Position, pot: int, variant: Variant, clock: Clock) -> Settlement:
    winner = position.winner or winner_with_best_play(position, variant, clock)
    return settle_sides(pot, COLOURS, winner, adjudicated=position.winner is None)


def outcome(position: Position) -> Outcome:
    won = f" and {position.winner.title()} has won" if position.winner else ""
    return Outcome(position.winner, f"it is legal{won}")
