"""Bytes to lines of text, however the file was saved, and within the limits."""

import codecs
import io
import re
from collections.abc import Iterator

from tavern_cli.core import limits
from tavern_cli.core.prose import quoted
from tavern_cli.core.referee.refusals import Unreadable

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FENCE = re.compile(r"```\w*\s*$")  # around whatever was pasted from a chat
_LINE_END = re.compile(rb"\r\n|\r|\n")


def open_file(path: str) -> io.BufferedIOBase:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or "that is no file name"
        raise Unreadable(f"Cannot read {quoted(path, 200)}: {why.lower()}.", "file") from None


def check_line(text: str, what: str) -> None:
    if len(text) * 4 > limits.LINE_BYTES < len(text.encode(errors="replace")):
        raise Unreadable(f"{what} is longer than the limit of 64 KiB.", "limit")


def read_text(stream: io.BufferedIOBase) -> str:
    """A whole record or table, with every line ended by a plain newline."""
    data = bytearray()
    for chunk in _chunks(stream):
        data += chunk
        if len(data) > limits.FILE_BYTES:
            raise Unreadable("The file is larger than the limit of 10 MiB.", "limit")
    text = io.StringIO()
    for _, line in read_lines(io.BytesIO(data)):
        if isinstance(line, Unreadable):
            raise line
        text.write("\n" if _FENCE.match(line) else line + "\n")
    return text.getvalue()


def read_lines(stream: io.BufferedIOBase) -> Iterator[tuple[int, str | Unreadable]]:
    """Each line with its number, as soon as it has arrived. A bad line is given as its refusal."""
    for number, raw in enumerate(_raw_lines(_without_wide_encoding(_chunks(stream))), 1):
        if raw is None:
            yield number, Unreadable("It is past the limit of 64 KiB.", "limit").on_line(number)
        elif b"\0" in raw:
            why = "This is not text; save a spreadsheet as CSV, and notes as plain text."
            yield number, Unreadable(why, "file").on_line(number)
        else:
            yield number, _decode(raw).strip("\ufeff\x1a")


def _decode(raw: bytes) -> str:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def _chunks(stream: io.BufferedIOBase) -> Iterator[bytes]:
    try:
        while chunk := stream.read1(limits.LINE_BYTES):
            yield chunk
    except OSError as error:
        raise Unreadable(f"Cannot read the input: {error.strerror}.", "file") from None


def _without_wide_encoding(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Turn UTF-16 and UTF-32 into UTF-8, and pass anything else through."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= 4 or b"\n" in head:
            break
    encoding = _wide_encoding(head)
    if encoding is None:
        yield head
        yield from chunks
        return
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    yield decoder.decode(head).encode()
    for chunk in chunks:
        yield decoder.decode(chunk).encode()
    yield decoder.decode(b"", final=True).encode()


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, the zero halves of spaces and Latin letters give UTF-16 away.
    even, odd = head[:512:2].count(0), head[1:512:2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(head[:512]) // 8):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _raw_lines(chunks: Iterator[bytes]) -> Iterator[bytes | None]:
    """Split at any line end. A line past the limit is given as None, and its rest is skipped."""
    pending, skipped, after_return = b"", 0, False
    for chunk in filter(None, chunks):
        *ended, pending = _LINE_END.split(pending + chunk.removeprefix(b"\n" * after_return))
        after_return = chunk.endswith(b"\r")
        for line in ended:
            if not skipped:
                yield line if len(line) <= limits.LINE_BYTES else None
            skipped = 0
        if skipped or len(pending) > limits.LINE_BYTES:
            if not skipped:
                yield None
            skipped, pending = skipped + len(pending), b""
            if skipped > limits.FILE_BYTES:
                raise Unreadable("A line has not ended after 10 MiB, so reading stops.", "limit")
    if pending:
        yield pending
