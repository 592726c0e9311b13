"""A position from whatever was given: moves, stones or a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tavern_cli.core.refusals import Unreadable, forbid
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.sides import BLACK, WHITE, Colour
from tavern_cli.games.morris import pgn
from tavern_cli.games.morris.game import Game, Setup, order_violations, play_on, reach
from tavern_cli.games.morris.rules import Variant
from tavern_cli.games.morris.state import MorrisState
from tavern_cli.records.board_record import BoardRecord, is_record, read_board_record


@dataclass(frozen=True)
class Given:
    """The options of a command that say which position is meant."""

    moves: Sequence[str] | None
    file: str | None
    white: Sequence[int] | None
    black: Sequence[int] | None
    white_hand: int | None
    black_hand: int | None
    to_move: Colour | None


@dataclass(frozen=True)
class Start:
    """A game not yet checked. Its moves may follow one of our own records."""

    setup: Setup
    record: BoardRecord[MorrisState] | None = None

    def reach(self, variant: Variant) -> Game:
        if self.record is None:
            return reach(self.setup, variant)
        game = self.record.play(variant, lambda replay: replay.game).game
        return play_on(game, self.setup, len(self.record.events))

    def validate(self, variant: Variant) -> Game:
        """The same game, if White began it."""
        game = self.reach(variant)
        forbid(order_violations(self.setup))
        return game


def read_start(given: Given, house: House[Variant], read_file: Callable[[str], str]) -> Start:
    text, moves = "" if given.file is None else read_file(given.file), given.moves or ()
    if not is_record(text):
        return Start(pgn.read_game("\n".join([text, *moves] if text else moves), _stones(given)))
    if _stones(given):
        raise Unreadable(
            "The record starts from an empty board, so it takes no stones or --to-move."
        )
    return Start(pgn.read_game("\n".join(moves), None), read_board_record(text, MorrisState, house))


def _stones(given: Given) -> Setup | None:
    """The position before any moves, unless it is left to the record."""
    if (given.white, given.black, given.white_hand, given.black_hand) == (None,) * 4:
        return None if given.to_move is None else Setup(to_move=given.to_move)
    return Setup(
        {WHITE: given.white or (), BLACK: given.black or ()},
        {WHITE: given.white_hand or 0, BLACK: given.black_hand or 0},
        given.to_move or WHITE,
    )
