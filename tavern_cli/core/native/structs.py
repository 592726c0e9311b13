"""C-like structs for kernels.

A struct or a row is passed as one pointer, where a numpy array costs seven arguments and much
compile time. Python sees the same bytes through a numpy dtype. Nothing checks an index.
"""

import contextlib
import mmap
from collections.abc import Callable
from typing import Any, ClassVar, cast

import numpy as np

from .kernel import Row, primitive

CELL_SET, BIT_VECTOR, FLOAT_VECTOR = map(np.dtype, ("V16", "V64", "V128"))
POINTS_TO: dict["np.dtype[Any]", "np.dtype[Any]"] = {}

# Each changes a row's first item, safely among threads, and returns what it was.
subtract_from_short: Callable[[Row[int], int], int] = primitive()
add_to_long: Callable[[Row[int], int], int] = primitive()
set_bits: Callable[[Row[int], int], int] = primitive()
keep_bits: Callable[[Row[int], int], int] = primitive()
prefetch: Callable[[Row[Any]], int] = primitive()  # into the processor's cache


def field(item: Any = "i8", length: int = 0) -> Any:
    """A struct's field: a dtype or another struct, or a row of `length` of them."""
    dtype = np.dtype(getattr(item, "dtype", item))
    return np.dtype((dtype, (length,))) if length else dtype


def at(item: Any) -> Any:
    """A field that Python sets to an address, and in which a kernel finds that struct."""
    address = np.dtype([(f"address {len(POINTS_TO)}", "i8")])  # each has a dtype of its own
    POINTS_TO[address] = field(item)
    return address


def row_at(item: Any) -> Any:
    """The same, for a row of any length."""
    return at(field(item, 1))


class Struct:
    """The base of a C-like struct, whose class attributes are its fields."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = {name: kind for name, kind in vars(cls).items() if isinstance(kind, np.dtype)}
        offsets, end = [], 0
        for kind in fields.values():
            offsets.append(end + -end % _alignment(kind))
            end = offsets[-1] + kind.itemsize
        end += -end % max(map(_alignment, fields.values()))
        layout = {"names": [*fields], "formats": [*fields.values()], "offsets": offsets}
        cls.dtype = np.dtype(cast(Any, layout | {"itemsize": end}))


def _alignment(kind: np.dtype[Any]) -> int:
    """numpy would put a vector at any byte, and one that straddles two cache lines is slow."""
    item = kind.base
    return max(_alignment(item[name]) for name in item.names) if item.names else item.itemsize


def allocate(item: Any, length: int = 1, *, huge_pages: bool = False) -> "np.ndarray[Any, Any]":
    """Zeroed items, which take up memory only as they are touched."""
    dtype = field(item)
    try:
        memory = mmap.mmap(-1, dtype.itemsize * length, access=mmap.ACCESS_COPY)
    except OSError as error:
        raise MemoryError from error
    if huge_pages:
        with contextlib.suppress(AttributeError, OSError):  # only Linux has them
            memory.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(memory, dtype)
