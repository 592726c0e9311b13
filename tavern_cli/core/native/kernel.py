"""Marks the functions that are compiled to machine code, and names what only they can use.

A kernel allocates nothing, raises nothing and holds every whole number as an int64: mixing that
with uint64 would silently give floats. `tools/kernels` gives each `primitive` its meaning.
"""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, Protocol, Self, TypeVar, cast

from . import library

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])

IS_INLINED: dict[Callable[..., Any], bool] = {}
"""Every function that only other kernels call."""
ENTRIES: list[Callable[..., int]] = []
WORDS = 8  # in `Bits`
LANES = 32  # in `Floats`
AT_ONCE = 8  # sets of cells, in `avoiding` and `holding_all`


def kernel(function: Function) -> Function:
    """A function that only other kernels call."""
    IS_INLINED[function] = False
    return function


def inlined(function: Function) -> Function:
    """A kernel small or hot enough to be copied into each caller."""
    IS_INLINED[function] = True
    return function


def entry(function: Function) -> Function:
    """A kernel that Python calls, with whole numbers and addresses. It frees the GIL."""
    ENTRIES.append(function)
    return cast(Function, wraps(function)(lambda *numbers: library.compiled(function)(*numbers)))


def primitive() -> Any:
    """A function that exists only inside kernels."""

    def function(*arguments: Any) -> Any:
        raise TypeError("only a kernel can call this")

    return function


class Row(Protocol[T]):
    """An array, as a kernel sees it. Whole numbers of any width are read as int64."""

    def __getitem__(self, index: int) -> T: ...
    def __setitem__(self, index: int, item: T) -> None: ...
    def __add__(self, skipped: int) -> Self: ...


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


bit_count: Callable[[int], int] = primitive()
lowest_bit: Callable[[int], int] = primitive()  # its index
lowest: Callable[[int], int] = primitive()  # that bit alone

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
# Each word, pair of words or half changes places with its neighbour.
trade_words: Callable[[Bits], Bits] = primitive()
trade_pairs: Callable[[Bits], Bits] = primitive()
trade_halves: Callable[[Bits], Bits] = primitive()

# Each changes a row's first item, safely among threads, and returns what it was.
subtract_from_short: Callable[[Row[int], int], int] = primitive()
add_to_long: Callable[[Row[int], int], int] = primitive()
set_bits: Callable[[Row[int], int], int] = primitive()
keep_bits: Callable[[Row[int], int], int] = primitive()
prefetch: Callable[[Row[Any]], int] = primitive()  # into the processor's cache

# To about seven digits, with no call to the C library. They only steer a search.
exp: Callable[[float], float] = primitive()
log: Callable[[float], float] = primitive()
