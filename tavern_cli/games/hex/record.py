"""Hex in a record: its headers and its verbs."""

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Hint, Seats
from tavern_cli.night.board_record import POT, RESIGNS, STAKE, pot_of
from tavern_cli.night.kinds import Headers, Kind
from tavern_cli.night.verbs import Notation, Verb
from .board import Board
from .game import Action, HexGame, HexView, Pass, Place, Swap
from .notation import read_cell
from .rulebook import BLACK_JOINS, BOOK, FIRST, SIZE
from .rules import Act, Setup, Variant
from .settle import adjudicate

_NO_STONE: dict[str, Action] = {Act.SWAP: Swap(), Act.PASS: Pass()}


def setup_of(headers: Headers) -> Setup:
    return Setup(Board(*headers.get(SIZE), headers.get(BLACK_JOINS)), headers.get(FIRST))


def _read_play(text: str) -> Action:
    return _NO_STONE.get(text.lower()) or Place(read_cell(text, (Act.SWAP, Act.PASS)))


def _hint(view: HexView, clock: Clock) -> Hint[Action]:
    from .bot import hint  # this brings in numpy

    return hint(view, clock)


def _start(seats: Seats, headers: Headers, variant: Variant) -> HexGame:
    return HexGame(seats, variant, setup_of(headers), pot_of(headers) or 0)


_PLAYS = Verb("plays CELL", Place, read=_read_play, also=("places", "moves", "="))
KIND = Kind(
    BOOK,
    (SIZE, POT, STAKE, FIRST, BLACK_JOINS),
    _start,
    Notation(_PLAYS, Verb("swaps", Swap), Verb("passes", Pass), RESIGNS),
    _hint,
    prove=lambda game, clock: adjudicate(game.position, game.variant, clock),
)
