"""Each colour's board as a network of resistors between its edges.

Neighbours and virtual connections are the wires. The currents rate moves and positions, and
prove nothing, so they cannot make a result wrong.
"""

from tavern_cli.core.native.cells import Cells, size, within
from tavern_cli.core.native.kernel import Row, inlined, kernel, log
from tavern_cli.core.native.vectors import LANES, every_lane, in_lanes, total_of
from .links import link_at
from .memory import CELLS, WIRES, Side, Work

LEAK = 1e-6  # keeps a cut-off pocket from making the equations singular
NEIGHBOURS, BRIDGE, GROUPS_JOINED = 0.5, 0.05, 1.1  # conductances; a cell and its group have 1
PER_CARRIER_CELL = 0.16  # the resistance that each cell of a carrier adds


@kernel
def _wire_up(work: Work, side: Side, empty: Cells, count: int) -> None:
    """One row for each group, with the edges first, and then for each cell."""
    wires, row_of = work.wires, work.row_of
    for own in range(count):
        work.furthest[own] = count - 1
        for block in range(count // LANES + 1):
            in_lanes(wires + own * WIRES)[block] = every_lane(0.0)
    for number, cell in enumerate(empty):
        row_of[cell] = side.groups + number
    for cell in empty:
        row, furthest = wires + row_of[cell] * WIRES, 0
        for other in work.bridged[cell] & empty:
            row[row_of[other]] = BRIDGE * within(work.adjacent[cell] & work.adjacent[other], empty)
            furthest = row_of[other]
        for other in work.adjacent[cell] & empty:
            row[row_of[other]], furthest = NEIGHBOURS, max(furthest, row_of[other])
        work.furthest[row_of[cell]] = furthest
    for group in range(side.groups):
        for cell in side.reached[group]:
            needs = size(link_at(side, group, cell).fulls.cells[0])
            strength = 1 / (1 + PER_CARRIER_CELL * needs)
            wires[group * WIRES + row_of[cell]] = wires[row_of[cell] * WIRES + group] = strength
        for other in range(side.groups):
            if side.partners[CELLS + group] >> other & 1:
                is_joined = link_at(side, group, CELLS + other).fulls.count > 0
                wires[group * WIRES + other] = GROUPS_JOINED * is_joined


@kernel
def _find_voltages(work: Work, count: int) -> None:
    """Take each row out, from the last, and join its neighbours by wires that do its work.

    Its voltage is then a mean of earlier ones, by `shares`. Nothing is subtracted, so single
    precision serves. The edges are kept at 0 and 1.
    """
    nothing = every_lane(0.0)
    for own in range(count - 1, 1, -1):
        mesh, blocks, total = work.mesh + own * WIRES, (own - 1) // LANES + 1, nothing
        for block in range(blocks):
            wires = in_lanes(work.wires + own * WIRES)[block]
            for gone in range(work.furthest[own], own, -1):
                share = every_lane(work.shares[gone * WIRES + own])
                wires += share * in_lanes(work.mesh + gone * WIRES)[block]
            in_lanes(mesh)[block] = wires
        in_lanes(mesh + own)[0] = nothing
        for block in range(blocks):
            total += in_lanes(mesh)[block]
        scale = every_lane(1 / (LEAK + total_of(total)))
        for block in range(blocks):
            in_lanes(work.shares + own * WIRES)[block] = in_lanes(mesh)[block] * scale
    work.voltage[0], work.voltage[1] = 1.0, 0.0
    for own in range(2, count):
        work.voltage[own] = _weighed(work.shares + own * WIRES, work.voltage, own)


@inlined
def _weighed(weights: Row[float], voltage: Row[float], count: int) -> float:
    total = every_lane(0.0)
    for block in range((count - 1) // LANES + 1):
        total += in_lanes(weights)[block] * in_lanes(voltage)[block]
    return total_of(total)


@kernel
def find_currents(work: Work, side: Side, empty: Cells, moves: Cells) -> float:
    """Note each move's part of the current, and the voltage that its wires span.

    Return the logarithm of the whole network's conductance.
    """
    count, voltage = size(empty) + side.groups, work.voltage
    _wire_up(work, side, empty, count)
    _find_voltages(work, count)
    whole = LEAK + _weighed(work.wires + WIRES, voltage, count)
    for cell in moves:
        wires, own = work.wires + work.row_of[cell] * WIRES, voltage[work.row_of[cell]]
        flow = low = high = 0.0
        for other in range((count + 15) & -16):
            rise = (voltage[other] - own) * (wires[other] != 0)
            flow, low, high = flow + wires[other] * abs(rise), min(low, rise), max(high, rise)
        side.current[cell], side.span[cell], side.voltage[cell] = flow / whole, high - low, own
    return log(whole)
