"""Legal moves, and positions that play can reach."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tavern_cli.core.clock import check_deadline, note
from tavern_cli.core.prose import count
from tavern_cli.core.refusals import Illegal, Source, Violation, forbid, illegal
from tavern_cli.core.rules import rulebook
from tavern_cli.core.rules.rulebook import Ground, Grounds, RuleValues
from tavern_cli.core.rules.sides import BLACK, Colour, opponent
from .board import COLOURS, Board, Cell


class Act(StrEnum):
    """What a player can do besides placing a stone. With SWAP_SIDES the people trade colours."""

    SWAP = "swap"
    SWAP_SIDES = "swap-sides"
    PASS = "pass"
    RESIGN = "resign"


class Reason(StrEnum):
    """How a game was won."""

    CONNECTED = "connected"
    RESIGNED = "resigned"


Action = Cell | Act
SWAPPING = rulebook.house_rule("swapping")
_GROUNDS = {
    Act.SWAP: SWAPPING,
    Act.SWAP_SIDES: SWAPPING,
    Act.PASS: rulebook.ruling("passing"),
    Act.RESIGN: rulebook.ruling("resigning"),
}


@dataclass(frozen=True)
class Variant:
    """The house rules of Hex."""

    swap: bool = False

    @classmethod
    def under(cls, rules: RuleValues) -> "Variant":
        return cls(swap=rules["swap"] == "on")


@dataclass(frozen=True)
class Move:
    """One turn. `colour` is set where a record says who moved."""

    action: Action
    colour: Colour | None = None


@dataclass(frozen=True)
class Setup:
    """A game as it was given, not yet checked. `to_move` makes the stones a puzzle.

    `said_to_win` is the winner that a file names, which the moves may not bear out.
    """

    board: Board
    first: Colour = BLACK
    stones: Mapping[Colour, Sequence[Cell]] = field(default_factory=dict)
    to_move: Colour | None = None
    moves: Sequence[Move] = ()
    said_to_win: Colour | None = None


@dataclass(frozen=True)
class Position:
    """The stones on a board, whose turn it is, and any winner.

    `turn` is who moves next, if play goes on. `moves_made` is None in a puzzle.

    `grounds` are what allowed the moves that the sheet does not know.
    """

    board: Board
    stones: Mapping[Colour, frozenset[Cell]]
    turn: Colour
    moves_made: int | None
    last: Cell | None = None
    winner: Colour | None = None
    path: Sequence[Cell] | None = None
    grounds: frozenset[Ground] = frozenset()

    @property
    def end_grounds(self) -> Grounds:
        return [_GROUNDS[Act.RESIGN]] if self.reason is Reason.RESIGNED else []

    @property
    def to_move(self) -> Colour | None:
        return None if self.winner else self.turn

    @property
    def reason(self) -> Reason | None:
        if self.winner is None:
            return None
        return Reason.CONNECTED if self.path else Reason.RESIGNED

    def colour_at(self, cell: Cell) -> Colour | None:
        return next((colour for colour in COLOURS if cell in self.stones[colour]), None)

    def empty_cells(self) -> list[Cell]:
        return [cell for cell in self.board.cells() if self.colour_at(cell) is None]


def reach(setup: Setup, variant: Variant) -> Position:
    """Check the stones, then play the moves."""
    position = play_on(start(setup), setup.moves, variant)
    if (named := setup.said_to_win) and position.winner != named:
        how = "" if position.winner else f" If {opponent(named).title()} gave up, end RE with +R."
        note(f"The file's result names {named.title()}, but the moves decide.{how}")
    return position


def play_on(
    position: Position, moves: Sequence[Move], variant: Variant, steps_made: int = 0
) -> Position:
    for step, move in enumerate(moves, steps_made + 1):
        check_deadline()
        try:
            position = play(position, move, variant)
        except Illegal as refusal:
            raise refusal.at(position, step=step) from None
    return position


def start(setup: Setup) -> Position:
    stones = {c: frozenset(s for s in setup.stones.get(c, ()) if s in setup.board) for c in COLOURS}
    made = sum(len(set(given)) for given in setup.stones.values())
    turn = setup.to_move or (opponent(setup.first) if made % 2 else setup.first)
    position = Position(setup.board, stones, turn, None if setup.to_move else made)
    for colour in COLOURS:
        position = _judged(position, colour)
    forbid(_stone_violations(setup, position))
    return position


def _stone_violations(setup: Setup, position: Position) -> Iterator[Violation]:
    cells = Counter(cell for given in setup.stones.values() for cell in given)
    for cell in (cell for cell in cells if cells[cell] > 1):
        yield Violation("occupied", f"Cell {cell} is given more than one stone.")
    for cell in (cell for cell in cells if cell not in setup.board):
        yield _off_board(cell, setup.board)
    if setup.to_move:
        return
    order = setup.first, opponent(setup.first)
    first, second = (len(set(setup.stones.get(colour, ()))) for colour in order)
    if first - second not in (0, 1):
        why = (
            f"{setup.first.title()} starts, so cannot have {count(first, 'stone')} against "
            f"{second}; for a puzzle, add --to-move."
        )
        yield Violation("stone-count", why, Source.RULING)
    if (winner := position.winner) and position.path:
        stones, name = position.stones[winner], winner.title()
        if first - second in (0, 1) and position.turn == winner:
            why = f"{name} has joined the sides, yet the other player has moved since."
            yield Violation("after-end", why, Source.RULING)
        if all(setup.board.chain(winner, stones - {cell}) for cell in position.path):
            why = f"{name} has joined the sides twice over, so had won before the last move."
            yield Violation("after-end", why, Source.RULING)


def play(position: Position, move: Move, variant: Variant) -> Position:
    mover, action = move.colour or position.turn, move.action
    if position.winner:
        if action is Act.RESIGN and position.path:
            return position  # the loser gives up after the winning move, which changes nothing
        why = f"{position.winner.title()} has already won."
        raise illegal("after-end", why, rulebook.source_of(position.end_grounds))
    if isinstance(action, Act):
        position = replace(position, grounds=position.grounds | {_GROUNDS[action]})
    if action is Act.RESIGN:
        return replace(position, winner=opponent(mover))
    if mover != position.turn:
        raise illegal("turn", f"It is {position.turn.title()}'s move, not {mover.title()}'s.")
    made = None if position.moves_made is None else position.moves_made + 1
    if action is Act.PASS:
        return replace(position, turn=opponent(mover), moves_made=made)
    if isinstance(action, Cell):
        if action not in position.board:
            raise Illegal(_off_board(action, position.board))
        if owner := position.colour_at(action):
            raise illegal("occupied", f"Cell {action} already holds a {owner} stone.")
        stones = {**position.stones, mover: position.stones[mover] | {action}}
    else:
        forbid(swap_violations(position, variant))
        if action is Act.SWAP_SIDES:
            return replace(position, moves_made=made)
        (first_stone,) = position.stones[opponent(mover)]
        action = first_stone.mirrored()
        stones = {mover: frozenset([action]), opponent(mover): frozenset()}
    after = replace(position, stones=stones, turn=opponent(mover), moves_made=made, last=action)
    return _judged(after, mover)


def swap_violations(position: Position, variant: Variant) -> Iterator[Violation]:
    if not variant.swap:
        why = "The game has no swap, unless the table agrees on one."
        yield Violation("swap", why, Source.HOUSE_RULE)
    if position.moves_made != 1:
        yield Violation("swap", "Only the second move of a game may be a swap.", Source.HOUSE_RULE)
    elif not position.stones[opponent(position.turn)]:
        yield Violation("swap", "After a pass there is no stone to swap.", Source.HOUSE_RULE)
    if position.board.columns != position.board.rows:
        yield Violation("swap", "A swap needs a square board.", Source.HOUSE_RULE)


def may_swap(position: Position, variant: Variant) -> bool:
    return next(swap_violations(position, variant), None) is None


def _judged(position: Position, colour: Colour) -> Position:
    path = position.board.chain(colour, position.stones[colour])
    return replace(position, winner=colour, path=path) if path else position


def _off_board(cell: Cell, board: Board) -> Violation:
    return Violation("off-board", f"Cell {cell} is not on a board of {board}.")
