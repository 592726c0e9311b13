"""Lists of moves: plain, numbered, Sanmill's PGN with its set-ups, and PlayOK's."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.words import straighten, words
from tavern_cli.core.referee.refusals import Unreadable
from tavern_cli.core.referee.sides import BLACK, DRAW, WHITE, read_colour
from tavern_cli.games.morris.board import point_at
from tavern_cli.games.morris.game import Concession, Setup
from tavern_cli.games.morris.notation import BY_NAME, BY_NUMBER, read_moves

_RESULTS = {
    "1-0": Concession(WHITE),
    "0-1": Concession(BLACK),
    "1/2-1/2": Concession(DRAW),
    "½-½": Concession(DRAW),
    "*": None,
}
_PART = re.compile(
    r"""\[\s*+(?P<tag>\w++)\s*+"(?P<value>(?:[^"\\\n]|\\.)*+)"\s*+\]
    | (?P<comment>\{[^}]*+\} | [;#].*+)
    | (?P<text>[^\[{;#()]++)
    | (?P<other>.)""",
    re.VERBOSE,
)
_NOISE = re.compile(r"(?<![\w/-])[0-9]{1,7}\.+|\$[0-9]+|[!?]+|\.\.\.|…")
_MOST_IN_HAND = 99


def read_game(text: str, start: Setup | None) -> Setup:
    """`start` is the position that the user gave, if any."""
    tags: dict[str, str] = {}
    items = words(_NOISE.sub(" ", " ".join(_main_line(straighten(text), tags))))
    result = _RESULTS[items.pop()] if items and items[-1] in _RESULTS else None
    if _RESULTS.keys() & set(items):
        raise Unreadable("There are moves after the result; give one game at a time.")
    if re.search("twelve|six|three|five|lasker|morabaraba|12", tags.get("variant", "").lower()):
        raise Unreadable(f"This record is of {quoted(tags['variant'])}, not of Nine Men's Morris.")
    if "fen" in tags:
        if start is not None:
            raise Unreadable("The record has its own set-up, so it takes no stones.")
        start = _read_fen(tags["fen"])
    points = BY_NUMBER if "playok" in tags.get("site", "").lower() else BY_NAME
    return replace(start or Setup(), moves=read_moves(items, points), result=result)


def _main_line(text: str, tags: dict[str, str]) -> Iterator[str]:
    """The text outside comments and variations. The tags are put into `tags`."""
    depth = 0
    for part in _PART.finditer(text):
        if part["tag"]:
            tags[part["tag"].lower()] = part["value"]
        elif part["text"] and not depth:
            yield part["text"]
        elif part["other"]:
            depth += {"(": 1, ")": -1}.get(part[0], 0)
            if depth < 0 or part[0] not in "()":
                line = text.count("\n", 0, part.start()) + 1
                raise Unreadable(f"The {quoted(part[0])} here has no partner.").on_line(line)
    if depth:
        raise Unreadable("A variation is opened with '(', and never closed.")


def _read_fen(fen: str) -> Setup:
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
