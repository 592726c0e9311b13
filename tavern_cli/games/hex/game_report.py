"""The report on a game of Hex between two people."""

from tavern_cli.cli.output.page import Page
from tavern_cli.cli.reports.board_games import BoardReport, Standing
from tavern_cli.cli.reports.supplied import Fields
from tavern_cli.core.game import Turn
from .game import HexGame, HexView, Swap
from .record import KIND
from .report import draw_board, position_fields, standing


class HexReport(BoardReport[HexGame, HexView]):
    """The words for Hex."""

    kind = KIND

    def standing(self, game: HexGame) -> Standing:
        position = game.position
        return Standing(standing(position), position.grounds, position_fields(position))

    def doing(self, turn: Turn, view: HexView) -> str:
        return f"play on any empty cell, {'swap ' if Swap in turn.kinds else ''}or resign"

    def fields(self, view: HexView) -> Fields:
        position, board = view.position, view.position.board
        stones = {side: sorted(map(str, cells)) for side, cells in position.stones.items()}
        size = {"columns": board.columns, "rows": board.rows, "joins_rows": board.joins_rows}
        fields = {"sides": view.side_of, "pot": view.pot, "board": size, "stones": stones}
        return fields | position_fields(position)

    def draw_board(self, page: Page, view: HexView) -> None:
        draw_board(page, view.position)
