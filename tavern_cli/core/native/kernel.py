"""Marks the functions that are compiled to machine code, and names what only they can use.

A kernel allocates nothing, raises nothing and holds every whole number as an int64: mixing that
with uint64 would silently give floats. `tools/kernels` gives each `primitive` its meaning.
"""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, Self, TypeVar

from . import library

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])

IS_INLINED: dict[Callable[..., Any], bool] = {}
"""Every function that only other kernels call."""
ENTRIES: list[Callable[..., int | None]] = []


def kernel(function: Function) -> Function:
    """A function that only other kernels call."""
    IS_INLINED[function] = False
    return function


def inlined(function: Function) -> Function:
    """A kernel small or hot enough to be copied into each caller."""
    IS_INLINED[function] = True
    return function


def entry(function: Callable[..., int | None]) -> Callable[..., int]:
    """A kernel that Python calls, with the address of each struct or row. It frees the GIL.

    A row is `Annotated` with the dtype of its items.
    """
    ENTRIES.append(function)
    return lambda *numbers: library.compiled(function)(*numbers)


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


bit_count: Callable[[int], int] = primitive()
lowest_bit: Callable[[int], int] = primitive()  # its index
lowest: Callable[[int], int] = primitive()  # that bit alone
places_in: Callable[[int], Iterable[int]] = primitive()  # the index of each bit, from the lowest
bits_in: Callable[[int], Iterable[int]] = primitive()  # each bit alone

# To about seven digits, with no call to the C library. They only steer a search.
exp: Callable[[float], float] = primitive()
log: Callable[[float], float] = primitive()
