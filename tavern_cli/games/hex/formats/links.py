"""HexWorld and trmph links. They are only parsed, never opened."""

import re
from urllib.parse import unquote

from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.sides import read_colour
from tavern_cli.games.hex.board import Board, Cell
from tavern_cli.games.hex.notation import read_cell, read_size
from tavern_cli.games.hex.rules import Act, Move, Setup

_LONGEST = 20_000  # a full board of 26 x 26 takes 2,000 characters
_ENDING = re.compile(r"([0-9]++(?:x[0-9]++)?)([^,]*+)(?:,([^,]*+)(?:,.*+)?)?")
_DISPLAY_OPTIONS = re.compile(r"(?:r[0-9]++|c[0-9]|[a-z](?![0-9]))*+")
_MOVE = re.compile(r"(?P<cell>[a-z][0-9]+)|:[rf](?P<loser>[bw])|(?P<act>:[sp])|.+", re.IGNORECASE)
_ACTS = {":s": Act.SWAP, ":S": Act.SWAP_SIDES, ":p": Act.PASS, ":P": Act.PASS}


def is_link(text: str) -> bool:
    return re.match(r"\s*<?(https?://|www\.|hexworld\.|trmph\.)", text, re.IGNORECASE) is not None


def read_link(link: str) -> Setup:
    if len(link) > _LONGEST:
        raise Unreadable(f"The link is longer than the limit of {_LONGEST:,} characters.", "limit")
    address, _, fragment = link.strip().strip("<>").partition("#")
    site = re.search("hexworld|trmph", address.lower())
    if site is None or "havannah" in address.lower():
        raise Unreadable(f"{quoted(link)} is not a HexWorld or trmph link to a game of Hex.")
    if not (match := _ENDING.fullmatch(unquote(fragment))):
        raise Unreadable("The link does not end in #SIZE,MOVES; put quotes around it in a shell.")
    size, options, played = match.groups("")
    if not _DISPLAY_OPTIONS.fullmatch(options):
        raise Unreadable(f"The link has {quoted(options)} after its size; moves follow a comma.")
    moves = [_read_move(token) for token in _MOVE.finditer(played)]
    if site[0] == "trmph" and len(moves) > 1 and moves[0] == moves[1]:
        first = moves[0].action
        if isinstance(first, Cell):  # the cell written twice is where White's stone ends up
            moves[:2] = Move(first.mirrored()), Move(Act.SWAP)
    return Setup(Board(*read_size(size)), moves=moves)


def _read_move(token: re.Match[str]) -> Move:
    if token["cell"]:
        return Move(read_cell(token["cell"]))
    if token["loser"]:
        return Move(Act.RESIGN, read_colour(token["loser"]))
    if token["act"]:
        return Move(_ACTS[token["act"]])
    raise Unreadable(f"The link's moves cannot be read from {quoted(token[0])} on.")
