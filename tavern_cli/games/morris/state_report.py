"""The answers for a record of Morris."""

from dataclasses import replace

from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.reports.board_games import replayed
from tavern_cli.cli.reports.supplied import GameReports
from tavern_cli.games.morris.report import draw_board, position_fields, standing
from tavern_cli.games.morris.state import MorrisState
from tavern_cli.night.board_games import BoardSettlement


def unfinished(replay: MorrisState, _: None) -> Answer:
    return finished(replay, None)


def finished(replay: MorrisState, settlement: BoardSettlement | None) -> Answer:
    game = replay.game
    answer = replayed(
        replay, settlement, game.grounds, standing(game), lambda page: draw_board(page, game)
    )
    return replace(answer, fields={**position_fields(game), **answer.fields})


REPORTS = GameReports(
    MorrisState, finished, unfinished, draw=lambda page, state: draw_board(page, state.game)
)
