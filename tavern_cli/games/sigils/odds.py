"""The chance of each tile in each place, if every legal line that fits is equally likely."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from operator import getitem
from typing import NamedTuple

from tavern_cli.core.refusals import forbid
from .lines import fitting_lines
from .notation import Pattern
from .rules import TILES, Line, MoonRule, Tile, tile_violations
from .settle import missed_by

_Step = tuple[int, int, int, Tile]
"""From a set of tiles to a larger one, by laying a tile in a place."""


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
    best = max([best_legal, closest_line(pattern, moon_rule)], key=matches)
    places = tuple({tile: Fraction(place[tile], len(lines)) for tile in TILES} for place in counts)
    return Odds(len(lines), places, guess(best), guess(best_legal), guess(mine) if mine else None)


def closest_line(pattern: Pattern, moon_rule: MoonRule) -> Line:
    """The line, legal or not, with the most tiles right on average."""
    line, used, steps = [*pattern], 0, best_steps(pattern, moon_rule, by_distance=False)
    while onward := [step for step in steps if step[0] == used]:
        _, used, place, line[place] = max(onward, key=lambda step: step[3])
    return tuple(filter(None, line))


@lru_cache(2048)
def best_steps(seen: Pattern, moon_rule: MoonRule, by_distance: bool) -> list[_Step]:
    """The steps of the lines that miss least on average, in the order of their places.

    Those are the cheapest paths through the 512 sets of tiles used so far, which are found in a
    hundredth of the time that importing scipy's assignment solver takes.
    """
    lines = fitting_lines(seen, moon_rule)
    found = [Counter(column) for column in zip(*lines, strict=True)]
    places = [place for place, tile in enumerate(seen) if tile is None]
    unseen = [tile for tile in TILES if tile not in seen]
    cost = {
        (place, tile): sum(found[at][tile] * missed_by(place, at, by_distance) for at in places)
        for place, tile in product(places, unseen)
    }

    def steps_from(used: int) -> list[_Step]:
        place = places[used.bit_count()]
        return [(used, used | 1 << i, place, t) for i, t in enumerate(unseen) if not used >> i & 1]

    everything = (1 << len(unseen)) - 1
    to_finish = {everything: 0}
    for used in reversed(range(everything)):
        to_finish[used] = min(cost[p, t] + to_finish[after] for _, after, p, t in steps_from(used))
    best: list[_Step] = []
    reached = {0}
    for _ in places:
        steps = (step for used in reached for step in steps_from(used))
        tight = [s for s in steps if cost[s[2:]] + to_finish[s[1]] == to_finish[s[0]]]
        best, reached = best + tight, {after for _, after, _, _ in tight}
    return best
