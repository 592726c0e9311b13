"""`tavern morris`."""

from dataclasses import dataclass
from typing import Annotated

from tavern_cli.core.reading.numbers import read_coins, whole_number
from tavern_cli.core.referee.disputes import attempt, legality
from tavern_cli.core.referee.refusals import Illegal
from tavern_cli.games import GAMES
from tavern_cli.games.morris import notation, perft, pgn, report, solver
from tavern_cli.games.morris import settle as settling
from tavern_cli.games.morris.board import BLACK, WHITE
from tavern_cli.games.morris.game import Setup, reach
from tavern_cli.games.morris.replay import MorrisReplay
from tavern_cli.games.morris.rulebook import BOOK
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.game import GameCommands, PotOption
from tavern_cli.terminal.request import Request
from tavern_cli.terminal.verbs import argument, option

app = GameCommands(BOOK, GAMES, MorrisReplay, report.replayed)
SECONDS = 600.0


@dataclass(frozen=True)
class Given:
    """The arguments that give a position."""

    moves: Annotated[
        list[str] | None, argument("[MOVE]...", "Such as d2, d2-d3, d2-d3xa1; then resign or draw.")
    ] = None
    file: Annotated[str | None, option("--file", "FILE", "A list of moves, or PGN.")] = None
    white: Annotated[
        str | None, option("--white", "POINTS", "White's stones, before any moves.")
    ] = None
    black: Annotated[str | None, option("--black", "POINTS", "Black's stones.")] = None
    white_hand: Annotated[
        str | None, option("--white-hand", "N", "Still to place (default 0).")
    ] = None
    black_hand: Annotated[
        str | None, option("--black-hand", "N", "Still to place (default 0).")
    ] = None
    to_move: Annotated[str | None, option("--to-move", "white|black", "Default: white.")] = None


def _setup(request: Request, given: Given) -> Setup:
    stones = {WHITE: given.white, BLACK: given.black}
    hands = {WHITE: given.white_hand, BLACK: given.black_hand}
    to_move = notation.read_colour(WHITE if given.to_move is None else given.to_move)
    start = None if given.to_move is None else Setup(to_move=to_move)
    if any(text is not None for text in (*stones.values(), *hands.values())):
        start = Setup(
            {colour: notation.read_points(text or "") for colour, text in stones.items()},
            {c: whole_number(text or "0", f"--{c}-hand", 0, 10**6) for c, text in hands.items()},
            to_move,
        )
    recorded = [] if given.file is None else [request.session.read_game(given.file)]
    return pgn.read_game("\n".join([*recorded, *request.or_input(given.moves)]), start)


@app.verb("validate d2 d6 f4 b4 f2 g4 b2xd6")
def validate(request: Request, given: Given) -> Answer:
    """Check a game or a position, and say who has won."""
    setup = _setup(request, given)
    return request.referee(
        lambda r: reach(setup, r), report.validated, settling.outcome, report.illegal
    )


@app.verb("moves d2 d6 --depth 3", seconds=SECONDS)
def moves(
    request: Request,
    given: Given,
    depth: Annotated[str | None, option("--depth", "N", "Count the sequences of N plies.")] = None,
) -> Answer:
    """List the legal moves."""
    plies = None if depth is None else whole_number(depth, "--depth", 0, perft.DEEPEST)
    game = reach(_setup(request, given), request.rules)
    nodes = None if plies is None else perft.count_sequences(game, plies, request.clock)
    return report.listed_moves(game, plies, nodes)


@app.verb("solve --white a7,f2,g4 --black a1,d1,d7 --to-move white", seconds=SECONDS)
def solve(request: Request, given: Given) -> Answer:
    """Find the result with best play. Endings of up to 12 stones are solved when first asked."""
    game = reach(_setup(request, given), request.rules)
    return report.solved(game, solver.solve(game, request.clock))


@app.verb("settle d2 d6 resign --pot 10", seconds=SECONDS)
def settle(request: Request, given: Given, pot: PotOption = "0") -> Answer:
    """Settlement the pot; an unfinished game ends as best play would end it."""
    setup, coins = _setup(request, given), read_coins(pot)
    standing = attempt(lambda rules: reach(setup, rules), request.rules)
    adjudicated = not isinstance(standing, Illegal) and standing.winner is None
    return request.referee(
        lambda rules: reach(setup, rules),
        lambda game: report.settled(game, settling.settle(game, coins, request.clock)),
        legality if adjudicated else settling.outcome,
        report.illegal,
    )
