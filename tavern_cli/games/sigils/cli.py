"""`tavern sigils`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any

import typer

from tavern_cli.cli.input.options import (
    DEFAULT_SECONDS,
    HouseOption,
    TimeLimit,
    example,
    game_app,
    rule_option,
)
from tavern_cli.cli.input.request import load_house, or_input, session_of, start_clock
from tavern_cli.cli.input.session import Session
from tavern_cli.cli.output.answers import Answer, Stream, referee, refused
from tavern_cli.core import limits
from tavern_cli.core.reading.files import read_lines
from tavern_cli.core.reading.numbers import counting, read_coins
from tavern_cli.core.reading.seats import Names
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House
from tavern_cli.games.sigils import lines, report, solver
from tavern_cli.games.sigils import settle as settling
from tavern_cli.games.sigils.asking import seal_unseen
from tavern_cli.games.sigils.notation import (
    THE_DEALER,
    read_line,
    read_pattern,
    read_seat_lines,
    read_secret_line,
)
from tavern_cli.games.sigils.rulebook import BOOK
from tavern_cli.games.sigils.rules import TILES, Line, Tile, Variant, is_legal_line, judge_line
from tavern_cli.games.sigils.seal import fits, read_key, read_seal, seal_line

LINE = "mind body soul air fire earth water sun moon"
app = game_app(BOOK, "Work out the dealer's hidden line of nine tiles.", f"sigils validate {LINE}")


def _tiles() -> list[str]:
    return [*TILES]


def _line_option(about: str) -> Any:
    return typer.Option(parser=read_line, metavar="LINE", help=about, autocompletion=_tiles)


Rules = Annotated[list[str] | None, rule_option(BOOK)]
Seal = Annotated[
    str | None,
    typer.Option(
        "--seal",
        parser=read_seal,
        metavar="SEAL",
        help="The seal that the dealer got from `sigils seal`.",
    ),
]
Key = Annotated[
    str | None,
    typer.Option(parser=read_key, metavar="WORDS", help="The secret words that go with the seal."),
]
PatternWords = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PATTERN",
        help="The tiles seen so far: 1=sun 4=mind, or all nine places with _ for a hidden one.",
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
            help="The nine tiles in order, or - to read many lines from standard input.",
            autocompletion=_tiles,
        ),
    ],
    seal: Seal = None,
    key: Key = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer | Stream:
    """Check that a dealer's line of tiles is legal, and say how to mend it if not."""
    house = load_house(ctx, BOOK, rule, house_file)
    if tiles != ["-"]:
        return _validate(read_line(*tiles), seal, key, house)
    return Stream(
        _validate_each(session_of(ctx), partial(_validate, seal=seal, key=key, house=house))
    )


def _validate(line: Line, seal: str | None, key: str | None, house: House[Variant]) -> Answer:
    sealed = fits(line, seal, key)
    return referee(
        house,
        lambda variant: is_legal_line(line, variant.moon, sealed),
        lambda _: report.validated(judge_line(line, house.variant.moon, sealed)),
        settling.line_gist,
    )


def _validate_each(session: Session, validate: Callable[[Line], Answer]) -> Iterator[Answer]:
    with session.open("-") as stream:
        for number, text in read_lines(stream):
            try:
                if isinstance(text, Unreadable):
                    raise text
                if line := read_line(text.partition("#")[0]):
                    yield validate(line)
            except Unreadable as error:
                yield refused(error.on_line(number))


