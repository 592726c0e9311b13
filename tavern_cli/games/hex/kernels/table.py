"""The table of positions already seen.

It compares whole positions, never just hashes, so a hit is certain. When it is full, the
position that took least work gives way.
"""

from tavern_cli.core.native.cells import Cells, digest
from tavern_cli.core.native.jit import inlined, kernel
from tavern_cli.core.native.structs import Row
from tavern_cli.games.hex.kernels.memory import Node, Work, nodes_at

BUCKET = 4


@inlined
def holds(slot: Node, stones: Row[Cells], mover: int) -> bool:
    same = (slot.stones[0] == stones[0]) & (slot.stones[1] == stones[1])
    return same & (slot.mover == mover) & (slot.work > 0)


@kernel
def slot_for(work: Work, stones: Row[Cells], mover: int) -> Row[Node]:
    """The slot that holds this position, or else the one that it should take."""
    key = (digest(stones[0]) * 3 + digest(stones[1]) + mover) & (work.slots - BUCKET)
    bucket: Row[Node] = nodes_at(work.table) + key
    cheapest = bucket
    for i in range(BUCKET):
        if holds(bucket[i], stones, mover):
            return bucket + i
        if bucket[i].work < cheapest[0].work:
            cheapest = bucket + i
    return cheapest
