"""Who wins with best play, and how. It proves, or it refuses."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.core.rules.sides import Colour, opponent
from .board import Cell
from .rules import Act, Action, Position, Variant, may_swap

if TYPE_CHECKING:
    from .narrowing import NarrowedProver
    from .prover import Proof, Prover


class Solution(NamedTuple):
    """Who wins with best play.

    `moves` has one winning move for the side to move, or all of them if they were asked for.
    """

    winner: Colour
    moves: tuple[Action, ...] = ()
    positions: int = 0


def winner_by_the_swap(position: Position, variant: Variant) -> Colour | None:
    """Whoever may swap, now or after the first stone, can choose the better side."""
    board = position.board
    if position.moves_made == 0 and variant.swap and board.columns == board.rows > 1:
        return opponent(position.turn)
    return position.turn if may_swap(position, variant) else None


def solve(position: Position, variant: Variant, clock: Clock, every_move: bool = False) -> Solution:
    mover, prover = position.turn, None
    if position.winner or winner_by_the_swap(position, variant) == opponent(mover):
        return Solution(position.winner or opponent(mover))
    try:
        prover = prover_for(position, clock)
        proof = prover.prove(None, "Proving who wins")
        if proof.winner != mover:
            # The swap is the same position with the players exchanged.
            if may_swap(position, variant):
                return Solution(mover, (Act.SWAP,), prover.nodes)
            return Solution(proof.winner, (), prover.nodes)
        if not every_move:
            return Solution(mover, (a_winning_move(position, prover, proof),), prover.nodes)
        moves = winning_moves(position, prover)
        return Solution(mover, tuple(sorted(moves, key=str)), prover.nodes)
    except OutOfReach as refusal:
        if refusal.code != "time":
            raise
        examined = prover.nodes if prover else 0
        raise OutOfReach(
            f"No proof within {clock.seconds:g} s ({examined:,} positions); allow more "
            "with --time-limit, play on for a while, or split the pot.",
            "time",
        ) from None


def prover_for(position: Position, clock: Clock) -> "Prover | NarrowedProver":
    from .kernels.memory import CELLS
    from .narrowing import NarrowedProver
    from .prover import Prover

    return (Prover if len(position.empty_cells()) <= CELLS else NarrowedProver)(position, clock)


def a_winning_move(position: Position, prover: "Prover | NarrowedProver", proof: "Proof") -> Cell:
    """A win seen at a glance names no move, so race the candidates with a growing budget."""
    if proof.winning_move is not None:
        return proof.winning_move
    candidates = sorted(proof.cells) or position.empty_cells()
    budget = 1
    while candidates:
        for cell in list(candidates):
            if found := prover.try_to_prove(cell, "Finding the move", budget):
                if found.winner == position.turn:
                    return cell
                candidates.remove(cell)
        budget *= 2
    raise AssertionError("a proof holds a winning move")


def winning_moves(position: Position, prover: "Prover | NarrowedProver") -> Iterator[Cell]:
    """Solve each move, unless it lies outside a refutation, or mirrors one already solved."""
    board = position.board

    def turned(cell: Cell) -> Cell:
        return Cell(board.columns - 1 - cell.column, board.rows - 1 - cell.row)

    symmetric = all(stones == set(map(turned, stones)) for stones in position.stones.values())
    # From the centre outward, for a stone there captures the cells behind it.
    cells = sorted(position.empty_cells(), key=lambda cell: (board.off_centre(cell), cell))
    undecided = set(cells)
    for number, cell in enumerate(cells, 1):
        if cell in undecided:
            proof = prover.prove(cell, f"Move {number} of {len(cells)}")
            alike = {cell, turned(cell)} if symmetric else {cell}
            if proof.winner == position.turn:
                yield from alike
            else:
                undecided &= proof.cells
                undecided &= set(map(turned, proof.cells)) if symmetric else undecided
            undecided -= alike
