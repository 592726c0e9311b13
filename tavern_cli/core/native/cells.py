"""A set of up to 128 cells for kernels, held in one vector register.

It has `&`, `|`, `~`, `==`, truth, and iteration over its cells' numbers.
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any, Protocol

from llvmlite import ir

from tavern_cli.core.native.kernel import INT, define_operator, primitive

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


def _operator(symbol: Any, operands: int, result: Any, emit: Callable[..., Any]) -> None:
    define_operator(symbol, (Cells,) * operands, result, emit)


def _compare(builder: Any, how: str, left: Any, right: Any) -> Any:
    return builder.icmp_unsigned(how, builder.bitcast(builder.xor(left, right), _WIDE), _WIDE(0))


for _symbol in operator.and_, operator.iand:
    _operator(_symbol, 2, Cells, lambda builder, a, b: builder.and_(a, b))
for _symbol in operator.or_, operator.ior:
    _operator(_symbol, 2, Cells, lambda builder, a, b: builder.or_(a, b))
_operator(operator.invert, 1, Cells, lambda builder, a: builder.xor(a, VECTOR([INT(-1)] * 2)))
_operator(operator.eq, 2, bool, lambda builder, a, b: _compare(builder, "==", a, b))
_operator(operator.ne, 2, bool, lambda builder, a, b: _compare(builder, "!=", a, b))
_operator(bool, 1, bool, lambda builder, a: _compare(builder, "!=", a, VECTOR(None)))
_operator(operator.not_, 1, bool, lambda builder, a: _compare(builder, "==", a, VECTOR(None)))


def halves(builder: Any, cells: Any) -> list[Any]:
    return [builder.extract_element(cells, _LANE(lane)) for lane in range(2)]


def _emit_only(builder: Any, cell: Any) -> Any:
    module = builder.module
    if "single_cells" not in module.globals:  # a load is quicker than a 128-bit shift
        table = ir.GlobalVariable(module, ir.ArrayType(VECTOR, 128), "single_cells")
        singles = [VECTOR([INT((1 << c) % 2**64), INT(1 << c >> 64)]) for c in range(128)]
        table.initializer = table.value_type(singles)
        table.linkage, table.global_constant = "linkonce_odr", True
    return builder.load(builder.gep(module.globals["single_cells"], [INT(0), cell]))


def _emit_size(builder: Any, cells: Any) -> Any:
    return builder.add(*(builder.ctpop(half) for half in halves(builder, cells)))


def _emit_digest(builder: Any, cells: Any) -> Any:
    mixed = INT(0)
    for half in halves(builder, cells):
        mixed = builder.mul(builder.xor(mixed, half), INT(0x1E3779B97F4A7C15))
        mixed = builder.xor(mixed, builder.lshr(mixed, INT(32)))
    return mixed


no_cells: Callable[[], Cells] = primitive(Cells, lambda builder: VECTOR(None))
only: Callable[[int], Cells] = primitive(Cells, _emit_only)
size: Callable[[Cells], int] = primitive(int, _emit_size)
digest: Callable[[Cells], int] = primitive(int, _emit_digest)
within: Callable[[Cells, Cells], bool] = primitive(
    bool, lambda builder, part, whole: _compare(builder, "==", builder.and_(part, whole), part)
)
