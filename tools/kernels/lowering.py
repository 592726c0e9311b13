"""Teaches numba the kernels' language: sets of cells, vectors, structs, rows, instructions."""

import operator
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from tavern_cli.core.native.cells import Cells
from tavern_cli.core.native.kernel import bits_in, places_in
from tavern_cli.core.native.structs import BIT_VECTOR, CELL_SET, FLOAT_VECTOR, POINTS_TO, field
from tavern_cli.core.native.vectors import Bits, Floats
from tools.kernels.instructions import (
    ADDRESS,
    FLOAT,
    INT,
    SINGLE,
    SINGLES,
    VECTOR,
    WIDE_VECTOR,
    Instruction,
    halves,
    lowest,
    lowest_bit,
)


class _CellsType(types.IterableType):  # type: ignore[misc]
    @property
    def iterator_type(self) -> Any:
        return _ITERATOR


class _IteratorType(types.SimpleIteratorType):  # type: ignore[misc]
    pass


class _WordIteratorType(types.SimpleIteratorType):  # type: ignore[misc]
    pass


class _BitsType(types.Type):  # type: ignore[misc]
    pass


class _FloatsType(types.Type):  # type: ignore[misc]
    pass


class _Pointer(types.Type):  # type: ignore[misc]
    _serials = count()

    def __init__(self, dtype: np.dtype[Any]) -> None:
        self.item = dtype
        super().__init__(f"{type(self).__name__}{next(self._serials)}")


class _StructType(_Pointer):
    pass


class _RowType(_Pointer):
    pass


_row_of, _struct_of = cache(_RowType), cache(_StructType)
_CELLS, _BITS, _FLOATS = _CellsType("Cells"), _BitsType("Bits"), _FloatsType("Floats")
_ITERATOR = _IteratorType("iter(Cells)", types.int64)
_PLAIN_TYPES = {
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
    Cells: _CELLS,
    Bits: _BITS,
    Floats: _FLOATS,
}
_UNLIKE_INTEGERS: dict[np.dtype[Any], tuple[Any, Any]] = {
    CELL_SET: (_CELLS, VECTOR),
    BIT_VECTOR: (_BITS, WIDE_VECTOR),
    FLOAT_VECTOR: (_FLOATS, SINGLES),
    np.dtype("f8"): (types.float64, FLOAT),
    np.dtype("f4"): (types.float64, SINGLE),
}


def teach(instruction: Instruction) -> None:
    function, result, emit, operands = instruction
    kinds = operands and tuple(_PLAIN_TYPES[operand] for operand in operands)
    result = _row_of(result) if isinstance(result, np.dtype) else _PLAIN_TYPES[result]

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        widened = [
            context.cast(builder, value, kind, types.int64)
            if isinstance(kind, types.Integer)
            else value
            for value, kind in zip(values, call.args, strict=True)
        ]
        return emit(builder, *widened)

    _declare(function, lambda *given: result if kinds in (None, given) else None)
    lower_builtin(function, *(kinds or [types.VarArg(types.Any)]))(lower)


