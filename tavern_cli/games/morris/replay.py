"""Morris, event by event."""

from tavern_cli.core.prose import count, spaced
from tavern_cli.core.reading.events import Event, nothing_more
from tavern_cli.core.reading.words import look_up
from tavern_cli.core.referee.board_replay import POT, BoardReplay
from tavern_cli.core.referee.headers import Headers
from tavern_cli.core.referee.replay import Turn, turn
from tavern_cli.core.referee.sides import DRAW, Draw, Winner, opponent
from tavern_cli.games.morris.board import COLOURS
from tavern_cli.games.morris.game import Concession, Game, Setup
from tavern_cli.games.morris.notation import read_move
from tavern_cli.games.morris.rules import Variant

_MOST_LISTED = 24


def _read_offer(text: str) -> Draw:
    return look_up(text.lower().removeprefix("a ").removeprefix("the "), {"draw": DRAW}, "on offer")


class MorrisReplay(BoardReplay):
    headers = (POT,)
    readers = {"plays": read_move, "resigns": nothing_more, "accepts": _read_offer}

    def __init__(self, headers: Headers, variant: Variant) -> None:
        super().__init__(headers, variant, COLOURS)
        self.game = Game(Setup(), variant)

    @property
    def winner(self) -> Winner | None:
        return self.game.winner

    def apply(self, event: Event) -> None:
        if event.verb == "plays":
            self.check_turn(event.name, self.game.turn)
            self.game.play(event.detail)
        else:
            self.game.play(Concession(event.detail or opponent(self.side_of[event.name])))
        self.tell(f"{event.name} {event.verb}{'' if event.detail is None else f' {event.detail}'}.")

    def turns(self) -> list[Turn]:
        moves = sorted(map(str, self.game.legal_moves()))
        choice = spaced(moves) if len(moves) <= _MOST_LISTED else count(len(moves), "move")
        doing = f"play one of {choice}; resign; or accept a draw"
        return [turn(self.player_of[self.game.turn], "plays resigns accepts", doing)]
