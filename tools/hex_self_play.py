"""Games between two copies of a plain player, on which the solver is tuned."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.sides import Colour, opponent
from tavern_cli.games.hex.board import COLOURS, Board, Cell
from tavern_cli.games.hex.prover import Prover, Techniques
from tavern_cli.games.hex.rules import Move, Position, Setup, Variant, reach

_WHIM = 0.03  # of a lead, so that games differ
_TRIES, _REPLIES, _WON = 8, 5, 99.0


class Lookahead(NamedTuple):
    """Looks two plies ahead, by resistance, from a position in which `first` is to move."""

    prover: Prover
    first: Colour

    def look(self, moves: Sequence[Cell]) -> tuple[float, list[Cell]]:
        """The lead of the side then to move, and its moves from the best; none if it is decided."""
        sides = self.first, opponent(self.first)
        mover, stones = sides[len(moves) % 2], {sides[0]: moves[::2], sides[1]: moves[1::2]}
        if proof := self.prover.search(stones, mover, 0):
            return _WON if proof.winner is mover else -_WON, []
        node = self.prover.root.work["stack"][0]["node"]
        best = node["order"][: max(node["good_moves"], 1)]
        return node["lead"], [self.prover.root.cells[move] for move in best]

    def worth(self, moves: Sequence[Cell]) -> float:
        """The lead of whoever made the last of these moves, after the best reply."""
        lead, replies = self.look(moves)
        return min((self.look([*moves, reply])[0] for reply in replies[:_REPLIES]), default=-lead)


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
    while tries := ahead.look(moves)[1][:_TRIES]:
        moves.append(max(tries, key=worth))
    return moves


def position_after(size: int, moves: Sequence[Cell]) -> Position:
    return reach(Setup(Board(size, size), moves=[*map(Move, moves)]), Variant())
