"""Hex answers, for scripts and for people."""

from collections.abc import Collection
from functools import partial

from tavern_cli.cli.output import boards
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page, Span
from tavern_cli.core.prose import count, listed, spaced
from tavern_cli.core.refusals import Illegal
from tavern_cli.core.rules.rulebook import by
from tavern_cli.core.rules.sides import BLACK, WHITE, Settlement, opponent
from .board import Cell
from .rules import Position
from .solver import Solution


def draw_board(page: Page, position: Position, winning: Collection[object] = ()) -> None:
    if not page.has_room_for("the board"):
        return
    board, chain = position.board, set(position.path or ())
    across, down = board.joins_rows, opponent(board.joins_rows)
    letters = spaced(str(Cell(column, 0))[0] for column in range(board.columns))
    edge = ("=" * (2 * board.columns - 1), boards.STYLES[across])
    side = ("\\", boards.STYLES[down])
    margin = len(str(board.rows))
    lines: list[list[Span]] = [[" " * margin, (letters, "dim")], [" " * (margin + 1), edge]]
    for row in range(board.rows):
        line: list[Span] = [(f"{row + 1:>{margin + row}}", "dim"), side]
        gap = " "
        for cell in (Cell(column, row) for column in range(board.columns)):
            mark = boards.stone(position.colour_at(cell), cell in chain)
            line.append("(" if cell == position.last else gap)
            line.append(("*", "bold green") if cell in winning else mark)
            gap = ")" if cell == position.last else " "
        lines.append([*line, gap, side])
    lines.append([" " * (margin + board.rows + 2), edge])

    key = [f"{who[0]} is {who.title()}, joining {board.sides(who)}." for who in (BLACK, WHITE)]
    if position.last is not None:
        key.append("( ) marks the last move.")
    if chain:
        key.append("Capitals mark the winning chain.")
    if any(isinstance(move, Cell) for move in winning):
        key.append("* wins.")
    page.draw(lines, key)


def standing(position: Position) -> str:
    if position.winner is None:
        return f"{position.turn.title()} is to move"
    if position.path:
        return f"{position.winner.title()} has joined {position.board.sides(position.winner)}"
    return f"{opponent(position.winner).title()} has resigned"


def position_fields(position: Position) -> dict[str, object]:
    return {
        "to_move": position.to_move,
        "winner": position.winner,
        "reason": position.reason,
        "path": position.path and [*map(str, position.path)],
    }


def validated(position: Position) -> Answer:
    wins = f", so {position.winner.title()} wins" if position.winner else ""
    summary = f"Legal, {by(position.grounds)}: {standing(position)}{wins}."
    return Answer(summary, position_fields(position), lambda page: draw_board(page, position))


def illegal(refusal: Illegal) -> Answer:
    return boards.illegal(refusal, draw_board)


def solved(position: Position, solution: Solution, every_move: bool) -> Answer:
    moves, winner = [*map(str, solution.moves)], solution.winner.title()
    if position.winner:
        summary = f"The game is over: {standing(position)}, so {winner} wins."
    elif not moves:
        summary = f"{winner} wins with best play, whatever {position.turn.title()} does now."
    else:
        summary = f"{winner}, to move, wins by playing {listed(moves, 'or')}."
    move = next(iter(moves), None)
    fields = {"to_move": position.to_move, "winner": solution.winner, "move": move}

    def explain(page: Page) -> None:
        draw_board(page, position, solution.moves)
        if solution.positions:
            page.say(f"Proved by examining {count(solution.positions, 'position')}.")

    return Answer(summary, fields | ({"winning_moves": moves} if every_move else {}), explain)


def settled(position: Position, settlement: Settlement) -> Answer:
    draw = partial(draw_board, position=position)
    answer = boards.settled(settlement, position.grounds, standing(position), draw)
    return answer.adding(reason=position.reason)
