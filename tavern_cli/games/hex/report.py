"""Hex answers, for scripts and for people."""

from collections.abc import Collection
from functools import partial

from tavern_cli.cli.output import boards
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.boards import Standing
from tavern_cli.cli.output.page import Page, Span
from tavern_cli.core.prose import count, listed, spaced
from tavern_cli.core.rules.sides import BLACK, WHITE, opponent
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


def standing(position: Position) -> Standing:
    winner, path = position.winner, [str(cell) for cell in position.path or ()] or None
    clause = f"{position.turn.title()} is to move"
    if winner and path:
        clause = f"{winner.title()} has joined {position.board.sides(winner)}"
    elif winner:
        clause = f"{opponent(winner).title()} has resigned"
    fields = {"to_move": position.to_move, "winner": winner, "reason": position.reason}
    draw = partial(draw_board, position=position)
    return Standing(clause, position.grounds, fields | {"path": path}, draw)


def solved(position: Position, solution: Solution, every_move: bool) -> Answer:
    moves, winner = [*map(str, solution.moves)], solution.winner.title()
    if position.winner:
        summary = f"The game is over: {standing(position).clause}, so {winner} wins."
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
