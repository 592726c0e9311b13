"""The chance of each tile in each place, if every legal line that fits is equally likely."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import getitem
from typing import NamedTuple

from tavern_cli.core.refusals import forbid
from .lines import fitting_lines
from .notation import Pattern
from .rules import TILES, Line, MoonRule, Tile, tile_violations


class Guess(NamedTuple):
    """A line that a player might lay, with its chance to match and its mean of right tiles."""

    line: Line
    match: Fraction
    expected_matches: Fraction


class Odds(NamedTuple):
    """The chance of each tile in each place, and the best guesses."""

    lines: int
    places: tuple[Mapping[Tile, Fraction], ...]
    best: Guess
    best_legal: Guess
    mine: Guess | None


@lru_cache(8)  # a live table asks again with every line
def odds(pattern: Pattern, moon_rule: MoonRule, mine: Line | None = None) -> Odds:
    if mine is not None:
        forbid(tile_violations(mine, "Your line"))
    lines = fitting_lines(pattern, moon_rule)
    counts = [Counter(column) for column in zip(*lines, strict=True)]

    def matches(line: Line) -> int:
        return sum(map(getitem, counts, line))

    def guess(line: Line) -> Guess:
        return Guess(line, Fraction(line in lines, len(lines)), Fraction(matches(line), len(lines)))

    # A player's line need not be legal, but between equals one that fits may also match exactly.
    best_legal = max(lines, key=matches)
    best = max([best_legal, best_line(counts)], key=matches)
    places = tuple({tile: Fraction(place[tile], len(lines)) for tile in TILES} for place in counts)
    return Odds(len(lines), places, guess(best), guess(best_legal), guess(mine) if mine else None)


def best_line(counts: Sequence[Mapping[Tile, int]]) -> Line:
    """Assign tiles to places for the most matches.

    There are only 512 sets of tiles used so far, and trying them all takes a hundredth of the
    time that importing scipy's assignment solver does.
    """
    best: dict[frozenset[Tile], tuple[int, Line]] = {frozenset(): (0, ())}
    for place in counts:
        longer: dict[frozenset[Tile], tuple[int, Line]] = {}
        for used, (matches, line) in best.items():
            for tile in set(TILES) - used:
                grown = (matches + place[tile], (*line, tile))
                longer[used | {tile}] = max(grown, longer.get(used | {tile}, grown))
        best = longer
    return best[frozenset(TILES)][1]
