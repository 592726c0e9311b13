"""Marks the functions that are compiled to machine code, and offers them a few instructions.

A kernel allocates nothing, raises nothing and holds every whole number as an int64: mixing that
with uint64 would silently give floats. Importing kernels compiles nothing. It only fills the
lists here, which the compiler reads.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from llvmlite import ir

Function = TypeVar("Function", bound=Callable[..., Any])
INT = ir.IntType(64)


class Instruction(NamedTuple):
    """A function or operator whose LLVM code `emit(builder, *arguments)` writes in place.

    `operands` and `result` are `int`, `bool`, `Cells`, `Bits` or the dtype of a row's items.
    Without `operands`, it takes any.
    """

    function: Any
    operands: tuple[Any, ...] | None
    result: Any
    emit: Callable[..., Any]


INSTRUCTIONS: list[Instruction] = []
IS_INLINED: dict[Callable[..., Any], bool] = {}
"""Every function that only other kernels call."""
ENTRIES: dict[str, Callable[..., int]] = {}
"""The source of every kernel that Python calls, by its symbol in the machine code."""
LOADED: dict[str, Callable[..., int]] = {}
"""The machine code of those, once `load_kernels` has found it."""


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
    symbol = f"{function.__module__}.{function.__name__}".replace(".", "_")
    ENTRIES[symbol] = function
    return cast(Function, wraps(function)(lambda *numbers: LOADED[symbol](*numbers)))


def primitive(result: Any, emit: Callable[..., Any]) -> Any:
    """A function that exists only inside kernels, as an `Instruction`."""

    def function(*arguments: Any) -> Any:
        raise TypeError("only a kernel can call this")

    INSTRUCTIONS.append(Instruction(function, None, result, emit))
    return function


def define_operator(
    symbol: Any, operands: tuple[Any, ...], result: Any, emit: Callable[..., Any]
) -> None:
    """Give an operator a meaning for our types, as an `Instruction`."""
    INSTRUCTIONS.append(Instruction(symbol, operands, result, emit))


def emit_lowest(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(0))


bit_count: Callable[[int], int] = primitive(int, lambda builder, bits: builder.ctpop(bits))
lowest_bit: Callable[[int], int] = primitive(int, emit_lowest)
"""The index of the lowest bit that is set."""
lowest: Callable[[int], int] = primitive(
    int, lambda builder, bits: builder.and_(bits, builder.neg(bits))
)
"""The lowest bit that is set, alone."""
