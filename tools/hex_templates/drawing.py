"""Writes templates as the diagrams that `read_diagram` reads."""

from collections.abc import Iterable

from tavern_cli.games.hex.templates.diagrams import CELL, EDGE, END, FILE, RUNG, STONE, Template


def diagram_of(template: Template) -> str:
    marks = dict.fromkeys(template.cells, CELL) | dict.fromkeys(template.stones, STONE)
    marks |= dict.fromkeys(template.rung, RUNG) | {template.end: END}
    drawn = {(spot.height, spot.across): mark for spot, mark in marks.items()}
    columns = range(min(x for _, x in drawn), max(x for _, x in drawn) + 1)
    heights = range(max(drawn)[0], 0, -1)
    rows = ["".join(drawn.get((h, x), " ") for x in columns).rstrip() for h in heights]
    return "\n".join([*rows, EDGE * len(columns)])


def write(templates: Iterable[Template], heading: str) -> None:
    FILE.write_text("\n\n".join([heading, *map(diagram_of, templates)]) + "\n", encoding="ascii")
