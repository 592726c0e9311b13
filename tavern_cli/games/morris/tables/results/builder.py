"""Solves one level from the one below it, and stores it. `kernels` has the method."""

from collections.abc import Callable, Iterable
from itertools import count, cycle

import numpy as np

from tavern_cli.core.native.structs import allocate
from tavern_cli.games.morris.board import FLYING, STONES
from tavern_cli.games.morris.tables.block_file import BlockFile, file_parts, packed
from .kernels import sweeping, tail
from .kernels.locating import width_of
from .kernels.memory import ANY, CLOSING, QUIET
from .layout import BLOCK_SIZE, HOLDS, WINS, Level, row_bytes
from .passes import Array, Lookups, Passes, Planes, colourings, new_plane

_IN_PLAY = range(FLYING, STONES + 1)
_NEWS_A_TASK = 4096
_VECTORS_A_CHANGE = 20
"""A sweep pays while it changes more than one position for so many vectors."""
_ROW_OVERHEAD = 3  # in vectors

Tell = Callable[[float], None]
Below = Callable[[], Planes]


def solve_level(passes: Passes, below: Below, may_decline: bool, tell: Tell) -> Planes:
    """`below` hands over the level below, which is let go as soon as it has been used."""
    stones = passes.stones
    possible = colourings(stones, lambda a, d: np.isin(a, _IN_PLAY) & np.isin(d, _IN_PLAY))
    attacker_flies = possible & colourings(stones, lambda attackers, _: attackers == FLYING)
    defender_flies = possible & colourings(stones, lambda _, defenders: defenders == FLYING)
    flies = attacker_flies | defender_flies
    passes.mask(scope=possible, attacker_flies=attacker_flies, defender_flies=defender_flies)
    passes.work["flying"] = flies.any()

    planes = Planes(_seed(passes, below), passes.new_plane())
    planes.holds[:] = possible
    passes.point(source=planes)
    passes.work["kind"] = ANY if may_decline else QUIET
    sweeps = count(1)

    def swept() -> None:
        tell(1 - 0.88 ** next(sweeps))  # nobody knows how many there will be

    # Flights cost more than slides, and are soon done. No quiet move leads into them, or out.
    if flies.any():
        passes.mask(watched=flies)
        _settle(passes, swept)
    passes.work["flying"] = False
    if (slides := possible & ~flies).any():
        passes.mask(scope=slides, watched=slides)
        _settle(passes, swept)
    passes.point(source=None, target=None, seeds=None, slides=None, lifts=None)
    passes.point(news=None, old_news=None)
    return planes


def _seed(passes: Passes, below: Below) -> Array:
    """Make the moves that close a mill, and return where they win."""
    passes.plan_lifts()
    passes.point(source=passes.after_removal(below()))
    passes.plan_slides()
    passes.work["kind"] = CLOSING
    if passes.work["flying"]:
        passes.plan_drops()
        passes.land()
    wins, seeds = passes.new_plane(), passes.new_plane()
    passes.point(target=Planes(wins, seeds), seeds=seeds)
    passes.over_rows(sweeping.seed)
    passes.point(source=None)
    return wins


def _settle(passes: Passes, swept: Callable[[], None]) -> None:
    """Sweep to and fro while much changes, and follow the rest position by position."""
    work, cost = passes.work, len(passes.rows) * (passes.width + _ROW_OVERHEAD)
    room = work["room"] = cost * (2 if work["flying"] else 1) // _VECTORS_A_CHANGE
    news, earlier = allocate("i8", room), allocate("i8", room)
    for step in cycle((1, -1)):
        passes.point(news=news)
        work["told"] = 0
        if work["flying"]:
            passes.land()
        passes.over_rows(sweeping.sweep, step=step)
        swept()
        while 0 < (told := int(work["told"][0])) <= room:
            news, earlier = earlier, news
            passes.point(news=news, old_news=earlier)
            work["told"] = 0
            passes.run(tail.pass_on, told, _NEWS_A_TASK)
        if not told:
            return


def level_parts(passes: Passes, planes: Planes, may_decline: bool) -> list[bytes]:
    stored = unpadded(passes.rows, passes.stones, planes)
    sections = [packed(data, BLOCK_SIZE, passes.workers.share) for data in stored]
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
