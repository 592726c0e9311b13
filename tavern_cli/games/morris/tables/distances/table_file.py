"""The file that holds one table, which plain Python can probe without reading it all.

    header   MAGIC, then version, movers, waiting, may-decline and rows     5 x uint32
    rows     the stones that name each row, in order                        uint32 each
    index    each block's packed length and CRC-32                          2 x uint32 each
    check    the CRC-32 of all of the above                                 uint32
    blocks   zlib: the low bytes of BLOCK entries, then their high bytes if any is not 0

All numbers are little-endian.
"""

import os
import struct
import zlib
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import BinaryIO

from tavern_cli.games.morris.tables.distances.indexing import Material, locate
from tavern_cli.games.morris.tables.files import Damaged, pack, read_exactly

MAGIC = b"tavern morris table\n"
VERSION = 1
BLOCK = 1 << 15
_BLOCKS_KEPT = 256
_MOST_ROWS = 100_000


def pack_block(low: bytes, high: bytes) -> bytes:
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)  # long runs of draws: quick and small
    return packer.compress(low + high) + packer.flush()


def table_parts(
    material: Material, may_decline: bool, rows: Sequence[int], blocks: Sequence[bytes]
) -> list[bytes]:
    index = [number for block in blocks for number in (len(block), zlib.crc32(block))]
    head = _identity(material, may_decline) + pack(len(rows), *rows, *index)
    return [head, pack(zlib.crc32(head)), *blocks]


def _identity(material: Material, may_decline: bool) -> bytes:
    return MAGIC + pack(VERSION, *material, may_decline)


class DistanceTable:
    """An open file with the plies to the end, for each position of one ending."""

    def __init__(self, file: BinaryIO, material: Material, may_decline: bool) -> None:
        self.file, self.material = file, material
        identity = _identity(material, may_decline)
        head = read_exactly(self.file, 0, len(identity) + 4)
        rows = int.from_bytes(head[-4:], "little")
        if head[:-4] != identity or rows > _MOST_ROWS:
            raise Damaged
        self.entries = rows * material.columns
        self.blocks = -(-self.entries // BLOCK)
        head = read_exactly(self.file, 0, len(head) + 4 * (rows + 2 * self.blocks + 1))
        *numbers, check = struct.unpack_from(
            f"<{rows + 2 * self.blocks + 1}I", head, len(identity) + 4
        )
        self.rows, lengths, self._checks = numbers[:rows], numbers[rows::2], numbers[rows + 1 :: 2]
        self._offsets = list(accumulate(lengths, initial=len(head)))
        self.size = file.seek(0, os.SEEK_END)
        if check != zlib.crc32(head[:-4]) or self.size != self._offsets[-1]:
            raise Damaged
        self._recent: dict[int, tuple[bytes, bytes]] = {}

    def entry(self, mover: int, waiting: int) -> int:
        row, column = locate(mover, waiting)
        block, place = divmod(bisect_left(self.rows, row) * self.material.columns + column, BLOCK)
        if block not in self._recent:
            if len(self._recent) == _BLOCKS_KEPT:
                del self._recent[next(iter(self._recent))]
            self._recent[block] = self.planes(block)
        low, high = self._recent[block]
        return low[place] | (high[place] << 8 if high else 0)

    def planes(self, block: int) -> tuple[bytes, bytes]:
        """The low and the high bytes of a block's entries; no high bytes if all are 0."""
        data, entries = (
            zlib.decompress(self._packed(block)),
            min(BLOCK, self.entries - block * BLOCK),
        )
        return data[:entries], data[entries:]

    def verify(self) -> None:
        for block in range(self.blocks):
            self._packed(block)

    def _packed(self, block: int) -> bytes:
        start, end = self._offsets[block : block + 2]
        packed = read_exactly(self.file, start, end - start)
        if zlib.crc32(packed) != self._checks[block]:
            raise Damaged
        return packed
