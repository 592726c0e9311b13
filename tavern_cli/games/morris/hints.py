"""A hint for Morris: the move that looks best, among those that keep any result that is known."""

from contextlib import suppress

from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import count
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.games.morris.lookahead import DECIDED, rankings
from tavern_cli.games.morris.play import Game
from tavern_cli.games.morris.rules import Result
from tavern_cli.games.morris.search import WIN
from tavern_cli.games.morris.solver import open_solver, seen_twice
from tavern_cli.night.hints import Basis, Hint, do

_AMONG_TABLES = 0.15  # the part of the time for looking ahead, where the tables will be asked too
_KEEPS = {
    Result.WIN: "it keeps a forced win",
    Result.DRAW: "it keeps the draw that best play gives",
    Result.LOSS: "the game is lost to best play, but this resists best",
}


def hint(game: Game, clock: Clock) -> Hint:
    with open_solver(game.variant, clock) as solver:
        is_known = solver.has_distance(game) or solver.is_tabled(game)
        looking = clock.at_most(clock.seconds * _AMONG_TABLES) if is_known else clock
        deeper = rankings(game.position, game.variant, seen_twice(game), looking)
        (score, moves), plies = next(deeper), 1
        with suppress(OutOfReach):
            for found in deeper:
                (score, moves), plies = found, plies + 1
        if score > DECIDED:
            why = f"it wins in {count(WIN - score, 'ply', 'plies')}"
            return do(f"plays {moves[0]}", Basis.PROVED, why)
        with suppress(OutOfReach):
            if is_known and (verdict := solver.first_to_keep(game, moves)):
                basis = Basis.ESTIMATE if verdict.result is Result.LOSS else Basis.PROVED
                return do(f"plays {verdict.moves[0]}", basis, _KEEPS[verdict.result])
    why = f"it looks best {count(plies, 'ply', 'plies')} ahead"
    return do(f"plays {moves[0]}", Basis.ESTIMATE, _KEEPS[Result.LOSS] if score < -DECIDED else why)
