"""Positions, and the moves that are legal in them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tavern_cli.core.prose import count, listed
from tavern_cli.core.refusals import Source, illegal
from tavern_cli.core.rules.rulebook import RuleValues
from . import board
from .board import EVERYWHERE, FLYING, MILLS_THROUGH, NAMES, NEIGHBOURS, POINTS


@dataclass(frozen=True)
class Variant:
    """The house rules of Morris."""

    may_decline: bool = True
    most_taken: int = 1
    repetition_draws: bool = False

    @classmethod
    def under(cls, rules: RuleValues) -> "Variant":
        most_taken = 2 if rules["double-mill"] == "two" else 1
        return cls(rules["removal"] == "may", most_taken, rules["repetition"] == "draw")

    @property
    def removal(self) -> str:
        return "may" if self.may_decline else "must"


class Result(StrEnum):
    """How a game ends with best play, for the side to move."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"

    @property
    def opposite(self) -> "Result":
        return {Result.WIN: Result.LOSS, Result.LOSS: Result.WIN}.get(self, self)


class Move(NamedTuple):
    """A stone placed or moved, and the stones that it takes. A placement has no origin.

    A move that `declines` closes a mill and takes nothing, and says so.
    """

    origin: int | None
    target: int
    takes: tuple[int, ...] = ()
    declines: bool = False

    def __str__(self) -> str:
        origin = "" if self.origin is None else f"{NAMES[self.origin]}-"
        points = "x".join(NAMES[point] for point in (self.target, *self.takes))
        return f"{origin}{points}{'x-' if self.declines else ''}"


class Position(NamedTuple):
    """The stones of the side to move, and of the side that waits."""

    mover: int
    waiting: int
    mover_hand: int = 0
    waiting_hand: int = 0

    @property
    def empty(self) -> int:
        return EVERYWHERE ^ self.mover ^ self.waiting

    @property
    def stones_left(self) -> tuple[int, int]:
        mover, waiting, hand, other_hand = self
        return mover.bit_count() + hand, waiting.bit_count() + other_hand

    @property
    def is_placed(self) -> bool:
        return not (self.mover_hand or self.waiting_hand)

    def after(self, move: Move) -> "Position":
        origin, target, takes, _ = move
        waiting = self.waiting
        for point in takes:
            waiting ^= 1 << point
        mover = self.mover | 1 << target
        if origin is None:
            return Position(waiting, mover, self.waiting_hand, self.mover_hand - 1)
        return Position(waiting, mover ^ 1 << origin, self.waiting_hand, 0)


_QUIET = {origin: [Move(origin, to) for to in POINTS] for origin in (None, *POINTS)}


def removable(stones: int) -> int:
    return stones & ~board.in_mills(stones) or stones


def mills_closed(position: Position, origin: int | None, target: int) -> int:
    stones = (position.mover if origin is None else position.mover ^ 1 << origin) | 1 << target
    one, other = MILLS_THROUGH[target]
    return (stones & one == one) + (stones & other == other)


def _takes_due(position: Position, mills: int, variant: Variant) -> int:
    return min(mills, variant.most_taken, position.waiting.bit_count())


def has_lost(position: Position) -> bool:
    """Whether the side to move is down to two stones, or blocked."""
    mover, waiting, hand, _ = position
    if hand or mover.bit_count() <= FLYING:
        return mover.bit_count() + hand < FLYING
    return not any(NEIGHBOURS[point] & ~(mover | waiting) for point in board.points_of(mover))


def legal_moves(position: Position, variant: Variant) -> list[Move]:
    """Two removals that can be made in either order are listed once."""
    mover, waiting, hand, _ = position
    if mover.bit_count() + hand < FLYING:
        return []
    moves: list[Move] = []
    empty, goes_anywhere = position.empty, hand or mover.bit_count() == FLYING
    for origin in (None,) if hand else board.points_of(mover):
        closing = board.closing_points(mover if origin is None else mover ^ 1 << origin)
        for target in board.points_of(empty if goes_anywhere else NEIGHBOURS[origin or 0] & empty):
            if not (closing >> target & 1 and waiting):
                moves.append(_QUIET[origin][target])
                continue
            moves += [Move(origin, target, (), True)] * variant.may_decline
            due = _takes_due(position, mills_closed(position, origin, target), variant)
            moves += [Move(origin, target, takes) for takes in _removals(waiting, due, variant)]
    return moves


def _removals(enemy: int, due: int, variant: Variant) -> list[tuple[int, ...]]:
    firsts = sorted(board.points_of(removable(enemy)), key=NAMES.__getitem__)
    found: dict[frozenset[int], tuple[int, ...]] = {}
    for first in firsts:
        if due == 1 or variant.may_decline:
            found[frozenset([first])] = (first,)
        for second in board.points_of(removable(enemy ^ 1 << first)) if due == 2 else ():
            found.setdefault(frozenset([first, second]), (first, second))
    return list(found.values())


def check_move(position: Position, move: Move, variant: Variant, who: str) -> None:
    """Refuse a move that `legal_moves` does not offer, and say why."""
    origin, target, takes, declines = move
    if position.mover_hand and origin is not None:
        why = f"{who} has {count(position.mover_hand, 'stone')} to place before any may move."
        raise illegal("phase", why)
    if not position.mover_hand and origin is None:
        raise illegal("phase", f"{who} has placed every stone, and must move one, as in d2-d3.")
    if origin is not None and not position.mover >> origin & 1:
        raise illegal("not-yours", f"{who} has no stone on {NAMES[origin]}.")
    if not position.empty >> target & 1:
        raise illegal("occupied", f"Point {NAMES[target]} already holds a stone.")
    must_slide = position.mover.bit_count() > FLYING
    if origin is not None and must_slide and not NEIGHBOURS[origin] >> target & 1:
        why = f"{NAMES[target]} is not next to {NAMES[origin]}, and only three stones may fly."
        raise illegal("not-adjacent", why)

    mills = mills_closed(position, origin, target)
    if (takes or declines) and not mills:
        raise illegal("no-mill", f"A stone on {NAMES[target]} closes no mill, so it takes nothing.")
    if len(takes) > min(mills, variant.most_taken):
        why = f"This move takes {count(min(mills, variant.most_taken), 'stone')}, not {len(takes)}."
        raise illegal("no-mill", why, Source.HOUSE_RULE if mills == len(takes) else Source.SHEET)
    enemy = position.waiting
    for point in takes:
        if not enemy >> point & 1:
            raise illegal("not-enemy", f"There is no enemy stone on {NAMES[point]} to take.")
        if not removable(enemy) >> point & 1:
            why = f"{NAMES[point]} is in a mill; {_choices(enemy)} may be taken."
            raise illegal("protected", why)
        enemy ^= 1 << point
    if len(takes) < _takes_due(position, mills, variant) and not variant.may_decline:
        mill = Move(origin, target, takes)
        why = f"{mill} closes a mill, so must {'also take' if takes else 'take'} {_choices(enemy)}."
        raise illegal("must-remove", why, Source.HOUSE_RULE)


def is_bare_mill(position: Position, move: Move, variant: Variant) -> bool:
    """Whether a move could take a stone, and says neither which nor that it takes none."""
    mills = mills_closed(position, move.origin, move.target)
    return not (move.takes or move.declines) and _takes_due(position, mills, variant) > 0


def _choices(enemy: int) -> str:
    return listed(sorted(NAMES[point] for point in board.points_of(removable(enemy))), "or")
