"""Small kernels that use each thing `core/native` offers, for the tests to hold against Python."""

from typing import Annotated

from tavern_cli.core.native.cells import (
    Cells,
    avoiding,
    digest,
    holding_all,
    no_cells,
    only,
    size,
    within,
)
from tavern_cli.core.native.kernel import (
    Row,
    bit_count,
    bits_in,
    entry,
    exp,
    inlined,
    kernel,
    log,
    lowest_bit,
    places_in,
)
from tavern_cli.core.native.structs import (
    BIT_VECTOR,
    CELL_SET,
    Struct,
    add_to_long,
    at,
    field,
    keep_bits,
    prefetch,
    row_at,
    set_bits,
    subtract_from_short,
)
from tavern_cli.core.native.vectors import (
    Bits,
    every_lane,
    every_word,
    in_lanes,
    in_words,
    one_bit,
    total_of,
    trade_halves,
    trade_pairs,
    trade_words,
    word_of,
)


class Pair(Struct):
    narrow: int = field("u2")
    weight: float = field("f8")
    wide: int = field()


class Sheet(Struct):
    a: Cells = field(CELL_SET)
    b: Cells = field(CELL_SET)
    sets: Row[Cells] = field(CELL_SET, 4)
    numbers: Row[int] = field("i8", 7)
    members: Row[int] = field("u1", 128)
    pairs: Row[Pair] = field(Pair, 3)


class Lists(Struct):
    pair: Pair = at(Pair)
    places: Row[int] = row_at("u1")
    bits: Row[int] = row_at("i8")


Vectors = Annotated[Row[Bits], BIT_VECTOR]


@kernel
def list_members(sheet, cells):
    rebuilt = no_cells()
    for cell in cells:
        sheet.members[size(rebuilt)] = cell
        rebuilt |= only(cell)
    return rebuilt


@entry
def on_sets(sheet: Sheet) -> None:
    a, b = sheet.a, sheet.b
    sheet.sets[0], sheet.sets[1], sheet.sets[2] = a & b, a | b, ~a
    sheet.sets[3] = list_members(sheet, a)
    numbers = sheet.numbers
    numbers[0], numbers[1], numbers[2], numbers[3] = size(a), a == b, a != b, within(a, b)
    numbers[4], numbers[5], numbers[6] = bool(a), not a, digest(a) == digest(b)


@inlined
def fill(pair, number):
    pair.narrow, pair.weight, pair.wide = number, number / 2, -number


@entry
def on_structs(sheet: Sheet, number: int) -> int:
    pairs = sheet.pairs
    fill((pairs + 1)[0], number)
    pairs[2] = pairs[1]
    return pairs[2].narrow


@entry
def on_vectors(vectors: Vectors, places: int) -> int:
    a, b = vectors[0], vectors[1]
    prefetch(vectors + 2)
    vectors[2], vectors[3], vectors[4], vectors[5] = a & b, a | b, a ^ b, ~a
    vectors[6], vectors[7], vectors[8] = a << places, a >> places, every_word(word_of(a, 5))
    vectors[9], vectors[10], vectors[11] = trade_words(a), trade_pairs(a), trade_halves(a)
    return 1 if a & b else 0


@entry
def set_one_bit(vectors: Vectors, index: int) -> None:
    vectors[0] = one_bit(index)


@entry
def claim_bits(vectors: Vectors, first: int) -> None:
    """Whoever sets a bit of the first word clears it in the second, and counts it in the third."""
    words = in_words(vectors)
    for place in range(first, 60):
        if not set_bits(words, 1 << place) >> place & 1:
            keep_bits(words + 1, ~(1 << place))
            add_to_long(words + 2, 1)


@entry
def on_bits(bits: int) -> int:
    return 100 * bit_count(bits) + lowest_bit(bits)


@entry
def count_down_often(shorts: Annotated[Row[int], "u2"], times: int) -> int:
    before = 0
    for _ in range(times):
        before = subtract_from_short(shorts, 1)
    return before


@entry
def on_floats(numbers: Annotated[Row[float], "f8"]) -> None:
    numbers[0], numbers[1] = exp(numbers[0]), log(numbers[1])


@entry
def on_eight_sets(sets: Annotated[Row[Cells], CELL_SET]) -> int:
    return avoiding(sets + 1, sets[0]) << 8 | holding_all(sets + 1, sets[0])


@entry
def on_lanes(singles: Annotated[Row[float], "f4"]) -> None:
    lanes = in_lanes(singles + 1)
    lanes[2] = lanes[0] * every_lane(singles[0]) + lanes[1]
    singles[0] = total_of(lanes[0])


@entry
def list_bits(lists: Lists) -> None:
    for number, place in enumerate(places_in(lists.pair.wide)):
        lists.places[number] = place
    for number, bit in enumerate(bits_in(lists.pair.wide)):
        lists.bits[number] = bit
