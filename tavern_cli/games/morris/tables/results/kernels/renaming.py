"""Renames the variables of a row.

Six variables pick a bit within a word, three pick the word, and the rest the vector. The first nine
are put in place by swaps, each one pass of shifts, shuffles and masks. The others cost nothing, for
they only change the order in which the vectors are read.
"""

from tavern_cli.core.native.kernel import Row, inlined, kernel, lowest_bit
from tavern_cli.core.native.vectors import Bits, trade_halves, trade_pairs, trade_words
from .memory import NEAR, Board, Plan, Scratch

_IN_WORD = 6


@inlined
def choose(where: Bits, these: Bits, elsewhere: Bits) -> Bits:
    return where & these | ~where & elsewhere


@inlined
def colour(board: Board, variable: int, vector: int) -> Bits:
    """The colourings, in that vector of a row, in which a stone is the attacker's."""
    return board.colours[2 * variable + (vector << NEAR >> variable & 1)]


@inlined
def in_mill(board: Board, plan: Plan, vector: int) -> Bits:
    """The colourings in which the stone moved is alike with both partners on one of its lines."""
    own, partners = colour(board, plan.own, vector), plan.partners
    one = own ^ colour(board, partners[0], vector) | own ^ colour(board, partners[1], vector)
    other = own ^ colour(board, partners[2], vector) | own ^ colour(board, partners[3], vector)
    return ~(one & other)


@inlined
def _across_words(bits: Bits, variable: int) -> Bits:
    if variable == _IN_WORD:
        return trade_words(bits)
    return trade_pairs(bits) if variable == _IN_WORD + 1 else trade_halves(bits)


@inlined
def _swap_in_word(
    row: Row[Bits], width: int, low: int, is_low: Bits, high: int, is_high: Bits
) -> None:
    """The low variable picks a bit within a word."""
    step = 1 << low
    if high < _IN_WORD:
        rising, step = is_low & ~is_high, (1 << high) - step
        for vector in range(width):
            unlike = (row[vector] ^ row[vector] >> step) & rising
            row[vector] ^= unlike | unlike << step
    elif high < NEAR:
        for vector in range(width):
            other = _across_words(row[vector], high)
            flipped = choose(is_low, other << step, other >> step)
            row[vector] = choose(is_low ^ is_high, flipped, row[vector])
    else:
        apart = 1 << high - NEAR
        for pair in range(width >> 1):
            first = row + (pair + (pair & -apart))
            zero, one = first[0], first[apart]
            first[0] = choose(is_low, one << step, zero)
            first[apart] = choose(is_low, one, zero >> step)


@inlined
def _swap_words(
    row: Row[Bits], width: int, low: int, is_low: Bits, high: int, is_high: Bits
) -> None:
    """The low variable picks a word within a vector."""
    if high < NEAR:
        for vector in range(width):
            flipped = _across_words(_across_words(row[vector], high), low)
            row[vector] = choose(is_low ^ is_high, flipped, row[vector])
    else:
        apart = 1 << high - NEAR
        for pair in range(width >> 1):
            first = row + (pair + (pair & -apart))
            zero, one = first[0], first[apart]
            first[0] = choose(is_low, _across_words(one, low), zero)
            first[apart] = choose(is_low, one, _across_words(zero, low))


@kernel
def rename(board: Board, scratch: Scratch, plan: Plan, width: int, rows: int) -> None:
    """Rename rows that lie end to end in `scratch.row`. Vector k is then at `scratch.order[k]`."""
    row, order, length = scratch.row, scratch.order, width * rows
    for low in range(_IN_WORD):
        high = plan.swaps[low]
        if high != low:
            _swap_in_word(row, length, low, board.colours[2 * low], high, board.colours[2 * high])
    for low in range(_IN_WORD, NEAR):
        high = plan.swaps[low]
        if high != low:
            _swap_words(row, length, low, board.colours[2 * low], high, board.colours[2 * high])
    for far in range(lowest_bit(width)):
        step, known = 1 << plan.far[far], 1 << far
        for vector in range(known):
            order[known + vector] = order[vector] | step
