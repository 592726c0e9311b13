"""The table of positions already seen.

It compares whole positions, never just hashes, so a hit is certain. When it is full, the
position that took least work gives way.
"""

from tavern_cli.core.native.cells import Cells, digest
from tavern_cli.core.native.kernel import Row, inlined, kernel
from .memory import BUCKET, Node, Work


@inlined
def hash_of(stones: Row[Cells]) -> int:
    return digest(stones[0]) * 3 + digest(stones[1])


@inlined
def same(stones: Row[Cells], others: Row[Cells]) -> bool:
    return (stones[0] == others[0]) & (stones[1] == others[1])


@kernel
def place_of(work: Work, stones: Row[Cells], mover: int) -> int:
    """Where the table holds this position, or else 0."""
    key = hash_of(stones) + mover
    bucket = work.index[key & (work.buckets - 1)]
    for i in range(BUCKET):
        if bucket.places[i] and bucket.tags[i] == key >> 32 & 0xFFFFFFFF:
            node = work.table[bucket.places[i]]
            if same(node.stones, stones) and node.mover == mover:
                return bucket.places[i]
    return 0


@kernel
def store(work: Work, node: Node) -> None:
    """Nodes are laid end to end, so that a short search touches little memory."""
    table, place = work.table, place_of(work, node.stones, node.mover)
    if not place:
        key = hash_of(node.stones) + node.mover
        bucket, chosen = work.index[key & (work.buckets - 1)], 0
        if bucket.places[BUCKET - 1]:
            for i in range(BUCKET):
                if table[bucket.places[i]].work < table[bucket.places[chosen]].work:
                    chosen = i
        else:
            while bucket.places[chosen]:
                chosen += 1
            work.stored += 1
            bucket.places[chosen] = work.stored
        place, bucket.tags[chosen] = bucket.places[chosen], key >> 32
    table[place] = node
