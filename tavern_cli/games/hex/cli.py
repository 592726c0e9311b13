"""`tavern hex`, which takes a position as moves, stones, a file or a link."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from tavern_cli.cli.input.options import BoardPot, Timed, house_of
from tavern_cli.cli.input.session import Request
from tavern_cli.cli.input.verbs import Supplied, Words, argument, game_app, number, option
from tavern_cli.cli.output import boards
from tavern_cli.cli.output.answers import Answer
from tavern_cli.core.reading.move_numbers import check_first_number
from tavern_cli.core.refusals import Unreadable, usage
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.sides import BLACK, WHITE, Colour, Settlement, read_colour
from tavern_cli.night.lines import is_record
from . import report, solver
from . import settle as settling
from .board import Board, Cell, Size
from .formats import links, sgf
from .formats.sgf import decode, is_sgf
from .notation import MOVE_NUMBER, read_black_joins, read_cells, read_moves, read_size
from .rulebook import BLACK_JOINS, BOOK, FIRST, SIZE
from .rules import Position, Setup, Variant, play_on, reach

if TYPE_CHECKING:
    from tavern_cli.night.board_record import BoardRecord

_MOVES = "The moves in order: cells such as b2, swap, pass or resign. Or a HexWorld or trmph link."
_FILE = "Read the game from a file: SGF, a tavern record, or a list of moves."
_GAME = "Which game to read, if the SGF file has several."
_STONES = "Where that side's stones are, before any moves."
_TO_MOVE = "Who is to move. With this, each side may have any number of stones."
_SIZE = "The board's size: 7, or 5x7 for 5 columns and 7 rows (default 11)."
_FIRST = "Who starts (default black)."
_SIDES = "--black-joins top-bottom|left-right"
_JOINS = "The two sides that Black must join (default top-bottom)."


class Options(NamedTuple):
    """The options that set up a board."""

    black: Annotated[Sequence[Cell] | None, option("--black CELLS", _STONES, read_cells)] = None
    white: Annotated[Sequence[Cell] | None, option("--white CELLS", _STONES, read_cells)] = None
    to_move: Annotated[Colour | None, option("--to-move black|white", _TO_MOVE, read_colour)] = None
    size: Annotated[Size | None, option("--size N", _SIZE, read_size)] = None
    first: Annotated[Colour | None, option("--first black|white", _FIRST, read_colour)] = None
    black_joins: Annotated[Colour | None, option(_SIDES, _JOINS, read_black_joins)] = None


class Start(NamedTuple):
    """A game not yet checked, and the house rules with its own. Moves may follow a `record`."""

    setup: Setup
    house: House[Variant]
    record: "BoardRecord[Any] | None" = None

    def reach(self, variant: Variant) -> Position:
        if self.record is None:
            return reach(self.setup, variant)
        position = self.record.play(variant, lambda game: game.position).position
        return play_on(position, self.setup.moves, variant, len(self.record.moves))

    def check_result(self, settlement: Settlement) -> None:
        """A file that names the winner of an unfinished game most likely means a resignation."""
        named = self.setup.said_to_win
        if settlement.proof and named and named != settlement.winner:
            raise Unreadable(
                f"The file's result names {named.title()}, who loses with best play. If "
                f"{settlement.winner.title()} gave up, write RE[{named[0].upper()}+R]; if not, "
                "delete the result."
            )


def read_start(
    request: Request,
    given: Annotated[Options, Supplied(Options)],
    house: Annotated[House[Variant], house_of(BOOK)],
    words: Annotated[Words, argument("MOVE", _MOVES)] = None,
    path: Annotated[str | None, option("--file FILE", _FILE)] = None,
    game: Annotated[int | None, number("--game", 1, 10**7, _GAME)] = None,
) -> Start:
    moves, text = words or [], ""
    if path is None and moves == ["-"]:
        path, moves = "-", []
    if path is not None:
        text = request.session.read_game(path, decode)
    elif moves and links.is_link(moves[0]):
        text, *moves = moves
    more = read_moves("\n".join(moves))

    only_game = game == 1 and (is_record(text) or links.is_link(text))
    if game is not None and not only_game and not is_sgf(text):
        raise usage("--game chooses among the games of an SGF --file.")
    if is_record(text):
        from tavern_cli.night.board_record import read_board_record
        from .record import KIND, setup_of  # these bring in the night

        record = read_board_record(text, KIND, house)
        setup = replace(setup_of(record.headers), moves=more)
        if _agreeing(given, setup).board != setup.board:
            raise Unreadable("--black-joins disagrees with the record.")
        return Start(setup, request.under(house.with_record_rules(record.rules)), record)
    if links.is_link(text) or is_sgf(text):
        exported = links.read_link(text) if links.is_link(text) else sgf.read_sgf(text, game)
        setup = replace(_agreeing(given, exported), moves=[*exported.moves, *more])
        return Start(setup, request.under(house.with_record_rules({"swap": "on"})))
    board = Board(*house.setting(SIZE, given.size), house.setting(BLACK_JOINS, given.black_joins))
    stones = {BLACK: given.black or (), WHITE: given.white or ()}
    first = house.setting(FIRST, given.first)
    if not any(stones.values()):
        check_first_number(text or " ".join(moves), MOVE_NUMBER)
    return Start(Setup(board, first, stones, given.to_move, read_moves(text) + more), house)


def _agreeing(given: Options, setup: Setup) -> Setup:
    """A record brings its own set-up, which options may repeat but not contradict."""
    board = setup.board
    if given.black or given.white:
        raise Unreadable("The record has its own position, so it takes no stones.")
    if given.to_move and not setup.stones:
        raise Unreadable("The record starts from an empty board, so it takes no --to-move.")
    setup = replace(setup, to_move=given.to_move or setup.to_move)
    if given.size not in (None, (board.columns, board.rows)):
        raise Unreadable(f"--size disagrees with the record, whose board is {board}.")
    if given.first not in (None, setup.first):
        raise Unreadable(f"--first disagrees with the record, in which {setup.first} starts.")
    return replace(setup, board=replace(board, joins_rows=given.black_joins or board.joins_rows))


_EXAMPLE = "hex validate --size 3 b2 b1 c1 b3 a3"
app = game_app(BOOK, "Be the first to join your two sides of the board.", _EXAMPLE)
Given = Annotated[Start, Supplied(read_start)]


@app.verb(_EXAMPLE)
def validate(start: Given) -> Answer:
    """Check a game or a position, and say who has won."""
    return boards.refereed(start.house, start.reach, report.standing, settling.gist)


@app.verb("hex solve --size 7 --black d4,c6 --white c5,e3")
def solve(
    clock: Timed,
    start: Given,
    every_move: Annotated[bool, option("--all", "Find every winning move.")] = False,
) -> Answer:
    """Prove who wins with best play, and give a winning move."""
    position = start.reach(variant := start.house.variant)
    solution = solver.solve(position, variant, clock, every_move=every_move)
    return report.solved(position, solution, every_move)


@app.verb("hex settle --size 5 c3 b4 resign --pot 10")
def settle(clock: Timed, start: Given, pot: BoardPot = None) -> Answer:
    """Award the pot; an unfinished game goes to the side that wins with best play."""
    coins = start.record.pot(pot) if start.record else pot or 0

    def settled(position: Position) -> Answer:
        settlement = settling.settle(position, coins, start.house.variant, clock)
        start.check_result(settlement)
        accounts = start.record.accounts(settlement) if start.record else None
        return boards.settled(settlement, report.standing(position), accounts)

    return boards.refereed(start.house, start.reach, report.standing, settling.gist, settled)
