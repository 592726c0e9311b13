"""Finds the templates: `python -m tools.hex_templates.finder`.

In positions from self-play, take each cell near an edge that H-search cannot join to it, and ask
the solver whether it is joined all the same. If so, pare the proof down to a template. Keep one
that comes up in as many games as it has stones, unless H-search finds it with the smaller ones.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import product

from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.sides import BLACK, WHITE, Colour, opponent
from tavern_cli.games.hex.board import COLOURS, Board, Cell
from tavern_cli.games.hex.kernels.connections import glance
from tavern_cli.games.hex.kernels.templates import HIGHEST
from tavern_cli.games.hex.prover import Prover, Techniques
from tavern_cli.games.hex.rules import Setup, start
from tavern_cli.games.hex.templates import diagrams
from tavern_cli.games.hex.templates.diagrams import Spot, Template, View
from tools.hex_self_play import play_game
from tools.hex_templates.drawing import diagram_of, write
from tools.hex_templates.ladders import as_ladder
from tools.hex_templates.strip import Strip

_HEADING = f"""\
Edge templates, found and proved by: python -m tools.hex_templates.finder
With stones on each x, and none of the opponent's on any dot, a stone on * joins the edge below
even if the opponent moves first. So does each mirror image. A colon is a cell too, and marks a
ladder's rung, which may be repeated until the template is {diagrams.WIDEST} cells wide."""
_BOARD = Board(11, 11)
_GAMES, _AT_A_TIME, _PLIES_APART = 300, 5, 7
_POSITIONS = 12
_END_HEIGHTS = range(2, 6)
_REACH = 11  # half cells to either side of the end
_BUDGET, _LADDER_BUDGET = 200, 2000
_MOST_CELLS = 34, 34, 26, 22  # for a template with no stones, one, two and three

Stones = Mapping[Colour, Set[Cell]]
strip_for = cache(Strip)


class Glancer:
    """H-search with some templates."""

    def __init__(self, board: Board, templates: Iterable[Template]) -> None:
        self._root = Prover(
            start(Setup(board)), Clock(), 8, Techniques(templates=(*templates,))
        ).root

    def reached(self, stones: Stones, colour: Colour) -> list[frozenset[Cell]] | None:
        """The cells that are joined to each edge, unless the edges are to each other."""
        root, number = self._root, COLOURS.index(colour)
        root.work["root"]["before"] = [root.pack(stones[each]) for each in COLOURS]
        if glance(root.address, number):
            return None
        return [*map(root.unpack, root.work["sides"][number]["reached"][:2])]


def find(games: int) -> list[Template]:
    kept: list[Template] = []
    seen_in: dict[Template, set[int]] = defaultdict(set)
    judged: set[Template] = set()
    for first in range(0, games, _AT_A_TIME):
        glancer = Glancer(_BOARD, kept)
        for seed in range(first, min(games, first + _AT_A_TIME)):
            windows = {w for stones in _positions(seed, kept) for w in _missed(stones, glancer)}
            for window in sorted(windows, key=_size):
                for template in [t for t in seen_in if _fits(t, window)] or _found_in(window):
                    seen_in[template].add(seed)
        common = {t for t, seeds in seen_in.items() if len(seeds) >= len(t.stones)} - judged
        judged |= common
        kept = _add_needed(kept, common)
    return _add_needed([], kept)


def _positions(seed: int, templates: Sequence[Template]) -> Iterator[Stones]:
    """Some of those that the solver meets, when it is asked about a game at a few points."""
    chance, moves = random.Random(seed), play_game(_BOARD.columns, seed)
    prover = Prover(start(Setup(_BOARD)), Clock(), 1 << 12, Techniques(templates=(*templates,)))
    for played in range(len(moves) - 1, 0, -_PLIES_APART):
        stones = {BLACK: moves[:played:2], WHITE: moves[1:played:2]}
        prover.search(stones, COLOURS[played % 2], _BUDGET)
    met = prover.root.nodes()
    for number in chance.sample(range(len(met)), min(len(met), _POSITIONS)):
        yield dict(zip(COLOURS, map(prover.root.unpack, met[number]["stones"]), strict=True))


