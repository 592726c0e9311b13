"""The rules of Hex, in words."""

from tavern_cli.core.rules.rulebook import HouseRule, Rulebook, Setting
from tavern_cli.core.rules.sides import BLACK, read_colour
from .board import Board, Size
from .notation import read_black_joins, read_size
from .rules import Variant

SIZE = Setting("size", read_size, Size(Board.columns, Board.rows))
FIRST = Setting("first", read_colour, BLACK)
BLACK_JOINS = Setting("black-joins", read_black_joins, BLACK)

BOOK = Rulebook(
    name="hex",
    title="Hex",
    how_to_play=(
        "Take turns to put a stone on any empty cell; stones never move. The first to join their "
        "own two sides of the board with an unbroken chain wins. There are no draws."
    ),
    variant=Variant.under,
    sheet=(
        "Two players take turns putting a stone on any empty cell of a slanted board of hexagons.",
        "The first to join their own two opposite sides wins, and play stops.",
        "The players agree on colours and sides.",
    ),
    rulings=(
        "Unless told otherwise the board is 11 x 11, Black starts and joins top to bottom, and "
        "White joins left to right. A cell is a column letter and a row number.",
        "A position given as stones must be reachable: the starter has as many stones as the other "
        "player, or one more. A winner moved last, and has a stone without which the sides are not "
        "joined.",
        "A player may pass, as sites do for a handicap, or resign.",
        "An unfinished game is awarded to the side that wins with best play.",
    ),
    house_rules=(
        HouseRule(
            "swap",
            "May the second move take over the first stone?",
            {
                "off": "plays without a swap, as the rule sheet does",
                "on": "lets the second move mirror the first stone into the other colour",
            },
        ),
    ),
    settings=(SIZE, FIRST, BLACK_JOINS),
)
