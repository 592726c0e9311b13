"""The LLVM code of each primitive and operator of the kernels' language."""

import math
import operator
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir

from tavern_cli.core.native import cells as sets
from tavern_cli.core.native import kernel, structs, vectors
from tavern_cli.core.native.cells import AT_ONCE, Cells
from tavern_cli.core.native.structs import FLOAT_VECTOR
from tavern_cli.core.native.vectors import LANES, WORDS, Bits, Floats

INT, FLOAT, ADDRESS = ir.IntType(64), ir.DoubleType(), ir.IntType(8).as_pointer()
VECTOR, WIDE_VECTOR = ir.VectorType(INT, 2), ir.VectorType(INT, WORDS)
SINGLE = ir.FloatType()
SINGLES = ir.VectorType(SINGLE, LANES)
_LANE, _WHOLE_SET = ir.IntType(32), ir.IntType(128)
_MANTISSA, _BIAS = 52, 1023  # of a float


class Instruction(NamedTuple):
    """A function or operator whose code `emit(builder, *arguments)` writes in place.

    `result` and `operands` are `int`, `bool`, `float`, `Cells`, `Bits`, `Floats` or the dtype of a
    row's items. Without `operands`, it takes any.
    """

    function: Any
    result: Any
    emit: Callable[..., Any]
    operands: tuple[Any, ...] | None = None


def instructions() -> Iterator[Instruction]:
    """All of them, once the kernels have been imported."""
    yield from _on_numbers()
    yield from _on_cells()
    yield from _on_bits()
    yield from _on_floats()
    yield from _on_rows()


def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(0))


def lowest(builder: Any, bits: Any) -> Any:
    return builder.and_(bits, builder.neg(bits))


def halves(builder: Any, cells: Any) -> list[Any]:
    return [builder.extract_element(cells, _LANE(lane)) for lane in range(2)]


def _on_numbers() -> Iterator[Instruction]:
    yield Instruction(kernel.bit_count, int, lambda b, bits: b.ctpop(bits))
    yield Instruction(kernel.lowest_bit, int, lowest_bit)
    yield Instruction(kernel.lowest, int, lowest)
    yield Instruction(kernel.exp, float, _exp, (float,))
    yield Instruction(kernel.log, float, _log, (float,))


