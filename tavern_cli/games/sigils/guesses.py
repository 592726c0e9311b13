"""How far a sensible player's line misses the dealer's.

Such a player keeps the tiles that they have seen in place, and draws evenly among the lines, legal
or not, that miss least on average. Those are the cheapest paths through the sets of tiles used so
far, place by place, so they are counted without being listed.
"""

from collections import Counter
from functools import lru_cache

from tavern_cli.games.sigils.lines import fitting_lines
from tavern_cli.games.sigils.notation import Pattern
from tavern_cli.games.sigils.rules import TILES, Line, MoonRule, Tile
from tavern_cli.games.sigils.settle import missed_by

Misses = tuple[int, ...]
"""Item m is how many of a player's lines miss by m."""
_Step = tuple[int, int, int, Tile]
"""From a set of tiles to a larger one, by laying a tile in a place."""
_WIDTH = 20  # bits, for a count of up to 9!


def misses(dealer_line: Line, seen: Pattern, moon_rule: MoonRule, by_distance: bool) -> Misses:
    true_place = {tile: place for place, tile in enumerate(dealer_line)}
    # The counts by miss lie side by side in one integer, so that a shift adds to every miss.
    counts = {0: 1}
    last = 0
    for used, last, place, tile in _best_steps(seen, moon_rule, by_distance):
        step = missed_by(place, true_place[tile], by_distance)
        counts[last] = counts.get(last, 0) + (counts[used] << step * _WIDTH)
    packed = counts[last]
    return tuple(packed >> at & (1 << _WIDTH) - 1 for at in range(0, packed.bit_length(), _WIDTH))


@lru_cache(2048)
def _best_steps(seen: Pattern, moon_rule: MoonRule, by_distance: bool) -> list[_Step]:
    """The steps that lie on a best line, in the order of their places."""
    lines = fitting_lines(seen, moon_rule)
    found = [Counter(column) for column in zip(*lines, strict=True)]
    places = [place for place, tile in enumerate(seen) if tile is None]
    unseen = [tile for tile in TILES if tile not in seen]
    cost = {
        (place, tile): sum(
            found[true][tile] * missed_by(place, true, by_distance) for true in places
        )
        for place in places
        for tile in unseen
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
