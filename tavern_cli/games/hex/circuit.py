"""The board as an electric circuit between one colour's edges, which shows what cells matter."""

import numpy as np

from tavern_cli.core.rules.sides import Colour
from tavern_cli.games.hex.board import Cell
from tavern_cli.games.hex.rules import Position

_STONE, _LEAK = 0.001, 1e-9  # a stone's resistance, where a cell has 1; what holds a cut-off pocket


def currents(position: Position, colour: Colour) -> dict[Cell, float]:
    """What flows through each empty cell, between this colour's edges."""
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
