"""`tavern hex`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from tavern_cli.core.reading.numbers import read_coins, whole_number
from tavern_cli.core.referee.refusals import Unreadable
from tavern_cli.games import GAMES
from tavern_cli.games.hex import notation, report, solver
from tavern_cli.games.hex import settle as settling
from tavern_cli.games.hex.board import BLACK, WHITE, Board
from tavern_cli.games.hex.formats import links, sgf
from tavern_cli.games.hex.replay import HexReplay
from tavern_cli.games.hex.rulebook import BOOK
from tavern_cli.games.hex.rules import Setup, reach
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.game import GameCommands, PotOption
from tavern_cli.terminal.request import Request
from tavern_cli.terminal.verbs import DEFAULT_SECONDS, argument, flag, option

app = GameCommands(BOOK, GAMES, HexReplay, report.replayed)


@dataclass(frozen=True)
class Given:
    """The arguments that give a position."""

    moves: Annotated[
        list[str] | None,
        argument("[MOVE]...", "Cells, swap or resign; or a HexWorld or trmph link."),
    ] = None
    file: Annotated[str | None, option("--file", "FILE", "SGF, or a list of moves.")] = None
    game: Annotated[str | None, option("--game", "N", "Which game of an SGF file.")] = None
    black: Annotated[str, option("--black", "CELLS", "Black's stones, before any moves.")] = ""
    white: Annotated[str, option("--white", "CELLS", "White's stones.")] = ""
    to_move: Annotated[
        str | None,
        option("--to-move", "black|white", "Makes the stones a puzzle, with any counts."),
    ] = None
    size: Annotated[
        str | None, option("--size", "N", "7, or 5x7: columns x rows (default 11).")
    ] = None
    first: Annotated[
        str | None, option("--first", "black|white", "Who starts (default black).")
    ] = None
    black_joins: Annotated[
        str | None, option("--black-joins", "top-bottom|left-right", "Black's sides.")
    ] = None


def _setup(request: Request, given: Given) -> Setup:
    moves: Sequence[str] = given.moves or ()
    path, text = given.file, ""
    if path is None and moves == ["-"]:
        path, moves = "-", ()
    if path is not None:
        text = request.session.read_game(path)
    elif moves and links.is_link(moves[0]):
        text, *moves = moves
    more = notation.read_moves("\n".join(moves))

    if links.is_link(text) or sgf.is_sgf(text):
        recorded = _from_record(request, given, text)
        return replace(recorded, moves=[*recorded.moves, *more])
    if given.game is not None:
        raise Unreadable("--game chooses among the games of an SGF --file.", "usage")
    house = request.house
    size = notation.read_size(house.setting("size", given.size, str(Board.columns)))
    sides = notation.read_black_joins(house.setting("black-joins", given.black_joins, "top-bottom"))
    return Setup(
        Board(*size, sides),
        notation.read_colour(house.setting("first", given.first, BLACK)),
        {BLACK: notation.read_cells(given.black), WHITE: notation.read_cells(given.white)},
        None if given.to_move is None else notation.read_colour(given.to_move),
        notation.read_moves(text) + more,
    )


def _from_record(request: Request, given: Given, text: str) -> Setup:
    """A record from a Hex program or site, which brings its own set-up and allows the swap."""
    number = None if given.game is None else whole_number(given.game, "--game", 1, 10**7)
    setup = links.read_link(text) if links.is_link(text) else sgf.read_sgf(text, number)
    board = setup.board
    if given.black or given.white or given.to_move:
        raise Unreadable("The record has its own position, so it takes no stones or --to-move.")
    if given.size is not None and notation.read_size(given.size) != (board.columns, board.rows):
        raise Unreadable(f"--size disagrees with the record, whose board is {board}.")
    if given.first is not None and notation.read_colour(given.first) != setup.first:
        raise Unreadable(f"--first disagrees with the record, in which {setup.first} starts.")
    request.adopt({"swap": "on"})
    if given.black_joins is None:
        return setup
    return replace(
        setup, board=replace(board, joins_rows=notation.read_black_joins(given.black_joins))
    )


@app.verb("validate --size 3 b2 b1 c1 b3 a3")
def validate(request: Request, given: Given) -> Answer:
    """Check a game or a position, and say who has won."""
    setup = _setup(request, given)
    return request.referee(
        lambda r: reach(setup, r), report.validated, settling.outcome, report.illegal
    )


@app.verb("solve --size 7 --black d4,c6 --white c5,e3", seconds=DEFAULT_SECONDS)
def solve(
    request: Request,
    given: Given,
    every_move: Annotated[bool, flag("--all", "Find every winning move.")] = False,
) -> Answer:
    """Prove who wins with best play, in a position with up to 128 empty cells."""
    position = reach(_setup(request, given), request.rules)
    solution = solver.solve(position, request.rules, request.clock, every_move=every_move)
    return report.solved(position, solution, every_move)


@app.verb("settle --size 5 c3 b4 resign --pot 10", seconds=DEFAULT_SECONDS)
def settle(request: Request, given: Given, pot: PotOption = "0") -> Answer:
    """Settlement the pot; an unfinished game goes to the side that wins with best play."""
    setup, coins = _setup(request, given), read_coins(pot)
    return request.referee(
        lambda rules: reach(setup, rules),
        lambda at: report.settled(at, settling.settle(at, coins, request.rules, request.clock)),
        settling.outcome,
        report.illegal,
    )
