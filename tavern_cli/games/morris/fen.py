"""Sanmill's set-ups."""

import re

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.sides import BLACK, WHITE, read_colour
from tavern_cli.games.morris.board import point_at
from tavern_cli.games.morris.play import Setup

BARE_FEN = re.compile(
    r"""\s*+ [O@*X]++ (?:/[O@*X]++)++ (?=(?P<gap>\s)|$) (?:\s++\S++){0,7}+
    (?:(?P=gap)++ (?:-?[0-9]++|ids:nodes) (?!\S))*+""",
    re.VERBOSE | re.IGNORECASE,
)
"""Rings, side, phase, action, four counts, and then numbers that are Sanmill's own."""
_MOST_IN_HAND = 99


def read_fen(fen: str) -> Setup:
    fields = fen.split()
    if len(fields) < 8 or not re.fullmatch(r"[O@*]{8}(/[O@*]{8}){2}", fields[0].upper()):
        raise Unreadable(f"{quoted(fen, 60)} is not a set-up of three rings, a side and counts.")
    if fields[3].lower() == "r":
        raise Unreadable("The set-up has a removal pending; give the position before that move.")
    # The rings run from inner to outer, each clockwise from the top middle.
    marks = {
        point_at(step, 2 - ring): mark
        for ring, row in enumerate(fields[0].upper().split("/"))
        for step, mark in enumerate(row, 1)
    }
    stones = {c: [p for p in marks if marks[p] == mark] for c, mark in ((WHITE, "O"), (BLACK, "@"))}
    counts = [
        whole_number(field, "A count of the set-up", 0, _MOST_IN_HAND) for field in fields[4:8]
    ]
    if counts[::2] != [len(stones[WHITE]), len(stones[BLACK])]:
        raise Unreadable("The set-up's counts disagree with the stones on its board.")
    return Setup(stones, {WHITE: counts[1], BLACK: counts[3]}, read_colour(fields[1]))
