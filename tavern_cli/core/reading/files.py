"""Bytes to lines of text, however the file was saved, and within the limits."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from tavern_cli.core import limits
from tavern_cli.core.clock import keep_time, note
from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Unreadable

_ENCODINGS = ("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SAMPLE = 512  # bytes that are enough to tell an encoding by
_FENCE = re.compile(r"```\w*\s*$")  # around whatever was pasted from a chat


def open_file(path: str) -> io.BufferedIOBase:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or "that is no file name"
        raise Unreadable(f"Cannot read {quoted(path, 200)}: {why.lower()}.", "file") from None


def check_line(text: str, what: str) -> None:
    if len(text) * 4 > limits.LINE_BYTES < len(text.encode(errors="replace")):
        raise Unreadable(f"{what} is longer than the limit of 64 KiB.", "limit")


def read_bytes(stream: io.BufferedIOBase | io.FileIO) -> bytes:
    with _reading():
        data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise Unreadable("The file is larger than the limit of 10 MiB.", "limit")
    return data


def as_text(data: bytes) -> str:
    """A whole record or table, with every line ended by a plain newline."""
    text = io.StringIO()
    for _, line in read_lines(io.BytesIO(data)):
        if isinstance(line, Unreadable):
            raise line
        keep_time()
        text.write("\n" if _FENCE.match(line) else line + "\n")
    return text.getvalue()


def as_one_line(typed: str) -> str:
    """A line from a program or a prompt, as it would come back from a file."""
    line = typed.removesuffix("\n").removesuffix("\r")
    check_line(line, "The line")
    if re.search("[\n\r\0\ud800-\udfff]", line):
        raise Unreadable("Give one line of text at a time.", "usage")
    return "" if _FENCE.match(line) else line.strip("\ufeff\x1a")


def encoding_to_add_in(data: bytes) -> str:
    """The encoding, with any byte order, in which more lines fit a file."""
    encoding = _encoding_of(data[:_SAMPLE])
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-le" if data.startswith(codecs.BOM_LE) else f"{encoding}-be"
    if encoding.startswith("utf-16"):
        return encoding
    accented = [line for line in data.splitlines() if not line.isascii()]
    in_utf_8 = (line.decode(errors="ignore").encode() == line for line in accented)
    return "cp1252" if accented and not any(in_utf_8) else "utf-8"


def read_lines(stream: io.BufferedIOBase) -> Iterator[tuple[int, str | Unreadable]]:
    """Each line with its number, as soon as it has arrived. A bad line is given as its refusal."""
    with _reading():
        text = _opened_as_text(stream)
        for number, line in enumerate(iter(partial(text.readline, limits.LINE_BYTES + 1), ""), 1):
            raw = line.removesuffix("\n").encode(errors="surrogateescape")
            if len(raw) > limits.LINE_BYTES:
                yield number, Unreadable("It is past the limit of 64 KiB.", "limit").on_line(number)
                if not line.endswith("\n") and len(line) > limits.LINE_BYTES:
                    _skip_line(text)
            elif b"\0" in raw:
                why = "This is not text; save a spreadsheet as CSV, and notes as plain text."
                yield number, Unreadable(why, "file").on_line(number)
            else:
                yield number, _decode(raw).strip("\ufeff\x1a")


def _opened_as_text(stream: io.BufferedIOBase) -> io.TextIOWrapper:
    sampled = _Sampled(stream)
    encoding = _encoding_of(sampled.start)
    if encoding.startswith(("utf-16", "utf-32")):
        return io.TextIOWrapper(io.BufferedReader(sampled), encoding, "replace")
    return io.TextIOWrapper(io.BufferedReader(sampled), "utf-8", "surrogateescape")


def _encoding_of(start: bytes) -> str:
    import chardet  # only a command that reads a file waits for it

    # It takes neither half a character nor just a word, so a short start is repeated.
    sample = (start[: len(start) // 4 * 4] or start) * 4
    found = chardet.detect(sample, max_bytes=_SAMPLE, include_encodings=_ENCODINGS)
    encoding = (found["encoding"] or "").lower()
    # It tells unmarked UTF-16 by counting letters, of which SGF and JSON have too few.
    if encoding in ("utf-16-le", "utf-16-be") or (
        not encoding and 2 * sample.count(0) == len(sample)
    ):
        return "utf-16-le" if sample[1::2].count(0) > sample[::2].count(0) else "utf-16-be"
    return encoding


def _decode(line: bytes) -> str:
    """The start cannot speak for these two: Windows may add a line of its own at any point."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        note("Text that is not UTF-8 is read as Windows-1252. If names look wrong, save as UTF-8.")
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def _skip_line(text: io.TextIOWrapper) -> None:
    rest = text.readline(limits.FILE_BYTES)
    if len(rest) == limits.FILE_BYTES and not rest.endswith("\n"):
        raise Unreadable("A line has not ended after 10 MiB, so reading stops.", "limit")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unreadable(f"Cannot read the input: {error.strerror}.", "file") from None


class _Sampled(io.RawIOBase):
    """A stream whose start can be looked at first, without waiting for more than one line."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream, self.start = stream, b""
        while b"\n" not in self.start:
            if not (chunk := stream.read1(_SAMPLE - len(self.start))):
                break
            self.start += chunk
        self._unread = io.BytesIO(self.start)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._unread.read(len(buffer)) or self._stream.read1(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)
