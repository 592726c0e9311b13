"""What kernels keep in vector registers: sets of cells, rows of bits, and rows of floats."""

from collections.abc import Callable, Iterator
from typing import Protocol, Self

from .kernel import Row, primitive

WORDS = 8  # in `Bits`
LANES = 32  # in `Floats`
AT_ONCE = 8  # sets of cells, in `avoiding` and `holding_all`


class Cells(Protocol):
    """A set of up to 128 cells, in one vector register. It has `==` and truth too."""

    def __and__(self, other: Self) -> Self: ...
    def __or__(self, other: Self) -> Self: ...
    def __invert__(self) -> Self: ...
    def __iter__(self) -> Iterator[int]: ...


class Bits(Protocol):
    """512 bits, in vector registers of any width. It has truth, and a shift acts on each word."""

    def __and__(self, other: Self) -> Self: ...
    def __or__(self, other: Self) -> Self: ...
    def __xor__(self, other: Self) -> Self: ...
    def __lshift__(self, places: int) -> Self: ...
    def __rshift__(self, places: int) -> Self: ...
    def __invert__(self) -> Self: ...


class Floats(Protocol):
    """32 floats of single precision, in vector registers."""

    def __add__(self, other: Self) -> Self: ...
    def __mul__(self, other: Self) -> Self: ...


no_cells: Callable[[], Cells] = primitive()
only: Callable[[int], Cells] = primitive()
size: Callable[[Cells], int] = primitive()
digest: Callable[[Cells], int] = primitive()
within: Callable[[Cells, Cells], bool] = primitive()
# Each has a bit for each of a row's first eight sets that has none of the cells, or all of them.
avoiding: Callable[[Row[Cells], Cells], int] = primitive()
holding_all: Callable[[Row[Cells], Cells], int] = primitive()

every_lane: Callable[[float], Floats] = primitive()
total_of: Callable[[Floats], float] = primitive()
in_lanes: Callable[[Row[float]], Row[Floats]] = primitive()  # the same memory

every_word: Callable[[int], Bits] = primitive()
one_bit: Callable[[int], Bits] = primitive()
word_of: Callable[[Bits, int], int] = primitive()
in_words: Callable[[Row[Bits]], Row[int]] = primitive()  # the same memory
# Each word, pair of words or half changes places with its neighbour.
trade_words: Callable[[Bits], Bits] = primitive()
trade_pairs: Callable[[Bits], Bits] = primitive()
trade_halves: Callable[[Bits], Bits] = primitive()
