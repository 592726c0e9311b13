"""Morris answers, for scripts and for people."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from tavern_cli.cli.output import boards
from tavern_cli.cli.output.answers import Answer, no_more
from tavern_cli.cli.output.boards import Standing
from tavern_cli.cli.output.page import Page, Span, Worth
from tavern_cli.core.prose import count, listed, spaced
from tavern_cli.core.rules.sides import BLACK, DRAW, Colour, Winner
from .board import COLOURS, LINES, MILLS, NAMES, in_mills, points_of
from .play import Game, Reason
from .prover import BestPlay, Solution
from .review import Review
from .rules import Move, Result

_MOST_NAMED = 8
_SPOTS = [(2 * (7 - int(name[1])), 3 + 4 * (ord(name[0]) - ord("a"))) for name in NAMES]


def draw_board(page: Page, game: Game) -> None:
    if not page.has_room_for("the board"):
        return
    canvas: list[list[Span]] = [[" "] * 29 for _ in range(13)]
    for line, mill in zip(LINES, MILLS, strict=True):
        closed = any(game.stones(colour) & mill == mill for colour in COLOURS)
        for (top, left), (bottom, right) in pairwise(sorted(_SPOTS[point] for point in line)):
            for row in range(top, bottom + 1):
                stroke = ("-=" if top == bottom else "|#")[closed]
                span = stroke, "" if closed else "dim"
                canvas[row][left : right + 1] = [span] * (right + 1 - left)
    for row, column in _SPOTS:
        canvas[row][0], canvas[row][column] = (str(7 - row // 2), "dim"), "."
    for colour in COLOURS:
        for point in points_of(stones := game.stones(colour)):
            row, column = _SPOTS[point]
            canvas[row][column] = boards.stone(colour, bool(in_mills(stones) >> point & 1))
    if game.last:
        row, column = _SPOTS[game.last.target]
        canvas[row][column - 1], canvas[row][column + 1] = "(", ")"
    if not page.has_room_for("a taller board", Worth.EXTRA):
        canvas = canvas[::2]

    key = [_side_in_words(game, colour) for colour in COLOURS]
    if game.last:
        key.append(f"( ) marks the last move, {game.last}.")
    if any(in_mills(game.stones(colour)) for colour in COLOURS):
        key.append("Capitals mark a mill.")
    page.draw([*canvas, [("   " + "   ".join("abcdefg"), "dim")]], key)


def _side_in_words(game: Game, colour: Colour) -> str:
    in_hand = f", with {game.hand(colour)} in hand" if game.hand(colour) else ""
    return f"{colour[0]} is {colour.title()}{in_hand}."


def standing(game: Game) -> Standing:
    loser = "White" if game.winner is BLACK else "Black"
    clause = {
        None: f"{game.turn.title()} is to move",
        Reason.TWO_STONES: f"{loser} is down to two stones",
        Reason.BLOCKED: f"{loser} has no legal move",
        Reason.REPETITION: "the position has occurred three times",
        Reason.RESIGNED: f"{loser} has resigned",
        Reason.AGREED: "the players have agreed to a draw",
    }[game.reason]
    fields = {"to_move": game.to_move, "winner": game.winner, "reason": game.reason}
    return Standing(clause, game.grounds, fields, partial(draw_board, game=game))


def listed_moves(game: Game, legal: Sequence[Move], depth: int | None, nodes: int | None) -> Answer:
    moves = sorted(map(str, legal))
    summary = f"{game.turn.title()} has {count(len(moves), 'legal move')}"
    if game.winner:
        summary = f"The game is over, for {standing(game).clause}"
    fields: dict[str, object] = {"to_move": game.to_move, "moves": moves}
    if depth is not None and nodes is not None:
        summary += f"; that makes {count(nodes, 'sequence')} of {count(depth, 'ply', 'plies')}"
        fields["nodes"] = nodes

    def explain(page: Page) -> None:
        page.say(spaced(moves))
        draw_board(page, game)

    return Answer(f"{summary}.", fields, explain)


def _choice(moves: Sequence[object]) -> str:
    return listed(moves, "or") if 0 < len(moves) <= _MOST_NAMED else f"any of {len(moves)} moves"


def _unless_over(game: Game, summary: str) -> str:
    return f"The game is over, for {standing(game).clause}." if game.winner else summary


def judged(game: Game, verdict: BestPlay) -> Answer:
    good, mover = [*map(str, verdict.moves)], game.turn.title()
    summary = {
        Result.WIN: f"{mover}, to move, has a win, and keeps it with {_choice(good)}.",
        Result.LOSS: f"{mover}, to move, loses against best play, with any move.",
        Result.DRAW: f"It is a draw with best play, which {mover} holds with {_choice(good)}.",
    }[verdict.result]

    def explain(page: Page) -> None:
        draw_board(page, game)
        if len(good) > _MOST_NAMED and verdict.result is not Result.LOSS:
            page.gap()
            page.say(f"Good moves: {spaced(good)}")

    fields = {"to_move": game.to_move, "result": verdict.result, "good_moves": good}
    return Answer(_unless_over(game, summary), fields, explain)


def reviewed(review: Review) -> Answer:
    def named(winner: Winner) -> str:
        return "a draw" if winner is DRAW else f"{winner.title()}'s win"

    summary = f"Nobody made a mistake: with best play it is {named(review.results[0])} throughout."
    if review.mistakes:
        last = review.mistakes[-1]
        made = len(review.mistakes)
        which = "the only mistake" if made == 1 else f"the last of {made} mistakes"
        summary = (
            f"{last.mover.title()}'s {last.move} at ply {last.ply}, {which}, turned "
            f"{named(last.before)} into {named(last.after)}."
        )
    mistakes = [
        {"ply": ply, "move": str(move), "before": was, "after": now, "better": [*map(str, better)]}
        for ply, _, move, was, now, better in review.mistakes
    ]

    def explain(page: Page) -> None:
        shown = page.last(review.mistakes, "every mistake") or review.mistakes[-1:]
        rows = [
            (str(ply), mover.title(), str(move), was.title(), now.title(), _some(page, better))
            for ply, mover, move, was, now, better in shown
        ]
        page.table(("Ply", "By", "Move", "Before", "After", "Better"), rows, "><<<<<")

    fields = {"results": review.results, "mistakes": mistakes}
    return Answer(summary, fields, explain if mistakes else no_more)


def _some(page: Page, moves: Sequence[Move]) -> str:
    if len(moves) <= 3 or page.shows_in_full("every better move"):
        return spaced(moves)
    return f"{spaced(moves[:3])} and {len(moves) - 3} more"


def solved(game: Game, solution: Solution) -> Answer:
    best, line = [*map(str, solution.best_moves)], [*map(str, solution.line)]
    mover, choice = game.turn.title(), _choice(best)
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
            boards.say_line(page, line, endless=solution.result is Result.DRAW)

    fields = {"to_move": game.to_move, "result": solution.result, "plies": solution.plies}
    return Answer(_unless_over(game, summary), fields | {"best_moves": best, "line": line}, explain)
