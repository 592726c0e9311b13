"""What makes a dealer's line legal. Places count from 1 wherever people see them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from tavern_cli.core.prose import count, listed
from tavern_cli.core.refusals import Source, Violation
from tavern_cli.core.rules.rulebook import Ground, RuleValues, house_rule, ruling


class Tile(StrEnum):
    """One of the nine tiles."""

    MIND = "mind"
    BODY = "body"
    SOUL = "soul"
    AIR = "air"
    EARTH = "earth"
    FIRE = "fire"
    WATER = "water"
    SUN = "sun"
    MOON = "moon"


class MoonRule(StrEnum):
    """Where Moon may lie when it is not next to Sun."""

    FAR_END = "far-end"
    BOTH_ENDS = "both-ends"
    FAR_FREE = "far-free"


TILES = tuple(Tile)
PRIMES = (Tile.MIND, Tile.BODY, Tile.SOUL)
OPPOSITES = ((Tile.AIR, Tile.EARTH), (Tile.FIRE, Tile.WATER))
PLACES = range(1, len(TILES) + 1)

KIND = dict(zip(TILES, "PPPAAFFSM", strict=True))
"""The rules cannot tell two tiles of one kind apart. A line of kinds is a *shape*."""

Line = tuple[Tile, ...]


@dataclass(frozen=True)
class Variant:
    """The house rules of Sigils."""

    moon: MoonRule = MoonRule.FAR_END
    odd_coins_to_anyone: bool = False
    closest_by_distance: bool = False
    closest_share_half: bool = False

    @classmethod
    def under(cls, rules: RuleValues) -> "Variant":
        return cls(
            moon=MoonRule(rules["moon"]),
            odd_coins_to_anyone=rules["extra"] == "anyone",
            closest_by_distance=rules["closest"] == "distance",
            closest_share_half=rules["share"] == "half",
        )


class LineCheck(NamedTuple):
    """Whether a dealer's line is legal, and which exchanges would mend it.

    `sealed` says whether the line fits its seal, if it has one.
    """

    line: Line
    violations: tuple[Violation, ...]
    offenders: frozenset[int]
    fixes: tuple[tuple[int, int], ...]
    sealed: bool | None = None

    @property
    def has_all_tiles(self) -> bool:
        return all(violation.code != "tiles" for violation in self.violations)

    @property
    def grounds(self) -> list[Ground]:
        """The sheet goes by Sun's place, so Moon at the far end is legal on any reading of it."""
        sources = {violation.source for violation in self.violations}
        if Source.SHEET in sources:
            return []
        if self.sealed is False:
            return [ruling("seals")]
        is_plain = not sources and is_legal(shape_of(self.line), MoonRule.FAR_END)
        return [] if is_plain else [house_rule("Moon")]


def shape_of(line: Line) -> str:
    return "".join([KIND[tile] for tile in line])


@cache
def moon_places(sun: int, primes: tuple[int, ...], moon_rule: MoonRule) -> list[int]:
    """The places that count as far from Sun."""
    if moon_rule is MoonRule.BOTH_ENDS:
        return {1: [9], 9: [1]}.get(sun, [])
    choices = [p for p in PLACES if moon_rule is MoonRule.FAR_END or p not in primes]
    farthest = max(abs(place - sun) for place in choices)
    return [place for place in choices if abs(place - sun) == farthest]


def faults(shape: str, moon_rule: MoonRule) -> Iterator[tuple[str, list[int]]]:
    """The code of each rule that a shape breaks, with the places that break it."""
    primes = [place for place, kind in enumerate(shape, 1) if kind == "P"]
    if primes[1] - primes[0] != primes[2] - primes[1]:
        yield "primes", primes
    for code, pair in (("air-earth", "AA"), ("fire-water", "FF")):
        if place := shape.find(pair) + 1:
            yield code, [place, place + 1]
    sun, moon = shape.index("S") + 1, shape.index("M") + 1
    if abs(sun - moon) != 1 and moon not in moon_places(sun, tuple(primes), moon_rule):
        yield "sun-moon", [sun, moon]


@cache  # bounded: there are 15,120 shapes
def is_legal(shape: str, moon_rule: MoonRule) -> bool:
    return next(faults(shape, moon_rule), None) is None


@cache
def _fixes(shape: str, moon_rule: MoonRule) -> tuple[tuple[int, int], ...]:
    def exchanged(i: int, j: int) -> str:
        return shape[: i - 1] + shape[j - 1] + shape[i : j - 1] + shape[i - 1] + shape[j:]

    return tuple(pair for pair in combinations(PLACES, 2) if is_legal(exchanged(*pair), moon_rule))


def has_each_tile(line: Line) -> bool:
    return len(line) == len(set(line)) == len(TILES)


def tile_violations(line: Line, owner: str = "The line") -> Iterator[Violation]:
    if not has_each_tile(line):
        times = Counter(line)
        wrong = [f"{tile.title()} {count(n, 'time')}" for tile, n in times.items() if n > 1]
        wrong += [f"no {tile.title()}" for tile in TILES if tile not in times]
        yield Violation("tiles", f"{owner} must use each tile once, but has {listed(wrong)}.")


def is_legal_line(line: Line, moon_rule: MoonRule, sealed: bool | None = None) -> bool:
    return sealed is not False and has_each_tile(line) and is_legal(shape_of(line), moon_rule)


def judge_line(line: Line, moon_rule: MoonRule, sealed: bool | None = None) -> LineCheck:
    """A broken seal is a foul like any other, and no exchange mends it."""
    verdict = _judge_tiles(line, moon_rule)
    if sealed is False:
        broken = Violation("seal", "The seal is broken: line and key do not fit it.", Source.RULING)
        return LineCheck(line, (*verdict.violations, broken), verdict.offenders, (), sealed)
    return verdict._replace(sealed=True) if sealed else verdict


@lru_cache(64)  # each dispute judges the same line again
def _judge_tiles(line: Line, moon_rule: MoonRule) -> LineCheck:
    if wrong := tuple(tile_violations(line)):
        times = Counter(line)
        repeated = frozenset(place for place, tile in enumerate(line, 1) if times[tile] > 1)
        return LineCheck(line, wrong, repeated, ())
    found = [] if is_legal(shape := shape_of(line), moon_rule) else [*faults(shape, moon_rule)]
    violations = tuple(_violation(line, code, places, moon_rule) for code, places in found)
    offenders = frozenset(place for _, places in found for place in places)
    return LineCheck(line, violations, offenders, _fixes(shape, moon_rule) if found else ())


def _violation(line: Line, code: str, places: list[int], moon_rule: MoonRule) -> Violation:
    first, second = (f"{line[place - 1].title()} (place {place})" for place in places[:2])
    if code == "primes":
        gaps = f"{places[1] - places[0] - 1} and {places[2] - places[1] - 1}"
        why = f"The primes (places {listed(places)}) have unequal gaps, of {gaps} tiles."
        return Violation(code, why)
    if code != "sun-moon":
        return Violation(code, f"{first} touches {second}.")
    primes = tuple(sorted([line.index(prime) + 1 for prime in PRIMES]))
    far = moon_places(places[0], primes, moon_rule)
    nor = f"nor in place {listed(far, 'or')}" if far else "nor do they hold the two ends"
    elsewhere = any(places[1] in moon_places(places[0], primes, rule) for rule in MoonRule)
    source = Source.HOUSE_RULE if elsewhere else Source.SHEET
    return Violation(code, f"{second} is not next to {first}, {nor}.", source)
