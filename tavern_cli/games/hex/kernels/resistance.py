"""Each colour's board as a network of resistors between its edges.

Neighbours and virtual connections are the wires. The currents rate moves and positions, and
prove nothing, so they cannot make a result wrong.
"""

from tavern_cli.core.native.kernel import Cells, kernel, log, size, within
from tavern_cli.games.hex.kernels.links import link_at
from tavern_cli.games.hex.kernels.memory import CELLS, Side, Work

LEAK = 1e-6  # keeps a cut-off pocket from making the equations singular
NEIGHBOURS, BRIDGE, GROUPS_JOINED = 0.5, 0.05, 1.1  # conductances; a cell and its group have 1
PER_CARRIER_CELL = 0.16  # the resistance that each cell of a carrier adds


@kernel
def _wire_up(work: Work, side: Side, empty: Cells, count: int) -> None:
    """One row for each cell, then for each group, with the edges last."""
    wires, row_of = work.wires, work.row_of
    for i in range(count * count):
        wires[i] = 0.0
    for rows, cell in enumerate(empty):
        row_of[cell] = rows
    for cell in empty:
        row = wires + row_of[cell] * count
        for other in work.bridged[cell] & empty:
            if within(work.adjacent[cell] & work.adjacent[other], empty):
                row[row_of[other]] = BRIDGE
        for other in work.adjacent[cell] & empty:
            row[row_of[other]] = NEIGHBOURS
    for group in range(side.groups):
        own = count - 1 - group
        for cell in side.reached[group]:
            needs = size(link_at(side, group, cell).fulls.cells[0])
            strength = 1 / (1 + PER_CARRIER_CELL * needs)
            wires[own * count + row_of[cell]] = wires[row_of[cell] * count + own] = strength
        for other in range(side.groups):
            if (
                side.partners[CELLS + group] >> other & 1
                and link_at(side, group, CELLS + other).fulls.count
            ):
                wires[own * count + count - 1 - other] = GROUPS_JOINED


@kernel
def find_currents(work: Work, side: Side, empty: Cells, moves: Cells) -> float:
    """Note each move's part of the current, and the voltage that its wires span.

    Return the logarithm of the whole network's conductance.
    """
    count = size(empty) + side.groups
    wires, matrix, voltage, free = work.wires, work.matrix, work.voltage, count - 2
    _wire_up(work, side, empty, count)

    # Kirchhoff's law holds everywhere but at the edges, which are kept at 0 and 1.
    for i in range(free):
        total = LEAK
        for j in range(count):
            total += wires[i * count + j]
            matrix[i * count + j] = -wires[i * count + j]
        matrix[i * count + i], voltage[i] = total, wires[i * count + free + 1]
    for i in range(free):
        pivot = matrix + i * count
        inverse = 1 / pivot[i]
        for j in range(i + 1, free):
            if pivot[j] != 0:
                factor, row = pivot[j] * inverse, matrix + j * count
                for k in range(j, free):
                    row[k] -= factor * pivot[k]
                voltage[j] -= factor * voltage[i]
    for i in range(free - 1, -1, -1):
        total = voltage[i]
        for j in range(i + 1, free):
            total -= matrix[i * count + j] * voltage[j]
        voltage[i] = total / matrix[i * count + i]
    voltage[free], voltage[free + 1] = 0.0, 1.0

    whole = LEAK
    for j in range(count):
        whole += wires[free * count + j] * voltage[j]
    for cell in moves:
        own = work.row_of[cell]
        flow, low, high = 0.0, voltage[own], voltage[own]
        for j in range(count):
            if wires[own * count + j] != 0:
                flow += wires[own * count + j] * abs(voltage[own] - voltage[j])
                low, high = min(low, voltage[j]), max(high, voltage[j])
        side.current[cell], side.span[cell] = flow / whole, high - low
        side.voltage[cell] = voltage[own]
    return log(whole)
