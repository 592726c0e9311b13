"""The solved tables in the user's cache folder: found, checked, written and cleared."""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from tavern_cli.core.clock import Clock
from tavern_cli.core.folders import cache_folder, write_atomically
from tavern_cli.games.morris.tables.distances.indexing import Material
from tavern_cli.games.morris.tables.distances.table_file import Damaged, Table

_OURS = re.compile(r"([3-9])v([3-9])-(must|may)\.table(\.[0-9a-f]{16}\.part)?")
_CHECKED_WHOLE = 16 << 20  # bytes; a larger table is checked block by block, as it is read
_unsaved: dict[Path, bytes] = {}
"""Tables that could not be written, kept for as long as this process lives."""


@dataclass(frozen=True)
class Stored:
    material: Material
    removal: str
    bytes: int
    intact: bool


def table_folder() -> Path:
    return cache_folder() / "morris"


class TableStore:
    """The tables for one reading of the removal rule. Close it after use."""

    def __init__(self, may_decline: bool, clock: Clock, *, thorough: bool = False) -> None:
        self.may_decline, self._clock = may_decline, clock
        self._checked_whole = math.inf if thorough else _CHECKED_WHOLE
        self._folder = table_folder()
        self._open: dict[Material, Table | None] = {}
        self.damaged: set[Material] = set()

    def path(self, material: Material) -> Path:
        removal = "may" if self.may_decline else "must"
        return self._folder / f"{material.movers}v{material.waiting}-{removal}.table"

    def get(self, material: Material) -> Table | None:
        if material not in self._open:
            self._open[material] = None
            path = self.path(material)
            try:
                file = io.BytesIO(_unsaved[path]) if path in _unsaved else path.open("rb")
                self._open[material] = _checked(
                    file, material, self.may_decline, self._checked_whole
                )
            except Damaged:
                self.discard(material)
            except OSError:
                pass
        return self._open[material]

    def has_both_ways(self, material: Material) -> bool:
        return all(self.get(way) for way in material.both_ways)

    def discard(self, material: Material) -> None:
        """Stop using a damaged table. The one that is built next replaces its file."""
        self._clock.note(
            f"The stored table {material} is damaged or out of date, so it is rebuilt."
        )
        self.damaged.add(material)
        self._shut(material)

    def put(self, material: Material, parts: list[bytes]) -> None:
        path = self.path(material)
        self._shut(material)
        del self._open[material]
        self.damaged.discard(material)
        try:
            write_atomically(path, parts)
        except OSError as error:
            _unsaved[path] = b"".join(parts)
            self._clock.note(
                f"Solved tables cannot be kept in {path.parent}: {error.strerror}. "
                "They are held in memory, and will be built again next time."
            )

    def is_saved(self, material: Material) -> bool:
        return self.path(material) not in _unsaved

    def close(self) -> None:
        for material in self._open:
            self._shut(material)

    def _shut(self, material: Material) -> None:
        if table := self._open.get(material):
            table.file.close()
        self._open[material] = None


def _checked(file: BinaryIO, material: Material, may_decline: bool, whole_up_to: float) -> Table:
    try:
        table = Table(file, material, may_decline)
        if table.bytes <= whole_up_to:
            table.verify()
    except Damaged:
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
        if not name[4]:
            material, size = Material(int(name[1]), int(name[2])), 0
            try:
                size = path.stat().st_size
                _checked(path.open("rb"), material, name[3] == "may", math.inf).file.close()
                yield Stored(material, name[3], size, True)
            except (Damaged, OSError):
                yield Stored(material, name[3], size, False)


def table_files() -> list[Path]:
    """Our own files, with any that a killed build left half written."""
    return [path for path, _ in _our_files()]
