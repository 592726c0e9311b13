"""Alpha-beta with a null window: it asks only whether a score reaches a goal.

What it returns is at most the score if that reaches the goal, and otherwise at least the score.
At its horizon it leans: for the side to move, against it, or not at all, where it guesses. So what
a side reaches with the lean against it is certain, as is a guess that is beyond `DECIDED`.

Python knows the tables. The search returns to ask it for the bounds of a position.

A position has the mover's stones, the other's, their hands, and whether it is an odd ply away.
"""

from tavern_cli.core.native.kernel import Row, bit_count, entry, inlined, kernel
from tavern_cli.core.native.structs import Struct, field
from tavern_cli.games.morris.board import EVERYWHERE, FLYING
from tavern_cli.games.morris.scores import DECIDED, LEAST, MOST, WIN, after, before
from tavern_cli.games.morris.stones import MOST_MOVES, beside, list_children, sort_in
from .standing import standing

GOING_ON, ASKING = 2 * WIN, 3 * WIN  # in place of a score
_NOTE_BITS, _MARK_BITS = 21, 16
_STONES, _ODD, _TOLD = (1 << 48) - 1, 1 << 56, 3 << 57
_FOR_EVER = 255
_IN_FULL = 3  # where it guesses, later moves than these are first looked at less deeply


class Frame(Struct):
    """A position on the path. Its children have their promise above their stones."""

    key: int = field()
    below: int = field()  # what all its children have besides their stones
    goal: int = field()
    depth: int = field()
    lean: int = field()
    least: int = field()
    most: int = field()
    best: int = field()
    favourite: int = field()
    refuter: int = field()  # the points of the last move that reached the goal, at this ply
    count: int = field()
    ranked: int = field()
    left: int = field()  # the children not yet tried, of which the last is next
    skimps: int = field()  # plies
    children: Row[int] = field("i8", MOST_MOVES)


class Note(Struct):
    """What has been found of a position, and at what depths. Scores have WIN added."""

    key: int = field()
    least: int = field("u2")
    most: int = field("u2")
    least_depth: int = field("u1")
    most_depth: int = field("u1")
    favourite: int = field("u2")


class Search(Struct):
    """All the memory of a search."""

    may_decline: int = field()
    most_taken: int = field()
    is_guided: int = field()  # whether the bounds order the moves
    spent: int = field()  # positions opened
    wanted: int = field()
    ply: int = field()
    frames: Row[Frame] = field(Frame, _FOR_EVER)
    is_blank: Row[int] = field("u1", 1 << 16)  # by counts of stones: Python knows nothing of them
    is_marked: Row[int] = field("u1", 1 << _MARK_BITS)  # by hash: it may, all the same
    notes: Row[Note] = field(Note, 1 << _NOTE_BITS)


@entry
def begin(search: Search, child: int, goal: int, depth: int, lean: int) -> None:
    """Ask about one move, as if it were the only one."""
    frame, search.ply = search.frames[0], 0
    frame.goal, frame.depth, frame.lean, frame.least, frame.most = goal, depth, lean, -WIN, WIN
    frame.key, frame.below, frame.children[0] = 0, child & ~_STONES, child & _STONES
    frame.best, frame.count, frame.ranked, frame.left, frame.skimps = -WIN, 1, 1, 1, 0


@entry
def mark(search: Search, position: int) -> None:
    search.is_marked[_hash(position, _MARK_BITS)] = 1


@entry
def tell(search: Search, least: int, most: int, is_blank: int) -> None:
    """The bounds of the position that is wanted."""
    note = _note_for(search, search.wanted | _TOLD)
    note.key, note.least, note.most = search.wanted | _TOLD, least + WIN, most + WIN
    note.least_depth = note.most_depth = 1
    search.is_blank[_counts(search.wanted)] |= is_blank


@entry
def go_on(search: Search, steps: int) -> int:
    for _ in range(steps):
        frame = search.frames[search.ply]
        if frame.ranked < frame.count and not _rank(search, frame):
            return ASKING
        if frame.left and frame.best < frame.goal:
            score = _try(search, frame)
        else:
            score = _close(search, frame)
            if not search.ply:
                return score
            search.ply -= 1
        if score == ASKING:
            return ASKING
        if score != GOING_ON:
            _hear(search.frames[search.ply], before(score))
    return GOING_ON


