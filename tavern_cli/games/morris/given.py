"""A position from whatever was given: moves, stones or a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tavern_cli.core.referee.sides import BLACK, WHITE, Colour
from tavern_cli.games.morris import pgn
from tavern_cli.games.morris.game import Setup


@dataclass(frozen=True)
class Given:
    moves: Sequence[str] | None
    file: str | None
    white: Sequence[int] | None
    black: Sequence[int] | None
    white_hand: int | None
    black_hand: int | None
    to_move: Colour | None


def read_setup(given: Given, read_file: Callable[[str], str]) -> Setup:
    texts = [] if given.file is None else [read_file(given.file)]
    return pgn.read_game("\n".join([*texts, *(given.moves or ())]), _start(given))


def _start(given: Given) -> Setup | None:
    """The position before any moves, unless it is left to the record."""
    if (given.white, given.black, given.white_hand, given.black_hand) == (None,) * 4:
        return None if given.to_move is None else Setup(to_move=given.to_move)
    return Setup(
        {WHITE: given.white or (), BLACK: given.black or ()},
        {WHITE: given.white_hand or 0, BLACK: given.black_hand or 0},
        given.to_move or WHITE,
    )
