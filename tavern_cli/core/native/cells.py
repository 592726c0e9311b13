"""Sets of cells, for the kernels of Hex."""

from collections.abc import Callable, Iterator
from typing import Protocol, Self

from .kernel import Row, primitive

AT_ONCE = 8  # sets of cells, in `avoiding` and `holding_all`


class Cells(Protocol):
    """A set of up to 128 cells, in one vector register. It has `==` and truth too."""

    def __and__(self, other: Self) -> Self: ...
    def __or__(self, other: Self) -> Self: ...
    def __invert__(self) -> Self: ...
    def __iter__(self) -> Iterator[int]: ...


no_cells: Callable[[], Cells] = primitive()
only: Callable[[int], Cells] = primitive()
size: Callable[[Cells], int] = primitive()
digest: Callable[[Cells], int] = primitive()
within: Callable[[Cells, Cells], bool] = primitive()
# Each has a bit for each of a row's first eight sets that has none of the cells, or all of them.
avoiding: Callable[[Row[Cells], Cells], int] = primitive()
holding_all: Callable[[Row[Cells], Cells], int] = primitive()
