"""The two sides of a board game, and how it can end for them."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from tavern_cli.core.money.pots import award
from tavern_cli.core.reading.words import look_up
from .rulebook import Grounds


class Colour(StrEnum):
    """One of the two sides of a board game."""

    BLACK = "black"
    WHITE = "white"


class Draw(StrEnum):
    """The result of a game that neither side wins."""

    DRAW = "draw"


BLACK, WHITE, DRAW = Colour.BLACK, Colour.WHITE, Draw.DRAW
Winner = Colour | Draw
COLOUR_WORDS = {"black": BLACK, "white": WHITE, "b": BLACK, "w": WHITE}


class Proof(NamedTuple):
    """Who wins with best play, and moves that show it, from the `mover` on.

    `grounds` are the house rules that such play goes by.
    """

    winner: Winner
    mover: Colour
    line: tuple[str, ...]
    grounds: Grounds

    @property
    def move(self) -> str | None:
        """One that keeps the result, unless the mover is lost."""
        return self.line[0] if self.line and self.winner in (self.mover, DRAW) else None


class Settlement(NamedTuple):
    """The winner of a board game, and each side's coins.

    With a `proof`, the game was unfinished, and went as best play would end it.
    """

    winner: Winner
    payouts: Mapping[str, int]
    proof: Proof | None


def opponent(colour: Colour) -> Colour:
    return WHITE if colour is BLACK else BLACK


def read_colour(text: str) -> Colour:
    return look_up(text, COLOUR_WORDS, "a colour")


def settle_sides(pot: int, sides: Sequence[Colour], result: Winner | Proof) -> Settlement:
    """A draw shares the pot, with the odd coin to the first of the sides."""
    winner, proof = (result.winner, result) if isinstance(result, Proof) else (result, None)
    return Settlement(winner, award(pot, sides, None if winner is DRAW else winner), proof)
