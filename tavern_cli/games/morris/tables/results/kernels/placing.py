"""The search from a position with stones in hand, down to the tables.

It asks only whether the mover gets their way: a win if they attack, and no loss if they defend.
They do if some move leaves the other side without its own. Every two plies place a stone, so the
search is finite, and what it finds holds wherever the position comes up again.

The tables stay packed on the disk. When it needs a block it returns, and goes on once Python has
unpacked that.
"""

from tavern_cli.core.native.kernel import Row, bit_count, entry, inlined, kernel
from tavern_cli.core.native.structs import BIT_VECTOR, Struct, at, field, row_at
from tavern_cli.core.native.vectors import Bits
from tavern_cli.games.morris.board import EVERYWHERE, FLYING, STONES
from tavern_cli.games.morris.kernels.standing import promise
from tavern_cli.games.morris.stones import MOST_MOVES, list_children, sort_in
from tavern_cli.games.morris.tables.results.layout import BLOCK_SIZE
from .locating import image, is_set, least_image, place_of
from .memory import POINT_COUNT, Board

NO, YES, UNKNOWN, WANTING = range(4)
MEMO_BITS = 22
BLOCK_BITS = BLOCK_SIZE.bit_length() - 1 + 3
_BOTH_SIDES = (1 << 2 * POINT_COUNT) - 1


class Frame(Struct):
    """A position on the path. A child packs its mover, its waiting side and its promise."""

    key: int = field()
    hand: int = field()
    other_hand: int = field()
    attacks: int = field()
    left: int = field()  # the children not yet known to fail, of which the last is being tried
    children: Row[int] = field("i8", MOST_MOVES)


class Search(Struct):
    """All the memory of a search from a position with stones in hand."""

    board: Board = at(Board)
    may_decline: int = field()
    most_taken: int = field()
    first_block: Row[int] = field("i8", 2 * (2 * STONES + 1))  # by stones, for holds and for wins
    slot_of: Row[int] = row_at("u4")  # by block: where it is unpacked, or 0
    unpacked: Row[Bits] = row_at(BIT_VECTOR)
    wanted: int = field()  # the block that it needs
    depth: int = field()
    frames: Row[Frame] = field(Frame, 2 * STONES + 1)
    memo: Row[int] = field("i8", 1 << MEMO_BITS)  # key << 1 | answer


@entry
def begin(search: Search, stones: int, hand: int, other_hand: int, attacks: int) -> None:
    search.depth = 0
    enter(search, stones, hand, other_hand, attacks)


@entry
def go_on(search: Search, steps: int) -> int:
    """The root's answer; UNKNOWN after so many steps; WANTING if it needs a block."""
    for _ in range(steps):
        frame = search.frames[search.depth]
        reply = _look_up(search, frame, frame.left - 1) if frame.left else NO
        if reply == YES:
            frame.left -= 1
        elif reply == UNKNOWN:
            child = frame.children[frame.left - 1]
            search.depth += 1
            enter(search, child, frame.other_hand, max(frame.hand - 1, 0), 1 - frame.attacks)
        elif reply == WANTING:
            return WANTING
        else:
            answer = YES if frame.left else NO
            _slot_for(search, frame.key)[0] = frame.key << 1 | answer
            if not search.depth:
                return answer
            search.depth -= 1
    return UNKNOWN


@kernel
def enter(search: Search, stones: int, hand: int, other_hand: int, attacks: int) -> None:
    """List a position's children, the most promising last, leaving out those known to fail."""
    frame = search.frames[search.depth]
    frame.hand, frame.other_hand, frame.attacks = hand, other_hand, attacks
    frame.key = _key_of(search.board, stones, hand, other_hand, attacks)
    children, kept = frame.children, 0
    frame.left = list_children(children, stones, hand, search.may_decline, search.most_taken)
    for number in range(frame.left):
        reply, child = _look_up(search, frame, number), children[number]
        if reply == NO:
            children[0], frame.left = child, 1
            return
        if reply != YES:
            sort_in(children, kept, child | promise(child, other_hand) << 2 * POINT_COUNT)
            kept += 1
    frame.left = kept


@kernel
def _look_up(search: Search, frame: Frame, number: int) -> int:
    """Whether the other side gets its way after a move, as far as that is known."""
    board, child = search.board, frame.children[number] & _BOTH_SIDES
    mover, other = child & EVERYWHERE, child >> POINT_COUNT
    hand, other_hand, attacks = frame.other_hand, max(frame.hand - 1, 0), 1 - frame.attacks
    if bit_count(mover) + hand < FLYING:
        return NO
    if hand or other_hand:
        key = _key_of(board, child, hand, other_hand, attacks)
        known = _slot_for(search, key)[0]
        return known & 1 if known >> 1 == key else UNKNOWN
    stones = bit_count(child)
    place = place_of(board, mover if attacks else other, other if attacks else mover, stones)
    block = search.wanted = search.first_block[2 * stones + attacks] + (place >> BLOCK_BITS)
    slot = search.slot_of[block]
    if not slot:
        return WANTING
    return is_set(search.unpacked, (slot << BLOCK_BITS) | (place & ((1 << BLOCK_BITS) - 1)))


@inlined
def _key_of(board: Board, stones: int, hand: int, other_hand: int, attacks: int) -> int:
    mover = stones & EVERYWHERE
    turned = least_image(board, (stones | stones >> POINT_COUNT) & EVERYWHERE)
    points = turned >> 4 << POINT_COUNT | image(board, turned & 15, mover) >> 4
    return ((points << 4 | hand) << 4 | other_hand) << 1 | attacks


@inlined
def _slot_for(search: Search, key: int) -> Row[int]:
    mixed = (key ^ key >> 31) * 0x1E3779B97F4A7C15
    return search.memo + (mixed >> 64 - MEMO_BITS & (1 << MEMO_BITS) - 1)
