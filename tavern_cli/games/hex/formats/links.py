"""HexWorld and trmph links. They are only parsed, never opened."""

import re
from urllib.parse import unquote

from tavern_cli.core.prose import quoted
from tavern_cli.core.referee.refusals import Unreadable
from tavern_cli.core.referee.sides import read_colour
from tavern_cli.games.hex.board import Board, Cell
from tavern_cli.games.hex.notation import read_cell, read_size
from tavern_cli.games.hex.rules import Act, Move, Setup

_MOVE = re.compile(r"(?P<cell>[a-z][0-9]+)|:[rf](?P<loser>[bw])|(?P<swap>:s)|.+", re.IGNORECASE)


def is_link(text: str) -> bool:
    return re.match(r"\s*<?(https?://|www\.|hexworld\.|trmph\.)", text, re.IGNORECASE) is not None


def read_link(link: str) -> Setup:
    address, _, fragment = link.strip().strip("<>").partition("#")
    site = re.search("hexworld|trmph", address.lower())
    if site is None or "havannah" in address.lower():
        raise Unreadable(f"{quoted(link)} is not a HexWorld or trmph link to a game of Hex.")
    match = re.fullmatch(r"([0-9]+(?:x[0-9]+)?)[^,]*(?:,([^,]*)(?:,.*)?)?", unquote(fragment))
    if match is None:
        raise Unreadable("The link does not end in #SIZE,MOVES; put quotes around it in a shell.")
    moves = [_read_move(token) for token in _MOVE.finditer(match[2] or "")]
    if site[0] == "trmph" and len(moves) > 1 and moves[0] == moves[1]:
        first = moves[0].action
        if isinstance(first, Cell):  # the cell written twice is where White's stone ends up
            moves[:2] = Move(first.mirrored()), Move(Act.SWAP)
    return Setup(Board(*read_size(match[1])), moves=moves)


def _read_move(token: re.Match[str]) -> Move:
    if token["cell"]:
        return Move(read_cell(token["cell"]))
    if token["loser"]:
        return Move(Act.RESIGN, read_colour(token["loser"]))
    if token["swap"]:
        return Move(Act.SWAP_SIDES if token["swap"] == ":S" else Act.SWAP)
    raise Unreadable(f"The link's moves cannot be read from {quoted(token[0])} on.")
