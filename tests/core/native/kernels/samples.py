"""Small kernels that use each thing `core/native` offers, for the tests to hold against Python."""

from tavern_cli.core.native.kernel import (
    Cells,
    Row,
    add_to_long,
    avoiding,
    bit_count,
    digest,
    entry,
    every_lane,
    every_word,
    exp,
    holding_all,
    in_lanes,
    inlined,
    keep_bits,
    kernel,
    log,
    lowest_bit,
    no_cells,
    one_bit,
    only,
    prefetch,
    set_bits,
    size,
    subtract_from_short,
    total_of,
    trade_halves,
    trade_pairs,
    trade_words,
    within,
    word_of,
)
from tavern_cli.core.native.structs import BIT_VECTOR, CELL_SET, Struct, field, row_at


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


sheets_at = row_at(Sheet)
vectors_at = row_at(BIT_VECTOR)
longs_at = row_at("i8")
floats_at = row_at("f8")
singles_at = row_at("f4")
sets_at = row_at(CELL_SET)
shorts_at = row_at("u2")


@kernel
def list_members(sheet, cells):
    rebuilt = no_cells()
    for cell in cells:
        sheet.members[size(rebuilt)] = cell
        rebuilt |= only(cell)
    return rebuilt


@entry
def on_sets(address):
    sheet = sheets_at(address)[0]
    a, b = sheet.a, sheet.b
    sheet.sets[0], sheet.sets[1], sheet.sets[2] = a & b, a | b, ~a
    sheet.sets[3] = list_members(sheet, a)
    numbers = sheet.numbers
    numbers[0], numbers[1], numbers[2], numbers[3] = size(a), a == b, a != b, within(a, b)
    numbers[4], numbers[5], numbers[6] = bool(a), not a, digest(a) == digest(b)
    return 0


@inlined
def fill(pair, number):
    pair.narrow, pair.weight, pair.wide = number, number / 2, -number


@entry
def on_structs(address, number):
    pairs = sheets_at(address)[0].pairs
    fill((pairs + 1)[0], number)
    pairs[2] = pairs[1]
    return pairs[2].narrow


@entry
def on_vectors(address, places):
    vectors = vectors_at(address)
    a, b = vectors[0], vectors[1]
    prefetch(vectors + 2)
    vectors[2], vectors[3], vectors[4], vectors[5] = a & b, a | b, a ^ b, ~a
    vectors[6], vectors[7], vectors[8] = a << places, a >> places, every_word(word_of(a, 5))
    vectors[9], vectors[10], vectors[11] = trade_words(a), trade_pairs(a), trade_halves(a)
    return 1 if a & b else 0


@entry
def set_one_bit(address, index):
    vectors_at(address)[0] = one_bit(index)
    return 0


@entry
def claim_bits(address, first):
    """Whoever sets a bit of the first word clears it in the second, and counts it in the third."""
    words = longs_at(address)
    for place in range(first, 60):
        if not set_bits(words, 1 << place) >> place & 1:
            keep_bits(words + 1, ~(1 << place))
            add_to_long(words + 2, 1)
    return 0


@entry
def on_bits(bits):
    return 100 * bit_count(bits) + lowest_bit(bits)


@entry
def count_down_often(address, times):
    before = 0
    for _ in range(times):
        before = subtract_from_short(shorts_at(address), 1)
    return before


@entry
def on_floats(address):
    numbers = floats_at(address)
    numbers[0], numbers[1] = exp(numbers[0]), log(numbers[1])
    return 0


@entry
def on_eight_sets(address):
    sets = sets_at(address)
    return avoiding(sets + 1, sets[0]) << 8 | holding_all(sets + 1, sets[0])


@entry
def on_lanes(address):
    singles = singles_at(address)
    lanes = in_lanes(singles + 1)
    lanes[2] = lanes[0] * every_lane(singles[0]) + lanes[1]
    singles[0] = total_of(lanes[0])
    return 0
