"""`tavern sigils`."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Any

import typer

from tavern_cli.core.reading.files import read_lines
from tavern_cli.core.reading.numbers import counting
from tavern_cli.core.reading.seats import Names
from tavern_cli.core.referee.house import House
from tavern_cli.core.referee.refusals import Unreadable
from tavern_cli.games.sigils import lines, report, solver
from tavern_cli.games.sigils import odds as chances
from tavern_cli.games.sigils import settle as settling
from tavern_cli.games.sigils.notation import (
    THE_DEALER,
    read_dealer_ante,
    read_line,
    read_pattern,
    read_seat_lines,
)
from tavern_cli.games.sigils.replay import SigilsReplay
from tavern_cli.games.sigils.rulebook import BOOK
from tavern_cli.games.sigils.rules import TILES, Line, Tile, Variant, is_legal_line, judge_line
from tavern_cli.terminal.answers import Answer, Stream, referee, refused
from tavern_cli.terminal.game import GameCommands, game_app
from tavern_cli.terminal.options import (
    DEFAULT_SECONDS,
    HouseOption,
    SeatOption,
    TimeLimit,
    example,
    rule_option,
)
from tavern_cli.terminal.request import load_house, or_input, session_of, start_clock
from tavern_cli.terminal.session import Session

LINE = "mind body soul air fire earth water sun moon"
app = game_app(BOOK, "find the dealer's line of nine tiles.", f"sigils validate {LINE}")
COMMANDS = GameCommands(app, BOOK, SigilsReplay, report.finished, report.unfinished)


def _tiles() -> list[str]:
    return [*TILES]


def _line_option(about: str) -> Any:
    return typer.Option(parser=read_line, metavar="LINE", help=about, autocompletion=_tiles)


Rules = Annotated[list[str] | None, rule_option(BOOK)]
PatternWords = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PATTERN",
        help="Nine places with _ for unknown, or 1=sun 4=mind (default: none known).",
        autocompletion=_tiles,
    ),
]


@app.command(epilog=example(f"sigils validate {LINE}"))
def validate(
    ctx: typer.Context,
    tiles: Annotated[
        list[str],
        typer.Argument(
            metavar="TILE",
            help="The line, or - to check one per input line.",
            autocompletion=_tiles,
        ),
    ],
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer | Stream:
    """Check a dealer's line, and say how to mend a foul one."""
    house = load_house(ctx, BOOK, rule, house_file)
    if tiles == ["-"]:
        return Stream(_validate_each(session_of(ctx), house))
    return _validate(read_line(*tiles), house)


def _validate(line: Line, house: House[Variant]) -> Answer:
    return referee(
        house,
        lambda variant: is_legal_line(line, variant.moon),
        lambda _: report.validated(judge_line(line, house.variant.moon)),
        settling.line_outcome,
    )


def _validate_each(session: Session, house: House[Variant]) -> Iterator[Answer]:
    with session.open("-") as stream:
        for number, text in read_lines(stream):
            try:
                if isinstance(text, Unreadable):
                    raise text
                if line := read_line(text.partition("#")[0]):
                    yield _validate(line, house)
            except Unreadable as error:
                yield refused(error.on_line(number))


@app.command(epilog=example("sigils odds 1=sun 4=mind"))
def odds(
    ctx: typer.Context,
    pattern: PatternWords = None,
    mine: Annotated[Sequence[Tile] | None, _line_option("Your own line, to rate it.")] = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Give the chance of each tile in each place, and the best guess."""
    moon = load_house(ctx, BOOK, rule, house_file).variant.moon
    known = read_pattern(*or_input(ctx, pattern))
    return report.odds_answer(chances.odds(known, moon, None if mine is None else tuple(mine)))


@app.command(epilog=example("sigils solve 1=sun 4=mind"))
def solve(
    ctx: typer.Context,
    pattern: PatternWords = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Say where to look next, to know the line in the fewest looks."""
    moon = load_house(ctx, BOOK, rule, house_file).variant.moon
    known = read_pattern(*or_input(ctx, pattern))
    return report.solved(solver.solve(known, moon, start_clock(ctx, time_limit)))


@app.command(
    epilog=example(f"sigils settle --dealer '{LINE}' Ann=dealer Bob=dealer --paid Bob,Ann")
)
def settle(
    ctx: typer.Context,
    seats: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME=LINE", help="The players, clockwise; `dealer` is the dealer's line."
        ),
    ],
    dealer: Annotated[Sequence[Tile], _line_option("The dealer's line.")],
    paid: Annotated[
        str, typer.Option(metavar="NAMES", help="Who paid each coin after the antes.")
    ] = "",
    dealer_ante: Annotated[
        int, typer.Option(parser=read_dealer_ante, metavar="COINS", help="2 after a foul.")
    ] = 1,
    _seat: SeatOption = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Divide the pot once the lines are turned over."""
    house = load_house(ctx, BOOK, rule, house_file)
    laid = read_seat_lines(seats, tuple(dealer))
    payers = Names(list(laid)).find_all(paid)
    showdown = settling.Showdown(THE_DEALER, tuple(dealer), laid, payers, dealer_ante)
    return referee(house, partial(settling.settle, showdown), report.settled, settling.outcome)


@app.command(epilog=example("sigils deal --seed 7"))
def deal(
    ctx: typer.Context,
    seed: Annotated[
        int | None,
        typer.Option(
            parser=counting("The seed", 0, 2**128),
            metavar="N",
            help="Draw the same line every time.",
        ),
    ] = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Draw a legal line, each as likely as any other."""
    return report.dealt(lines.deal(load_house(ctx, BOOK, rule, house_file).variant.moon, seed))
