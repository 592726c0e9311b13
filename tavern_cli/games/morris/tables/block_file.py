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
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate, chain
from typing import Any, BinaryIO, NamedTuple

from tavern_cli.core.clock import check_deadline

MAGIC = b"tavern morris results\n"
VERSION = 1
_BYTES_KEPT = 16 << 20
_MOST_SECTIONS = 200
_AT_ONCE = 256  # blocks that one task packs


class Damaged(Exception):
    """The file is cut short, altered, or from another version."""


class Section(NamedTuple):
    """One part of a file: its length, and its compressed blocks."""

    length: int
    blocks: Sequence[bytes]


def packed(data: Any, block_size: int, share: Callable[..., Any] = map, effort: int = 1) -> Section:
    """`data` is an array or a view of bytes, and `share` a `map` that may use threads."""
    from zstandard import ZstdCompressor

    def pack_from(start: int) -> list[bytes]:
        packer, starts = ZstdCompressor(effort), range(start, len(data), block_size)[:_AT_ONCE]
        return [packer.compress(data[at : at + block_size].tobytes()) for at in starts]

    tasks = share(pack_from, range(0, len(data), _AT_ONCE * block_size))
    return Section(len(data), [block for task in tasks for block in task])


def file_parts(
    identity: tuple[int, int], block_size: int, sections: Sequence[Section]
) -> list[bytes]:
    blocks = [block for section in sections for block in section.blocks]
    index = zip(map(zlib.crc32, blocks), accumulate(map(len, blocks)), strict=True)
    head = MAGIC + _pack(VERSION, *identity, block_size, len(sections))
    head += _pack(*(section.length for section in sections), *chain.from_iterable(index))
    return [head, _pack(zlib.crc32(head)), *blocks]


class BlockFile:
    """An open file of compressed blocks, each checked as it is read."""

    def __init__(self, file: BinaryIO, identity: tuple[int, int], block_size: int) -> None:
        from zstandard import ZstdDecompressor

        self.file, self.block_size, self._unpacker = file, block_size, ZstdDecompressor()
        self.size = file.seek(0, os.SEEK_END)
        expected = MAGIC + _pack(VERSION, *identity, block_size)
        start = _read(file, 0, len(expected) + 4)
        sections = int.from_bytes(start[-4:], "little")
        if start[:-4] != expected or sections > _MOST_SECTIONS:
            raise Damaged
        self.lengths = struct.unpack(f"<{sections}I", _read(file, len(start), 4 * sections))
        blocks = (-(-size // block_size) for size in self.lengths)
        self.first_blocks = [*accumulate(blocks, initial=0)]
        self._index_at = len(start) + 4 * sections
        length = min(self._index_at + 8 * self.first_blocks[-1] + 4, self.size)
        head = self._head = _read(file, 0, length)
        end, check = struct.unpack("<2I", head[-8:])
        if check != zlib.crc32(memoryview(head)[:-4]) or self.size != len(head) + end:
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

    def find(self, section: int, number: int) -> int:
        """The place of a uint32 in a section that has them in order."""
        places = range(self.lengths[section] // 4)
        return bisect_left(places, number, key=lambda place: self.number(section, place, 4))

    def block(self, number: int) -> bytes:
        return self._unpacker.decompress(self._packed(number))

    def unpack_into(self, section: int, memory: memoryview) -> None:
        for place, number in enumerate(range(*self.first_blocks[section : section + 2])):
            check_deadline()
            block = self.block(number)
            memory[place * self.block_size :][: len(block)] = block

    def verify(self) -> None:
        for number in range(self.first_blocks[-1]):
            check_deadline()
            self._packed(number)

    def _packed(self, number: int) -> bytes:
        start, check, end = struct.unpack_from("<3I", self._head, self._index_at + 8 * number - 4)
        start = start if number else 0
        data = _read(self.file, len(self._head) + start, end - start)
        if zlib.crc32(data) != check:
            raise Damaged
        return data


def _pack(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def _read(file: BinaryIO, start: int, length: int) -> bytes:
    try:
        file.seek(start)
        data = file.read(length)
    except OSError:
        raise Damaged from None
    if len(data) != length:
        raise Damaged
    return data
