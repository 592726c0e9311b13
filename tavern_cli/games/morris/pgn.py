"""Lists of moves: plain, numbered, Sanmill's PGN with its set-ups, and PlayOK's."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tavern_cli.core.clock import check_deadline, note
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.move_numbers import check_first_number, check_numbering
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.words import normalise, straighten, words
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.sides import BLACK, DRAW, WHITE, Winner, read_colour
from .board import point_at
from .notation import BY_NUMBER, points_in, read_moves, whole_moves
from .play import Concession, Setup

SCORES: Mapping[Winner, str] = {WHITE: "1-0", BLACK: "0-1", DRAW: "1/2-1/2"}
_RESULTS = {score: winner for winner, score in SCORES.items()} | {"½-½": DRAW, "*": None}
_PART = re.compile(
    r"""\[\s*+(?P<tag>\w++)\s*+"(?P<value>(?:[^"\\\n]|\\.|"(?!\s*+\]))*+)"\s*+\]
    | (?P<comment>\{[^}]*+\} | [;#].*+)
    | (?P<text>[^\[{;#()]++)
    | (?P<other>.)""",
    re.VERBOSE,
)
_MOVE_NUMBER = re.compile(r"(?<![\w/-])([0-9]{1,7})(\.+)")
_NOISE = re.compile(r"\$[0-9]+|[!?]+|\.\.\.|…")
_LIKE_MOVES = re.compile(r"[\s,;]*+(?:[-x]?[a-g]?[0-9]++[\s,;.!?]*+)++", re.IGNORECASE)
_ONLY_MOVES = re.compile(
    r"(?i)(?:[\s,.!?*x-]|[0-9]{1,7}\.|[a-g][1-7]|[12]?[0-9](?![0-9])|1/2|½|resigns?|draw)++"
)
_ONE_GAME = "give one game at a time."
_OURS = ("", "nine men's morris", "nine mens morris", "standard_9mm")
BARE_FEN = re.compile(
    r"""\s*+ [O@*X]++ (?:/[O@*X]++)++ (?=(?P<gap>\s)|$) (?:\s++\S++){0,7}+
    (?:(?P=gap)++ (?:-?[0-9]++|ids:nodes) (?!\S))*+""",
    re.VERBOSE | re.IGNORECASE,
)
"""Rings, side, phase, action, four counts, and then numbers that are Sanmill's own."""
_MOST_IN_HAND = 99


def read_game(text: str, start: Setup | None) -> tuple[Setup, bool]:
    """The game, and whether a program wrote it. `start` is the position that the user gave."""
    text = straighten(text)
    tags: dict[str, str] = {}
    if fen := BARE_FEN.match(text):
        tags["fen"], text = fen[0].strip(), "\n" * fen[0].count("\n") + text[fen.end() :]
    line = " ".join(_main_line(text, tags))
    if normalise(tags.get("variant", "")) not in _OURS:
        raise Unreadable(f"This record is of {quoted(tags['variant'])}, not of Nine Men's Morris.")
    if "fen" in tags:
        if start is not None:
            raise Unreadable("The record has its own set-up, so it takes no stones or --to-move.")
        start = read_fen(tags["fen"])

    items = _items(line)
    result = _RESULTS[items.pop()] if items and items[-1] in _RESULTS else None
    if _RESULTS.keys() & set(items):
        raise Unreadable(f"There are moves after the result; {_ONE_GAME}")
    points = BY_NUMBER if "playok" in tags.get("site", "").lower() else points_in(items)
    moves = read_moves(items, points)
    check_numbering(line, _MOVE_NUMBER, _count_moves)
    if start is None:
        check_first_number(line, _MOVE_NUMBER)
    said = frozenset(filter(None, [result, _RESULTS.get(tags.get("result", ""))]))
    closing = Concession(result) if result else None
    setup = replace(start or Setup(), moves=moves, result=closing, said_to_win=said)
    return setup, bool(tags) or points is BY_NUMBER


def _items(line: str) -> list[str]:
    return words(_NOISE.sub(" ", _MOVE_NUMBER.sub(" ", line)))


def _count_moves(line: str) -> int:
    played = (item for item in _items(line) if item not in _RESULTS)
    return sum(move[-1].isdigit() or move.endswith("x-") for move in whole_moves([*played]))


def _main_line(text: str, tags: dict[str, str]) -> Iterator[str]:
    """The text outside comments and variations. The tags are put into `tags`."""
    depth = opened = 0
    moved = tagged_since = False
    for part in _PART.finditer(text):
        check_deadline()
        if part["tag"]:
            name, tagged_since = part["tag"].lower(), moved
            if name in tags and (moved or tags[name] != part["value"]):
                raise _on_its_line(f"{quoted(part['tag'])} is tagged twice; {_ONE_GAME}", part)
            tags[name] = part["value"]
        elif part["comment"]:
            if part[0][0] == ";" and not depth and _starts_with_moves(part[0]):
                why = "After a ';' they would be a comment: write a space, or '#' for a comment."
                raise _on_its_line(f"{quoted(part[0])} looks like moves. {why}", part)
        elif part["text"]:
            if not depth and part[0].strip():
                if tagged_since and re.search("[0-9]", part[0]):
                    raise _on_its_line(f"More moves follow more tags; {_ONE_GAME}", part)
                moved = True
                yield part[0]
        elif part[0] == "(":
            opened, depth = opened if depth else part.end(), depth + 1
        elif part[0] == ")" and depth:
            if not (depth := depth - 1):
                _check_variation(text[opened : part.start()], moved)
        else:
            raise _on_its_line(f"The {quoted(part[0])} here has no partner.", part)
    if depth:
        raise Unreadable("A variation is opened with '(', and never closed.")


def _starts_with_moves(comment: str) -> bool:
    first = re.split("[;#{(]", comment.lstrip("; "))[0]
    return bool(re.search(r"\w", first) and _ONLY_MOVES.fullmatch(first))


def _check_variation(variation: str, follows_a_move: bool) -> None:
    """A true one has a move to replace, and starts with its number."""
    if not follows_a_move and _LIKE_MOVES.fullmatch(variation):
        raise Unreadable(
            f"{quoted(f'({variation})')} is in brackets, as a variation is, but follows no move. "
            "Write the moves without them, as in d2 d6."
        )
    if not re.match(r"\s*+(?:[0-9]++\.|\{)", variation):
        ignored = f"{quoted(f'({variation})')} is ignored as a variation."
        note(f"{ignored} If it was played, take away the brackets.")


def _on_its_line(message: str, part: re.Match[str]) -> Unreadable:
    return Unreadable(message).on_line(part.string.count("\n", 0, part.start()) + 1)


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
    counts = [whole_number(each, "A count of the set-up", 0, _MOST_IN_HAND) for each in fields[4:8]]
    if counts[::2] != [len(stones[WHITE]), len(stones[BLACK])]:
        raise Unreadable("The set-up's counts disagree with the stones on its board.")
    return Setup(stones, {WHITE: counts[1], BLACK: counts[3]}, read_colour(fields[1]))
