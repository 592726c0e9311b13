"""A fair player of Morris without tables: alpha-beta on stones, threats and room to move.

Only a score beyond `DECIDED` is a proof.
"""

from collections.abc import Collection, Iterator

from tavern_cli.core.clock import Clock
from tavern_cli.games.morris.board import FLYING, MILLS, NEIGHBOURS, points_of
from tavern_cli.games.morris.rules import Move, Position, Variant, has_lost, legal_moves
from tavern_cli.games.morris.search import WIN

DECIDED = WIN - 1000
_STONE, _THREAT, _MILL, _STEP = 100, 14, 6, 3
_DEEPEST = 40


def rankings(
    root: Position, variant: Variant, drawn: Collection[tuple[Position, bool]], clock: Clock
) -> Iterator[tuple[int, list[Move]]]:
    """The best score and the moves from the best, ever deeper. `drawn` is as in `Search`."""
    favourites: dict[Position, Move] = {}

    def score(position: Position, ply: int, depth: int, least: int, most: int) -> int:
        if has_lost(position):
            return ply - WIN
        if (position, ply % 2 == 1) in drawn:
            return 0
        if depth == 0:
            return _standing(position)
        clock.check()
        moves, favourite = legal_moves(position, variant), favourites.get(position)
        for move in sorted(moves, key=lambda move: (move != favourite, -len(move.takes))):
            found = -score(position.after(move), ply + 1, depth - 1, -most, -least)
            if found > least:
                least, favourites[position] = found, move
                if least >= most:
                    break
        return least

    moves = sorted(legal_moves(root, variant), key=str)
    for depth in range(_DEEPEST):
        best, scores = -WIN, {}
        for move in moves:
            scores[move] = -score(root.after(move), 1, depth, -WIN, -best)
            best = max(best, scores[move])
        moves = sorted(moves, key=lambda move: -scores[move])
        yield best, moves
        if abs(best) > DECIDED or len(moves) == 1:
            return


def _standing(position: Position) -> int:
    """How the side to move stands. It takes a stone if it can close a mill."""
    mover, waiting, hand, other_hand = position
    own, theirs = position.stones_left
    shape, closes = _shape(mover, position.empty, hand)
    other_shape, other_closes = _shape(waiting, position.empty, other_hand)
    takes = (closes > 0) * _STONE * 3 // 4 - (other_closes > 1) * _STONE // 2
    return (own - theirs) * _STONE + takes + shape - other_shape


def _shape(stones: int, empty: int, hand: int) -> tuple[int, int]:
    """What one side's lines and room are worth, and how many mills it could close now."""
    worth = closes = 0
    goes_anywhere = hand or stones.bit_count() == FLYING
    for mill in MILLS:
        if not (gap := mill & ~stones):
            worth += _MILL
        elif gap & empty and not gap & gap - 1:
            worth += _THREAT
            closes += bool(goes_anywhere or NEIGHBOURS[gap.bit_length() - 1] & stones & ~mill)
    room = sum((NEIGHBOURS[point] & empty).bit_count() for point in points_of(stones))
    return worth + room * _STEP, closes
