"""Morris answers, for scripts and for people."""

from collections.abc import Sequence
from itertools import pairwise

from tavern_cli.core.prose import count, listed, spaced
from tavern_cli.core.referee.refusals import Illegal
from tavern_cli.core.referee.sides import BLACK, Colour, Settlement
from tavern_cli.games.morris.board import COLOURS, LINES, MILLS, NAMES, in_mills, points_of
from tavern_cli.games.morris.game import Game, Reason
from tavern_cli.games.morris.rules import Move
from tavern_cli.games.morris.solver import Result, Solution
from tavern_cli.terminal import boards
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.page import Page, Span

_MOST_NAMED = 8
_SPOTS = [(2 * (7 - int(name[1])), 3 + 4 * (ord(name[0]) - ord("a"))) for name in NAMES]


def draw_board(page: Page, game: Game) -> None:
    canvas: list[list[Span]] = [[" "] * 29 for _ in range(13)]
    for line, mill in zip(LINES, MILLS, strict=True):
        closed = any(game.stones(colour) & mill == mill for colour in COLOURS)
        for (top, left), (bottom, right) in pairwise(sorted(_SPOTS[point] for point in line)):
            for row in range(top, bottom + 1):
                stroke = ("-=" if top == bottom else "|#")[closed]
                canvas[row][left : right + 1] = [(stroke, "" if closed else "dim")] * (
                    right + 1 - left
                )
    for row, column in _SPOTS:
        canvas[row][0], canvas[row][column] = (str(7 - row // 2), "dim"), "."
    for colour in COLOURS:
        for point in points_of(stones := game.stones(colour)):
            row, column = _SPOTS[point]
            canvas[row][column] = boards.stone(colour, bool(in_mills(stones) >> point & 1))
    if game.last:
        row, column = _SPOTS[game.last.target]
        canvas[row][column - 1], canvas[row][column + 1] = "(", ")"
    page.draw([*canvas, [("   " + "   ".join("abcdefg"), "dim")]])

    legend = [_side_in_words(game, colour) for colour in COLOURS]
    if game.last:
        legend.append(f"( ) marks the last move, {game.last}")
    if any(in_mills(game.stones(colour)) for colour in COLOURS):
        legend.append("capitals mark a mill")
    page.say("; ".join(legend) + ".", "dim")


def _side_in_words(game: Game, colour: Colour) -> str:
    in_hand = f", with {game.hand(colour)} in hand" if game.hand(colour) else ""
    return f"{colour[0]} is {colour.title()}{in_hand}"


def standing(game: Game) -> str:
    loser = "White" if game.winner is BLACK else "Black"
    return {
        None: f"{game.turn.title()} is to move",
        Reason.TWO_STONES: f"{loser} is down to two stones",
        Reason.BLOCKED: f"{loser} has no legal move",
        Reason.REPETITION: "the position has occurred three times",
        Reason.RESIGNED: f"{loser} has resigned",
        Reason.AGREED: "the players have agreed to a draw",
    }[game.reason]


def grounds(game: Game) -> str:
    if game.reason == Reason.REPETITION:
        return "a house rule"
    return "a ruling" if game.reason in (Reason.BLOCKED, Reason.AGREED) else "the sheet"


def position_fields(game: Game) -> dict[str, object]:
    return {"to_move": game.to_move, "winner": game.winner, "reason": game.reason}


def validated(game: Game) -> Answer:
    ending = f", so {game.winner.title()} wins" if isinstance(game.winner, Colour) else ""
    summary = f"Legal, by {grounds(game)}: {standing(game)}{ending}."
    return Answer(summary, position_fields(game), lambda page: draw_board(page, game))


def illegal(refusal: Illegal) -> Answer:
    return boards.illegal(refusal, draw_board)


def listed_moves(game: Game, legal: Sequence[Move], depth: int | None, nodes: int | None) -> Answer:
    moves = sorted(map(str, legal))
    summary = f"{game.turn.title()} has {count(len(moves), 'legal move')}"
    if game.winner:
        summary = f"The game is over, for {standing(game)}"
    fields: dict[str, object] = {"to_move": game.to_move, "moves": moves}
    if depth is not None and nodes is not None:
        summary += f"; that makes {count(nodes, 'sequence')} of {count(depth, 'ply', 'plies')}"
        fields["nodes"] = nodes

    def explain(page: Page) -> None:
        page.say(spaced(moves))
        draw_board(page, game)

    return Answer(f"{summary}.", fields, explain)


def solved(game: Game, solution: Solution) -> Answer:
    best, line, mover = (
        [*map(str, solution.best_moves)],
        [*map(str, solution.line)],
        game.turn.title(),
    )
    choice = listed(best, "or") if 0 < len(best) <= _MOST_NAMED else f"any of {len(best)} moves"
    length = count(solution.plies or 0, "ply", "plies")
    summary = {
        Result.WIN: f"{mover}, to move, wins in {length} by playing {choice}.",
        Result.LOSS: f"{mover}, to move, loses in {length}, holding out longest with {choice}.",
        Result.DRAW: f"It is a draw with best play, which {mover} holds with {choice}.",
    }[solution.result]

    def explain(page: Page) -> None:
        draw_board(page, game)
        page.gap()
        if len(best) > _MOST_NAMED:
            page.say(f"Best moves: {spaced(best)}")
        if line:
            page.say(
                f"One best line: {spaced(line)}{' ...' if solution.result is Result.DRAW else ''}"
            )

    return Answer(
        f"The game is over, for {standing(game)}." if game.winner else summary,
        {
            "to_move": game.to_move,
            "result": solution.result,
            "plies": solution.plies,
            "best_moves": best,
            "line": line,
        },
        explain,
    )


def settled(game: Game, settlement: Settlement) -> Answer:
    answer = boards.settled(
        settlement, grounds(game), standing(game), lambda page: draw_board(page, game)
    )
    return answer.adding(reason=game.reason)
