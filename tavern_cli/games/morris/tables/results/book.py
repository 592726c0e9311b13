"""The opening books: the result of every position of the first eight plies, for each removal rule.

A book has the rows' names for 0 to 8 stones on the board, and then the two planes of `layout`
for each ply and number of stones. `tools/morris_book.py` writes it.
"""

import io
from pathlib import Path

from tavern_cli.games.morris.board import STONES
from tavern_cli.games.morris.rules import Position, Result, Variant
from tavern_cli.games.morris.tables.block_file import BlockFile
from .layout import read_result

LAST_PLY = 8
BLOCK_SIZE = 1 << 16


def path_of(variant: Variant) -> Path:
    return Path(__file__).with_name(f"book-{variant.removal}.bin")


def identity_of(variant: Variant) -> tuple[int, int]:
    return LAST_PLY, 2 + variant.may_decline  # a level's second number is 0 or 1


def hands_at(ply: int, each: int = STONES) -> tuple[int, int]:
    """Of the mover and of the side that waits, when both began with `each`."""
    return each - ply // 2, each - (ply + 1) // 2


class Book:
    """An opening book that ships with tavern."""

    def __init__(self, variant: Variant) -> None:
        data = io.BytesIO(path_of(variant).read_bytes())
        self._file = BlockFile(data, identity_of(variant), BLOCK_SIZE)

    def result(self, position: Position) -> Result:
        ply, stones = _ply_of(position), (position.mover | position.waiting).bit_count()
        earlier_layers = ply * (ply + 1) // 2 + stones
        return read_result(self._file, position, stones, LAST_PLY + 1 + 2 * earlier_layers)


def is_in_book(position: Position, variant: Variant) -> bool:
    """No position can repeat while stones are placed, so that rule does not matter."""
    ply, usual = _ply_of(position), variant.most_taken == 1
    hands = position.mover_hand, position.waiting_hand
    return usual and ply <= LAST_PLY and hands_at(ply) == hands


def _ply_of(position: Position) -> int:
    return 2 * STONES - position.mover_hand - position.waiting_hand
