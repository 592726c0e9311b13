"""512 bits for kernels, as eight words in vector registers of whatever width there is.

They have `&`, `|`, `^`, `~` and truth. `<<` and `>>` shift each word by itself.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol

from llvmlite import ir

from tavern_cli.core.native.kernel import INT, define_operator, primitive

WORDS = 8
WIDE_VECTOR = ir.VectorType(INT, WORDS)
_LANE = ir.IntType(32)


class Bits(Protocol):
    """A vector of 512 bits, as a kernel sees it."""

    def __and__(self, other: "Bits") -> "Bits": ...
    def __or__(self, other: "Bits") -> "Bits": ...
    def __xor__(self, other: "Bits") -> "Bits": ...
    def __lshift__(self, places: int) -> "Bits": ...
    def __rshift__(self, places: int) -> "Bits": ...
    def __invert__(self) -> "Bits": ...
    def __bool__(self) -> bool: ...


def _shuffled(builder: Any, bits: Any, sources: list[int]) -> Any:
    return builder.shuffle_vector(bits, bits, ir.VectorType(_LANE, WORDS)([*map(_LANE, sources)]))


def _spread(builder: Any, word: Any) -> Any:
    first = builder.insert_element(WIDE_VECTOR(None), word, _LANE(0))
    return _shuffled(builder, first, [0] * WORDS)


def _any_set(builder: Any, bits: Any) -> Any:
    in_each = builder.icmp_unsigned("!=", bits, WIDE_VECTOR(None))
    return builder.icmp_unsigned(
        "!=", builder.bitcast(in_each, ir.IntType(WORDS)), ir.IntType(WORDS)(0)
    )


for _symbol in operator.and_, operator.iand:
    define_operator(_symbol, (Bits, Bits), Bits, lambda builder, a, b: builder.and_(a, b))
for _symbol in operator.or_, operator.ior:
    define_operator(_symbol, (Bits, Bits), Bits, lambda builder, a, b: builder.or_(a, b))
for _symbol in operator.xor, operator.ixor:
    define_operator(_symbol, (Bits, Bits), Bits, lambda builder, a, b: builder.xor(a, b))
_SHIFTED = Bits, int
define_operator(operator.lshift, _SHIFTED, Bits, lambda b, bits, n: b.shl(bits, _spread(b, n)))
define_operator(operator.rshift, _SHIFTED, Bits, lambda b, bits, n: b.lshr(bits, _spread(b, n)))
define_operator(operator.invert, (Bits,), Bits, lambda b, bits: b.xor(bits, _spread(b, INT(-1))))
define_operator(bool, (Bits,), bool, _any_set)


def _trading(distance: int) -> Callable[[Bits], Bits]:
    sources = [lane ^ distance for lane in range(WORDS)]
    function: Callable[[Bits], Bits] = primitive(Bits, lambda b, bits: _shuffled(b, bits, sources))
    return function


trade_words, trade_pairs, trade_halves = _trading(1), _trading(2), _trading(4)
"""Each word, pair of words or half changes places with its neighbour."""
every_word: Callable[[int], Bits] = primitive(Bits, _spread)
word_of: Callable[[Bits, int], int] = primitive(
    int, lambda builder, bits, lane: builder.extract_element(bits, lane)
)


def _emit_one_bit(builder: Any, index: Any) -> Any:
    lanes = WIDE_VECTOR([*map(INT, range(WORDS))])
    here = builder.icmp_unsigned("==", lanes, _spread(builder, builder.lshr(index, INT(6))))
    bit = _spread(builder, builder.shl(INT(1), builder.and_(index, INT(63))))
    return builder.select(here, bit, WIDE_VECTOR(None))


one_bit: Callable[[int], Bits] = primitive(Bits, _emit_one_bit)
