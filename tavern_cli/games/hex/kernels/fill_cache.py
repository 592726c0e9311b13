"""What positions came to when they were filled in and settled, so that neither is done twice.

An entry is compared whole. Neither step depends on who is to move, and neither changes who wins, so
an entry stays true, and forgetting one costs only time.
"""

from tavern_cli.core.native.kernel import kernel
from tavern_cli.core.native.vectors import no_cells
from .fill_in import fill_in
from .memory import FILLED, Filled, Work
from .table import hash_of, same


@kernel
def fill(work: Work, played: Filled) -> None:
    """Work out `played.after` from `played.before`."""
    entry = work.filled[hash_of(played.before) & (FILLED - 1)]
    is_root = not played.before[0] | played.before[1]  # which a free entry looks like
    if work.uses_cheap_nodes and same(entry.before, played.before) and not is_root:
        played.after = entry.after
        return
    for colour in range(2):
        played.after.stones[colour] = played.before[colour]
        played.after.captured[colour] = no_cells()
    fill_again(work, played)


@kernel
def fill_again(work: Work, played: Filled) -> None:
    fill_in(work, played.after)
    entry = work.filled[hash_of(played.before) & (FILLED - 1)]
    entry.before[0], entry.before[1], entry.after = played.before[0], played.before[1], played.after
