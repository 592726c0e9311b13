"""Who takes the pot: the winner, or in an unfinished game the side that wins with best play."""

import math

from tavern_cli.core.clock import QUICK_SECONDS, Clock
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.sides import Proof, Settlement, settle_sides
from .board import COLOURS
from .rules import SWAPPING, Action, Move, Position, Variant, play
from .solver import solve, winner_by_the_swap


def settle(position: Position, pot: int, variant: Variant, clock: Clock) -> Settlement:
    result = position.winner or adjudicate(position, variant, clock, QUICK_SECONDS)
    return settle_sides(pot, COLOURS, result)


def adjudicate(
    position: Position, variant: Variant, clock: Clock, for_a_reply: float = math.inf
) -> Proof:
    """The winner, with a winning move, or else a try for the side to move and the reply to it."""
    # While a swap is open the winner is known at once, but a move may be out of reach.
    winner = winner_by_the_swap(position, variant)
    known = winner is not None
    line: tuple[Action, ...] = ()
    try:
        clock = clock.at_most(QUICK_SECONDS) if known else clock
        solution = solve(position, variant, clock)
        winner, line = solution.winner, solution.moves
        if not line:
            tried = min(position.empty_cells(), key=position.board.off_centre)
            later = play(position, Move(tried), variant)
            line = tried, *solve(later, variant, clock.at_most(for_a_reply)).moves
    except OutOfReach:
        if winner is None:
            raise
    assert winner is not None
    return Proof(winner, position.turn, tuple(map(str, line)), [SWAPPING] * known)


def gist(position: Position) -> Gist:
    won = f" and {position.winner.title()} has won" if position.winner else ""
    return Gist(position.winner, f"it is legal{won}")
