"""`tavern hex`."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

import typer

from tavern_cli.cli.input.options import (
    DEFAULT_SECONDS,
    BoardPot,
    HouseOption,
    TimeLimit,
    example,
    game_app,
    rule_option,
)
from tavern_cli.cli.input.request import (
    answer_under,
    load_house,
    session_of,
    start_clock,
)
from tavern_cli.cli.output.answers import Answer, referee
from tavern_cli.cli.reports.board_games import by_name
from tavern_cli.core.reading.numbers import counting
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.sides import Colour, read_colour
from tavern_cli.games.hex import report, solver
from tavern_cli.games.hex import settle as settling
from tavern_cli.games.hex.board import Cell, Size
from tavern_cli.games.hex.formats.sgf_nodes import decode
from tavern_cli.games.hex.given import Given, Start, read_start
from tavern_cli.games.hex.notation import read_black_joins, read_cells, read_size
from tavern_cli.games.hex.rulebook import BOOK
from tavern_cli.games.hex.rules import Position, Variant

app = game_app(
    BOOK,
    "Be the first to join your two sides of the board.",
    "hex validate --size 3 b2 b1 c1 b3 a3",
)

Rules = Annotated[list[str] | None, rule_option(BOOK)]
Moves = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="MOVE",
        help="The moves in order: cells such as b2, swap, pass or resign. Or a HexWorld or trmph "
        "link.",
    ),
]
File = Annotated[
    str | None,
    typer.Option(
        "--file",
        metavar="FILE",
        help="Read the game from a file: SGF, a tavern record, or a list of moves.",
    ),
]
GameNumber = Annotated[
    int | None,
    typer.Option(
        parser=counting("--game", 1, 10**7),
        metavar="N",
        help="Which game to read, if the SGF file has several.",
    ),
]
Stones = Annotated[
    Sequence[Cell] | None,
    typer.Option(
        parser=read_cells, metavar="CELLS", help="Where that side's stones are, before any moves."
    ),
]
ToMove = Annotated[
    Colour | None,
    typer.Option(
        parser=read_colour,
        metavar="black|white",
        help="Who is to move. With this, each side may have any number of stones.",
    ),
]
SizeOption = Annotated[
    Size | None,
    typer.Option(
        parser=read_size,
        metavar="N",
        help="The board's size: 7, or 5x7 for 5 columns and 7 rows (default 11).",
    ),
]
First = Annotated[
    Colour | None,
    typer.Option(parser=read_colour, metavar="black|white", help="Who starts (default black)."),
]
BlackJoins = Annotated[
    Colour | None,
    typer.Option(
        parser=read_black_joins,
        metavar="top-bottom|left-right",
        help="The two sides that Black must join (default top-bottom).",
    ),
]


def _start(
    ctx: typer.Context, given: Given, rule: list[str] | None, house_file: str | None
) -> tuple[Start, House[Variant]]:
    house = load_house(ctx, BOOK, rule, house_file)
    start = read_start(given, house, partial(session_of(ctx).read_game, decode=decode))
    return start, answer_under(ctx, house.with_record_rules(start.rules))


@app.command(epilog=example("hex validate --size 3 b2 b1 c1 b3 a3"))
def validate(
    ctx: typer.Context,
    moves: Moves = None,
    file: File = None,
    game: GameNumber = None,
    black: Stones = None,
    white: Stones = None,
    to_move: ToMove = None,
    size: SizeOption = None,
    first: First = None,
    black_joins: BlackJoins = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Check a game or a position, and say who has won."""
    given = Given(moves, file, game, black, white, to_move, size, first, black_joins)
    start, house = _start(ctx, given, rule, house_file)
    return referee(house, start.reach, report.validated, settling.gist, report.illegal)


@app.command(epilog=example("hex solve --size 7 --black d4,c6 --white c5,e3"))
def solve(
    ctx: typer.Context,
    moves: Moves = None,
    file: File = None,
    game: GameNumber = None,
    black: Stones = None,
    white: Stones = None,
    to_move: ToMove = None,
    size: SizeOption = None,
    first: First = None,
    black_joins: BlackJoins = None,
    every_move: Annotated[bool, typer.Option("--all", help="Find every winning move.")] = False,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Prove who wins with best play, and give a winning move."""
    clock = start_clock(ctx, time_limit)
    given = Given(moves, file, game, black, white, to_move, size, first, black_joins)
    start, house = _start(ctx, given, rule, house_file)
    position = start.reach(house.variant)
    solution = solver.solve(position, house.variant, clock, every_move=every_move)
    return report.solved(position, solution, every_move)


@app.command(epilog=example("hex settle --size 5 c3 b4 resign --pot 10"))
def settle(
    ctx: typer.Context,
    moves: Moves = None,
    file: File = None,
    game: GameNumber = None,
    black: Stones = None,
    white: Stones = None,
    to_move: ToMove = None,
    size: SizeOption = None,
    first: First = None,
    black_joins: BlackJoins = None,
    pot: BoardPot = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Award the pot; an unfinished game goes to the side that wins with best play."""
    clock = start_clock(ctx, time_limit)
    given = Given(moves, file, game, black, white, to_move, size, first, black_joins)
    start, house = _start(ctx, given, rule, house_file)
    record = start.record
    coins = record.pot(pot) if record else pot or 0

    def settled(position: Position) -> Answer:
        settlement = settling.settle(position, coins, house.variant, clock)
        start.check_result(settlement)
        return by_name(report.settled(position, settlement), settlement, record)

    return referee(house, start.reach, settled, settling.gist, report.illegal)
