"""`tavern hex`."""

from typing import Annotated

from tavern_cli.cli.input.options import BoardPot, Timed
from tavern_cli.cli.input.verbs import Supplied, game_app, option
from tavern_cli.cli.output import boards
from tavern_cli.cli.output.answers import Answer
from . import report, solver
from . import settle as settling
from .given import Start, read_start
from .rulebook import BOOK
from .rules import Position

_MOVES = "hex validate --size 3 b2 b1 c1 b3 a3"
app = game_app(BOOK, "Be the first to join your two sides of the board.", _MOVES)
Given = Annotated[Start, Supplied(read_start)]


@app.verb(_MOVES)
def validate(start: Given) -> Answer:
    """Check a game or a position, and say who has won."""
    return boards.refereed(start.house, start.reach, report.standing, settling.gist)


@app.verb("hex solve --size 7 --black d4,c6 --white c5,e3")
def solve(
    clock: Timed,
    start: Given,
    every_move: Annotated[bool, option("--all", "Find every winning move.")] = False,
) -> Answer:
    """Prove who wins with best play, and give a winning move."""
    position = start.reach(variant := start.house.variant)
    solution = solver.solve(position, variant, clock, every_move=every_move)
    return report.solved(position, solution, every_move)


@app.verb("hex settle --size 5 c3 b4 resign --pot 10")
def settle(clock: Timed, start: Given, pot: BoardPot = None) -> Answer:
    """Award the pot; an unfinished game goes to the side that wins with best play."""
    coins = start.record.pot(pot) if start.record else pot or 0

    def settled(position: Position) -> Answer:
        settlement = settling.settle(position, coins, start.house.variant, clock)
        start.check_result(settlement)
        accounts = start.record.accounts(settlement) if start.record else None
        return boards.settled(settlement, report.standing(position), accounts)

    return boards.refereed(start.house, start.reach, report.standing, settling.gist, settled)
