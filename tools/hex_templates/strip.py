"""A template as a game of Hex, so that the solver can prove it.

Black's end is tied to the top by a string of stones that leans to the left. Each cell beside the
string is White's or touches the end anyway, so Black wins just if the end joins the bottom.
"""

from collections.abc import Collection

from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.sides import BLACK, WHITE
from tavern_cli.games.hex.board import Board, Cell
from tavern_cli.games.hex.prover import Prover, Techniques
from tavern_cli.games.hex.rules import Setup, start
from tavern_cli.games.hex.templates.diagrams import Spot, Template

_SLOTS = 1 << 16


class Strip:
    """A board on which templates are proved.

    For the templates whose end is at one height. It uses no template itself.
    """

    def __init__(self, height: int, alongs: range = range(-8, 9)) -> None:
        self.height, highest = height, max(height, min(height + 2, 5))
        self.board, self._left = Board(len(alongs), highest + 1), alongs[0]
        self.spots = {
            Spot(along, h)
            for along in alongs
            for h in range(1, highest + 1)
            if h <= height or along > (h > height + 1)
        } - {Spot(0, height)}
        string = self._cells([Spot(0, h) for h in range(height, highest + 2)])
        white = set(self.board.cells()) - self._cells(self.spots) - string
        position = start(Setup(self.board, BLACK, {BLACK: [*string], WHITE: [*white]}, WHITE))
        self._prover = Prover(position, Clock(), _SLOTS, Techniques(templates=()))

    @classmethod
    def around(cls, template: Template) -> "Strip":
        alongs = [spot.along for spot in {template.end, *template.stones, *template.cells}]
        return cls(template.height, range(min(alongs), max(alongs) + 1))

    def prove(self, template: Template, budget: float) -> Template | None:
        """The template with just the cells that a proof used; None if none was found."""
        assert template.height == self.height and template.stones | template.cells <= self.spots
        white = self.spots - template.stones - template.cells
        stones = {BLACK: self._cells(template.stones), WHITE: self._cells(white)}
        proof = self._prover.search(stones, WHITE, budget)
        if proof is None or proof.winner is WHITE:
            return None
        used = (spot for spot in template.cells if self._cell(spot) in proof.cells)
        return template._replace(cells=frozenset(used))

    def _cell(self, spot: Spot) -> Cell:
        return Cell(spot.along - self._left, self.board.rows - spot.height)

    def _cells(self, spots: Collection[Spot]) -> set[Cell]:
        return set(map(self._cell, spots))
