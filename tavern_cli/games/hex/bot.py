"""The bot of Hex: a winning move if one is proved in time, and else the best guess so far."""

from collections.abc import Iterator
from contextlib import suppress

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Basis, Hint, do
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.core.rules.sides import opponent
from .board import COLOURS, Cell
from .game import Action, HexView, Place, Swap
from .narrowing import currents
from .rules import Position, may_swap
from .solver import a_winning_move, prover_for, winner_by_the_swap

_FAIR = 0.9  # how far off the centre a first stone is about even; see `Board.off_centre`
_PROVING = 0.25  # the part of the time that goes to a search for the quickest proof


def hint(view: HexView, clock: Clock) -> Hint[Action]:
    position, variant, board = view.position, view.variant, view.position.board
    if not view.due:
        return Hint()
    if winner_by_the_swap(position, variant) == opponent(position.turn):
        cell = min(board.cells(), key=lambda cell: abs(board.off_centre(cell) - _FAIR - 0.1))
        return _guess(cell, "a stronger first stone would be swapped")
    swaps = may_swap(position, variant)
    hints = _better_and_better(position, swaps, clock)
    best = next(hints)
    with suppress(OutOfReach):
        for better in hints:
            best = better
    if swaps and best.basis is Basis.ESTIMATE:
        (stone,) = position.stones[opponent(position.turn)]
        if board.off_centre(stone) < _FAIR:
            return do(Swap(), Basis.ESTIMATE, "a first stone so near the centre is strong")
    return best


def _better_and_better(position: Position, swaps: bool, clock: Clock) -> Iterator[Hint[Action]]:
    flows = [currents(position, colour) for colour in COLOURS]
    busiest = sorted(flows[0], key=lambda cell: -round(flows[0][cell] + flows[1][cell], 9))
    mover, board = position.turn, position.board
    best = max(busiest, key=flows[COLOURS.index(mover)].__getitem__)
    if board.chain(mover, position.stones[mover] | {best}):
        yield do(Place(best), Basis.PROVED, "it joins the sides")
        return
    yield _guess(busiest[0], "most of both sides' ways across run through it")

    prover = prover_for(position, clock)
    ranked: list[Cell] = []
    for ranked in prover.rankings(clock.at_most(clock.seconds * _PROVING)):
        if ranked:
            yield _guess(ranked[0], f"it looks best, over {prover.nodes:,} positions")

    proof = prover.prove(None, "Looking for a win")
    if proof.winner == mover:
        yield do(Place(a_winning_move(position, prover, proof)), Basis.PROVED, "it wins by force")
    elif swaps:
        yield do(Swap(), Basis.PROVED, "the first stone wins by force")
    else:
        in_the_way = [cell for cell in [*ranked, *busiest] if cell in proof.cells]
        why = "the game is lost to best play, but this stands in its way"
        yield _guess([*in_the_way, *ranked, *busiest][0], why)


def _guess(cell: Cell, reason: str) -> Hint[Action]:
    return do(Place(cell), Basis.ESTIMATE, reason)
