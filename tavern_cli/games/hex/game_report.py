"""The report on a game of Hex between two people."""

from tavern_cli.cli.output.boards import Standing
from tavern_cli.cli.reports.board_games import BoardReport
from tavern_cli.cli.reports.supplied import Fields
from tavern_cli.core.game import Turn
from .game import HexGame, HexView, Swap
from .record import KIND
from .report import standing


class HexReport(BoardReport[HexGame, HexView]):
    """The words for Hex."""

    kind = KIND

    def standing(self, view: HexView) -> Standing:
        return standing(view.position)

    def doing(self, turn: Turn, view: HexView) -> str:
        return f"play on any empty cell, {'swap ' if Swap in turn.kinds else ''}or resign"

    def fields(self, view: HexView) -> Fields:
        position, board = view.position, view.position.board
        stones = {side: sorted(map(str, cells)) for side, cells in position.stones.items()}
        size = {"columns": board.columns, "rows": board.rows, "joins_rows": board.joins_rows}
        fields = {"sides": view.side_of, "pot": view.pot, "board": size, "stones": stones}
        return {**fields, **standing(position).fields}
