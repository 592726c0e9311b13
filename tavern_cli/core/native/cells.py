"""A set of up to 128 cells for kernels, held in one vector register.

It has `&`, `|`, `~`, `==`, truth, and iteration over its cells' numbers.
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any, Protocol

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin

from tavern_cli.core.native.kernel import (
    INT,
    define_operator,
    emit_lowest,
    hold_as,
    primitive,
)

VECTOR = ir.VectorType(INT, 2)
_WIDE = ir.IntType(128)
_LANE = ir.IntType(32)


class Cells(Protocol):
    """A set of up to 128 cells, as a kernel sees it."""

    def __and__(self, other: "Cells") -> "Cells": ...
    def __or__(self, other: "Cells") -> "Cells": ...
    def __invert__(self) -> "Cells": ...
    def __bool__(self) -> bool: ...
    def __iter__(self) -> Iterator[int]: ...


class _CellsType(types.IterableType):  # type: ignore[misc]
    @property
    def iterator_type(self) -> Any:
        return _ITERATOR


class _IteratorType(types.SimpleIteratorType):  # type: ignore[misc]
    pass


CELLS = _CellsType("Cells")
_ITERATOR = _IteratorType("iter(Cells)", types.int64)


hold_as(_CellsType, VECTOR)
hold_as(_IteratorType, INT.as_pointer())


def _operator(symbol: Any, operands: int, result: Any, emit: Callable[..., Any]) -> None:
    define_operator(symbol, (CELLS,) * operands, result, emit)


def _compare(builder: Any, how: str, left: Any, right: Any) -> Any:
    return builder.icmp_unsigned(how, builder.bitcast(builder.xor(left, right), _WIDE), _WIDE(0))


for _symbol in operator.and_, operator.iand:
    _operator(_symbol, 2, CELLS, lambda builder, a, b: builder.and_(a, b))
for _symbol in operator.or_, operator.ior:
    _operator(_symbol, 2, CELLS, lambda builder, a, b: builder.or_(a, b))
_operator(operator.invert, 1, CELLS, lambda builder, a: builder.xor(a, VECTOR([INT(-1)] * 2)))
_operator(operator.eq, 2, types.boolean, lambda builder, a, b: _compare(builder, "==", a, b))
_operator(operator.ne, 2, types.boolean, lambda builder, a, b: _compare(builder, "!=", a, b))
_operator(bool, 1, types.boolean, lambda builder, a: _compare(builder, "!=", a, VECTOR(None)))
_operator(
    operator.not_, 1, types.boolean, lambda builder, a: _compare(builder, "==", a, VECTOR(None))
)


def _halves(builder: Any, cells: Any) -> list[Any]:
    return [builder.extract_element(cells, _LANE(lane)) for lane in range(2)]


def _start(context: Any, builder: Any, call: Any, args: Any) -> Any:
    rest = cgutils.alloca_once(builder, INT, 2)
    for lane, half in enumerate(_halves(builder, args[0])):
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
    result.yield_(builder.add(emit_lowest(builder, half), builder.select(in_low, INT(0), INT(64))))


lower_builtin("getiter", CELLS)(_start)
lower_builtin("iternext", _ITERATOR)(iternext_impl(RefType.UNTRACKED)(_advance))


def _emit_only(builder: Any, cell: Any) -> Any:
    module = builder.module
    if "single_cells" not in module.globals:  # a load is quicker than a 128-bit shift
        singles = [VECTOR([INT((1 << c) % 2**64), INT(1 << c >> 64)]) for c in range(128)]
        cgutils.global_constant(module, "single_cells", ir.ArrayType(VECTOR, 128)(singles))
    return builder.load(builder.gep(module.globals["single_cells"], [INT(0), cell]))


def _emit_size(builder: Any, cells: Any) -> Any:
    return builder.add(*(builder.ctpop(half) for half in _halves(builder, cells)))


def _emit_digest(builder: Any, cells: Any) -> Any:
    mixed = INT(0)
    for half in _halves(builder, cells):
        mixed = builder.mul(builder.xor(mixed, half), INT(0x1E3779B97F4A7C15))
        mixed = builder.xor(mixed, builder.lshr(mixed, INT(32)))
    return mixed


no_cells: Callable[[], Cells] = primitive(CELLS, lambda builder: VECTOR(None))
only: Callable[[int], Cells] = primitive(CELLS, _emit_only)
size: Callable[[Cells], int] = primitive(types.int64, _emit_size)
digest: Callable[[Cells], int] = primitive(types.int64, _emit_digest)
within: Callable[[Cells, Cells], bool] = primitive(
    types.boolean,
    lambda builder, part, whole: _compare(builder, "==", builder.and_(part, whole), part),
)
