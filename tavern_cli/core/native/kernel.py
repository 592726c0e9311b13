"""Decorators for kernels, and the few machine instructions that numba lacks.

Kernels allocate nothing and hold every whole number as an int64: mixing it with uint64 would
silently give floats.
"""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import types
from numba.core.datamodel import models
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, register_model

from tavern_cli.core.native import loading

Function = TypeVar("Function", bound=Callable[..., Any])
INT = ir.IntType(64)
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "fastmath": True}


def kernel(function: Function) -> Function:
    """A function that only other kernels call."""
    return _inner(function, inline=False)


def inlined(function: Function) -> Function:
    """A kernel small or hot enough to be copied into each caller."""
    return _inner(function, inline=True)


def _inner(function: Function, inline: bool) -> Function:
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=inline, **_OPTIONS)(function)
    # numba would compile it again for each constant that it is called with.
    template_for = compiled.get_call_template
    compiled.get_call_template = lambda kinds, named: template_for(
        tuple(map(types.unliteral, kinds)), named
    )
    return cast(Function, compiled)


def entry(function: Function) -> Function:
    """A kernel that Python calls, with whole numbers and addresses. It frees the GIL."""
    numbers = types.int64(*[types.int64] * len(inspect.signature(function).parameters))
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(loading.cache_target or "")
    try:
        options = _OPTIONS | {"nogil": True, "cache": loading.cache_target is not None}
        compiled: Function = numba.njit(numbers, **options)(function)
    finally:
        numba.config.CACHE_DIR = before
    return compiled


def declare(function: Any, result_of: Callable[..., Any]) -> None:
    """Tell numba the type of a call. `result_of` gives None for arguments that are not ours."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, kinds: Any, keywords: Any) -> Any:
            result = result_of(*kinds)
            return None if result is None else signature(result, *map(types.unliteral, kinds))

    infer_global(function, types.Function(Template))


def primitive(result: Any, emit: Callable[..., Any]) -> Any:
    """A function for kernels, whose LLVM code `emit(builder, *arguments)` writes in place."""

    def function(*arguments: Any) -> Any:
        raise TypeError("only a kernel can call this")

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        widened = [
            context.cast(builder, value, kind, types.int64)
            if isinstance(kind, types.Integer)
            else value
            for value, kind in zip(values, call.args, strict=True)
        ]
        return emit(builder, *widened)

    declare(function, lambda *kinds: result)
    lower_builtin(function, types.VarArg(types.Any))(lower)
    return function


def hold_as(kind: type, value_type: Any) -> None:
    """Tell numba the LLVM type that carries the values of one of our types."""

    class Model(models.PrimitiveModel):  # type: ignore[misc]
        def __init__(self, manager: Any, numba_type: Any) -> None:
            super().__init__(manager, numba_type, value_type)

    register_model(kind)(Model)


def define_operator(
    symbol: Any, operands: tuple[Any, ...], result: Any, emit: Callable[..., Any]
) -> None:
    """Give an operator a meaning for our types, as LLVM code written in place."""
    declare(symbol, lambda *kinds: result if (*map(types.unliteral, kinds),) == operands else None)
    lower_builtin(symbol, *operands)(lambda _, builder, __, args: emit(builder, *args))


def emit_lowest(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(0))


bit_count: Callable[[int], int] = primitive(types.int64, lambda builder, bits: builder.ctpop(bits))
lowest_bit: Callable[[int], int] = primitive(types.int64, emit_lowest)
"""The index of the lowest bit that is set."""
lowest: Callable[[int], int] = primitive(
    types.int64, lambda builder, bits: builder.and_(bits, builder.neg(bits))
)
"""The lowest bit that is set, alone."""
