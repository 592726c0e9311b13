"""The file under a live table: held by one table at a time, and on the disk after every line."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import accumulate
from typing import IO, Any

from tavern_cli.core import limits
from tavern_cli.core.clock import note
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.files import encoding_of, is_utf_8, read_bytes, record_as_text
from tavern_cli.core.refusals import Unreadable

_LOCKED_BYTE = 1 << 30  # past the end of any record, for Windows lets nobody read what is locked


class RecordFile:
    """An open record, to which lines are added in the encoding and line ends that it has."""

    def __init__(self, path: str, file: io.FileIO) -> None:
        self.path, self._file = path, file
        self._data = self._on_disk()
        self.text = record_as_text(self._data)
        self._encoding = _encoding_to_add_in(self._data)
        is_wide = self._encoding.startswith(("utf-16", "utf-32"))
        counted_as = self._encoding if is_wide else "latin-1"  # which gives every byte back
        lines = io.StringIO(self._data.decode(counted_as, "replace"), newline="").readlines()
        lines = lines[: self.text.count("\n")]  # a file that is only its mark has no line
        lengths = (len(line.encode(counted_as)) for line in lines)
        self._starts = [*accumulate(lengths, initial=0)][:-1]
        ends = (end for end in ("\r\n", "\r") if lines and lines[0].endswith(end))
        self._line_end = next(ends, "\n")
        self._open_ended = bool(lines) and not lines[-1].endswith(("\n", "\r"))

    def is_behind(self, stream: IO[Any] | io.BufferedIOBase | None) -> bool:
        """Whether a stream, such as standard input, is this very file."""
        with suppress(OSError, ValueError):
            return stream is not None and os.path.sameopenfile(stream.fileno(), self._file.fileno())
        return False

    def is_at(self, path: str) -> bool:
        return os.path.exists(path) and os.path.samefile(path, self.path)

    def append(self, lines: Sequence[str]) -> None:
        """Add all of these, or none."""
        closing = self._line_end.encode(self._encoding) if self._open_ended else b""
        try:
            added = [(line + self._line_end).encode(self._encoding) for line in lines]
        except UnicodeEncodeError:
            why = "The record is in Windows-1252, which cannot hold this line; save it as UTF-8."
            raise Unreadable(why, "file") from None
        *starts, end = accumulate(map(len, added), initial=len(self._data) + len(closing))
        if end > limits.FILE_BYTES:
            raise Unreadable("The record would pass the limit of 10 MiB; start another.", "limit")
        self._change(len(self._data), closing + b"".join(added))
        self._starts += starts
        self._open_ended = False

    def keep(self, lines: int) -> None:
        """Drop all but the first so many."""
        self._change(self._starts[lines], b"")
        del self._starts[lines:]
        self._open_ended = False

    def _change(self, keep: int, added: bytes) -> None:
        """Keep so many bytes, and add these. If that fails, no part of them stays."""
        try:
            is_ours = os.path.samestat(os.fstat(self._file.fileno()), os.stat(self.path))
            if not is_ours or self._on_disk() != self._data:
                why = "Another program has changed the record; open the table again."
                raise Unreadable(why, "file")
            try:
                self._file.truncate(keep)
                if self._file.write(added) < len(added):
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                os.fsync(self._file.fileno())
            except OSError:
                self._file.truncate(keep)
                raise
        except OSError as error:
            raise Unreadable(f"Cannot write the record: {error.strerror}.", "file") from None
        self._data = self._data[:keep] + added

    def _on_disk(self) -> bytes:
        self._file.seek(0)
        return read_bytes(self._file)


def _encoding_to_add_in(data: bytes) -> str:
    """The encoding, with any byte order, in which more lines fit a file."""
    if b"\0" not in data:
        accented = [line for line in data.splitlines() if not line.isascii()]
        return "cp1252" if accented and not any(map(is_utf_8, accented)) else "utf-8"
    if (encoding := encoding_of(data)) in ("utf-16", "utf-32"):
        return f"{encoding}-le" if data.startswith(codecs.BOM_LE) else f"{encoding}-be"
    return encoding


@contextmanager
def open_record(path: str) -> Iterator[RecordFile]:
    """Open or start a record, and keep other tables from it."""
    named = quoted(path, 200)
    if path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
        raise Unreadable(f"A table needs a plain file to write to, not {named}.", "file")
    with ExitStack() as stack:
        try:
            is_new = not os.path.exists(path)
            file = stack.enter_context(open(path, "a+b", buffering=0, opener=_for_its_owner))
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or "that is no file name"
            raise Unreadable(f"Cannot open {named}: {why.lower()}.", "file") from None
        try:
            _lock(file)
        except (BlockingIOError, PermissionError):
            raise Unreadable(f"Another table has {named} open.", "file") from None
        except OSError:
            note(f"The folder of {named} has no locks, so open only one table on it.")
        if is_new:
            _sync_folder(path)
        yield RecordFile(path, file)


def _for_its_owner(path: str, flags: int) -> int:
    """A record holds hands, so nobody else may read a new one."""
    return os.open(path, flags, 0o600)


def _lock(file: io.FileIO) -> None:
    """The lock is the system's, so it goes with the process, however that ends."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(_LOCKED_BYTE)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _sync_folder(path: str) -> None:
    """Without this, a power cut could lose a new file's name, and with it every line."""
    with suppress(OSError):  # Windows cannot open a folder, nor does it need to
        folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