def _declare(function: Any, result_of: Callable[..., Any]) -> None:
    """Tell numba the type of a call. `result_of` gives None for arguments that are not ours."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, kinds: Any, keywords: Any) -> Any:
            kinds = [*map(types.unliteral, kinds)]
            result = result_of(*kinds)
            return None if result is None else result(*kinds)

    infer_global(function, types.Function(Template))


def _hold_as(kind: type, value_type: Any) -> None:
    """Tell numba the LLVM type that carries the values of one of our types."""

    class Model(models.PrimitiveModel):  # type: ignore[misc]
        def __init__(self, manager: Any, numba_type: Any) -> None:
            super().__init__(manager, numba_type, value_type)

    register_model(kind)(Model)


_hold_as(_CellsType, VECTOR)
_hold_as(_IteratorType, INT.as_pointer())
_hold_as(_WordIteratorType, INT.as_pointer())
_hold_as(_BitsType, WIDE_VECTOR)
_hold_as(_FloatsType, SINGLES)
_hold_as(_StructType, ADDRESS)
_hold_as(_RowType, ADDRESS)


# A loop over a set of cells keeps the two words that it has yet to go through.


def _start(context: Any, builder: Any, call: Any, args: Any) -> Any:
    rest = cgutils.alloca_once(builder, INT, 2)
    for lane, half in enumerate(halves(builder, args[0])):
        builder.store(half, builder.gep(rest, [INT(lane)]))
    return rest


def _advance(context: Any, builder: Any, call: Any, args: Any, result: Any) -> None:
    places = [builder.gep(args[0], [INT(lane)]) for lane in range(2)]
    low, high = (builder.load(place) for place in places)
    in_low = builder.icmp_unsigned("!=", low, INT(0))
    half = builder.select(in_low, low, high)
    rest = builder.and_(half, builder.sub(half, INT(1)))
    builder.store(builder.select(in_low, rest, low), places[0])
    builder.store(builder.select(in_low, high, rest), places[1])
    result.set_valid(builder.icmp_unsigned("!=", half, INT(0)))
    result.yield_(builder.add(lowest_bit(builder, half), builder.select(in_low, INT(0), INT(64))))


lower_builtin("getiter", _CELLS)(_start)
lower_builtin("iternext", _ITERATOR)(iternext_impl(RefType.UNTRACKED)(_advance))


# A loop over the bits of a word keeps those that it has yet to go through.


def _loop_over_bits(function: Any, item: Callable[[Any, Any], Any]) -> None:
    kind = _WordIteratorType(f"iter({item.__name__})", types.int64)

    def start(context: Any, builder: Any, call: Any, args: Any) -> Any:
        word = context.cast(builder, args[0], call.args[0], types.int64)
        return cgutils.alloca_once_value(builder, word)

    def advance(context: Any, builder: Any, call: Any, args: Any, result: Any) -> None:
        bits = builder.load(args[0])
        builder.store(builder.and_(bits, builder.sub(bits, INT(1))), args[0])
        result.set_valid(builder.icmp_unsigned("!=", bits, INT(0)))
        result.yield_(item(builder, bits))

    _declare(function, lambda _: kind)
    lower_builtin(function, types.Integer)(start)
    lower_builtin("iternext", kind)(iternext_impl(RefType.UNTRACKED)(advance))


_loop_over_bits(places_in, lowest_bit)
_loop_over_bits(bits_in, lowest)


# A struct or a row is an address. Its fields and items are read and written in place.


def parameter_type(annotation: Any) -> Any:
    """Of an entry: a whole number, a struct, or a row that is `Annotated` with its items."""
    if items := getattr(annotation, "__metadata__", None):
        return _type_of(field(items[0], 1))
    return _type_of(field("i8" if annotation is int else annotation))


def _type_of(dtype: np.dtype[Any]) -> Any:
    dtype = POINTS_TO.get(dtype, dtype)
    if dtype.shape:
        return _row_of(dtype.base)
    if dtype.names:
        return _struct_of(dtype)
    return _UNLIKE_INTEGERS.get(dtype, (types.int64,))[0]


def _place(builder: Any, address: Any, dtype: np.dtype[Any]) -> Any:
    _, stored = _UNLIKE_INTEGERS.get(dtype, (None, ir.IntType(8 * dtype.itemsize)))
    return builder.bitcast(address, stored.as_pointer())


def _load(builder: Any, address: Any, dtype: np.dtype[Any]) -> Any:
    if dtype in POINTS_TO:
        return builder.load(builder.bitcast(address, ADDRESS.as_pointer()))
    if dtype.shape or dtype.names:
        return address
    value = builder.load(_place(builder, address, dtype), align=dtype.alignment)
    if value.type == SINGLE:
        return builder.fpext(value, FLOAT)
    return builder.zext(value, INT) if dtype.kind == "u" else value


def _store(context: Any, builder: Any, address: Any, dtype: Any, value: Any, kind: Any) -> Any:
    if dtype.names:
        # Two structs are the same or apart, and a copy made in line needs no C library.
        kinds, size = [address.type, value.type, INT], INT(dtype.itemsize)
        signature = ir.FunctionType(ir.VoidType(), [*kinds, ir.IntType(1)])
        copy = builder.module.declare_intrinsic("llvm.memcpy.inline", kinds, signature)
        return builder.call(copy, [address, value, size, ir.IntType(1)(0)])
    place = _place(builder, address, dtype)
    value = context.cast(builder, value, kind, _type_of(dtype))
    value = builder.fptrunc(value, SINGLE) if dtype == np.dtype("f4") else value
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
    _declare(symbol, lambda row, *_: result_of(row) if isinstance(row, _RowType) else None)
    lower_builtin(symbol, _RowType, types.Integer, *more)(lower)


infer_getattr(_Fields)
lower_getattr_generic(_StructType)(_get_field)
lower_setattr_generic(_StructType)(_set_field)
_row_operator(operator.getitem, lambda row: _type_of(row.item), _get_item)
_row_operator(operator.setitem, lambda row: types.none, _set_item, types.Any)
_row_operator(operator.add, lambda row: row, _item_address)
