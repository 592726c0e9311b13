"""What the two kinds of table file share."""

import struct
from typing import BinaryIO, Protocol


class Damaged(Exception):
    """The file is cut short, altered, or from another version."""


class TableFile(Protocol):
    """An open table of either kind, which can be checked from end to end."""

    file: BinaryIO
    size: int

    def verify(self) -> None: ...


def pack(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def read_exactly(file: BinaryIO, start: int, length: int) -> bytes:
    try:
        file.seek(start)
        data = file.read(length)
    except OSError:
        raise Damaged from None
    if len(data) != length:
        raise Damaged
    return data
