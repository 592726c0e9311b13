"""The legal lines, built from their shapes instead of sifted from all 362,880."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, permutations, product

from tavern_cli.core.refusals import Illegal, Source, illegal
from .notation import Pattern
from .rules import KIND, OPPOSITES, PRIMES, TILES, Line, MoonRule, Tile, is_legal


@cache
def legal_shapes(moon_rule: MoonRule) -> tuple[str, ...]:
    return tuple(shape for shape in _evenly_spaced() if is_legal(shape, moon_rule))


def _evenly_spaced() -> Iterator[str]:
    others = sorted(set(permutations("AAFFSM")))
    for first, middle, last in combinations(range(len(TILES)), 3):
        if middle - first == last - middle:
            for rest in others:
                kinds = list(rest)
                for place in (first, middle, last):
                    kinds.insert(place, "P")
                yield "".join(kinds)


def lines_of(shape: str) -> Iterator[Line]:
    """The 24 lines that have one shape."""
    for primes, airs, fires in product(permutations(PRIMES), *map(permutations, OPPOSITES)):
        tiles = {"P": [*primes], "A": [*airs], "F": [*fires], "S": [Tile.SUN], "M": [Tile.MOON]}
        yield tuple([tiles[kind].pop() for kind in shape])


@lru_cache(32)  # a live table asks again after every line
def fitting_lines(pattern: Pattern, moon_rule: MoonRule) -> tuple[Line, ...]:
    known = [(place, tile) for place, tile in enumerate(pattern) if tile]
    lines = [
        line
        for shape in legal_shapes(moon_rule)
        if all(shape[place] == KIND[tile] for place, tile in known)
        for line in lines_of(shape)
        if all(line[place] == tile for place, tile in known)
    ]
    if not lines:
        raise _no_line(pattern)
    return tuple(lines)


def _no_line(pattern: Pattern) -> Illegal:
    known = [tile for tile in pattern if tile]
    if twice := [tile for tile in known if known.count(tile) > 1]:
        return illegal("no-line", f"No line fits, because {twice[0].title()} is given twice.")
    widest = legal_shapes(MoonRule.FAR_FREE)
    kinds = [(place, KIND[tile]) for place, tile in enumerate(pattern) if tile]
    fits = any(all(shape[place] == kind for place, kind in kinds) for shape in widest)
    why = "No legal line fits these tiles; if they are right, it is a foul."
    return illegal("no-line", why, Source.HOUSE_RULE if fits else Source.SHEET)


def deal(moon_rule: MoonRule, seed: int | None) -> Line:
    import random

    # Without a seed the line is a secret, so it comes from the system's own source.
    chance = random.SystemRandom() if seed is None else random.Random(seed)
    return chance.choice(list(lines_of(chance.choice(legal_shapes(moon_rule)))))
