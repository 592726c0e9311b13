"""The look-up tables that the kernels need of the board, and the rows of each level."""

from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tavern_cli.core.native.structs import BIT_VECTOR, allocate
from tavern_cli.games.morris.board import MILLS_THROUGH, NEIGHBOURS, POINTS, SYMMETRIES
from tavern_cli.games.morris.tables.results.kernels import tasks
from tavern_cli.games.morris.tables.results.kernels.memory import NEAR, VARIABLES, Board

Array = NDArray[Any]
_BYTE_BITS = np.arange(256)[:, None] >> np.arange(8) & 1


def as_vectors(truths: NDArray[np.bool_]) -> Array:
    return np.packbits(truths, bitorder="little").view(BIT_VECTOR)


class Lookups:
    """The kernels' tables of the board, and the owner of their memory."""

    def __init__(self) -> None:
        self._memory = allocate(Board, huge_pages=True)
        self.address: int = self._memory.ctypes.data
        self._rows: dict[int, Array] = {}
        board = self._memory[0]
        board["colours"], board["images"], board["squeezed"] = _colours(), _images(), _squeezed()
        board["goes_to"], board["neighbours"] = np.ravel(SYMMETRIES), NEIGHBOURS
        board["partners"] = [mill ^ 1 << point for point in POINTS for mill in MILLS_THROUGH[point]]

    def rows(self, stones: int) -> Array:
        """The sets that name a level's rows. The kernels can locate a level once this is asked."""
        if stones not in self._rows:
            rows = allocate("u4", comb(len(POINTS), stones))
            self._rows[stones] = rows[: tasks.list_rows(self.address, stones, rows.ctypes.data)]
        return self._rows[stones]


def slides_from(rows: Array) -> Array:
    counts: Array = sum(
        ((rows >> point & 1) * np.bitwise_count(~rows & NEIGHBOURS[point]) for point in POINTS),
        np.zeros_like(rows),
    )
    return counts


def _colours() -> Array:
    bits = np.arange(1 << NEAR)
    truths = [
        (bits | far << max(variable, NEAR)) >> variable & 1 == 1
        for variable in range(VARIABLES)
        for far in (0, 1)
    ]
    return as_vectors(np.concatenate(truths))


def _images() -> Array:
    by_byte = (1 << np.array(SYMMETRIES).T).reshape(3, 8, len(SYMMETRIES))
    images: Array = (_BYTE_BITS @ by_byte) << 4 | np.arange(len(SYMMETRIES))
    return images.ravel()


def _squeezed() -> Array:
    weights = _BYTE_BITS << (_BYTE_BITS.cumsum(axis=1) - _BYTE_BITS)
    squeezed: Array = weights @ _BYTE_BITS.T
    return squeezed.ravel()
