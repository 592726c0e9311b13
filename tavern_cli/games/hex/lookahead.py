"""A fair player of Hex, which proves nothing.

It looks two plies ahead among the moves that the solver rates best, and judges by resistance.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tavern_cli.core.rules.sides import Colour, opponent
from tavern_cli.games.hex.board import Cell
from tavern_cli.games.hex.prover import Prover

TRIES = 8
_REPLIES = 5
_WON = 99.0


class Lookahead(NamedTuple):
    """Rates the positions that follow a prover's own, in which `first` is to move."""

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
