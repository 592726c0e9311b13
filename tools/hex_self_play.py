"""Games between two copies of the `Lookahead` player, on which the solver is tuned."""

import random
from collections.abc import Sequence

from tavern_cli.core.clock import Clock
from tavern_cli.games.hex.board import COLOURS, Board, Cell
from tavern_cli.games.hex.lookahead import TRIES, Lookahead
from tavern_cli.games.hex.prover import Prover, Techniques
from tavern_cli.games.hex.rules import Move, Position, Setup, Variant, reach

_WHIM = 0.03  # of a lead, so that games differ


def play_game(size: int, seed: int) -> list[Cell]:
    """From one to three random stones, until the solver sees the winner at a glance."""
    chance, board = random.Random(seed), Board(size, size)
    prover = Prover(position_after(size, []), Clock(), 1 << 14, Techniques(templates=()))

    ahead = Lookahead(prover, COLOURS[0])

    def worth(move: Cell) -> float:
        return ahead.worth([*moves, move]) + chance.gauss(0, _WHIM)

    # Under the swap rule people open far from the centre, and such a stone is a ladder's escape.
    opening = chance.choices(board.cells(), [board.off_centre(c) ** 2 for c in board.cells()])
    others = [cell for cell in board.cells() if cell not in opening]
    moves = opening + chance.sample(others, chance.choice([0, 0, 1, 1, 2]))
    while tries := ahead.look(moves)[1][:TRIES]:
        moves.append(max(tries, key=worth))
    return moves


def position_after(size: int, moves: Sequence[Cell]) -> Position:
    return reach(Setup(Board(size, size), moves=[*map(Move, moves)]), Variant())
