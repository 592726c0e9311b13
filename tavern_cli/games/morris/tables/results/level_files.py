"""A whole level, from memory to its file and back."""

from collections.abc import Iterable

import numpy as np

from tavern_cli.games.morris.tables.block_file import (
    BlockFile,
    file_parts,
    packed,
)
from tavern_cli.games.morris.tables.results.layout import BLOCK_SIZE, HOLDS, WINS, Level, row_bytes
from tavern_cli.games.morris.tables.results.lookups import Array, Lookups
from tavern_cli.games.morris.tables.results.passes import Passes, Planes, new_plane, width_of
from tavern_cli.games.morris.tables.workers import Workers


def level_parts(passes: Passes, planes: Planes, may_decline: bool, workers: Workers) -> list[bytes]:
    stored = unpadded(passes.rows, passes.stones, planes)
    sections = [packed(data, BLOCK_SIZE, workers.share) for data in stored]
    return file_parts(Level(passes.stones).identity(may_decline), BLOCK_SIZE, sections)


def unpadded(rows: Array, stones: int, planes: Iterable[Array]) -> list[memoryview]:
    """The bytes of the rows' names and of each plane, as they are stored."""
    names, length = rows.astype("<u4").view(np.uint8), row_bytes(stones)
    return [array.ravel().data for array in (names, *(plane[:, :length] for plane in planes))]


def empty_level(stones: int, lookups: Lookups) -> Planes:
    """With five stones or fewer this is the truth: the side to move has two, and has lost."""
    rows, width = len(lookups.rows(stones)), width_of(stones)
    return Planes(new_plane(rows, width), new_plane(rows, width))


def load_level(file: BlockFile, stones: int, lookups: Lookups) -> Planes:
    planes, length = empty_level(stones, lookups), row_bytes(stones)
    for section, plane in zip((WINS, HOLDS), planes, strict=True):
        padded = length < plane.shape[1]
        stored = np.empty(file.lengths[section], np.uint8) if padded else plane.ravel()
        file.unpack_into(section, stored.data)
        if padded:
            plane[:, :length] = stored.reshape(-1, length)
    return planes
