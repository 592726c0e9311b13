"""A position from whatever was given: moves, stones, a file or a link."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from tavern_cli.core.reading.move_numbers import check_first_number
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.rulebook import RuleValues
from tavern_cli.core.rules.sides import BLACK, WHITE, Colour, Settlement
from tavern_cli.games.hex.board import Board, Cell, Size
from tavern_cli.games.hex.formats import links, sgf
from tavern_cli.games.hex.formats.sgf_nodes import is_sgf
from tavern_cli.games.hex.game import HexGame
from tavern_cli.games.hex.notation import MOVE_NUMBER, read_moves
from tavern_cli.games.hex.record import KIND, setup_of
from tavern_cli.games.hex.rulebook import BLACK_JOINS, FIRST, SIZE
from tavern_cli.games.hex.rules import Position, Setup, Variant, play_on, reach
from tavern_cli.night.board_record import BoardRecord, is_record, read_board_record


@dataclass(frozen=True)
class Given:
    """The options of a command that say which position is meant."""

    moves: Sequence[str] | None
    file: str | None
    game: int | None
    black: Sequence[Cell] | None
    white: Sequence[Cell] | None
    to_move: Colour | None
    size: Size | None
    first: Colour | None
    black_joins: Colour | None


@dataclass(frozen=True)
class Start:
    """A game not yet checked, with any house rules that it brings. Moves may follow a `record`."""

    setup: Setup
    rules: RuleValues = field(default_factory=dict)
    record: BoardRecord[HexGame] | None = None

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


def read_start(given: Given, house: House[Variant], read_file: Callable[[str], str]) -> Start:
    path, moves, text = given.file, given.moves or (), ""
    if path is None and moves == ["-"]:
        path, moves = "-", ()
    if path is not None:
        text = read_file(path)
    elif moves and links.is_link(moves[0]):
        text, *moves = moves
    more = read_moves("\n".join(moves))

    only_game = given.game == 1 and (is_record(text) or links.is_link(text))
    if given.game is not None and not only_game and not is_sgf(text):
        raise Unreadable("--game chooses among the games of an SGF --file.", "usage")
    if is_record(text):
        record = read_board_record(text, KIND, house)
        setup = replace(setup_of(record.headers), moves=more)
        if _agreeing(given, setup).board != setup.board:
            raise Unreadable("--black-joins disagrees with the record.")
        return Start(setup, record.rules, record)
    if links.is_link(text) or is_sgf(text):
        exported = links.read_link(text) if links.is_link(text) else sgf.read_sgf(text, given.game)
        return Start(
            replace(_agreeing(given, exported), moves=[*exported.moves, *more]), {"swap": "on"}
        )
    board = Board(*house.setting(SIZE, given.size), house.setting(BLACK_JOINS, given.black_joins))
    stones = {BLACK: given.black or (), WHITE: given.white or ()}
    first = house.setting(FIRST, given.first)
    if not any(stones.values()):
        check_first_number(text or " ".join(moves), MOVE_NUMBER)
    return Start(Setup(board, first, stones, given.to_move, read_moves(text) + more))


def _agreeing(given: Given, setup: Setup) -> Setup:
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
