"""Positions with more empty cells than the kernels hold.

A stone never hurts its owner. So if a colour still wins when some empty cells are given to its
opponent, it wins on the whole board; if it then loses, that shows nothing. Each colour is tried
on a board of its own, without the cells that carry least of its current.

To rank moves, the board is instead trimmed from its edges inward. That proves nothing.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.core.rules.sides import Colour, opponent
from .board import COLOURS, Cell
from .kernels.memory import CELLS
from .prover import SLOTS, Proof, Prover
from .rules import Position
from .solver import a_winning_move

_AT_A_TIME = 0.3  # of the cells still to be given away, before the currents are found again
_TURN = 256  # positions that one colour's search examines, at least, before the other's goes on
_STONE, _LEAK = 0.001, 1e-9  # a stone's resistance, where a cell has 1; what holds a cut-off pocket


def narrowed(position: Position, colour: Colour, most: int, clock: Clock) -> Position:
    """Give the other colour the cells that matter least to this one, until `most` are empty."""
    other = opponent(colour)
    while (extra := len(position.empty_cells()) - most) > 0:
        clock.check()
        flow = currents(position, colour)
        given = sorted(flow, key=flow.__getitem__)[: math.ceil(extra * _AT_A_TIME)]
        stones = {**position.stones, other: position.stones[other].union(given)}
        position = replace(position, stones=stones)
    return position


def trimmed(position: Position, most: int) -> Position:
    """Give the outermost cells to their edges' owners, but last those that are near a stone."""
    board, stones = position.board, {colour: {*position.stones[colour]} for colour in COLOURS}
    near = {far for own in stones.values() for s in own for n in s.around() for far in n.around()}

    def nearest_edge(cell: Cell) -> tuple[int, Colour]:
        depths = min(cell.row, board.rows - 1 - cell.row), min(cell[0], board.columns - 1 - cell[0])
        return min(zip(depths, (board.joins_rows, opponent(board.joins_rows)), strict=True))

    kept_first = sorted(position.empty_cells(), key=lambda c: -nearest_edge(c)[0] - 3 * (c in near))
    for cell in kept_first[most:]:
        stones[nearest_edge(cell)[1]].add(cell)
    return replace(position, stones={colour: frozenset(stones[colour]) for colour in COLOURS})


class NarrowedProver:
    """A `Prover` for a larger position. A move on a cell that was given away counts as a pass."""

    def __init__(self, position: Position, clock: Clock, most: int = CELLS) -> None:
        self._position, self._clock, self._most = position, clock, most
        self._provers: dict[Colour | None, Prover] = {}

    def _start(self, aim: Colour | None, position: Position) -> Prover | None:
        """A search that is for one colour's win, or for neither, unless the sides are joined."""
        if not any(position.board.chain(colour, position.stones[colour]) for colour in COLOURS):
            self._provers[aim] = Prover(position, self._clock, SLOTS // 2)
        return self._provers.get(aim)

    @cached_property
    def _hopefuls(self) -> dict[Colour, Prover]:
        boards = {c: narrowed(self._position, c, self._most, self._clock) for c in COLOURS}
        return {c: prover for c in COLOURS if (prover := self._start(c, boards[c]))}

    @property
    def nodes(self) -> int:
        return sum(prover.nodes for prover in self._provers.values())

    def prove(self, move: Cell | None, doing: str) -> Proof:
        if proof := self.try_to_prove(move, doing, math.inf):
            return proof
        empty = len(self._position.empty_cells())
        raise OutOfReach(
            f"There are {empty} empty cells, and neither side can force a win within the "
            f"{self._most} that matter most to it; play on for a while, or split the pot.",
            "size",
        )

    def rankings(self, proving: Clock) -> Iterator[list[Cell]]:
        if prover := self._start(None, position := trimmed(self._position, self._most)):
            yield from prover.rankings(proving)
            if (proof := prover.prove(None, "Looking for a win")).winner is position.turn:
                yield [a_winning_move(position, prover, proof)]

    def try_to_prove(self, move: Cell | None, doing: str, budget: float) -> Proof | None:
        hopefuls, last = dict(self._hopefuls), self.nodes + budget
        while hopefuls and self.nodes < last:
            for colour, prover in list(hopefuls.items()):
                turn = min(budget, _TURN + prover.nodes // 8)
                if proof := prover.try_to_prove(move, doing, turn):
                    if proof.winner is colour:
                        return proof
                    del hopefuls[colour]
        return None


def currents(position: Position, colour: Colour) -> dict[Cell, float]:
    """What flows through each empty cell, if the board is a circuit between this colour's edges."""
    own = position.stones[colour]
    cells = [*position.empty_cells(), *sorted(own)]
    number = {cell: i for i, cell in enumerate(cells)}
    resistance = np.array([_STONE if cell in own else 1.0 for cell in cells])
    wires = np.zeros((len(cells), len(cells)))
    for cell in cells:
        wires[number[cell], [number[near] for near in cell.around() if near in number]] = 1
    wires /= np.add.outer(resistance, resistance)
    high, low = (
        np.isin(range(len(cells)), [number.get(cell, -1) for cell in edge]) / resistance
        for edge in position.board.edges(colour)
    )
    voltage = np.linalg.solve(np.diag(wires.sum(1) + high + low + _LEAK) - wires, high)
    between = (wires * abs(np.subtract.outer(voltage, voltage))).sum(1)
    flow = (between + high * (1 - voltage) + low * voltage) / 2
    return {cell: float(flow[number[cell]]) for cell in cells if cell not in own}
