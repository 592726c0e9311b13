"""A position from whatever was given: moves, stones or a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tavern_cli.core.clock import note
from tavern_cli.core.refusals import Unreadable, forbid
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.sides import BLACK, WHITE, Colour, Winner
from tavern_cli.games.morris import pgn
from tavern_cli.games.morris.game import MorrisGame
from tavern_cli.games.morris.play import Game, Setup, order_violations, play_on, reach
from tavern_cli.games.morris.record import KIND
from tavern_cli.games.morris.rulebook import doubts_bare_mills
from tavern_cli.games.morris.rules import Variant
from tavern_cli.night.board_record import BoardRecord, is_record, read_board_record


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
    record: BoardRecord[MorrisGame] | None = None

    def reach(self, variant: Variant) -> Game:
        if self.record is None:
            return reach(self.setup, variant)
        game = self.record.play(variant, lambda game: game.play).play
        return play_on(game, self.setup, len(self.record.moves))

    def validate(self, variant: Variant) -> Game:
        """The same game, if White began it."""
        game = self.reach(variant)
        forbid(order_violations(self.setup))
        if self.setup.said_to_win - {game.winner}:
            note("The moves do not end in the result that is written, and they decide.")
        return game

    def check_result(self, winner: Winner) -> None:
        """Refuse to pay against a result that is written down."""
        for said in self.setup.said_to_win - {winner}:
            raise Unreadable(
                f"The result says {pgn.SCORES[said]}, but the moves give {pgn.SCORES[winner]}. To "
                f"pay by the result, end an unfinished game's moves with {pgn.SCORES[said]}; to "
                "pay by the moves, delete it."
            )


def read_start(
    given: Given, house: House[Variant], read_file: Callable[[str], str]
) -> tuple[Start, House[Variant]]:
    """The game, and the house rules once it has brought its own."""
    text, moves = "" if given.file is None else read_file(given.file), given.moves or ()
    if is_record(text):
        if _stones(given):
            why = "The record starts from an empty board, so it takes no stones or --to-move."
            raise Unreadable(why)
        record = read_board_record(text, KIND, house)
        more, _ = pgn.read_game("\n".join(moves), Setup())
        return Start(more, record), house.with_record_rules(record.rules)
    setup, is_exported = pgn.read_game("\n".join([text, *moves] if text else moves), _stones(given))
    if is_exported:
        house = replace(house, presumed={"removal": "must"})
    return Start(replace(setup, doubts_bare_mills=doubts_bare_mills(house))), house


def _stones(given: Given) -> Setup | None:
    """The position before any moves, unless it is left to the record."""
    if (given.white, given.black, given.white_hand, given.black_hand) == (None,) * 4:
        return None if given.to_move is None else Setup(to_move=given.to_move)
    return Setup(
        {WHITE: given.white or (), BLACK: given.black or ()},
        {WHITE: given.white_hand or 0, BLACK: given.black_hand or 0},
        given.to_move or WHITE,
    )