@inlined
def _hear(frame: Frame, score: int) -> None:
    if frame.skimps and score >= frame.goal:
        frame.skimps = 0
        return
    child = frame.children[frame.left - 1] & _STONES
    frame.best, frame.left = max(frame.best, score), frame.left - 1
    if score >= frame.goal:
        frame.favourite, frame.refuter = _hash(child, 16), _points_of_move(frame, child)
    tried = frame.count - frame.left
    may_skimp = not frame.lean and tried >= _IN_FULL and abs(frame.goal) < DECIDED
    frame.skimps = min(1 + tried // 8, frame.depth - 2) if may_skimp and frame.depth > 2 else 0


@inlined
def _try(search: Search, frame: Frame) -> int:
    """The score of the next child, unless it has to be asked about, or opened."""
    position = frame.children[frame.left - 1] & _STONES | frame.below
    goal, depth, lean = after(frame.goal) + 1, frame.depth - 1 - frame.skimps, -frame.lean
    least, most = _bounds(search, position)
    if least >= goal or most < goal:
        return least if least >= goal else most
    if depth <= 0:
        return max(least, min(most, lean * WIN if lean else standing(position)))
    key, favourite = position | lean + 1 << 57, 0
    note = _note_for(search, key)
    if note.key == key:
        if note.least - WIN >= goal and note.least_depth >= depth:
            return note.least - WIN
        if note.most - WIN < goal and note.most_depth >= depth:
            return note.most - WIN
        favourite = note.favourite

    search.ply, search.spent = search.ply + 1, search.spent + 1
    new, hand = search.frames[search.ply], position >> 48 & 15
    new.key, new.goal, new.depth, new.lean = key, goal, depth, lean
    new.least, new.most = least, most
    new.below = ~position & _ODD | max(hand - 1, 0) << 52 | (position >> 52 & 15) << 48
    new.count = list_children(new.children, position, hand, search.may_decline, search.most_taken)
    new.best, new.favourite, new.left, new.skimps = -WIN, favourite, new.count, 0
    new.ranked = 0 if depth > 1 else new.count
    return GOING_ON


@kernel
def _rank(search: Search, frame: Frame) -> bool:
    """Sort the children, the most promising last, unless one has to be asked about."""
    while frame.ranked < frame.count:
        child = frame.children[frame.ranked]
        if search.is_guided:  # the tables know the best moves, unless a repetition gets in the way
            least, most = _bounds(search, child | frame.below)
            if least == ASKING:
                return False
            promise = -(least + most) // 2
        elif _hash(child, 16) == frame.favourite:
            promise = WIN
        else:
            promise = 60 * (_points_of_move(frame, child) == frame.refuter)
            promise -= standing(child | frame.below)
        sort_in(frame.children, frame.ranked, child | promise + WIN << 48)
        frame.ranked += 1
    return True


@inlined
def _close(search: Search, frame: Frame) -> int:
    score = max(frame.least, min(frame.most, frame.best))
    note = _note_for(search, frame.key)
    if note.key != frame.key:
        note.key, note.least_depth, note.most_depth = frame.key, 0, 0
    note.favourite = frame.favourite
    if score >= frame.goal:
        note.least, note.least_depth = score + WIN, _FOR_EVER if frame.lean < 0 else frame.depth
    else:
        note.most, note.most_depth = score + WIN, _FOR_EVER if frame.lean > 0 else frame.depth
    return score


@inlined
def _bounds(search: Search, position: int) -> tuple[int, int]:
    """Both are ASKING if Python must be asked."""
    mover, hand = position & EVERYWHERE, position >> 48 & 15
    left, empty = bit_count(mover) + hand, EVERYWHERE & ~(position | position >> 24)
    if left < FLYING or (not hand and left > FLYING and not beside(mover) & empty):
        return -WIN, -WIN
    if search.is_blank[_counts(position)] and not search.is_marked[_hash(position, _MARK_BITS)]:
        return LEAST, MOST
    note, search.wanted = _note_for(search, position | _TOLD), position
    return (note.least - WIN, note.most - WIN) if note.key == position | _TOLD else (ASKING, ASKING)


@inlined
def _note_for(search: Search, key: int) -> Note:
    """Of two places, the one that has the key, or else the one that is worth less."""
    pair = search.notes + (_hash(key, _NOTE_BITS) & ~1)
    if pair[0].key == key or pair[1].key == key:
        return pair[1] if pair[1].key == key else pair[0]
    first, second = pair[0], pair[1]
    is_deeper = first.least_depth + first.most_depth > second.least_depth + second.most_depth
    return second if is_deeper else first


@inlined
def _points_of_move(frame: Frame, child: int) -> int:
    return (frame.key ^ child >> 24) & EVERYWHERE


@inlined
def _counts(position: int) -> int:
    on_board = bit_count(position & EVERYWHERE) << 4 | bit_count(position >> 24 & EVERYWHERE)
    return on_board << 8 | position >> 48 & 255


@inlined
def _hash(key: int, bits: int) -> int:
    return (key ^ key >> 31) * 0x1E3779B97F4A7C15 >> 64 - bits & (1 << bits) - 1
