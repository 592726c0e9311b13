"""What kernels need when threads share their memory, or when it lies far from the processor."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir

from tavern_cli.core.native.kernel import INT, primitive
from tavern_cli.core.native.structs import Row


def _atomic(how: str, width: int) -> Callable[[Row[int], int], int]:
    kind = ir.IntType(width)

    def emit(builder: Any, row: Any, number: Any) -> Any:
        place = builder.bitcast(row, kind.as_pointer())
        return builder.zext(
            builder.atomic_rmw(how, place, builder.trunc(number, kind), "monotonic"), INT
        )

    function: Callable[[Row[int], int], int] = primitive(int, emit)
    return function


def _emit_prefetch(builder: Any, row: Any) -> Any:
    number = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [row.type, number, number, number])
    function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    for_reading, keep_close, as_data = number(0), number(3), number(1)
    builder.call(function, [row, for_reading, keep_close, as_data])
    return INT(0)


# Each changes a row's first item, safely among threads, and returns what it was.
subtract_from_short = _atomic("sub", 16)
add_to_long = _atomic("add", 64)
set_bits = _atomic("or", 64)
keep_bits = _atomic("and", 64)

prefetch: Callable[[Row[Any]], int] = primitive(int, _emit_prefetch)
"""Start to bring a row's first item into the processor's cache."""
