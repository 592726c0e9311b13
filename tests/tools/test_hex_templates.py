import random
from dataclasses import replace

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.sides import BLACK, WHITE, opponent
from tavern_cli.games.hex import prover as provers
from tavern_cli.games.hex.board import Board, spread
from tavern_cli.games.hex.rules import Setup, start
from tavern_cli.games.hex.templates.diagrams import WIDEST, Spot, View, read_diagram, shipped
from tests.games.hex.twins import minimax
from tools.hex_templates import finder, ladders, strip
from tools.hex_templates.drawing import diagram_of

SMALL = 16
ZIGGURAT = "  * .\n . . .\n. . . .\n======="
LADDER = "  *\n . :\n. : x\n====="


def every_length():
    return [each for template in shipped() for each in template.lengths()]


def is_proved(template):
    return strip.Strip.around(template).prove(template, 100_000) is not None


def test_every_small_template_is_proved_again():
    small = [template for template in every_length() if len(template.cells) <= SMALL]
    assert len(small) > 100
    assert [diagram_of(template) for template in small if not is_proved(template)] == []


def test_a_sample_of_the_large_templates_is_proved_again():
    large = [template for template in every_length() if len(template.cells) > SMALL]
    assert [diagram_of(t) for t in random.Random(0).sample(large, 100) if not is_proved(t)] == []


def test_the_smallest_templates_hold_by_plain_minimax():
    """The end is tied to the top of a board as wide as it takes, with all else White's."""
    smallest = [t for t in every_length() if len(t.cells) <= 10]
    assert len(smallest) > 10
    for template in smallest:
        board, bottom = Board(30, 7), Board(30, 7).edges(BLACK)[1]
        cell_at = View(board, BLACK, 1, False).spots(7)
        moved = [
            {cell_at[Spot(along + 15, height)] for along, height in spots}
            for spots in ([template.end], template.stones, template.cells)
        ]
        (end,), stones, cells = moved
        black = stones | {end}
        white = set(board.cells()) - black - cells
        position = start(Setup(board, BLACK, {BLACK: [*black], WHITE: [*white]}, WHITE))

        def is_cut_off(taken, end=end, own=black | cells, bottom=bottom):
            return not spread([end], own - taken).keys() & bottom

        assert minimax(position, is_cut_off) == set(), diagram_of(template)


def test_a_template_with_a_cell_missing_is_not_proved():
    ziggurat = read_diagram(ZIGGURAT)
    assert is_proved(ziggurat)
    assert not any(is_proved(ziggurat._replace(cells=ziggurat.cells - {c})) for c in ziggurat.cells)


def test_diagrams_read_back_as_they_were_drawn():
    assert all(read_diagram(diagram_of(template)) == template for template in shipped())


def test_a_ladder_is_drawn_out_a_rung_at_a_time():
    lengths = read_diagram(LADDER).lengths()
    assert diagram_of(lengths[2]) == "  *\n . . . .\n. . . . x\n========="
    assert diagram_of(lengths[-1]).splitlines()[-1] == "=" * (2 * WIDEST - 1)


def test_a_ladder_is_known_from_a_template_that_cannot_be_drawn_out():
    as_ladder = ladders.as_ladder
    assert as_ladder(read_diagram(LADDER.replace(":", ".")), 1000).rung
    assert not as_ladder(read_diagram("* . x\n . .\n====="), 1000).rung


@pytest.mark.parametrize("joins_rows", [BLACK, WHITE])
@pytest.mark.parametrize("colour", [BLACK, WHITE])
def test_templates_are_laid_along_every_edge_both_ways_round(colour, joins_rows):
    """A string of stones runs from the far edge to the end, so the template wins at a glance."""
    board = Board(12, 11, joins_rows)
    (template,) = (t for t in shipped() if (t.height, len(t.cells), t.stones) == (4, 19, set()))
    for edge, mirrored in (0, False), (0, True), (1, False), (1, True):
        cell_at = View(board, colour, edge, mirrored).spots(12)
        left = min(along for along, height in cell_at if height == 4) + 5
        cells = {cell_at[Spot(along + left, height)] for along, height in template.cells}
        steps = [Spot(left + (h - 4) // 2, h) for h in range(4, 13)]
        string = {cell_at[spot] for spot in steps if spot in cell_at}
        stones = {colour: string, opponent(colour): set(board.cells()) - string - cells}
        position = replace(start(Setup(board)), stones=stones, turn=opponent(colour))
        with_it, without = (
            provers.Prover(position, Clock(), 64, provers.Techniques(templates=some))
            for some in ((template,), ())
        )
        assert with_it.prove(None, "").winner is without.prove(None, "").winner is colour
        assert with_it.nodes < without.nodes


def test_the_finder_finds_templates_that_hold():
    found = finder.find(1)
    assert found and all(is_proved(each) for template in found for each in template.lengths()[:2])
