"""Where a game was won and lost."""

from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.sides import Colour, Winner
from .play import Game
from .prover import Wanted
from .rules import Move
from .solver import open_solver, winner_by


class Mistake(NamedTuple):
    """A move that changed the result.

    `before` and `after` are who wins with best play, and `better` would have kept `before`.
    """

    ply: int
    mover: Colour
    move: Move
    before: Winner
    after: Winner
    better: tuple[Move, ...]


class Review(NamedTuple):
    """Where a game was won and lost.

    `results` has who wins with best play, before the first ply and after each.
    """

    results: tuple[Winner, ...]
    mistakes: tuple[Mistake, ...]


def review(played: Game, clock: Clock) -> Review:
    game, mistakes = Game(played.setup, played.variant), []
    with open_solver(game.variant, clock) as solver:

        def winner() -> Winner:
            return winner_by(solver.judge(game, Wanted.NONE, build=False).result, game.turn)

        with solver.advising(game.stones_left):
            results = [winner()]
        for ply, move in enumerate(played.played, 1):
            clock.check()
            clock.tell(f"Reviewing: ply {ply}", ply / len(played.played))
            earlier = game.as_it_stands()
            game.play(move)
            with solver.advising(earlier.stones_left):
                results.append(winner())
                if results[-1] != (was := results[-2]):
                    better = solver.judge(earlier, Wanted.ALL, build=False).moves
                    mistakes.append(Mistake(ply, earlier.turn, move, was, results[-1], better))
    return Review(tuple(results), tuple(mistakes))
