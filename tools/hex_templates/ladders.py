"""Ladders: templates that still hold when their end is drawn away from their stones."""

from collections.abc import Iterator

from tavern_cli.games.hex.templates.diagrams import Spot, Template
from tools.hex_templates.strip import Strip


def as_ladder(template: Template, budget: int) -> Template:
    """The same with a rung, if there is one with which every length can be proved."""
    for rung in sorted(_rungs(template), key=len):
        ladder = template._replace(rung=rung)
        if len(lengths := ladder.lengths()) > 1:
            strip = Strip.around(lengths[-1])
            if all(strip.prove(longer, budget) for longer in lengths):
                return ladder
    return template


def _rungs(template: Template) -> Iterator[frozenset[Spot]]:
    """Straight lines of cells, up from the edge, that part the end from some stone."""
    for foot in sorted(spot for spot in template.cells if spot.height == 1):
        for slant in 0, 1:
            offset = {
                spot: spot.along - foot.along - slant * (spot.height - 1)
                for spot in {template.end, *template.stones, *template.cells}
            }
            rung = frozenset(spot for spot in offset if offset[spot] == 0)
            is_whole = rung <= template.cells and max(s.height for s in rung) == len(rung) > 1
            if is_whole and any(offset[s] * offset[template.end] < 0 for s in template.stones):
                yield rung
