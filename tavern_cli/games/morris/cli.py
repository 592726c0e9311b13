"""`tavern morris`."""

from typing import Annotated

from tavern_cli.cli.input.options import BoardPot, time_limit
from tavern_cli.cli.input.verbs import Supplied, game_app, number, option
from tavern_cli.cli.output import boards
from tavern_cli.cli.output.answers import Answer
from tavern_cli.core.clock import Clock
from . import report, solver
from . import review as reviewing
from . import settle as settling
from .given import Start, read_start
from .play import DEEPEST, Game, count_sequences
from .prover import Wanted
from .rulebook import BOOK
from .solver import SECONDS

_MOVES = "morris validate d2 d6 f4 b4 f2 g4 b2xd6"
app = game_app(BOOK, "Line up three stones to take one of theirs.", _MOVES)

_PATIENCE = "Search for this many seconds (default: a short search, or 600 to work out an ending)."
_DEPTH = "Count the ways to play the next N moves."
_RESULT = "Say only who wins and with which moves, but not how soon. This is quicker."
Given = Annotated[Start, Supplied(read_start)]
Patient = Annotated[Clock, time_limit(SECONDS, _PATIENCE)]


@app.verb(_MOVES)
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
