"""Vectors of bits and of floats, for kernels."""

from collections.abc import Callable
from typing import Protocol, Self

from .kernel import Row, primitive

WORDS = 8  # in `Bits`
LANES = 32  # in `Floats`


class Bits(Protocol):
    """512 bits, in vector registers of any width. It has truth, and a shift acts on each word."""

    def __and__(self, other: Self) -> Self: ...
    def __or__(self, other: Self) -> Self: ...
    def __xor__(self, other: Self) -> Self: ...
    def __lshift__(self, places: int) -> Self: ...
    def __rshift__(self, places: int) -> Self: ...
    def __invert__(self) -> Self: ...


class Floats(Protocol):
    """32 floats of single precision, in vector registers."""

    def __add__(self, other: Self) -> Self: ...
    def __mul__(self, other: Self) -> Self: ...


every_lane: Callable[[float], Floats] = primitive()
total_of: Callable[[Floats], float] = primitive()
in_lanes: Callable[[Row[float]], Row[Floats]] = primitive()  # the same memory

every_word: Callable[[int], Bits] = primitive()
one_bit: Callable[[int], Bits] = primitive()
word_of: Callable[[Bits, int], int] = primitive()
in_words: Callable[[Row[Bits]], Row[int]] = primitive()  # the same memory
# Each word, pair of words or half changes places with its neighbour.
trade_words: Callable[[Bits], Bits] = primitive()
trade_pairs: Callable[[Bits], Bits] = primitive()
trade_halves: Callable[[Bits], Bits] = primitive()
