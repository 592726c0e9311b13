"""What it takes to build the result tables. docs/performance.md says how this was measured."""

from collections.abc import Iterable, Sequence

from tavern_cli.core.prose import duration, size_in_bytes
from tavern_cli.games.morris.board import FLYING, STONES
from tavern_cli.games.morris.rules import Variant
from tavern_cli.games.morris.tables.workers import cores
from .layout import Level

_MOST_CORES = 4  # with more, memory is likely to set the pace
# For each level, from the least.
_CORE_SECONDS = 0.2, 0.2, 0.6, 1.8, 11, 16, 24, 29, 38, 71, 53, 69, 38
_MEMORY_MEGABYTES = 200, 200, 250, 300, 400, 600, 900, 1000, 1400, 1700, 1900, 1900, 1700
_DISK_MEGABYTES = 1, 1, 1, 2, 10, 30, 64, 127, 210, 274, 306, 255, 133
_LEAST = 2 * FLYING


def core_seconds(levels: Iterable[Level]) -> float:
    return sum(_CORE_SECONDS[level.stones - _LEAST] for level in levels)


def disk_bytes(levels: Iterable[Level]) -> float:
    return 1e6 * sum(_DISK_MEGABYTES[level.stones - _LEAST] for level in levels)


def in_words(levels: Sequence[Level]) -> str:
    memory = 1e6 * max(_MEMORY_MEGABYTES[level.stones - _LEAST] for level in levels)
    return roughly(core_seconds(levels) / min(cores(), _MOST_CORES), memory, disk_bytes(levels))


def roughly(seconds: float, memory: float, disk: float) -> str:
    sizes = f"{size_in_bytes(memory)} of memory and {size_in_bytes(disk)} of disk"
    return f"about {duration(seconds)}, {sizes}"


def command_for(stones: int, variant: Variant) -> str:
    part = f" --results --stones {stones}" if stones < 2 * STONES else ""
    return f"tavern cache build morris{part}{rule_option(variant)}"


def rule_option(variant: Variant) -> str:
    return "" if variant.may_decline else " --rule removal=must"
