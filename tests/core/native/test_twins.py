"""Each thing that the kernels' language has, against the same in plain Python."""

import ctypes
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tavern_cli.core.native import library
from tavern_cli.core.native.structs import Struct, allocate, field
from tests.core.native.kernels import samples as kernels


@pytest.fixture(scope="module", autouse=True, params=["best", "baseline"])
def level(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "baseline":
            patch.setattr(library, "load", lambda name: ctypes.CDLL(str(library.path_of(name))))
        library.compiled.cache_clear()
        yield
    library.compiled.cache_clear()


EVERY_CELL = set(range(128))
SETS = st.sets(st.integers(0, 127))


def packed(cells):
    return sum(1 << cell for cell in cells).to_bytes(16, "little")


@given(a=SETS, b=SETS)
@example(a=EVERY_CELL, b=EVERY_CELL)
@example(a={63}, b={63, 64})
@example(a={127}, b=set())
def test_sets_of_cells(a, b):
    memory = allocate(kernels.Sheet)
    sheet = memory[0]
    sheet["a"], sheet["b"] = packed(a), packed(b)
    kernels.on_sets(memory.ctypes.data)
    assert sheet["sets"].tolist() == [*map(packed, (a & b, a | b, EVERY_CELL - a, a))]
    assert sheet["members"][: len(a)].tolist() == sorted(a)
    assert sheet["numbers"].tolist() == [len(a), a == b, a != b, a <= b, bool(a), not a, a == b]


@given(number=st.integers(0, 2**40))
def test_structs_and_rows(number):
    memory = allocate(kernels.Sheet)
    assert kernels.on_structs(memory.ctypes.data, number) == number % 2**16
    filled = (number % 2**16, number / 2, -number)
    assert memory[0]["pairs"].tolist() == [(0, 0, 0), filled, filled]


@given(bits=st.integers(1, 2**63 - 1))
def test_bits(bits):
    assert divmod(kernels.on_bits(bits), 100) == (bits.bit_count(), (bits & -bits).bit_length() - 1)


@given(bits=st.integers(0, 2**63 - 1))
def test_loops_over_bits_through_addresses(bits):
    lists, pair = allocate(kernels.Lists), allocate(kernels.Pair)
    rows = {"places": allocate("u1", 64), "bits": allocate("i8", 64)}
    for name, memory in (rows | {"pair": pair}).items():
        lists[name] = memory.ctypes.data
    pair["wide"] = bits
    kernels.list_bits(lists.ctypes.data)
    places, rest = [n for n in range(64) if bits >> n & 1], [0] * (64 - bits.bit_count())
    assert rows["places"].tolist() == places + rest
    assert rows["bits"].tolist() == [1 << place for place in places] + rest


def test_no_count_is_lost_among_threads():
    counter = allocate("u2")
    counter[0] = 60_001
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(kernels.count_down_often, [counter.ctypes.data] * 4, [15_000] * 4))
    assert (kernels.count_down_often(counter.ctypes.data, 1), counter[0]) == (1, 0)


@given(
    words=st.lists(st.integers(0, 2**64 - 1), min_size=16, max_size=16), places=st.integers(0, 63)
)
def test_vectors_of_bits(words, places):
    vectors = allocate("u8", 12 * 8).reshape(12, 8)
    a, b = vectors[:2] = np.array(words, np.uint64).reshape(2, 8)
    assert kernels.on_vectors(vectors.ctypes.data, places) == (a & b).any()
    traded = [a[np.arange(8) ^ distance] for distance in (1, 2, 4)]
    assert (
        vectors[2:] == [a & b, a | b, a ^ b, ~a, a << places, a >> places, a[[5] * 8], *traded]
    ).all()


def test_a_vector_with_one_bit():
    vector = allocate("u8", 8)
    for index in range(512):
        kernels.set_one_bit(vector.ctypes.data, index)
        assert int.from_bytes(vector.tobytes(), "little") == 1 << index


def test_each_bit_is_claimed_by_one_thread():
    words = allocate("i8", 3)
    words[1] = -1
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(kernels.claim_bits, [words.ctypes.data] * 8, range(8)))
    assert words.tolist() == [2**60 - 1, -(2**60), 60]


@given(power=st.floats(-200, 200))
def test_powers_and_logarithms(power):
    numbers = np.array([power, math.exp(power)])
    kernels.on_floats(numbers.ctypes.data)
    assert numbers.tolist() == [
        pytest.approx(math.exp(power), 1e-7, 0),
        pytest.approx(power, abs=1e-7),
    ]


@given(sets=st.lists(st.sets(st.sampled_from([0, 63, 64, 127])), min_size=9, max_size=9))
def test_eight_sets_at_once(sets):
    memory, (cells, *row) = np.frombuffer(b"".join(map(packed, sets)), "u1"), sets
    clear = sum((not cells & each) << i for i, each in enumerate(row))
    holding = sum((cells <= each) << i for i, each in enumerate(row))
    assert divmod(kernels.on_eight_sets(memory.ctypes.data), 256) == (clear, holding)


def test_lanes_of_floats():
    singles = np.random.default_rng(0).random(1 + 3 * 32, np.float32)
    scale, (a, b, result) = singles[0], singles[1:].reshape(3, 32)
    kernels.on_lanes(singles.ctypes.data)
    assert (singles[0], result) == (pytest.approx(a.sum()), pytest.approx(a * scale + b))


def test_a_vector_in_a_struct_lies_on_its_own_boundary():
    class Odd(Struct):
        byte = field("u1")
        sheets = field(kernels.Sheet, 2)
        last = field("u1")

    assert Odd.dtype.fields["sheets"][1] == 16 and Odd.dtype.itemsize % 16 == 0
