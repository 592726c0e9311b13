"""Hex, event by event."""

from tavern_cli.core.reading.events import Event, nothing_more
from tavern_cli.core.referee.board_replay import POT, BoardReplay
from tavern_cli.core.referee.headers import Headers
from tavern_cli.core.referee.replay import Turn, turn
from tavern_cli.core.referee.sides import Colour, opponent
from tavern_cli.games.hex import notation, rules
from tavern_cli.games.hex.board import Board
from tavern_cli.games.hex.rulebook import BLACK_JOINS, FIRST, SIZE
from tavern_cli.games.hex.rules import Act, Action, Move, Setup, Variant

_ACTS = {"swaps": Act.SWAP, "resigns": Act.RESIGN}


def _read_play(text: str) -> Action:
    return Act.SWAP if text.lower() == "swap" else notation.read_cell(text)


class HexReplay(BoardReplay):
    headers = (SIZE, POT, FIRST, BLACK_JOINS)
    readers = {"plays": _read_play, "swaps": nothing_more, "resigns": nothing_more}

    def __init__(self, headers: Headers, variant: Variant) -> None:
        first = headers.get(FIRST)
        super().__init__(headers, variant, (first, opponent(first)))
        self.variant = variant
        self.position = rules.start(
            Setup(Board(*headers.get(SIZE), headers.get(BLACK_JOINS)), first)
        )

    @property
    def winner(self) -> Colour | None:
        return self.position.winner

    def apply(self, event: Event) -> None:
        action = _ACTS.get(event.verb, event.detail)
        if action is not Act.RESIGN:
            self.check_turn(event.name, self.position.turn)
        self.position = rules.play(
            self.position, Move(action, self.side_of[event.name]), self.variant
        )
        self.tell(f"{event.name} {event.verb}{'' if event.detail is None else f' {action}'}.")

    def turns(self) -> list[Turn]:
        name = self.player_of[self.position.turn]
        if rules.may_swap(self.position, self.variant):
            return [turn(name, "plays swaps resigns", "play on any empty cell, swap or resign")]
        return [turn(name, "plays resigns", "play on any empty cell, or resign")]
