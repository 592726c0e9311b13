"""Points and moves, as people and programs write them."""

import re
from collections.abc import Iterable, Mapping

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.words import normalise, unknown, words
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.sides import DRAW
from .board import NAMES
from .play import Concession
from .rules import Move

Points = Mapping[str, int]
BY_NAME: Points = {name: point for point, name in enumerate(NAMES)}
BY_NUMBER: Points = {
    str(number): BY_NAME[name]
    for number, name in enumerate(sorted(NAMES, key=lambda name: (-int(name[1]), name[0])), 1)
}
"""PlayOK numbers the points in reading order."""

_CONCESSIONS = {"resign": Concession(), "resigns": Concession(), "draw": Concession(DRAW)}
_MOVE = re.compile(r"(?:([^-x]+)-)?([^-x]+)((?:x[^-x]+){0,9})(x-)?")
_GAP = re.compile(r" (?=[-x])|(?<=x) |(?<=-)(?<!x-)(?<!x -) ")


def read_point(word: str, points: Points = BY_NAME, or_else: Iterable[str] = ()) -> int:
    if (point := points.get(normalise(word))) is None:
        hint = f"the points are {' '.join(sorted(NAMES) if points is BY_NAME else points)}"
        raise unknown(word, "a point", or_else, hint)
    return point


def read_points(text: str) -> list[int]:
    return [read_point(word) for word in words(text)]


def read_move(text: str, points: Points = BY_NAME, or_else: Iterable[str] = ()) -> Move:
    """
    >>> str(read_move("F2-F4 xD5"))
    'f2-f4xd5'
    """
    if not (match := _MOVE.fullmatch(normalise(text).replace(" ", ""))):
        raise Unreadable(f"{quoted(text)} is not a move such as d2, d2-d3 or d2-d3xa1.")
    origin, target, takes, declines = match.groups()
    return Move(
        None if origin is None else read_point(origin, points),
        read_point(target, points, () if origin or takes or declines else or_else),
        tuple(read_point(word, points) for word in takes.split("x")[1:]),
        bool(declines and not takes),
    )


def whole_moves(items: list[str]) -> list[str]:
    """A removal may be a word of its own, after its move."""
    return _GAP.sub("", " ".join(items).lower()).split()


def points_in(items: list[str]) -> Points:
    """The numbered points, if no move names one by its letter."""
    named = any(re.search("[a-g]", item) for item in {*map(str.lower, items)} - {*_CONCESSIONS})
    return BY_NAME if named or not any(item[0].isdigit() for item in items) else BY_NUMBER


def read_moves(items: list[str], points: Points = BY_NAME) -> list[Move | Concession]:
    joined = whole_moves(items)
    known = {
        word: _CONCESSIONS.get(word) or read_move(word, points, _CONCESSIONS)
        for word in dict.fromkeys(joined)
    }
    return [known[word] for word in joined]
