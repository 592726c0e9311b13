"""SGF, as HexGui, the Computer Olympiad and Little Golem write it."""

import re
import warnings
from collections.abc import Mapping, Sequence

from tavern_cli.core.prose import count, quoted
from tavern_cli.core.referee.refusals import Unreadable
from tavern_cli.core.referee.sides import BLACK, WHITE, Colour, opponent, read_colour
from tavern_cli.games.hex.board import COLOURS, Board, Cell
from tavern_cli.games.hex.notation import read_cell, read_size
from tavern_cli.games.hex.rules import Act, Move, Setup

HEX = "11"
_START = re.compile(r"\(\s*;")
_OTHER_EVENTS = re.compile(r"(go[0-9]*|twixt\w*|havannah|reversi|gomoku|connect6)\.")
_COLOURS = {"B": BLACK, "W": WHITE}

Node = Mapping[str, Sequence[str]]


def is_sgf(text: str) -> bool:
    return _START.search(text) is not None


def read_sgf(text: str, game: int | None) -> Setup:
    """The first branch of a game. `game` counts from 1, and is needed if there are several."""
    with warnings.catch_warnings(action="ignore"):  # a docstring of sgfmill's has a stray escape
        from sgfmill import sgf_grammar

    try:
        games = sgf_grammar.parse_sgf_collection(text.encode())
    except ValueError as error:
        why = str(error).partition(": ")[2] or error
        raise Unreadable(f"The SGF file is damaged: {why}.") from None
    if game is None and len(games) > 1:
        raise Unreadable(f"The file holds {len(games):,} games; choose one with --game N.")
    if (game or 1) > len(games):
        raise Unreadable(f"There is no game {game}; the file holds {count(len(games), 'game')}.")
    nodes = [
        {key: [value.decode().strip().lower() for value in values] for key, values in node.items()}
        for node in sgf_grammar.main_sequence_iter(games[(game or 1) - 1])
    ]
    return _read_nodes(nodes)


def _read_nodes(nodes: Sequence[Node]) -> Setup:
    root = nodes[0]
    if (game := root.get("GM", [HEX])[0]) != HEX:
        raise Unreadable(f"This SGF file is of another game: its GM is {quoted(game)}, not {HEX}.")
    set_up: dict[Cell, Colour | None] = {}
    written: list[tuple[Colour, str]] = []
    to_move = None
    for node in nodes:
        if written and node.keys() & {"AB", "AW", "AE"}:
            raise Unreadable("The SGF file adds or removes stones after play has begun.")
        for key, colour in (("AB", BLACK), ("AW", WHITE), ("AE", None)):
            set_up |= dict.fromkeys(map(_read_point, node.get(key, ())), colour)
        if "PL" in node and not written:
            to_move = read_colour(node["PL"][0])
        written += [(_COLOURS[key], v) for key in node if key in _COLOURS for v in node[key]]

    lettered = any(re.fullmatch("[a-z]{2}", word) for _, word in written)
    little_golem = "GM" not in root and (lettered or "littlegolem" in str(root.get("SO")))
    if little_golem:
        if (written and written[0][0] != WHITE) or _OTHER_EVENTS.match(root.get("EV", [""])[0]):
            raise Unreadable("This SGF file is of another game: it has no GM[11] for Hex.")
        written = [(opponent(colour), word) for colour, word in written]

    placed = [colour for colour, word in written if word not in ("resign", "forfeit")]
    first = placed[0] if placed else to_move
    board = Board(*read_size(root.get("SZ", ["11"])[0]))
    moves = [_read_move(written, i, first or BLACK, little_golem) for i in range(len(written))]
    stones = {colour: [cell for cell in set_up if set_up[cell] == colour] for colour in COLOURS}
    if any(stones.values()):
        return Setup(board, BLACK, stones, first, moves)
    return Setup(board, first or BLACK, moves=moves)


def _read_move(
    written: Sequence[tuple[Colour, str]], i: int, first: Colour, little_golem: bool
) -> Move:
    colour, word = written[i]
    if word in ("resign", "forfeit"):
        return Move(Act.RESIGN, colour)
    if word not in ("swap", "swap-pieces", "swap-sides"):
        return Move(_read_point(word), colour)
    # Real files mix the two words up, so the colour of the next move decides.
    after = [who for who, what in written[i + 1 : i + 2] if what not in ("resign", "forfeit")]
    pieces = after[0] == first if after else little_golem or word == "swap-pieces"
    return Move(Act.SWAP if pieces else Act.SWAP_SIDES)


def _read_point(word: str) -> Cell:
    if re.fullmatch("[a-z]{2}", word):
        return Cell(ord(word[0]) - ord("a"), ord(word[1]) - ord("a"))
    return read_cell(word)
