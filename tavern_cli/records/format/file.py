"""The file under a live table: held by one table at a time, and on the disk after every line."""

import errno
import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import accumulate

from tavern_cli.core import limits
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.files import as_text, read_bytes, wide_encoding
from tavern_cli.core.refusals import Unreadable


class RecordFile:
    """An open record, to which lines are added in the encoding and line ends that it has."""

    def __init__(self, path: str, file: io.FileIO) -> None:
        self.path, self._file = path, file
        file.seek(0)
        data = read_bytes(file)
        self.text = as_text(data)
        wide = wide_encoding(data)
        self._encoding = wide or "utf-8"
        counted_as = wide or "latin-1"  # which gives every byte back
        lines = io.StringIO(data.decode(counted_as, "replace"), newline="").readlines()
        lines = lines[: self.text.count("\n")]  # a file that is only its mark has no line
        self._starts = [*accumulate((len(line.encode(counted_as)) for line in lines), initial=0)][
            :-1
        ]
        self._size = len(data)
        ends = (end for end in ("\r\n", "\r") if lines and lines[0].endswith(end))
        self._line_end = next(ends, "\n")
        self._open_ended = bool(lines) and not lines[-1].endswith(("\n", "\r"))

    def append(self, line: str) -> None:
        closing = self._line_end.encode(self._encoding) if self._open_ended else b""
        added = closing + (line + self._line_end).encode(self._encoding)
        if self._size + len(added) > limits.FILE_BYTES:
            raise Unreadable("The record would pass the limit of 10 MiB; start another.", "limit")
        start = self._size + len(closing)
        self._change(self._size, added)
        self._starts.append(start)
        self._open_ended = False

    def drop_last(self) -> None:
        self._change(self._starts[-1], b"")
        self._starts.pop()
        self._open_ended = False

    def _change(self, keep: int, added: bytes) -> None:
        """Keep so many bytes, and add these. If that fails, no part of them stays."""
        try:
            if not self._is_as_we_left_it():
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
        self._size = keep + len(added)

    def _is_as_we_left_it(self) -> bool:
        held = os.fstat(self._file.fileno())
        return held.st_size == self._size and os.path.samestat(held, os.stat(self.path))


@contextmanager
def open_record(path: str) -> Iterator[RecordFile]:
    """The lock is the system's, so it goes with the process, however that ends."""
    import portalocker

    if path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
        raise Unreadable(
            f"A table needs a plain file to write to, not {quoted(path, 200)}.", "file"
        )
    with ExitStack() as stack:
        try:
            file = stack.enter_context(open(path, "a+b", buffering=0))
            portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
            record = RecordFile(path, file)
        except portalocker.LockException:
            raise Unreadable(f"Another table has {quoted(path, 200)} open.", "file") from None
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or "that is no file name"
            raise Unreadable(f"Cannot open {quoted(path, 200)}: {why.lower()}.", "file") from None
        yield record
