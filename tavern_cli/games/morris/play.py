"""A game of Morris in play: colours, the positions so far, and how it ended."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from tavern_cli.core.clock import Clock, check_deadline
from tavern_cli.core.refusals import Illegal, Unreadable, Violation, forbid, illegal
from tavern_cli.core.rules.rulebook import Ground, house_rule, ruling, source_of, those_that_hold
from tavern_cli.core.rules.sides import BLACK, DRAW, WHITE, Colour, Winner, opponent
from . import rules
from .board import COLOURS, FLYING, NAMES, STONES, as_set, points_of
from .rules import Move, Position, Variant, legal_moves

REPETITIONS = 3
DEEPEST = 100


class Reason(StrEnum):
    """How a game ended."""

    TWO_STONES = "two-stones"
    BLOCKED = "blocked"
    REPETITION = "repetition"
    RESIGNED = "resigned"
    AGREED = "agreed"


_DOUBLE_MILLS = house_rule("double mills")
_GROUNDS = {
    Reason.BLOCKED: ruling("being blocked"),
    Reason.REPETITION: house_rule("repetition"),
    Reason.RESIGNED: ruling("resigning"),
    Reason.AGREED: ruling("agreed draws"),
}


@dataclass(frozen=True)
class Concession:
    """A resignation, by the side to move unless `winner` says otherwise, or an agreed DRAW."""

    winner: Winner | None = None


@dataclass(frozen=True)
class Setup:
    """A game as it was given, not yet checked. `result` counts only if the moves do not end it.

    `said_to_win` has each result that is written down, which the moves may not bear out.
    """

    stones: Mapping[Colour, Sequence[int]] = field(default_factory=dict)
    hands: Mapping[Colour, int] = field(default_factory=lambda: dict.fromkeys(COLOURS, STONES))
    to_move: Colour = WHITE
    moves: Sequence[Move | Concession] = ()
    result: Concession | None = None
    said_to_win: frozenset[Winner] = frozenset()
    doubts_bare_mills: bool = False


class Game:
    """A game of Morris, which takes one move at a time."""

    def __init__(self, setup: Setup, variant: Variant) -> None:
        forbid(_setup_violations(setup))
        sides = setup.to_move, opponent(setup.to_move)
        mover, waiting = (as_set(setup.stones.get(side, ())) for side in sides)
        self.position = Position(mover, waiting, setup.hands[sides[0]], setup.hands[sides[1]])
        self.turn = setup.to_move
        self.setup, self.variant = setup, variant
        self.seen: Counter[tuple[Position, Colour]] = Counter()  # since a stone came or went
        self.played: list[Move] = []
        self.winner: Winner | None = None
        self.reason: Reason | None = None
        self._took_two = False
        self._judge()

    @property
    def to_move(self) -> Colour | None:
        return None if self.winner else self.turn

    @property
    def last(self) -> Move | None:
        return self.played[-1] if self.played else None

    @property
    def end_grounds(self) -> list[Ground]:
        return [_GROUNDS[self.reason]] if self.reason in _GROUNDS else []

    @property
    def grounds(self) -> list[Ground]:
        """What allowed all that has happened."""
        return self.end_grounds + [_DOUBLE_MILLS] * self._took_two

    @property
    def grounds_ahead(self) -> list[Ground]:
        """The house rules that best play from here would go by."""
        return those_that_hold(
            {
                house_rule("removal"): not self.variant.may_decline,
                _DOUBLE_MILLS: self.variant.most_taken > 1 and not self.position.is_placed,
                _GROUNDS[Reason.REPETITION]: self.variant.repetition_draws,
            }
        )

    @property
    def stones_left(self) -> int:
        return sum(self.position.stones_left)

    def seen_twice(self) -> set[tuple[Position, bool]]:
        """The positions that would now be a draw, each with whether it is an odd ply away."""
        twice = [seen for seen, times in self.seen.items() if times == REPETITIONS - 1]
        return {(position, turn != self.turn) for position, turn in twice}

    def stones(self, colour: Colour) -> int:
        return self.position.mover if colour == self.turn else self.position.waiting

    def hand(self, colour: Colour) -> int:
        return self.position.mover_hand if colour == self.turn else self.position.waiting_hand

    def as_it_stands(self) -> "Game":
        """A game that can go on from here by itself."""
        twin = copy(self)
        twin.seen, twin.played = self.seen.copy(), self.played[-1:]
        return twin

    def legal_moves(self) -> list[Move]:
        return [] if self.winner else rules.legal_moves(self.position, self.variant)

    def play(self, move: Move | Concession) -> None:
        if self.winner:
            how = "drawn by repetition" if self.reason is Reason.REPETITION else "over"
            raise illegal("after-end", f"The game is already {how}.", source_of(self.end_grounds))
        if isinstance(move, Concession):
            self.winner = move.winner or opponent(self.turn)
            self.reason = Reason.AGREED if self.winner is DRAW else Reason.RESIGNED
            return
        rules.check_move(self.position, move, self.variant, self.turn.title())
        if rules.is_bare_mill(self.position, move, self.variant):
            if self.setup.doubts_bare_mills:
                taken = points_of(rules.removable(self.position.waiting))[0]
                raise Unreadable(
                    f"{move} closes a mill. Write the stone that it takes, as in "
                    f"{move._replace(takes=(taken,))}, or {move._replace(declines=True)} if it "
                    "takes nothing."
                )
            move = move._replace(declines=True)
        self.position, self.turn = self.position.after(move), opponent(self.turn)
        self.played.append(move)
        self._took_two |= len(move.takes) > 1
        if move.takes or move.origin is None:
            self.seen.clear()
        self._judge()

    def _judge(self) -> None:
        mover_left, waiting_left = self.position.stones_left
        if waiting_left < FLYING:
            self.winner, self.reason = self.turn, Reason.TWO_STONES
        elif rules.has_lost(self.position):
            self.winner = opponent(self.turn)
            self.reason = Reason.TWO_STONES if mover_left < FLYING else Reason.BLOCKED
        elif self.variant.repetition_draws:
            self.seen[self.position, self.turn] += 1
            if self.seen[self.position, self.turn] == REPETITIONS:
                self.winner, self.reason = DRAW, Reason.REPETITION


def reach(setup: Setup, variant: Variant) -> Game:
    """Check the stones, then play the moves."""
    return play_on(Game(setup, variant), setup)


def play_on(game: Game, setup: Setup, steps_made: int = 0) -> Game:
    for step, move in enumerate(setup.moves, steps_made + 1):
        check_deadline()
        try:
            game.play(move)
        except Illegal as refusal:
            raise refusal.at(game, step=step) from None
        except Unreadable as error:
            raise error.inside(f"Step {step}") from None
    if setup.result and not game.winner:
        game.play(setup.result)
    return game


def order_violations(setup: Setup) -> Iterator[Violation]:
    """What shows that White did not play first. A solver takes such a puzzle all the same."""
    white, black = (setup.hands[colour] for colour in (WHITE, BLACK))
    if black < white:
        yield Violation("turn", "White plays first, so Black cannot have placed more stones.")
    elif black == white > 0 and setup.to_move is BLACK:
        yield Violation("turn", "White plays first, so with equal hands it is White's move.")


def _setup_violations(setup: Setup) -> Iterator[Violation]:
    points = Counter(point for stones in setup.stones.values() for point in stones)
    for point in (point for point in points if points[point] > 1):
        yield Violation("occupied", f"Point {NAMES[point]} is given more than one stone.")
    left = {c: len(set(setup.stones.get(c, ()))) + setup.hands[c] for c in COLOURS}
    for colour, stones in left.items():
        if stones > STONES:
            why = f"{colour.title()} has {stones} stones, but a side has nine."
            yield Violation("stone-count", why)
    if max(left.values()) < FLYING:
        yield Violation("stone-count", "Play stops before both sides are down to two stones.")


def count_sequences(game: Game, depth: int, clock: Clock) -> int:
    """How many ways the next moves can go, which is the usual check on a move generator."""
    variant, seen = game.variant, game.seen.copy()

    def sequences(position: Position, turn: Colour, depth: int) -> int:
        moves = legal_moves(position, variant)
        if depth == 1:
            return len(moves)
        clock.check()
        return sum(onward(position.after(move), opponent(turn), depth - 1) for move in moves)

    def unless_drawn(position: Position, turn: Colour, depth: int) -> int:
        if position.mover_hand:  # nothing repeats while stones are being placed
            return sequences(position, turn, depth)
        seen[position, turn] += 1
        found = 0 if seen[position, turn] == REPETITIONS else sequences(position, turn, depth)
        seen[position, turn] -= 1
        if not seen[position, turn]:
            del seen[position, turn]
        return found

    # Without the repetition rule the past does not matter, so transpositions are counted once.
    onward = unless_drawn if variant.repetition_draws else lru_cache(1 << 20)(sequences)
    if depth == 0 or game.winner:
        return int(depth == 0)
    return sequences(game.position, game.turn, depth)
