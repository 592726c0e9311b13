"""The bot of Morris: the move that looks best, among those that keep any result that is known."""

from contextlib import suppress
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Basis, Hint, do
from tavern_cli.core.prose import count
from tavern_cli.core.refusals import OutOfReach
from .game import AcceptDraw, Action, MorrisView
from .play import REPETITIONS, Game
from .rules import Move, Position, Result
from .scores import DECIDED, WIN
from .solver import open_solver

_AMONG_TABLES = 0.15  # the part of the time for looking ahead, where the tables will be asked too
_LONGEST = 200  # plies, between bots
_CLEARLY_BEHIND = -50  # half a stone
_SCORES = {Result.WIN: WIN, Result.DRAW: 0, Result.LOSS: -WIN}
_KEEPS = {
    Result.WIN: "it keeps a forced win",
    Result.DRAW: "it keeps the draw that best play gives",
    Result.LOSS: "the game is lost to best play, but this resists best",
}


class _Choice(NamedTuple):
    """The best move, with the score of the side that makes it."""

    move: Move
    score: int
    basis: Basis
    reason: str


def hint(view: MorrisView, clock: Clock) -> Hint[Action]:
    is_offered = view.offered == view.seat
    if not (view.due or is_offered):
        return Hint()
    play = view.play
    is_repeated = view.recent.count((play.position, play.turn)) >= REPETITIONS
    if (is_repeated or view.plies >= _LONGEST) and (is_offered or view.bots >= {*view.side_of}):
        return do(AcceptDraw(), Basis.ESTIMATE, "neither is getting anywhere")
    best = _choose(play, [seen for seen, turn in view.recent if turn != play.turn], clock)
    is_dead = best.basis is Basis.PROVED and not best.score and play.position.is_placed
    if is_offered and (is_dead or (best.score if view.due else -best.score) <= _CLEARLY_BEHIND):
        return do(AcceptDraw(), Basis.ESTIMATE, "playing on promises no more")
    if not view.due:
        return Hint(reason="the game is worth playing on, so the draw is declined")
    return do(best.move, best.basis, best.reason)


def _choose(play: Game, stale: list[Position], clock: Clock) -> _Choice:
    from .lookahead import rankings  # this brings in numpy

    with open_solver(play.variant, clock) as solver:
        is_known = solver.has_distance(play) or solver.is_tabled(play)
        looking = clock.at_most(clock.seconds * _AMONG_TABLES) if is_known else clock
        # Without time or a solver, it takes what it can.
        plies, score, moves = 1, 0, sorted(play.legal_moves(), key=lambda move: -len(move.takes))
        with suppress(OutOfReach):
            for found in rankings(play, stale, looking):
                plies, score, moves = found
        if score > DECIDED:
            why = f"it wins in {count(WIN - score, 'ply', 'plies')}"
            return _Choice(moves[0], score, Basis.PROVED, why)
        with suppress(OutOfReach):
            if is_known and (best := solver.first_to_keep(play, moves)):
                basis = Basis.ESTIMATE if best.result is Result.LOSS else Basis.PROVED
                return _Choice(best.moves[0], _SCORES[best.result], basis, _KEEPS[best.result])
    why = f"it looks best {count(plies, 'ply', 'plies')} ahead"
    why = _KEEPS[Result.LOSS] if score < -DECIDED else why
    return _Choice(moves[0], score, Basis.ESTIMATE, why)
