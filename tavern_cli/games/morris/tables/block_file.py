"""A file of sections, packed in small blocks, so that plain Python can read any byte of it.

    header   MAGIC, then version, the two numbers that say what it is, block size, sections
    lengths  of each section, unpacked
    index    each block's CRC-32, and where it ends among the blocks
    check    the CRC-32 of all of the above
    blocks   Zstandard; a section starts a new one

All numbers are little-endian uint32.
"""

import os
import struct
import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import BinaryIO, NamedTuple

from tavern_cli.core.clock import check_deadline
from tavern_cli.games.morris.tables.files import Damaged, pack, read_exactly

MAGIC = b"tavern morris results\n"
VERSION = 1
_BYTES_KEPT = 16 << 20
_MOST_SECTIONS = 200


class Section(NamedTuple):
    """One part of a file: its length, and its compressed blocks."""

    length: int
    blocks: Sequence[bytes]


def pack_blocks(data: memoryview, block_size: int, effort: int = 1) -> list[bytes]:
    from zstandard import ZstdCompressor

    packer = ZstdCompressor(effort)
    return [packer.compress(data[at : at + block_size]) for at in range(0, len(data), block_size)]


def file_parts(
    identity: tuple[int, int], block_size: int, sections: Sequence[Section]
) -> list[bytes]:
    blocks = [block for section in sections for block in section.blocks]
    index = zip(map(zlib.crc32, blocks), accumulate(map(len, blocks)), strict=True)
    head = MAGIC + pack(VERSION, *identity, block_size, len(sections))
    head += pack(*(section.length for section in sections), *chain.from_iterable(index))
    return [head, pack(zlib.crc32(head)), *blocks]


class BlockFile:
    """An open file of compressed blocks, each checked as it is read."""

    def __init__(self, file: BinaryIO, identity: tuple[int, int], block_size: int) -> None:
        from zstandard import ZstdDecompressor

        self.file, self.block_size, self._unpacker = file, block_size, ZstdDecompressor()
        self.size = file.seek(0, os.SEEK_END)
        expected = MAGIC + pack(VERSION, *identity, block_size)
        start = read_exactly(file, 0, len(expected) + 4)
        sections = int.from_bytes(start[-4:], "little")
        if start[:-4] != expected or sections > _MOST_SECTIONS:
            raise Damaged
        self.lengths = struct.unpack(f"<{sections}I", read_exactly(file, len(start), 4 * sections))
        self.first_blocks = [
            *accumulate((-(-size // block_size) for size in self.lengths), initial=0)
        ]
        self._index_at = len(start) + 4 * sections
        self._head = read_exactly(
            file, 0, min(self._index_at + 8 * self.first_blocks[-1] + 4, self.size)
        )
        packed, check = struct.unpack("<2I", self._head[-8:])
        if (
            check != zlib.crc32(memoryview(self._head)[:-4])
            or self.size != len(self._head) + packed
        ):
            raise Damaged
        self._recent: dict[int, bytes] = {}

    def number(self, section: int, place: int, size: int = 1) -> int:
        """One of a section's whole numbers, of `size` bytes each."""
        block, at = divmod(place * size, self.block_size)
        block += self.first_blocks[section]
        if block not in self._recent:
            if len(self._recent) * self.block_size > _BYTES_KEPT:
                self._recent.clear()
            self._recent[block] = self.block(block)
        return int.from_bytes(self._recent[block][at : at + size], "little")

    def block(self, number: int) -> bytes:
        return self._unpacker.decompress(self._packed(number))

    def blocks(self, section: int) -> Iterator[bytes]:
        return map(self.block, range(*self.first_blocks[section : section + 2]))

    def verify(self) -> None:
        for number in range(self.first_blocks[-1]):
            check_deadline()
            self._packed(number)

    def _packed(self, number: int) -> bytes:
        start, check, end = struct.unpack_from("<3I", self._head, self._index_at + 8 * number - 4)
        start = start if number else 0
        packed = read_exactly(self.file, len(self._head) + start, end - start)
        if zlib.crc32(packed) != check:
            raise Damaged
        return packed
