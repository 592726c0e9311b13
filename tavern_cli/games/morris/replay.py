"""Morris, event by event."""

from tavern_cli.core.money.pots import DRAW
from tavern_cli.core.prose import count, spaced
from tavern_cli.core.reading.records import Event, Record, nothing_more
from tavern_cli.core.reading.words import one_of
from tavern_cli.core.referee.replay import BoardReplay, Turn, turn
from tavern_cli.core.referee.rulebook import Rules
from tavern_cli.games.morris.board import COLOURS, opponent
from tavern_cli.games.morris.game import Concession, Game, Setup
from tavern_cli.games.morris.notation import read_move

_MOST_LISTED = 24


def _read_offer(text: str) -> str:
    return one_of(text.lower().removeprefix("a ").removeprefix("the "), [DRAW], "on offer")


class MorrisReplay(BoardReplay):
    headers = ("pot",)
    readers = {"plays": read_move, "resigns": nothing_more, "accepts": _read_offer}

    def __init__(self, record: Record, house_rules: Rules) -> None:
        super().__init__(record, house_rules, COLOURS)
        self.game = Game(Setup(), house_rules)

    @property
    def winner(self) -> str | None:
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