def _missed(stones: Stones, glancer: Glancer) -> Iterator[Template]:
    for colour in COLOURS:
        reached = glancer.reached(stones, colour)
        for edge, mirrored in product(range(2 if reached else 0), (False, True)):
            assert reached
            spots = View(_BOARD, colour, edge, mirrored).spots(HIGHEST)
            usable = {s: cell for s, cell in spots.items() if cell not in stones[opponent(colour)]}
            own = {spot for spot, cell in usable.items() if cell in stones[colour]}
            for end in sorted(usable.keys() - own):
                if end.height in _END_HEIGHTS and usable[end] not in reached[edge]:
                    yield _window(end, own, usable.keys() - own)


def _window(end: Spot, own: Set[Spot], empty: Set[Spot]) -> Template:
    """All that lies near an end, as a template that may not hold."""

    def near(spots: Set[Spot]) -> frozenset[Spot]:
        close = (spot for spot in spots if abs(spot.across - end.across) <= _REACH)
        moved = frozenset(Spot(along - end.along, height) for along, height in close)
        return moved & strip_for(end.height).spots

    return Template(end.height, near(own), near(empty))


def _fits(template: Template, window: Template) -> bool:
    return (
        template.height == window.height
        and template.stones <= window.stones
        and template.cells - window.cells <= window.stones
    )


def _found_in(window: Template) -> list[Template]:
    proved = strip_for(window.height).prove(window, _BUDGET)
    if proved is None or len(proved.cells) > 1.2 * max(_MOST_CELLS):
        return []
    _, stones, cells, _ = proved = pared(proved)
    is_small = len(stones) < len(_MOST_CELLS) and len(cells) <= _MOST_CELLS[len(stones)]
    return [proved] if is_small else []


def pared(template: Template) -> Template:
    """Do without each stone and cell that can be spared, the farthest first."""
    strip, end = strip_for(template.height), template.end

    def remoteness(spot: Spot) -> tuple[int, Spot]:
        return abs(spot.across - end.across) + spot.height, spot

    for spot in sorted(template.stones | template.cells, key=remoteness, reverse=True):
        height, stones, cells, _ = template
        if spot in stones or spot in cells:
            fewer = Template(height, stones - {spot}, cells - {spot})
            template = strip.prove(fewer, _BUDGET) or template
    for spot in sorted(template.stones):
        height, stones, cells, _ = template
        unfilled = Template(height, stones - {spot}, cells | {spot})
        template = strip.prove(unfilled, _BUDGET) or template
    return template


def _add_needed(kept: Sequence[Template], more: Iterable[Template]) -> list[Template]:
    """Add, smallest first, each that H-search does not find by itself or with those before."""
    board, kept = Board(18, 7), [*kept]
    view, glancer = View(board, BLACK, 1, False), Glancer(board, kept)

    def cells_of(spots: Iterable[Spot]) -> set[Cell]:
        return {view.cell_at(Spot(along + 9, height)) for along, height in spots}

    for template in sorted(more, key=_size):
        end, black = cells_of([template.end]), cells_of(template.stones)
        white = set(board.cells()) - end - black - cells_of(template.cells)
        reached = glancer.reached({BLACK: black, WHITE: white}, BLACK)
        if not (reached and end <= reached[1]):
            kept.append(template if template.rung else as_ladder(template, _LADDER_BUDGET))
            glancer = Glancer(board, kept)
    return sorted(kept, key=_size)


def _size(template: Template) -> tuple[int, int, str]:
    return len(template.cells) + len(template.stones), len(template.stones), diagram_of(template)


if __name__ == "__main__":
    write(find(_GAMES), _HEADING)
