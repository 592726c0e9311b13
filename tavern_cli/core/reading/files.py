"""Bytes to lines of text, however the file was saved, and within the limits."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

from tavern_cli.core import limits
from tavern_cli.core.clock import check_deadline, note
from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Unreadable, usage

_ENCODINGS = ("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_UNDECODED = "\udc80"  # stands for bytes that the encoding has not got, as no decoded text can
_NOT_UTF_8 = "Text that is not UTF-8 is read as Windows-1252. If names look wrong, save as UTF-8."
_FENCE = re.compile(r"```\w*\s*$")  # around whatever was pasted from a chat

codecs.register_error("mark", lambda error: (_UNDECODED, cast(UnicodeDecodeError, error).end))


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
        check_deadline()
        text.write("\n" if _FENCE.match(line) else line + "\n")
    return text.getvalue()


def as_one_line(typed: str) -> str:
    """A line from a program or a prompt, as it would come back from a file."""
    line = typed.removesuffix("\n").removesuffix("\r")
    check_line(line, "The line")
    if re.search("[\n\r\0\ud800-\udfff]", line):
        raise usage("Give one line of text at a time.")
    return "" if _FENCE.match(line) else line.strip("\ufeff\x1a")


def record_as_text(data: bytes) -> str:
    """As `as_text`, but a stored record may have Windows-1252 lines among those in UTF-8."""
    if b"\0" in data:
        return as_text(data)
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    for number, line in enumerate(lines):
        if not is_utf_8(line):
            note(_NOT_UTF_8)
            lines[number] = line.decode("cp1252", "replace").encode()
    return as_text(b"".join(lines))


def is_utf_8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def encoding_of(data: bytes) -> str:
    import chardet  # only a command that reads a file waits for it

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return codecs.lookup(found["encoding"] or "utf-8").name.replace("ascii", "utf-8")


def read_lines(stream: io.BufferedIOBase) -> Iterator[tuple[int, str | Unreadable]]:
    """Each line with its number, as soon as it has arrived. A bad line is given as its refusal."""
    with _reading():
        sampled = _Sampled(stream)
        text = io.TextIOWrapper(io.BufferedReader(sampled), encoding_of(sampled.start), "mark")
        for number, line in enumerate(iter(partial(text.readline, limits.LINE_BYTES + 1), ""), 1):
            if len(line.removesuffix("\n").encode(errors="replace")) > limits.LINE_BYTES:
                yield number, Unreadable("It is past the limit of 64 KiB.", "limit").on_line(number)
                if not line.endswith("\n") and len(line) > limits.LINE_BYTES:
                    _skip_line(text)
            elif "\0" in line:
                why = "This is not text; save a spreadsheet as CSV, and notes as plain text."
                yield number, Unreadable(why, "file").on_line(number)
            elif _UNDECODED in line:
                why = f"It is not in {text.encoding.upper()}, like the rest; save it all as UTF-8."
                yield number, Unreadable(why, "file").on_line(number)
            else:
                if text.encoding == "cp1252" and not line.isascii():
                    note(_NOT_UTF_8)
                yield number, line.removesuffix("\n").strip("\ufeff\x1a")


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
    """A stream whose `start`, all that it has once a line has come, can be looked at first."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream, self.start = stream, b""
        while b"\n" not in self.start or not self.start[-1:].isascii():  # as half a letter is
            if not (chunk := stream.read1(limits.FILE_BYTES - len(self.start))):
                break
            self.start += chunk
        self._unread = io.BytesIO(self.start)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._unread.read(len(buffer)) or self._stream.read1(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)
