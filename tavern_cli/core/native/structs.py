"""C-like structs for kernels.

A struct or a row is passed as one pointer, where a numpy array costs seven arguments and much
compile time. Python sees the same bytes through a numpy dtype. Nothing checks an index.
"""

import contextlib
import mmap
import operator
from collections.abc import Callable
from typing import Any, ClassVar, Protocol, TypeVar

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_builtin

from tavern_cli.core.native.bits import BITS, WIDE_VECTOR
from tavern_cli.core.native.cells import CELLS, VECTOR
from tavern_cli.core.native.kernel import INT, declare, hold_as, primitive

T = TypeVar("T")
CELL_SET = np.dtype("V16")
BIT_VECTOR = np.dtype("V64")
_BYTE = ir.IntType(8)
_UNLIKE_INTEGERS: dict[np.dtype[Any], tuple[Any, Any]] = {
    CELL_SET: (CELLS, VECTOR),
    BIT_VECTOR: (BITS, WIDE_VECTOR),
    np.dtype("f8"): (types.float64, ir.DoubleType()),
}


class Row(Protocol[T]):
    """An array, as a kernel sees it. Whole numbers of any width are read as int64."""

    def __getitem__(self, index: int) -> T: ...
    def __setitem__(self, index: int, item: T) -> None: ...
    def __add__(self, skipped: int) -> "Row[T]": ...


def field(item: Any = "i8", length: int = 0) -> Any:
    """A struct's field: a dtype or another struct, or a row of `length` of them."""
    dtype = np.dtype(getattr(item, "dtype", item))
    return np.dtype((dtype, (length,))) if length else dtype


class Struct:
    """The base of a C-like struct, whose class attributes are its fields."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = [(name, kind) for name, kind in vars(cls).items() if isinstance(kind, np.dtype)]
        cls.dtype = np.dtype(fields, align=True)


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


class _Pointer(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: np.dtype[Any]) -> None:
        self.item = dtype
        super().__init__(f"{type(self).__name__}{_SERIALS.setdefault(dtype, len(_SERIALS))}")


class _StructType(_Pointer):
    pass


class _RowType(_Pointer):
    pass


_SERIALS: dict[np.dtype[Any], int] = {}
hold_as(_StructType, _BYTE.as_pointer())
hold_as(_RowType, _BYTE.as_pointer())


def _type_of(dtype: np.dtype[Any]) -> Any:
    if dtype.shape:
        return _RowType(dtype.base)
    if dtype.names:
        return _StructType(dtype)
    return _UNLIKE_INTEGERS.get(dtype, (types.int64,))[0]


def _place(builder: Any, address: Any, dtype: np.dtype[Any]) -> Any:
    _, stored = _UNLIKE_INTEGERS.get(dtype, (None, ir.IntType(8 * dtype.itemsize)))
    return builder.bitcast(address, stored.as_pointer())


def _load(builder: Any, address: Any, dtype: np.dtype[Any]) -> Any:
    if dtype.shape or dtype.names:
        return address
    value = builder.load(_place(builder, address, dtype), align=dtype.alignment)
    return builder.zext(value, INT) if dtype.kind == "u" else value


def _store(context: Any, builder: Any, address: Any, dtype: Any, value: Any, kind: Any) -> Any:
    if dtype.names:
        copy = builder.module.declare_intrinsic("llvm.memmove", [address.type, value.type, INT])
        return builder.call(copy, [address, value, INT(dtype.itemsize), ir.IntType(1)(0)])
    place = _place(builder, address, dtype)
    value = context.cast(builder, value, kind, _type_of(dtype))
    narrowed = builder.trunc(value, ir.IntType(8 * dtype.itemsize)) if dtype.kind == "u" else value
    return builder.store(narrowed, place, align=dtype.alignment)


class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _StructType

    def generic_resolve(self, struct: Any, name: str) -> Any:
        return _type_of(struct.item[name]) if name in struct.item.names else None


def _get_field(context: Any, builder: Any, struct: Any, address: Any, name: str) -> Any:
    dtype, offset = struct.item.fields[name]
    return _load(builder, builder.gep(address, [INT(offset)], inbounds=True), dtype)


def _set_field(context: Any, builder: Any, call: Any, args: Any, name: str) -> None:
    dtype, offset = call.args[0].item.fields[name]
    address = builder.gep(args[0], [INT(offset)], inbounds=True)
    _store(context, builder, address, dtype, args[1], call.args[1])


def _item_address(context: Any, builder: Any, call: Any, args: Any) -> Any:
    index = context.cast(builder, args[1], call.args[1], types.int64)
    step = builder.mul(index, INT(call.args[0].item.itemsize))
    return builder.gep(args[0], [step], inbounds=True)


def _get_item(context: Any, builder: Any, call: Any, args: Any) -> Any:
    return _load(builder, _item_address(context, builder, call, args), call.args[0].item)


def _set_item(context: Any, builder: Any, call: Any, args: Any) -> None:
    address = _item_address(context, builder, call, args)
    _store(context, builder, address, call.args[0].item, args[2], call.args[2])


def _row_operator(symbol: Any, result_of: Callable[[Any], Any], lower: Any, *more: Any) -> None:
    declare(symbol, lambda row, *_: result_of(row) if isinstance(row, _RowType) else None)
    lower_builtin(symbol, _RowType, types.Integer, *more)(lower)


infer_getattr(_Fields)
lower_getattr_generic(_StructType)(_get_field)
lower_setattr_generic(_StructType)(_set_field)
_row_operator(operator.getitem, lambda row: _type_of(row.item), _get_item)
_row_operator(operator.setitem, lambda row: types.none, _set_item, types.Any)
_row_operator(operator.add, lambda row: row, _item_address)


def row_at(item: Any) -> Callable[[int], Row[Any]]:
    """A function for kernels, which gives the row of these items at an address."""
    function: Callable[[int], Row[Any]] = primitive(
        _RowType(field(item)),
        lambda builder, address: builder.inttoptr(address, _BYTE.as_pointer()),
    )
    return function
