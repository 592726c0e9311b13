"""Hex, event by event."""

from collections.abc import Mapping

from tavern_cli.core.reading.records import Event, Record, nothing_more
from tavern_cli.core.referee.replay import BoardReplay, Turn, turn
from tavern_cli.core.referee.rulebook import Rules
from tavern_cli.games.hex import notation, rules
from tavern_cli.games.hex.board import BLACK, Board, opponent
from tavern_cli.games.hex.rules import Action, Move, Setup

_ACTIONS: Mapping[str, Action] = {"swaps": "swap", "resigns": "resign"}


def _read_play(text: str) -> Action:
    return "swap" if text.lower() == "swap" else notation.read_cell(text)


class HexReplay(BoardReplay):
    headers = ("size", "pot", "first", "black-joins")
    readers = {"plays": _read_play, "swaps": nothing_more, "resigns": nothing_more}

    def __init__(self, record: Record, house_rules: Rules) -> None:
        size = record.header("size", notation.read_size, (Board.columns, Board.rows))
        board = Board(*size, record.header("black-joins", notation.read_black_joins, BLACK))
        first = record.header("first", notation.read_colour, BLACK)
        super().__init__(record, house_rules, (first, opponent(first)))
        self.position = rules.start(Setup(board, first))

    @property
    def winner(self) -> str | None:
        return self.position.winner

    def apply(self, event: Event) -> None:
        action = _ACTIONS.get(event.verb, event.detail)
        if action != "resign":
            self.check_turn(event.name, self.position.turn)
        self.position = rules.play(
            self.position, Move(action, self.side_of[event.name]), self.rules
        )
        self.tell(f"{event.name} {event.verb}{'' if event.detail is None else f' {action}'}.")

    def turns(self) -> list[Turn]:
        name = self.player_of[self.position.turn]
        if rules.may_swap(self.position, self.rules):
            return [turn(name, "plays swaps resigns", "play on any empty cell, swap or resign")]
        return [turn(name, "plays resigns", "play on any empty cell, or resign")]
