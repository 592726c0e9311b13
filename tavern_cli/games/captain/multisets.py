"""All multisets of ranks up to a size, numbered so that arrays can hold a value for each."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from tavern_cli.games.captain.poker import HEIGHTS

Numbers = NDArray[np.int64]
_BITS = 3  # of a key, for the count of each height


class Multisets:
    """Every way to hold up to so many cards, by rank alone.

    `steps[i]` pairs each multiset with the one that has one more card of `HEIGHTS[i]`.
    """

    def __init__(self, most_of: Sequence[int], largest: int) -> None:
        keys, sizes = np.zeros(1, np.int64), np.zeros(1, np.int64)
        for index, most in enumerate(most_of):
            fits = [sizes + n <= largest for n in range(most + 1)]
            keys = np.concatenate([keys[f] + (n << _BITS * index) for n, f in enumerate(fits)])
            sizes = np.concatenate([sizes[f] + n for n, f in enumerate(fits)])
        self._keys, self.sizes = keys, sizes
        self.steps: list[tuple[Numbers, Numbers]] = []
        for index in range(len(HEIGHTS)):
            larger = np.flatnonzero(keys >> _BITS * index & 7)
            self.steps.append((np.searchsorted(keys, keys[larger] - (1 << _BITS * index)), larger))

    def __len__(self) -> int:
        return len(self._keys)

    def best_within(self, value: Callable[[tuple[int, ...]], int], up_to: int) -> Numbers:
        """For each multiset, the greatest value of any part of it with `up_to` cards or fewer."""
        values = np.zeros(len(self), np.int64)
        small = np.flatnonzero(self.sizes <= up_to)
        counts = self._keys[small, None] >> _BITS * np.arange(len(HEIGHTS)) & 7
        values[small] = [
            value(tuple(h for h, n in zip(HEIGHTS, row, strict=True) if n for _ in range(n)))
            for row in counts.tolist()
        ]
        for smaller, larger in self.steps:
            for _ in range(4):  # once for each card of a height
                values[larger] = np.maximum(values[larger], values[smaller])
        return values

    def steps_within(self, kept: NDArray[np.bool_]) -> list[tuple[Numbers, Numbers]]:
        """The steps, renumbered for a subset that holds every part of each of its members."""
        number = np.cumsum(kept) - 1
        inside = [kept[larger] for _, larger in self.steps]
        return [(number[s[i]], number[b[i]]) for (s, b), i in zip(self.steps, inside, strict=True)]
