"""`tavern morris`, which takes a position as moves, stones or a file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from tavern_cli.cli.input.options import BoardPot, house_of, time_limit
from tavern_cli.cli.input.session import Request
from tavern_cli.cli.input.verbs import Supplied, Words, argument, game_app, number, option
from tavern_cli.cli.output import boards
from tavern_cli.cli.output.answers import Answer
from tavern_cli.core.clock import Clock, note
from tavern_cli.core.refusals import Unreadable, forbid
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.sides import BLACK, WHITE, Colour, Winner, read_colour
from tavern_cli.night.lines import is_record
from . import pgn, report, solver
from . import review as reviewing
from . import settle as settling
from .notation import read_points
from .play import DEEPEST, Game, Setup, count_sequences, order_violations, play_on, reach
from .prover import Wanted
from .rulebook import BOOK, doubts_bare_mills
from .rules import Variant
from .solver import SECONDS

if TYPE_CHECKING:
    from tavern_cli.night.board_record import BoardRecord

_MOVES = (
    "The moves in order: d2 places a stone, d2-d3 slides one, and d2-d3xa1 also takes a1. A mill "
    "that takes nothing is d2-d3x-. They may end with resign or draw."
)
_FILE = "Read the game from a file: PGN, a tavern record, or a list of moves."
_STONES = "Where that side's stones are, before any moves."
_IN_HAND = "How many stones that side has yet to place (default 0)."
_TO_MOVE = "Who is to move (default white)."


class Start(NamedTuple):
    """A game not yet checked, and the house rules with its own. Moves may follow a `record`."""

    setup: Setup
    house: House[Variant]
    record: "BoardRecord[Any] | None" = None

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


def _stones(
    white: Annotated[Sequence[int] | None, option("--white POINTS", _STONES, read_points)] = None,
    black: Annotated[Sequence[int] | None, option("--black POINTS", _STONES, read_points)] = None,
    white_hand: Annotated[int | None, number("--white-hand", 0, 10**6, _IN_HAND)] = None,
    black_hand: Annotated[int | None, number("--black-hand", 0, 10**6, _IN_HAND)] = None,
    mover: Annotated[Colour | None, option("--to-move white|black", _TO_MOVE, read_colour)] = None,
) -> Setup | None:
    """The position before any moves, unless it is left to the record."""
    if (white, black, white_hand, black_hand) == (None,) * 4:
        return None if mover is None else Setup(to_move=mover)
    hands = {WHITE: white_hand or 0, BLACK: black_hand or 0}
    return Setup({WHITE: white or (), BLACK: black or ()}, hands, mover or WHITE)


def read_start(
    request: Request,
    stones: Annotated[Setup | None, Supplied(_stones)],
    house: Annotated[House[Variant], house_of(BOOK)],
    words: Annotated[Words, argument("MOVE", _MOVES)] = None,
    path: Annotated[str | None, option("--file FILE", _FILE)] = None,
) -> Start:
    moves, text = request.or_input(words), "" if path is None else request.session.read_game(path)
    if is_record(text):
        if stones:
            why = "The record starts from an empty board, so it takes no stones or --to-move."
            raise Unreadable(why)
        from tavern_cli.night.board_record import read_board_record
        from .record import KIND  # these bring in the night

        record = read_board_record(text, KIND, house)
        more, _ = pgn.read_game("\n".join(moves), Setup())
        return Start(more, request.under(house.with_record_rules(record.rules)), record)
    setup, is_exported = pgn.read_game("\n".join([text, *moves] if text else moves), stones)
    if is_exported:
        house = request.under(replace(house, presumed={"removal": "must"}))
    return Start(replace(setup, doubts_bare_mills=doubts_bare_mills(house)), house)


_EXAMPLE = "morris validate d2 d6 f4 b4 f2 g4 b2xd6"
app = game_app(BOOK, "Line up three stones to take one of theirs.", _EXAMPLE)

_PATIENCE = "Search for this many seconds (default: a short search, or 600 to work out an ending)."
_DEPTH = "Count the ways to play the next N moves."
_RESULT = "Say only who wins and with which moves, but not how soon. This is quicker."
Given = Annotated[Start, Supplied(read_start)]
Patient = Annotated[Clock, time_limit(SECONDS, _PATIENCE)]


@app.verb(_EXAMPLE)
def validate(start: Given) -> Answer:
    """Check a game or a position, and say who has won."""
    return boards.refereed(start.house, start.validate, report.standing, settling.gist)


@app.verb("morris moves d2 d6 --depth 3")
def moves(
    clock: Annotated[Clock, time_limit(SECONDS)],
    start: Given,
    depth: Annotated[int | None, number("--depth", 0, DEEPEST, _DEPTH)] = None,
) -> Answer:
    """List the legal moves."""
    game = start.reach(start.house.variant)
    nodes = None if depth is None else count_sequences(game, depth, clock)
    return report.listed_moves(game, game.legal_moves(), depth, nodes)


@app.verb("morris solve --white a7,f2,g4 --black a1,d1,d7 --to-move white")
def solve(
    clock: Patient, start: Given, result: Annotated[bool, option("--result", _RESULT)] = False
) -> Answer:
    """Say who wins with best play, how soon, and with which move.

    Endings of up to 12 stones are worked out the first time that they are asked for.
    """
    game = start.reach(start.house.variant)
    if result:
        return report.judged(game, solver.judge(game, clock, Wanted.ALL))
    return report.solved(game, solver.solve(game, clock))


@app.verb("morris review b2 a4 b6 b4 c5 d2 g7 e3")
def review(clock: Patient, start: Given) -> Answer:
    """Find the mistakes that decided a game.

    After each side's first four moves, it needs `tavern cache build morris` to have been run.
    """
    return report.reviewed(reviewing.review(start.reach(start.house.variant), clock))


@app.verb("morris settle d2 d6 resign --pot 10")
def settle(clock: Patient, start: Given, pot: BoardPot = None) -> Answer:
    """Award the pot; an unfinished game ends as best play would end it."""
    coins = start.record.pot(pot) if start.record else pot or 0

    def settled(game: Game) -> Answer:
        settlement = settling.settle(game, coins, clock)
        start.check_result(settlement.winner)
        accounts = start.record.accounts(settlement) if start.record else None
        return boards.settled(settlement, report.standing(game), accounts)

    gist = settling.what_is_disputed(start.reach, start.house.variant)
    return boards.refereed(start.house, start.reach, report.standing, gist, settled)
