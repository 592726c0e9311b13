"""The answers for a record of Hex."""

from dataclasses import replace

from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.reports.board_games import replayed
from tavern_cli.cli.reports.supplied import GameReports
from tavern_cli.games.hex.report import draw_board, position_fields, standing
from tavern_cli.games.hex.state import HexState
from tavern_cli.night.board_games import BoardSettlement


def unfinished(game: HexState, _: None) -> Answer:
    return finished(game, None)


def finished(game: HexState, settlement: BoardSettlement | None) -> Answer:
    position = game.position
    answer = replayed(
        game,
        settlement,
        position.grounds,
        standing(position),
        lambda page: draw_board(page, position),
    )
    return replace(answer, fields={**position_fields(position), **answer.fields})


REPORTS = GameReports(
    HexState, finished, unfinished, draw=lambda page, game: draw_board(page, game.position)
)