@app.command(epilog=example("sigils odds 1=sun 4=mind --players 3 --pot 7"))
def odds(
    ctx: typer.Context,
    pattern: PatternWords = None,
    mine: Annotated[
        Sequence[Tile] | None, _line_option("Your own guess at the line, to see its chances.")
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(
            parser=counting("--players", 1, limits.PLAYERS),
            metavar="N",
            help="How many play, with you but not the dealer. Gives the coins that you can expect "
            "if you end play now.",
        ),
    ] = None,
    pot: Annotated[
        int | None,
        typer.Option(
            parser=read_coins,
            metavar="COINS",
            help="The pot before you pay to end play (default: a coin from each person).",
        ),
    ] = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Give each tile's chance in each place, the best guess, and whether to end play now."""
    from tavern_cli.games.sigils import odds as chances  # a verdict does not wait for these
    from tavern_cli.games.sigils.ending import end_or_wait
    from tavern_cli.games.sigils.odds_report import odds_answer

    variant, clock = load_house(ctx, BOOK, rule, house_file).variant, start_clock(ctx, time_limit)
    known, line = read_pattern(*or_input(ctx, pattern)), None if mine is None else tuple(mine)
    if pot is not None and players is None:
        raise Unreadable("--pot needs --players, who would share it.", "usage")
    result = chances.odds(known, variant.moon, line)
    if players is None:
        return odds_answer(result)
    return odds_answer(result, end_or_wait(players, known, line, pot, variant, clock))


@app.command(epilog=example("sigils solve 1=sun 4=mind"))
def solve(
    ctx: typer.Context,
    pattern: PatternWords = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Say which tile to look at next, to know the line soonest."""
    moon = load_house(ctx, BOOK, rule, house_file).variant.moon
    known = read_pattern(*or_input(ctx, pattern))
    return report.solved(solver.solve(known, moon, start_clock(ctx, time_limit)))


@app.command(
    epilog=example(f'sigils settle --dealer "{LINE}" Ann=dealer Bob=dealer --paid Bob,Ann')
)
def settle(
    ctx: typer.Context,
    seats: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME=LINE",
            help="Each player and their line, clockwise. Ann=dealer says that hers is the same as "
            "the dealer's.",
        ),
    ],
    dealer: Annotated[Sequence[Tile], _line_option("The dealer's line.")],
    paid: Annotated[
        str,
        typer.Option(metavar="NAMES", help="Who paid each coin to peek or to end play, in order."),
    ] = "",
    pot: Annotated[
        int | None,
        typer.Option(
            parser=read_coins,
            metavar="COINS",
            help="The coins in the pot (default: the antes, and the coins of --paid or else the "
            "one that ended play).",
        ),
    ] = None,
    double_ante: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A player, or the word dealer, who paid 2 to start after dealing an illegal line.",
        ),
    ] = None,
    seal: Seal = None,
    key: Key = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Divide the pot once the lines are turned over."""
    house = load_house(ctx, BOOK, rule, house_file)
    laid = read_seat_lines(seats, tuple(dealer))
    names, payers = Names([*laid], also=THE_DEALER), Names([*laid]).find_all(paid)
    antes = settling.antes_due(laid, THE_DEALER, names.find_all(",".join(double_ante or ())))
    known = sum(antes.values()) + len(payers)
    if payers and pot not in (None, known):
        why = f"--pot says {pot:,}, but the antes and --paid come to {known:,}."
        raise Unreadable(f"{why} Name the payer of every coin, in order.")
    unnamed = pot - known if pot is not None else 0 if payers else 1  # somebody paid to end play
    sealed = fits(tuple(dealer), seal, key)
    showdown = settling.Showdown(THE_DEALER, tuple(dealer), laid, antes, payers, sealed, unnamed)

    def settled(settlement: settling.Settlement) -> Answer:
        if settlement.needs_payers:
            raise Unreadable(
                f"{settlement.payouts_in_words}, and an odd coin goes to the last to pay. Name who "
                f"paid each coin to peek or to end play, in order, with --paid."
            )
        return report.settled(settlement)

    return referee(house, partial(settling.settle, showdown), settled, settling.gist)


@app.command("seal", epilog=example(f"sigils seal {LINE}"))
def make_seal(
    ctx: typer.Context,
    tiles: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TILE",
            help="The nine tiles in order (default: ask, and do not show what is typed).",
            autocompletion=_tiles,
        ),
    ] = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Seal the dealer's line, to prove later that it was not changed. It stays hidden."""
    moon = load_house(ctx, BOOK, rule, house_file).variant.moon
    if tiles:
        return report.sealed(seal_line(read_secret_line(*or_input(ctx, tiles)), moon))
    if not session_of(ctx).can_ask:
        raise Unreadable("Give the line, or run this on a terminal to type it unseen.", "usage")
    return seal_unseen(moon)


@app.command(epilog=example("sigils deal --seed 7"))
def deal(
    ctx: typer.Context,
    seed: Annotated[
        int | None,
        typer.Option(
            parser=counting("The seed", 0, 2**128),
            metavar="N",
            help="Any number; the same one gives the same line.",
        ),
    ] = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Pick a legal line at random."""
    return report.dealt(lines.deal(load_house(ctx, BOOK, rule, house_file).variant.moon, seed))