def _polynomial(builder: Any, x: Any, coefficients: list[float]) -> Any:
    total = FLOAT(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = builder.fadd(builder.fmul(total, x), FLOAT(coefficient))
    return total


def _exp(builder: Any, x: Any) -> Any:
    """A power of two, times a series in what is left. It is right from -700 to 700."""
    exponent = builder.fptosi(
        builder.fadd(builder.fmul(x, FLOAT(1 / math.log(2))), FLOAT(_BIAS + 0.5)), INT
    )
    twos = builder.fsub(builder.sitofp(exponent, FLOAT), FLOAT(_BIAS))
    rest = builder.fsub(x, builder.fmul(twos, FLOAT(math.log(2))))
    power = builder.bitcast(builder.shl(exponent, INT(_MANTISSA)), FLOAT)
    return builder.fmul(
        power, _polynomial(builder, rest, [1 / math.factorial(n) for n in range(8)])
    )


def _log(builder: Any, x: Any) -> Any:
    """The exponent, and the series of artanh for a mantissa between 1 / √2 and √2."""
    bits, root_half = builder.bitcast(x, INT), builder.bitcast(FLOAT(0.5**0.5), INT)
    twos = builder.ashr(builder.sub(bits, root_half), INT(_MANTISSA))
    mantissa = builder.bitcast(builder.sub(bits, builder.shl(twos, INT(_MANTISSA))), FLOAT)
    z = builder.fdiv(builder.fsub(mantissa, FLOAT(1)), builder.fadd(mantissa, FLOAT(1)))
    series = _polynomial(builder, builder.fmul(z, z), [2 / n for n in (1, 3, 5, 7)])
    whole = builder.fmul(builder.sitofp(twos, FLOAT), FLOAT(math.log(2)))
    return builder.fadd(whole, builder.fmul(z, series))


def _bitwise(kind: Any) -> Iterator[Instruction]:
    for name in "and_", "or_", "xor":
        for symbol in getattr(operator, name), getattr(operator, f"i{name.rstrip('_')}"):
            yield Instruction(symbol, kind, getattr(ir.IRBuilder, name), (kind, kind))
    yield Instruction(operator.invert, kind, ir.IRBuilder.not_, (kind,))


def _compare(how: str, builder: Any, left: Any, right: Any = VECTOR(None)) -> Any:  # noqa: B008
    unlike = builder.bitcast(builder.xor(left, right), _WHOLE_SET)
    return builder.icmp_unsigned(how, unlike, _WHOLE_SET(0))


def _on_cells() -> Iterator[Instruction]:
    yield from _bitwise(Cells)
    yield Instruction(operator.eq, bool, partial(_compare, "=="), (Cells, Cells))
    yield Instruction(operator.ne, bool, partial(_compare, "!="), (Cells, Cells))
    yield Instruction(bool, bool, partial(_compare, "!="), (Cells,))
    yield Instruction(operator.not_, bool, partial(_compare, "=="), (Cells,))
    yield Instruction(sets.no_cells, Cells, lambda _: VECTOR(None))
    yield Instruction(sets.only, Cells, _only)
    yield Instruction(sets.size, int, lambda b, cells: b.add(*map(b.ctpop, halves(b, cells))))
    yield Instruction(sets.digest, int, _digest)
    yield Instruction(sets.within, bool, lambda b, few, of: _compare("==", b, b.and_(few, of), few))
    yield Instruction(sets.avoiding, int, partial(_in_each_set, False))
    yield Instruction(sets.holding_all, int, partial(_in_each_set, True))


def _in_each_set(inverts: bool, builder: Any, row: Any, cells: Any) -> Any:
    eight = builder.load(
        builder.bitcast(row, ir.VectorType(INT, 2 * AT_ONCE).as_pointer()), align=1
    )
    eight = builder.not_(eight) if inverts else eight
    common = builder.and_(eight, _shuffled([0, 1] * AT_ONCE, builder, cells))
    either = builder.or_(*(_shuffled([*range(i, 2 * AT_ONCE, 2)], builder, common) for i in (0, 1)))
    are_empty = builder.icmp_unsigned("==", either, either.type(None))
    return builder.zext(builder.bitcast(are_empty, ir.IntType(AT_ONCE)), INT)


def _only(builder: Any, cell: Any) -> Any:
    module = builder.module
    if "single_cells" not in module.globals:  # a load is quicker than a 128-bit shift
        table = ir.GlobalVariable(module, ir.ArrayType(VECTOR, 128), "single_cells")
        singles = [VECTOR([INT((1 << c) % 2**64), INT(1 << c >> 64)]) for c in range(128)]
        table.initializer = table.value_type(singles)
        table.linkage, table.global_constant = "linkonce_odr", True
    return builder.load(builder.gep(module.globals["single_cells"], [INT(0), cell]))


def _digest(builder: Any, cells: Any) -> Any:
    mixed = INT(0)
    for half in halves(builder, cells):
        mixed = builder.mul(builder.xor(mixed, half), INT(0x1E3779B97F4A7C15))
        mixed = builder.xor(mixed, builder.lshr(mixed, INT(32)))
    return mixed


def _on_bits() -> Iterator[Instruction]:
    yield from _bitwise(Bits)
    yield Instruction(operator.lshift, Bits, lambda b, v, n: b.shl(v, _spread(b, n)), (Bits, int))
    yield Instruction(operator.rshift, Bits, lambda b, v, n: b.lshr(v, _spread(b, n)), (Bits, int))
    yield Instruction(bool, bool, _any_set, (Bits,))
    yield Instruction(vectors.every_word, Bits, _spread)
    yield Instruction(vectors.one_bit, Bits, _one_bit)
    yield Instruction(vectors.word_of, int, ir.IRBuilder.extract_element)
    yield Instruction(vectors.in_words, np.dtype("i8"), lambda _, row: row)
    for trade, distance in (
        (vectors.trade_words, 1),
        (vectors.trade_pairs, 2),
        (vectors.trade_halves, 4),
    ):
        yield Instruction(trade, Bits, partial(_shuffled, [i ^ distance for i in range(WORDS)]))


def _shuffled(sources: list[int], builder: Any, bits: Any) -> Any:
    order = ir.VectorType(_LANE, len(sources))([*map(_LANE, sources)])
    return builder.shuffle_vector(bits, bits, order)


def _spread(builder: Any, item: Any, kind: Any = WIDE_VECTOR) -> Any:
    return _shuffled([0] * kind.count, builder, builder.insert_element(kind(None), item, _LANE(0)))


def _any_set(builder: Any, bits: Any) -> Any:
    in_each = builder.icmp_unsigned("!=", bits, WIDE_VECTOR(None))
    mask = builder.bitcast(in_each, ir.IntType(WORDS))
    return builder.icmp_unsigned("!=", mask, mask.type(0))


def _one_bit(builder: Any, index: Any) -> Any:
    lanes = WIDE_VECTOR([*map(INT, range(WORDS))])
    here = builder.icmp_unsigned("==", lanes, _spread(builder, builder.lshr(index, INT(6))))
    bit = _spread(builder, builder.shl(INT(1), builder.and_(index, INT(63))))
    return builder.select(here, bit, WIDE_VECTOR(None))


def _on_floats() -> Iterator[Instruction]:
    for symbol, name in (operator.add, "fadd"), (operator.iadd, "fadd"), (operator.mul, "fmul"):
        emit = partial(getattr(ir.IRBuilder, name), flags=["fast"])
        yield Instruction(symbol, Floats, emit, (Floats, Floats))
    yield Instruction(
        vectors.every_lane, Floats, lambda b, x: _spread(b, b.fptrunc(x, SINGLE), SINGLES), (float,)
    )
    yield Instruction(vectors.total_of, float, _total)
    yield Instruction(vectors.in_lanes, FLOAT_VECTOR, lambda _, row: row)


def _total(builder: Any, floats: Any) -> Any:
    while half := floats.type.count // 2:
        parts = (_shuffled([*range(at, at + half)], builder, floats) for at in (0, half))
        floats = builder.fadd(*parts)
    return builder.fpext(builder.extract_element(floats, _LANE(0)), FLOAT)


def _on_rows() -> Iterator[Instruction]:
    yield Instruction(structs.subtract_from_short, int, partial(_atomic, "sub", ir.IntType(16)))
    yield Instruction(structs.add_to_long, int, partial(_atomic, "add", INT))
    yield Instruction(structs.set_bits, int, partial(_atomic, "or", INT))
    yield Instruction(structs.keep_bits, int, partial(_atomic, "and", INT))
    yield Instruction(structs.prefetch, int, _prefetch)


def _atomic(how: str, kind: Any, builder: Any, row: Any, number: Any) -> Any:
    place = builder.bitcast(row, kind.as_pointer())
    before = builder.atomic_rmw(how, place, builder.trunc(number, kind), "monotonic")
    return builder.zext(before, INT)


def _prefetch(builder: Any, row: Any) -> Any:
    kind = ir.FunctionType(ir.VoidType(), [row.type, _LANE, _LANE, _LANE])
    function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    for_reading, keep_close, as_data = _LANE(0), _LANE(3), _LANE(1)
    builder.call(function, [row, for_reading, keep_close, as_data])
    return INT(0)
