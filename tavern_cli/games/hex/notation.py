"""Cells, moves and the board's set-up, as people write them."""

import re
from collections.abc import Iterable

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.move_numbers import check_numbering
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.words import look_up, normalise, unknown, words
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.sides import BLACK, COLOUR_WORDS, WHITE, Colour
from .board import LARGEST, Cell, Size
from .rules import Act, Move

_ACTS = {act.value: act for act in Act}
_ACTS |= {"swap-pieces": Act.SWAP, "passes": Act.PASS, "resigns": Act.RESIGN}
MOVE_NUMBER = re.compile(r"(?<!\w)([0-9]{1,4})([.)]+)")


def read_cell(word: str, or_else: Iterable[str] = ()) -> Cell:
    """`or_else` are the other words that may stand in its place.

    >>> read_cell("C10")
    Cell(column=2, row=9)
    """
    if not (match := re.fullmatch(r"([a-z])([0-9]{1,4})", normalise(word))):
        raise unknown(word, "a cell", or_else, "write a column letter and a row number, as in c3")
    return Cell(ord(match[1]) - ord("a"), int(match[2]) - 1)


def read_cells(text: str) -> list[Cell]:
    return [read_cell(word) for word in words(text)]


def read_moves(text: str) -> list[Move]:
    """A list of moves, with or without move numbers, each mover's colour and `#` comments."""
    text = re.sub("#.*", " ", text)
    listed = _with_colours(MOVE_NUMBER.sub(" ", text))
    known = {
        (colour, word): Move(_ACTS.get(word.lower()) or read_cell(word, _ACTS), colour)
        for colour, word in dict.fromkeys(listed)
    }
    check_numbering(text, MOVE_NUMBER, lambda moves: len(_with_colours(moves)))
    return [known[move] for move in listed]


def _with_colours(text: str) -> list[tuple[Colour | None, str]]:
    """The word of each move, with the colour that stands before it, if any."""
    moves, items = [], iter(words(text))
    for word in items:
        colour = COLOUR_WORDS.get(word.lower().removesuffix(":"))
        moves.append((colour, next(items, word) if colour else word))
    return moves


def read_size(text: str) -> Size:
    """Columns and rows, from `7` or `5x7`."""
    sides = re.split("[x:]", normalise(text))
    if len(sides) > 2:
        raise Unreadable(f"A size is written 7 or 5x7, not {quoted(text)}.")
    columns, rows = (whole_number(sides[i], "A side of the board", 1, LARGEST) for i in (0, -1))
    return Size(columns, rows)


def read_black_joins(text: str) -> Colour:
    """The colour that joins top to bottom."""
    sides = "-".join(word for word in re.split(r"[-_ ]+", normalise(text)) if word != "to")
    return look_up(sides, {"top-bottom": BLACK, "left-right": WHITE}, "a pair of sides")
