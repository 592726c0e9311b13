"""What ending play now is worth to the one who would pay for it.

The rules cannot tell two tiles of one kind apart, and nor can a sensible guess. So how it misses
depends only on the shape of the dealer's line, and on the places that the guesser has seen.

Such a player keeps the tiles that they have seen in place, and draws evenly among the lines, legal
or not, that miss least on average. Those are counted along `best_steps`, without being listed.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache, partial
from math import prod

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.pots import check_coins
from .lines import fitting_lines
from .notation import Pattern
from .odds import best_steps
from .rules import KIND, TILES, Line, MoonRule, Variant, shape_of
from .settle import miss, missed_by, share_out

Places = frozenset[int]
"""The places that somebody has seen, from 0."""
COST = 1
Misses = tuple[int, ...]
"""Item m is how many of a player's lines miss by m."""
_Rivals = tuple[tuple[Misses, int], ...]
_WIDTH = 20  # bits, for a count of up to 9!


def end_value(
    seen: Pattern, mine: Line | None, others: list[Places], pot: int, variant: Variant, clock: Clock
) -> Fraction:
    """`pot` is without the coin that ending costs. The others have seen those places."""
    check_coins(pot + COST)
    lines, groups = fitting_lines(seen, variant.moon), Counter(others)
    own: dict[str, Counter[int]] = {}
    for line in lines:
        counts = own.setdefault(shape_of(line), Counter())
        counts[miss(mine, line, variant.closest_by_distance) if mine else 0] += 1

    worth = cache(partial(_worth, pot=pot + COST, variant=variant, clock=clock))
    expected = Fraction(0)
    for shape, counts in own.items():
        clock.check()
        rivals = tuple((_misses(shape, places, variant), n) for places, n in groups.items())
        by_miss = counts if mine else dict(enumerate(_misses(shape, places_of(seen), variant)))
        won = sum(times * worth(missed, rivals) for missed, times in by_miss.items() if times)
        expected += Fraction(won * counts.total(), sum(by_miss.values()))
    return expected / len(lines) - COST


def wait_value(players: int, pot: int, variant: Variant) -> Fraction:
    """The same if all go on revealing until the line is known, and then all match it."""
    return _worth(0, (((1,), players - 1),), pot + COST, variant, Clock()) - COST


def places_of(seen: Pattern) -> Places:
    return frozenset(place for place, tile in enumerate(seen) if tile)


@lru_cache(1 << 13)  # a live table asks again with every line
def _misses(shape: str, places: Places, variant: Variant) -> Misses:
    """Any line of the shape will do. Naming the seen tiles first lets more shapes share a guess."""
    spare = {kind: [tile for tile in TILES if KIND[tile] == kind] for kind in shape}
    seen_first = sorted(range(len(shape)), key=lambda place: place not in places)
    tile_at = {place: spare[shape[place]].pop() for place in seen_first}
    line = tuple(tile_at[place] for place in range(len(shape)))
    seen = tuple(tile if place in places else None for place, tile in enumerate(line))
    return misses(line, seen, variant.moon, variant.closest_by_distance)


def _worth(missed: int, rivals: _Rivals, pot: int, variant: Variant, clock: Clock) -> Fraction:
    """The coins to expect with that miss. Whoever ends play is first for odd coins."""
    coins = 0
    for equals, ways in enumerate(_ties(missed, rivals, clock)):
        share, odd = share_out(pot, equals + 1, missed == 0, variant)
        coins += ways * (share + (odd > 0))
    if missed and variant.odd_coins_to_anyone:
        exact = enumerate(_ties(0, rivals, clock))
        coins += sum(ways for winners, ways in exact if winners and pot % winners)
    return Fraction(coins, prod(sum(counts) ** seats for counts, seats in rivals))


def _ties(missed: int, rivals: _Rivals, clock: Clock) -> list[int]:
    """Item k is in how many ways no rival misses by less, and just k by the same."""
    ties = [1]
    for counts, seats in rivals:
        clock.check()
        worse, equal = sum(counts[missed + 1 :]), sum(counts[missed : missed + 1])
        for _ in range(seats):
            ties = [a * worse + b * equal for a, b in zip([*ties, 0], [0, *ties], strict=True)]
    return ties


def misses(dealer_line: Line, seen: Pattern, moon_rule: MoonRule, by_distance: bool) -> Misses:
    true_place = {tile: place for place, tile in enumerate(dealer_line)}
    # The counts by miss lie side by side in one integer, so that a shift adds to every miss.
    counts = {0: 1}
    last = 0
    for used, last, place, tile in best_steps(seen, moon_rule, by_distance):
        step = missed_by(place, true_place[tile], by_distance)
        counts[last] = counts.get(last, 0) + (counts[used] << step * _WIDTH)
    packed = counts[last]
    return tuple(packed >> at & (1 << _WIDTH) - 1 for at in range(0, packed.bit_length(), _WIDTH))
