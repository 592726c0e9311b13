"""A whole level, from memory to its file and back."""

from collections.abc import Iterable

import numpy as np

from tavern_cli.core.clock import check_deadline
from tavern_cli.games.morris.tables.block_file import (
    BlockFile,
    Section,
    file_parts,
    pack_blocks,
)
from tavern_cli.games.morris.tables.results.layout import BLOCK_SIZE, HOLDS, WINS, row_bytes
from tavern_cli.games.morris.tables.results.lookups import Array, Lookups
from tavern_cli.games.morris.tables.results.passes import Passes, Planes, new_plane, width_of
from tavern_cli.games.morris.tables.workers import Workers


def level_parts(passes: Passes, planes: Planes, may_decline: bool, workers: Workers) -> list[bytes]:
    sections = [_packed(data, workers) for data in unpadded(passes.rows, passes.stones, planes)]
    return file_parts((passes.stones, may_decline), BLOCK_SIZE, sections)


def unpadded(rows: Array, stones: int, planes: Iterable[Array]) -> list[memoryview]:
    """The bytes of the rows' names and of each plane, as they are stored."""
    arrays = [
        rows.astype("<u4").view(np.uint8),
        *(plane[:, : row_bytes(stones)] for plane in planes),
    ]
    return [array.ravel().data for array in arrays]


def _packed(data: memoryview, workers: Workers) -> Section:
    at_once = 256 * BLOCK_SIZE
    starts = range(0, len(data), at_once)
    tasks = workers.share(lambda at: pack_blocks(data[at : at + at_once], BLOCK_SIZE), starts)
    return Section(len(data), [block for task in tasks for block in task])


def empty_level(stones: int, lookups: Lookups) -> Planes:
    """With five stones or fewer this is the truth: the side to move has two, and has lost."""
    rows, width = len(lookups.rows(stones)), width_of(stones)
    return Planes(new_plane(rows, width), new_plane(rows, width))


def load_level(file: BlockFile, stones: int, lookups: Lookups) -> Planes:
    planes, length = empty_level(stones, lookups), row_bytes(stones)
    for section, plane in zip((WINS, HOLDS), planes, strict=True):
        padded = length < plane.shape[1]
        stored = np.empty(file.lengths[section], np.uint8) if padded else plane.ravel()
        for number, block in enumerate(file.blocks(section)):
            check_deadline()
            stored.data[number * BLOCK_SIZE : number * BLOCK_SIZE + len(block)] = block
        if padded:
            plane[:, :length] = stored.reshape(-1, length)
    return planes
