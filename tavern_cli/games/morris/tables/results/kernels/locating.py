"""From stones to their row and colouring, as `layout.locate` does in plain Python."""

from typing import Annotated

from tavern_cli.core.native.kernel import Row, bit_count, entry, inlined, kernel, lowest_bit
from tavern_cli.core.native.vectors import Bits, in_words
from tavern_cli.games.morris.board import EVERYWHERE, FLYING
from .memory import NEAR, SYMMETRY_COUNT, Board


@inlined
def width_of(stones: int) -> int:
    """The vectors in a row. A short row is padded with variables that must be 0."""
    return 1 << max(stones - NEAR, 0)


@inlined
def image(board: Board, symmetry: int, stones: int) -> int:
    """The image, shifted by 4 and with the symmetry below it, so that the least has both."""
    images = board.images + symmetry
    low, middle, high = stones & 255, 256 + (stones >> 8 & 255), 512 + (stones >> 16)
    return images[low << 4] | images[middle << 4] | images[high << 4]


@inlined
def least_image(board: Board, stones: int) -> int:
    least = 1 << 30
    for symmetry in range(SYMMETRY_COUNT):
        least = min(least, image(board, symmetry, stones))
    return least


@inlined
def variable_of(point: int, occupied: int) -> int:
    return bit_count(occupied & (1 << point) - 1)


@inlined
def colouring_of(board: Board, attackers: int, occupied: int) -> int:
    colouring = 0
    for start in range(16, -1, -8):
        present = occupied >> start & 255
        squeezed = board.squeezed[present << 8 | attackers >> start & 255]
        colouring = colouring << bit_count(present) | squeezed
    return colouring


@inlined
def place_under(board: Board, turned: int, attackers: int, variables: int) -> int:
    """The bit of a position in a plane, given the image of its points that names its row."""
    occupied, attackers = turned >> 4, image(board, turned & 15, attackers) >> 4
    return board.row_of[occupied] << variables | colouring_of(board, attackers, occupied)


@kernel
def place_of(board: Board, attackers: int, defenders: int, variables: int) -> int:
    return place_under(board, least_image(board, attackers | defenders), attackers, variables)


@inlined
def is_set(plane: Row[Bits], place: int) -> int:
    return in_words(plane)[place >> 6] >> (place & 63) & 1


@inlined
def reach_of(board: Board, stones: int, point: int) -> int:
    return EVERYWHERE if bit_count(stones) == FLYING else board.neighbours[point]


@entry
def list_rows(board: Board, stones: int, rows: Annotated[Row[int], "u4"]) -> int:
    """Number the sets of that size which are their own least image, and return how many."""
    found, points = 0, (1 << stones) - 1
    while points <= EVERYWHERE:
        if least_image(board, points) >> 4 == points:
            rows[found], board.row_of[points] = points, found
            found += 1
        if not points:
            break
        carried = points + (points & -points)  # the next larger set of this size
        points = carried | (points ^ carried) >> lowest_bit(points) + 2
    return found
