"""What it takes to build the result tables. docs/performance.md says how this was measured."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tavern_cli.core.prose import duration, size_in_bytes
from tavern_cli.games.morris.board import STONES
from tavern_cli.games.morris.rules import Variant
from tavern_cli.games.morris.tables.workers import cores
from .layout import Level


class _Cost(NamedTuple):
    core_seconds: float
    memory_megabytes: int
    disk_megabytes: int


_MOST_CORES = 4  # with more, memory is likely to set the pace
_COSTS = {
    6: _Cost(0.2, 200, 1),
    7: _Cost(0.2, 200, 1),
    8: _Cost(0.6, 250, 1),
    9: _Cost(1.8, 300, 2),
    10: _Cost(11, 400, 10),
    11: _Cost(16, 600, 30),
    12: _Cost(24, 900, 64),
    13: _Cost(29, 1000, 127),
    14: _Cost(38, 1400, 210),
    15: _Cost(71, 1700, 274),
    16: _Cost(53, 1900, 306),
    17: _Cost(69, 1900, 255),
    18: _Cost(38, 1700, 133),
}


def core_seconds(levels: Iterable[Level]) -> float:
    return sum(_COSTS[level.stones].core_seconds for level in levels)


def disk_bytes(levels: Iterable[Level]) -> float:
    return 1e6 * sum(_COSTS[level.stones].disk_megabytes for level in levels)


def in_words(levels: Sequence[Level]) -> str:
    memory = 1e6 * max(_COSTS[level.stones].memory_megabytes for level in levels)
    return roughly(core_seconds(levels) / min(cores(), _MOST_CORES), memory, disk_bytes(levels))


def roughly(seconds: float, memory: float, disk: float) -> str:
    sizes = f"{size_in_bytes(memory)} of memory and {size_in_bytes(disk)} of disk"
    return f"about {duration(seconds)}, {sizes}"


def command_for(stones: int, variant: Variant) -> str:
    part = f" --results --stones {stones}" if stones < 2 * STONES else ""
    return f"tavern cache build morris{part}{rule_option(variant)}"


def rule_option(variant: Variant) -> str:
    return "" if variant.may_decline else " --rule removal=must"
