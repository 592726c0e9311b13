"""One throw of like dice, for a side bet: the chance of each number that it can make."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Throw:
    """Some dice of one kind, and how they are scored.

    Its number is the total without the `zero` faces, or how many dice show a `counted` one.
    """

    dice: int
    sides: int
    zero: Collection[int] = ()
    counted: Collection[int] = ()
    plus: int = 0

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}{f'{self.plus:+}' if self.plus else ''}"

    def points(self, face: int) -> int:
        if self.counted:
            return int(face in self.counted)
        return 0 if face in self.zero else face


@dataclass(frozen=True)
class Bounds:
    """The range that a bet is on. Both ends are inclusive, and one may be missing."""

    least: int | None
    most: int | None

    def __contains__(self, number: int) -> bool:
        least, most = self.least, self.most
        return (least is None or least <= number) and (most is None or number <= most)


@dataclass(frozen=True)
class Spread:
    """The chance of each number that a throw can make."""

    totals: Mapping[int, Fraction]

    @property
    def mean(self) -> Fraction:
        return sum((number * chance for number, chance in self.totals.items()), Fraction(0))

    def chance(self, bounds: Bounds) -> Fraction:
        return sum((p for number, p in self.totals.items() if number in bounds), Fraction(0))


def spread_of(throw: Throw) -> Spread:
    """A die is a polynomial, and the throw its power. As one integer, that is one `**`."""
    faces, throws = Counter(map(throw.points, range(1, throw.sides + 1))), throw.sides**throw.dice
    width = throws.bit_length()
    power = sum(ways << points * width for points, ways in faces.items()) ** throw.dice
    ways = {n: power >> n * width & (1 << width) - 1 for n in range(max(faces) * throw.dice + 1)}
    return Spread({n + throw.plus: Fraction(times, throws) for n, times in ways.items() if times})
