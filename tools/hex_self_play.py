"""Games between two copies of a fair player, on which the solver is tuned and measured.

The player looks two plies ahead among the solver's best-rated moves, and judges by resistance.
"""

import random
from collections.abc import Sequence

from tavern_cli.core.clock import Clock
from tavern_cli.games.hex.board import COLOURS, Board, Cell
from tavern_cli.games.hex.prover import Prover, Techniques
from tavern_cli.games.hex.rules import Move, Position, Setup, Variant, reach

_WON = 99.0
_TRIES, _REPLIES = 8, 5
_WHIM = 0.03  # of a lead, so that games differ


def play_game(size: int, seed: int) -> list[Cell]:
    """From one to three random stones, until the solver sees the winner at a glance."""
    chance, board = random.Random(seed), Board(size, size)
    prover = Prover(position_after(size, []), Clock(), 1 << 14, Techniques(templates=()))

    def look(moves: Sequence[Cell]) -> tuple[float, list[Cell]]:
        mover = COLOURS[len(moves) % 2]
        if proof := prover.search({COLOURS[0]: moves[::2], COLOURS[1]: moves[1::2]}, mover, 0):
            return _WON if proof.winner is mover else -_WON, []
        node = prover.root.work["stack"][0]["node"]
        best = node["order"][: max(node["good_moves"], 1)]
        return node["lead"], [prover.root.cells[move] for move in best]

    def worth(move: Cell) -> float:
        lead, replies = look([*moves, move])
        leads = (look([*moves, move, reply])[0] for reply in replies[:_REPLIES])
        return min(leads, default=-lead) + chance.gauss(0, _WHIM)

    # Under the swap rule people open far from the centre, and such a stone is a ladder's escape.
    opening = chance.choices(board.cells(), [board.off_centre(c) ** 2 for c in board.cells()])
    others = [cell for cell in board.cells() if cell not in opening]
    moves = opening + chance.sample(others, chance.choice([0, 0, 1, 1, 2]))
    while tries := look(moves)[1][:_TRIES]:
        moves.append(max(tries, key=worth))
    return moves


def position_after(size: int, moves: Sequence[Cell]) -> Position:
    return reach(Setup(Board(size, size), moves=[*map(Move, moves)]), Variant())
