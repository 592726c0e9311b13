"""`tavern morris`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from tavern_cli.cli.input.options import (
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
    or_input,
    session_of,
    start_clock,
)
from tavern_cli.cli.output.answers import Answer, referee
from tavern_cli.cli.reports.board_games import by_name
from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.numbers import counting, read_seconds
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.sides import Colour, read_colour
from tavern_cli.games.morris import perft, report, solver
from tavern_cli.games.morris import review as reviewing
from tavern_cli.games.morris import settle as settling
from tavern_cli.games.morris.given import Given, Start, read_start
from tavern_cli.games.morris.notation import read_points
from tavern_cli.games.morris.play import Game
from tavern_cli.games.morris.prover import Wanted
from tavern_cli.games.morris.rulebook import BOOK
from tavern_cli.games.morris.rules import Variant
from tavern_cli.games.morris.solver import SECONDS

app = game_app(
    BOOK, "Line up three stones to take one of theirs.", "morris validate d2 d6 f4 b4 f2 g4 b2xd6"
)

Rules = Annotated[list[str] | None, rule_option(BOOK)]
Moves = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="MOVE",
        help="The moves in order: d2 places a stone, d2-d3 slides one, and d2-d3xa1 also takes "
        "a1. A mill that takes nothing is d2-d3x-. They may end with resign or draw.",
    ),
]
File = Annotated[
    str | None,
    typer.Option(
        "--file",
        metavar="FILE",
        help="Read the game from a file: PGN, a tavern record, or a list of moves.",
    ),
]
Patience = Annotated[
    float | None,
    typer.Option(
        parser=read_seconds,
        metavar="SECONDS",
        help="Search for this many seconds (default: a short search, or 600 to work out an "
        "ending).",
    ),
]
Stones = Annotated[
    Sequence[int] | None,
    typer.Option(
        parser=read_points, metavar="POINTS", help="Where that side's stones are, before any moves."
    ),
]
InHand = Annotated[
    int | None,
    typer.Option(
        parser=counting("The stones in hand", 0, 10**6),
        metavar="N",
        help="How many stones that side has yet to place (default 0).",
    ),
]
ToMove = Annotated[
    Colour | None,
    typer.Option(parser=read_colour, metavar="white|black", help="Who is to move (default white)."),
]


def _start_clock(ctx: typer.Context, time_limit: float | None) -> Clock:
    clock = start_clock(ctx, time_limit or SECONDS)
    clock.is_chosen |= time_limit is not None
    return clock


def _start(
    ctx: typer.Context, given: Given, rule: list[str] | None, house_file: str | None
) -> tuple[Start, House[Variant]]:
    house = load_house(ctx, BOOK, rule, house_file)
    start, house = read_start(given, house, session_of(ctx).read_game)
    return start, answer_under(ctx, house)


@app.command(epilog=example("morris validate d2 d6 f4 b4 f2 g4 b2xd6"))
def validate(
    ctx: typer.Context,
    moves: Moves = None,
    file: File = None,
    white: Stones = None,
    black: Stones = None,
    white_hand: InHand = None,
    black_hand: InHand = None,
    to_move: ToMove = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Check a game or a position, and say who has won."""
    given = Given(or_input(ctx, moves), file, white, black, white_hand, black_hand, to_move)
    start, house = _start(ctx, given, rule, house_file)
    return referee(house, start.validate, report.validated, settling.gist, report.illegal)


@app.command("moves", epilog=example("morris moves d2 d6 --depth 3"))
def list_moves(
    ctx: typer.Context,
    moves: Moves = None,
    file: File = None,
    white: Stones = None,
    black: Stones = None,
    white_hand: InHand = None,
    black_hand: InHand = None,
    to_move: ToMove = None,
    depth: Annotated[
        int | None,
        typer.Option(
            parser=counting("--depth", 0, perft.DEEPEST),
            metavar="N",
            help="Count the ways to play the next N moves.",
        ),
    ] = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = SECONDS,
) -> Answer:
    """List the legal moves."""
    clock = start_clock(ctx, time_limit)
    given = Given(or_input(ctx, moves), file, white, black, white_hand, black_hand, to_move)
    start, house = _start(ctx, given, rule, house_file)
    game = start.reach(house.variant)
    nodes = None if depth is None else perft.count_sequences(game, depth, clock)
    return report.listed_moves(game, game.legal_moves(), depth, nodes)


@app.command(epilog=example("morris solve --white a7,f2,g4 --black a1,d1,d7 --to-move white"))
def solve(
    ctx: typer.Context,
    moves: Moves = None,
    file: File = None,
    white: Stones = None,
    black: Stones = None,
    white_hand: InHand = None,
    black_hand: InHand = None,
    to_move: ToMove = None,
    result_only: Annotated[
        bool,
        typer.Option(
            "--result",
            help="Say only who wins and with which moves, but not how soon. This is quicker.",
        ),
    ] = False,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: Patience = None,
) -> Answer:
    """Say who wins with best play, how soon, and with which move.

    Endings of up to 12 stones are worked out the first time that they are asked for.
    """
    clock = _start_clock(ctx, time_limit)
    given = Given(or_input(ctx, moves), file, white, black, white_hand, black_hand, to_move)
    start, house = _start(ctx, given, rule, house_file)
    game = start.reach(house.variant)
    if result_only:
        return report.judged(game, solver.judge(game, clock, Wanted.ALL))
    return report.solved(game, solver.solve(game, clock))


@app.command(epilog=example("morris review b2 a4 b6 b4 c5 d2 g7 e3"))
def review(
    ctx: typer.Context,
    moves: Moves = None,
    file: File = None,
    white: Stones = None,
    black: Stones = None,
    white_hand: InHand = None,
    black_hand: InHand = None,
    to_move: ToMove = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: Patience = None,
) -> Answer:
    """Find the mistakes that decided a game.

    After each side's first four moves, it needs `tavern cache build morris` to have been run.
    """
    clock = _start_clock(ctx, time_limit)
    given = Given(or_input(ctx, moves), file, white, black, white_hand, black_hand, to_move)
    start, house = _start(ctx, given, rule, house_file)
    return report.reviewed(reviewing.review(start.reach(house.variant), clock))


@app.command(epilog=example("morris settle d2 d6 resign --pot 10"))
def settle(
    ctx: typer.Context,
    moves: Moves = None,
    file: File = None,
    white: Stones = None,
    black: Stones = None,
    white_hand: InHand = None,
    black_hand: InHand = None,
    to_move: ToMove = None,
    pot: BoardPot = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: Patience = None,
) -> Answer:
    """Award the pot; an unfinished game ends as best play would end it."""
    clock = _start_clock(ctx, time_limit)
    given = Given(or_input(ctx, moves), file, white, black, white_hand, black_hand, to_move)
    start, house = _start(ctx, given, rule, house_file)
    record = start.record
    coins = record.pot(pot) if record else pot or 0

    def settled(game: Game) -> Answer:
        settlement = settling.settle(game, coins, clock)
        start.check_result(settlement.winner)
        return by_name(report.settled(game, settlement), settlement, record)

    gist = settling.what_is_disputed(start.reach, house.variant)
    return referee(house, start.reach, settled, gist, report.illegal)
