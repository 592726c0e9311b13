"""SGF games, as HexGui, PlayHex, Little Golem and others write them."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from tavern_cli.core.clock import check_deadline, note
from tavern_cli.core.prose import count, quoted
from tavern_cli.core.reading.files import as_text, record_as_text
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.sides import BLACK, WHITE, Colour, opponent, read_colour
from tavern_cli.games.hex.board import COLOURS, LARGEST, Board, Cell
from tavern_cli.games.hex.notation import read_cell, read_size
from tavern_cli.games.hex.rules import Act, Move, Setup

Node = Mapping[str, Sequence[str]]

_MOST_MARKS = 2_000_000  # some 15,000 games
_START = re.compile(r"\(\s*+;")
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*+\[\s*+([\w -]{1,40}+)\]")
_STRAY_PROPERTY = re.compile(r"(?<![A-Za-z])[A-Za-z]{1,2}\[[^\]\[]*+\]|^\s*+\)")
_UNESCAPED_NAMES = re.compile(r"PB\[.{0,80}?\]PW\[.{0,80}?\](?=\s*+(?:[A-Z]{2}\[|;\w\[|\)))")
HEX = "11"
_OTHER_EVENTS = re.compile(r"(go[0-9]*\.|(twixt\w*|havannah|reversi|gomoku|connect6)(\.|$))")
_COLOURS = {"B": BLACK, "W": WHITE}
_STONES = {"AB": BLACK, "AW": WHITE, "AE": None}
_GIVING_UP = ("resign", "forfeit")
_SWAPS = ("swap", "swap-pieces", "swap-sides")
_PASSES = ("pass", "")
_RESULT = re.compile(r"([bw])(?:\s*\+\s*(?:(resign\w*|time\w*|forfeit\w*|[rtf]$)|.*))?", re.DOTALL)
_OF_GO = ("KM", "HA", "TB", "TW")  # komi, handicap and territory
_MUST_AGREE = ("GM", "SZ", "RE")
_ABOUT_THE_GAME = (*_MUST_AGREE, "AP", "EV", "SO")
# The standard's comments, marks, clocks and facts about a game, none of which moves a stone.
_IGNORED = frozenset(
    "AN AR BL BM BR BT C CA CP CR DD DM DO DT FF FG GB GC GN GW HA HO IS IT KM KO L LB LN M MA MN "
    "N OB ON OT OW PB PC PM PW RO RU SL SQ ST TE TM TR UC US V VW WL WR WT".split()
)


def is_sgf(text: str) -> bool:
    return _START.search(text) is not None


def decode(data: bytes) -> str:
    """As `CA` says, unless the file has since been saved as UTF-8."""
    if named := _CHARSET.search(data):
        for encoding in ("utf-8", named[1].decode()):
            with suppress(ValueError, LookupError):
                if named[0].decode(encoding) == named[0].decode():
                    return as_text(data.removeprefix(codecs.BOM_UTF8).decode(encoding).encode())
    return record_as_text(data)


def main_line(text: str, game: int | None) -> Iterator[Node]:
    """`game` counts from 1, and is needed if there are several."""
    from sgfmill import sgf_grammar

    if sum(map(text.count, "(;[")) > _MOST_MARKS:
        why = f"The SGF file has more than the limit of {_MOST_MARKS:,} nodes and values."
        raise Unreadable(why, "limit")
    if "littlegolem" in text or "GM[" not in text:
        text = _UNESCAPED_NAMES.sub("", text)
    chosen, games = None, 0
    for games, tree in enumerate(_games(text.encode(), sgf_grammar), 1):
        if games == (game or 1):
            chosen = tree
    if game is None and games > 1:
        raise Unreadable(f"The file holds {games:,} games; choose one with --game N.")
    if chosen is None:
        raise Unreadable(f"There is no game {game or 1}; the file holds {count(games, 'game')}.")
    for node in sgf_grammar.main_sequence_iter(chosen):
        check_deadline()
        if node:
            yield {key: [value.decode().strip() for value in node[key]] for key in node}


def _games(data: bytes, grammar: Any) -> Iterator[Any]:
    """One at a time, for the parser passes in silence over whatever lies between them."""
    start = 0
    while end := grammar.tokenise(data, start)[1]:
        check_deadline()
        try:
            yield from grammar.parse_sgf_collection(data[start:end])
        except ValueError as error:
            raise Unreadable(f"The SGF file is damaged: {str(error).partition(': ')[2]}.") from None
        _check_outside(_START.split(data[start:end].decode(), 1)[0])
        start = end
    _check_outside(data[start:].decode())


def _check_outside(text: str) -> None:
    if stray := _STRAY_PROPERTY.search(text):
        raise Unreadable(f"The SGF file is damaged: {quoted(stray[0].strip())} is in no game.")
    if text.strip():
        note(f"The text {quoted(text.strip())} is ignored, being outside the SGF game.")


@dataclass
class _Game:
    """A game as it is written. `named` is whom PL names, since the last move."""

    about: dict[str, str] = field(default_factory=dict)
    stones: dict[Cell, Colour | None] = field(default_factory=dict)
    moves: list[tuple[Colour, str]] = field(default_factory=list)
    named: Colour | None = None
    capitals: bool = False
    like_go: bool = False

    def take(self, key: str, value: str) -> None:
        word = value.lower()
        self.like_go |= key in _OF_GO or (key in _STONES and bool(re.match("[a-z]{2}", word)))
        if key in _COLOURS:
            self.moves.append((_COLOURS[key], word))
            self.capitals |= bool(re.fullmatch("[A-Z][0-9]+", value))
            self.named = self.named if word in _GIVING_UP else None
        elif key in _STONES:
            if word and self.moves:
                raise Unreadable("The SGF file adds or removes stones after play has begun.")
            self.stones |= dict.fromkeys(_read_points(word), _STONES[key])
        elif key == "PL":
            self.named = read_colour(word)
        elif key in _ABOUT_THE_GAME:
            if self.about.setdefault(key, word) != word and key in _MUST_AGREE:
                raise Unreadable(f"The SGF game has two values of {key}.")
        elif not key:  # the parser drops lower-case letters from a property's name
            raise Unreadable(
                f"This SGF file is of another game, such as TwixT: {quoted(value)} belongs to a "
                "property in lower case, where Hex has B and W."
            )
        elif key != "IP" and key not in _IGNORED:
            note(f"The SGF property {key} is unknown, and is ignored. Moves are B and W.")


def read_sgf(text: str, number: int | None) -> Setup:
    """The first branch of a game. `number` counts from 1, and is needed if there are several."""
    game = _gather(main_line(text, number))
    little_golem = _is_little_golem(game)
    written = [(opponent(c) if little_golem else c, word) for c, word in game.moves]
    movers = [colour for colour, word in written if word not in _GIVING_UP]
    if movers and game.named == movers[-1] and written[-1][1] not in _SWAPS:
        named = f"PL names {movers[-1].title()}, who moved last"
        note(f"{named}, and is ignored. A pass is B[] or W[].")
    first = movers[0] if movers else game.named

    moves = [_read_move(written, i, first or BLACK, little_golem) for i in range(len(written))]
    winner, by_giving_up = _read_result(game.about.get("RE", ""))
    # Little Golem names the winner alone, also where the loser ran out of time.
    if winner and (by_giving_up or little_golem) and len(movers) == len(written):
        moves.append(Move(Act.RESIGN, opponent(winner)))

    board = Board(*read_size(game.about.get("SZ", "11")))
    stones = {c: [cell for cell, owner in game.stones.items() if owner == c] for c in COLOURS}
    if not any(stones.values()):
        return Setup(board, first or BLACK, moves=moves, said_to_win=winner)
    if first is None and game.about.get("AP", "").startswith("hexgui"):
        first = BLACK  # HexGui writes PL only for White
    return Setup(board, BLACK, stones, first, moves, winner)


def _gather(nodes: Iterable[Node]) -> _Game:
    game = _Game()
    for node in nodes:
        if (kind := node.get("GM", [HEX])[0]) != HEX:
            why = f"This SGF file is of another game: its GM is {quoted(kind)}, not {HEX}."
            raise Unreadable(why)
        # Stones are set up before a node's move, and PL speaks of the move after it.
        for key in sorted(node, key=lambda key: (key == "PL", key in _COLOURS, key == "AE")):
            for value in node[key]:
                check_deadline()
                game.take(key, value)
        if "IP" in node:
            break  # what follows are only tries
    return game


def _is_little_golem(game: _Game) -> bool:
    """It writes no GM, so its other games are told by their moves."""
    if "GM" in game.about:
        return False
    lettered = any(re.fullmatch("[a-z]{2}", word) for _, word in game.moves)
    its_own = lettered or "littlegolem" in game.about.get("SO", "")
    by_number = any(re.fullmatch("[a-z][0-9]+", word) for _, word in game.moves)
    starter = game.moves[0][0] if game.moves else WHITE
    like_havannah = game.capitals and (its_own or starter == WHITE)
    if (
        like_havannah
        or (game.like_go and not by_number)
        or (its_own and starter != WHITE)
        or _OTHER_EVENTS.match(game.about.get("EV", ""))
    ):
        raise Unreadable("This SGF file is of another game: it has no GM[11] for Hex.")
    return its_own


def _read_result(result: str) -> tuple[Colour | None, bool]:
    """The winner, and whether the loser gave up."""
    match = _RESULT.fullmatch(result)
    if not match and result not in ("", "?", "void", "null"):
        note(f"The result {quoted(result)} is ignored. A resignation is RE[B+R] or RE[W+R].")
    return (read_colour(match[1]), bool(match[2])) if match else (None, False)


def _read_move(
    written: Sequence[tuple[Colour, str]], i: int, first: Colour, little_golem: bool
) -> Move:
    check_deadline()
    colour, word = written[i]
    if word in _GIVING_UP:
        return Move(Act.RESIGN, colour)
    if word in _PASSES:
        return Move(Act.PASS, colour)
    if word not in _SWAPS:
        return Move(_read_point(word, (*_GIVING_UP, *_SWAPS, "pass")), colour)
    # Real files mix the two words up, so the colour of the next move decides.
    after = [who for who, what in written[i + 1 : i + 2] if what not in _GIVING_UP]
    pieces = after[0] == first if after else little_golem or word == "swap-pieces"
    return Move(Act.SWAP if pieces else Act.SWAP_SIDES)


def _read_points(word: str) -> list[Cell]:
    """One cell, none, or the rectangle between two corners."""
    corners = [_read_point(corner) for corner in word.split(":", 1) if word]
    if len(corners) < 2:
        return corners
    columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    if len(rows) > LARGEST:
        raise Unreadable(f"The rectangle {quoted(word)} is larger than any board.")
    return [Cell(column, row) for row in rows for column in columns]


def _read_point(word: str, or_else: Iterable[str] = ()) -> Cell:
    if re.fullmatch("[a-z]{2}", word):
        return Cell(ord(word[0]) - ord("a"), ord(word[1]) - ord("a"))
    return read_cell(word, or_else)
