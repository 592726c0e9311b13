"""The answers for a record of Hex."""

from dataclasses import replace

from tavern_cli.core.referee.board_replay import BoardSettlement
from tavern_cli.games.hex.replay import HexReplay
from tavern_cli.games.hex.report import draw_board, position_fields, standing
from tavern_cli.terminal import boards
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.game_records import GameRecords


def unfinished(game: HexReplay, _: None) -> Answer:
    return finished(game, None)


def finished(game: HexReplay, settlement: BoardSettlement | None) -> Answer:
    position = game.position
    answer = boards.replayed(
        game,
        settlement,
        position.end_grounds,
        standing(position),
        lambda page: draw_board(page, position),
    )
    return replace(answer, fields={**position_fields(position), **answer.fields})


RECORDS = GameRecords(HexReplay, finished, unfinished)
