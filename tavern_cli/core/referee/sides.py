"""The two sides of a board game, and how it can end for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tavern_cli.core.money.pots import award
from tavern_cli.core.reading.words import look_up


class Colour(StrEnum):
    BLACK = "black"
    WHITE = "white"


class Draw(StrEnum):
    DRAW = "draw"


BLACK, WHITE, DRAW = Colour.BLACK, Colour.WHITE, Draw.DRAW
Winner = Colour | Draw


@dataclass(frozen=True)
class Settlement:
    """`adjudicated` means that the game was unfinished, and went as best play would end it."""

    winner: Winner
    adjudicated: bool
    payouts: Mapping[str, int]


def opponent(colour: Colour) -> Colour:
    return WHITE if colour is BLACK else BLACK


def read_colour(text: str) -> Colour:
    return look_up(text, {"black": BLACK, "white": WHITE, "b": BLACK, "w": WHITE}, "a colour")


def settle_sides(
    pot: int, sides: Sequence[Colour], winner: Winner, adjudicated: bool
) -> Settlement:
    """A draw shares the pot, with the odd coin to the first of the sides."""
    return Settlement(winner, adjudicated, award(pot, sides, None if winner is DRAW else winner))
