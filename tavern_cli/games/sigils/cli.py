"""`tavern sigils`."""

from collections.abc import Iterator
from typing import Annotated

from tavern_cli.core.reading.files import read_lines
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.seats import Names, read_seats
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.core.referee.refusals import Unreadable
from tavern_cli.games import GAMES
from tavern_cli.games.sigils import lines, report, solver
from tavern_cli.games.sigils import odds as chances
from tavern_cli.games.sigils import settle as settling
from tavern_cli.games.sigils.notation import read_line, read_pattern
from tavern_cli.games.sigils.replay import SigilsReplay, read_dealer_ante
from tavern_cli.games.sigils.rulebook import BOOK
from tavern_cli.games.sigils.rules import TILES, Line, is_legal, judge_line, shape_of
from tavern_cli.terminal.answers import Answer, Stream, refused
from tavern_cli.terminal.game import GameCommands
from tavern_cli.terminal.request import Request
from tavern_cli.terminal.verbs import DEFAULT_SECONDS, argument, option

app = GameCommands(BOOK, GAMES, SigilsReplay, report.replayed, words=TILES)
DEALER = "dealer"
_OUTCOMES = {True: Outcome(True, "it is legal"), False: Outcome(False, "it is a foul")}
EXAMPLE = "mind body soul air fire earth water sun moon"
PatternArgument = Annotated[
    list[str] | None,
    argument(
        "[PATTERN]...", "Nine places with _ for unknown, or 1=sun 4=mind (default: none known)."
    ),
]


@app.verb(f"validate {EXAMPLE}")
def validate(
    request: Request,
    tiles: Annotated[list[str], argument("TILE...", "The line, or - to check one per input line.")],
) -> Answer | Stream:
    """Check a dealer's line, and say how to mend a foul one."""
    if tiles == ["-"]:
        return Stream(_validate_each(request))
    return _validate(request, read_line(*tiles))


def _validate(request: Request, line: Line) -> Answer:
    verdict = judge_line(line, request.rules["moon"])
    shape = shape_of(line) if verdict.has_all_tiles else None
    return request.referee(
        lambda rules: shape is not None and is_legal(shape, rules["moon"]),
        lambda _: report.validated(verdict),
        _OUTCOMES.__getitem__,
    )


def _validate_each(request: Request) -> Iterator[Answer]:
    with request.session.open("-") as stream:
        for number, text in read_lines(stream):
            try:
                if isinstance(text, Unreadable):
                    raise text
                if (line := read_line(text.partition("#")[0])) != ():
                    yield _validate(request, line)
            except Unreadable as error:
                yield refused(error.on_line(number))


@app.verb("odds 1=sun 4=mind")
def odds(
    request: Request,
    pattern: PatternArgument = None,
    mine: Annotated[str | None, option("--mine", "LINE", "Your own line, to rate it.")] = None,
) -> Answer:
    """Give the chance of each tile in each place, and the best guess."""
    my_line = None if mine is None else read_line(mine)
    known = read_pattern(*request.or_input(pattern))
    return report.odds_answer(chances.odds(known, request.rules["moon"], my_line))


@app.verb("solve 1=sun 4=mind", seconds=DEFAULT_SECONDS)
def solve(request: Request, pattern: PatternArgument = None) -> Answer:
    """Say where to look next, to know the line in the fewest looks."""
    known = read_pattern(*request.or_input(pattern))
    return report.solved(solver.solve(known, request.rules["moon"], request.clock))


@app.verb(f"settle --dealer '{EXAMPLE}' Ann=dealer Bob=dealer --paid Bob,Ann")
def settle(
    request: Request,
    seats: Annotated[
        list[str],
        argument("NAME=LINE...", "The players, clockwise; `dealer` is the dealer's line."),
    ],
    dealer: Annotated[str, option("--dealer", "LINE", "The dealer's line.")],
    paid: Annotated[str, option("--paid", "NAMES", "Who paid each coin after the antes.")] = "",
    dealer_ante: Annotated[
        str, option("--dealer-ante", "COINS", "2 after a foul (default 1).")
    ] = "1",
) -> Answer:
    """Divide the pot once the lines are turned over."""
    dealer_line, held = read_line(dealer), read_seats(seats)
    names = Names(list(held))
    if names.get(DEALER):
        raise Unreadable("No player may be called 'dealer'; give the dealer's line with --dealer.")
    laid = {
        n: dealer_line if normalise(text) == DEALER else read_line(text) for n, text in held.items()
    }
    table = settling.Showdown(
        DEALER, dealer_line, laid, names.find_all(paid), read_dealer_ante(dealer_ante)
    )
    return request.referee(lambda r: settling.settle(table, r), report.settled, settling.outcome)


@app.verb("deal --seed 7")
def deal(
    request: Request,
    seed: Annotated[str | None, option("--seed", "N", "Draw the same line every time.")] = None,
) -> Answer:
    """Draw a legal line, each as likely as any other."""
    number = None if seed is None else whole_number(seed, "The seed", 0, 2**128)
    return report.dealt(lines.deal(request.rules["moon"], number))
