"""The solved tables in the user's cache folder: found, checked, written and cleared."""

import io
import math
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from tavern_cli.core.clock import Clock
from tavern_cli.core.folders import cache_folder, write_atomically
from tavern_cli.core.prose import size_in_bytes
from tavern_cli.core.refusals import Unreadable
from .block_file import BlockFile, Damaged
from .distances.indexing import BLOCK, Material
from .results.layout import BLOCK_SIZE, Level

T = TypeVar("T")
Key = Material | Level
"""An ending's distances, or a level's results."""

_OURS = re.compile(
    r"(?:(?P<movers>[3-9])v(?P<waiting>[3-9])|results(?P<stones>[6-9]|1[0-8]))"
    r"-(?P<removal>must|may)\.table(?P<unfinished>\.[0-9a-f]{16}\.part)?"
)
_CHECKED_WHOLE = 16 << 20  # bytes; a larger table is checked block by block, as it is read
_unsaved: dict[Path, bytes] = {}
"""Tables that could not be written, kept for as long as this process lives."""


class Stored(NamedTuple):
    """A table on the disk, as `tavern cache info` lists it."""

    key: Key
    removal: str
    bytes: int
    intact: bool


def table_folder() -> Path:
    return cache_folder() / "morris"


class TableStore:
    """The tables for one reading of the removal rule. Close it after use.

    A `thorough` store checks every table from end to end, and refuses if one cannot be kept.
    """

    def __init__(self, may_decline: bool, clock: Clock, *, thorough: bool = False) -> None:
        self.may_decline, self._clock, self._thorough = may_decline, clock, thorough
        self._folder = table_folder()
        self._open: dict[Key, BlockFile | None] = {}
        self.damaged: set[Key] = set()

    def path(self, key: Key) -> Path:
        return self._folder / f"{key.stem}-{'may' if self.may_decline else 'must'}.table"

    def get(self, key: Key) -> BlockFile | None:
        if key not in self._open:
            self._open[key] = None
            path = self.path(key)
            whole_up_to = math.inf if self._thorough else _CHECKED_WHOLE * isinstance(key, Material)
            try:
                kept = _unsaved.get(path)
                file = io.BytesIO(kept) if kept else path.open("rb", buffering=0)
                self._open[key] = _checked(file, key, self.may_decline, whole_up_to)
            except Damaged:
                self.discard(key)
            except OSError:
                pass
        return self._open[key]

    def has(self, key: Key) -> bool:
        """Whether it has been built, though it may have to be mended."""
        return self.get(key) is not None or key in self.damaged

    def read(self, key: Key, reading: Callable[[BlockFile], T], build: Callable[[], object]) -> T:
        """The table is built first if it is missing, and again if it proves damaged."""
        while True:
            if file := self.get(key):
                try:
                    return reading(file)
                except Damaged:
                    self.discard(key)
            build()

    def look_again(self, level: Level) -> bool:
        """Whether a level that was missing has come since."""
        if level not in self.damaged and not self._open.get(level):
            self._open.pop(level, None)
        return self.get(level) is not None

    def discard(self, key: Key) -> None:
        """Stop using a damaged table. The one that is built next replaces its file."""
        self._clock.note(f"The stored table of {key} is damaged or out of date, so it is rebuilt.")
        self.damaged.add(key)
        self._shut(key)

    def put(self, key: Key, parts: list[bytes]) -> None:
        path = self.path(key)
        self._shut(key)
        del self._open[key]
        was_damaged = key in self.damaged
        self.damaged.discard(key)
        try:
            write_atomically(path, parts)
        except OSError as error:
            # Windows will not replace a table that another builder has made, and is reading.
            if not was_damaged and self.get(key):
                return
            self._open.pop(key, None)
            self.damaged.discard(key)
            why = f"Solved tables cannot be kept in {path.parent}: {error.strerror}."
            if self._thorough:
                raise Unreadable(why, "file") from None
            _unsaved[path] = b"".join(parts)
            self._clock.note(f"{why} They are held in memory, and will be built again next time.")

    def check_room(self, needed: float) -> None:
        nearest = next(filter(Path.exists, (self._folder, *self._folder.parents)))
        if (free := shutil.disk_usage(nearest).free) < needed:
            why = f"The tables need {size_in_bytes(needed)} in {self._folder}, where only"
            raise Unreadable(f"{why} {size_in_bytes(free)} is free.", "file")

    def close(self) -> None:
        for key in self._open:
            self._shut(key)

    def _shut(self, key: Key) -> None:
        if table := self._open.get(key):
            table.file.close()
        self._open[key] = None


def _checked(file: BinaryIO, key: Key, may_decline: bool, whole_up_to: float) -> BlockFile:
    try:
        block_size = BLOCK if isinstance(key, Material) else BLOCK_SIZE
        table = BlockFile(file, key.identity(may_decline), block_size)
        if table.size <= whole_up_to:
            table.verify()
    except BaseException:
        file.close()
        raise
    return table


def _our_files() -> Iterator[tuple[Path, re.Match[str]]]:
    for path in sorted(table_folder().glob("*.table*")):
        if (name := _OURS.fullmatch(path.name)) and not path.is_dir():
            yield path, name


def stored_tables() -> Iterator[Stored]:
    """Every table on the disk, checked from end to end."""
    for path, name in _our_files():
        if not name["unfinished"]:
            counts = [int(part) for part in name.group("stones", "movers", "waiting") if part]
            key: Key = Level(*counts) if name["stones"] else Material(*counts)
            size, removal = 0, name["removal"]
            try:
                size = path.stat().st_size
                _checked(path.open("rb"), key, removal == "may", math.inf).file.close()
                yield Stored(key, removal, size, True)
            except (Damaged, OSError):
                yield Stored(key, removal, size, False)


def table_files() -> list[Path]:
    """Our own files, with any that a killed build left half written."""
    return [path for path, _ in _our_files()]
