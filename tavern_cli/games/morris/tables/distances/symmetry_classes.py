"""The look-up arrays that tell the kernels what `indexing` works out for one position."""

from dataclasses import dataclass
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from tavern_cli.games.morris.board import POINTS, SYMMETRIES
from tavern_cli.games.morris.tables.distances.kernels.memory import HALF

Sets = NDArray[np.uint32]
_HALF_BITS = np.arange(HALF)[:, None] >> np.arange(12) & 1


@dataclass(frozen=True)
class Classes:
    """All sets of one size, in numeric order, and their classes under the symmetries."""

    sets: Sets
    row_stones: Sets
    row_symmetries: Sets
    row_of: NDArray[np.int64]


@cache
def classes(stones: int) -> Classes:
    sets = _sets(stones)
    turned = [low[sets & HALF - 1] | high[sets >> 12] for low, high in images()]
    least = np.minimum.reduce(turned)
    leading_there = np.zeros(len(sets), np.uint32)
    for symmetry, image in enumerate(turned):
        leading_there[image == least] |= 1 << symmetry
    rows = sets[least == sets]
    return Classes(
        sets, rows, leading_there[least == sets], np.searchsorted(rows, least) << 16 | leading_there
    )


def _sets(stones: int) -> Sets:
    if stones == 0:
        return np.zeros(1, np.uint32)
    fewer = _sets(stones - 1)
    return np.concatenate([fewer[: comb(top, stones - 1)] | 1 << top for top in POINTS])


@cache
def images() -> Sets:
    """By symmetry, half of the board and the stones on that half: where they go."""
    goes_to = 1 << np.array(SYMMETRIES).reshape(len(SYMMETRIES), 2, 12)
    turned: Sets = (goes_to @ _HALF_BITS.T).astype(np.uint32)
    return turned


def ranks(first_point: int, stones_below: int) -> Sets:
    """What the stones on one half of the board add to a set's rank."""
    choose = np.array([[comb(point, k) for k in range(26)] for point in POINTS])
    number = stones_below + _HALF_BITS.cumsum(axis=1)
    added: Sets = (
        (choose[first_point + np.arange(12), number] * _HALF_BITS).sum(axis=1).astype(np.uint32)
    )
    return added
