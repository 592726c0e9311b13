"""Shelves of lemmas, each of which needs some stones and uses some cells.

They are stored by cell, with one bit for each lemma, so that 512 are tested at once. The test is
exact: it finds those whose stones are all there, and whose cells the opponent has kept out of.
"""

from tavern_cli.core.native.bits import Bits, every_word, one_bit
from tavern_cli.core.native.cells import Cells
from tavern_cli.core.native.kernel import inlined, kernel
from tavern_cli.games.hex.kernels.memory import CELLS, Shelf


@kernel
def shelve(shelf: Shelf, place: int, stones: Cells, cells: Cells, moving_first: bool) -> None:
    """Put a lemma on a shelf. The first one takes the place of all that it held."""
    if place == 0:
        shelf.taken = shelf.moving_first = every_word(0)
        for cell in range(CELLS):
            shelf.needs[cell] = shelf.minds[cell] = every_word(0)
    bit = one_bit(place)
    shelf.stones[place], shelf.cells[place] = stones, cells
    shelf.taken |= bit
    if moving_first:
        shelf.moving_first |= bit
    for cell in stones:
        shelf.needs[cell] |= bit
    for cell in stones | cells:
        shelf.minds[cell] |= bit


@inlined
def holding(shelf: Shelf, theirs: Cells, empty: Cells) -> Bits:
    """The lemmas that hold. A second player's may lack one stone."""
    failed = ~shelf.taken
    for cell in theirs:
        failed |= shelf.minds[cell]
    if not ~failed:
        return ~failed
    lacking = shelf.moving_first
    for cell in empty:
        failed |= lacking & shelf.needs[cell]
        lacking |= shelf.needs[cell]
    return ~failed
